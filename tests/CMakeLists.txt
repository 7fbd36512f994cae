find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(test_plugin_folder ${PROJECT_BINARY_DIR}/tests/plugins)

# Tells a test where things are.
function(misdeal_prepare_test name)
  set_property(TEST ${name} PROPERTY TIMEOUT 300)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    MISDEAL=${PROJECT_BINARY_DIR}/bin/misdeal
    MISDEAL_SOURCE=${PROJECT_SOURCE_DIR}
    MISDEAL_BUILD=${PROJECT_BINARY_DIR}
    MISDEAL_GAMES=${PROJECT_BINARY_DIR}/lib/misdeal
    MISDEAL_TEST_PLUGINS=${test_plugin_folder}
    CC=${CMAKE_C_COMPILER})
endfunction()

# misdeal_add_suite(NAME SOURCES file... LIBRARIES target...): one cmocka program, as one test.
function(misdeal_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${suite_SOURCES})
  target_link_libraries(test_${name} PRIVATE PkgConfig::CMOCKA ${suite_LIBRARIES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE _GNU_SOURCE)
  add_test(NAME ${name} COMMAND test_${name})
  misdeal_prepare_test(${name})
endfunction()

# Every folder here that has a CMakeLists.txt adds its own tests.
file(GLOB test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(test_list IN LISTS test_lists)
  get_filename_component(folder ${test_list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
