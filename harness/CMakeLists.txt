# The library is every folder here but front/, which is the program.
file(GLOB library_sources CONFIGURE_DEPENDS */*.c)
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS front/*.c)
list(REMOVE_ITEM library_sources ${program_sources})

add_library(misdeal_harness STATIC ${library_sources})
add_library(misdeal::harness ALIAS misdeal_harness)
target_include_directories(misdeal_harness
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(misdeal_harness PRIVATE _GNU_SOURCE)
target_link_libraries(misdeal_harness PUBLIC misdeal::core m)
set_source_files_properties(support/version.c PROPERTIES
  COMPILE_DEFINITIONS MISDEAL_VERSION="${PROJECT_VERSION}")

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

add_executable(misdeal ${program_sources})
target_include_directories(misdeal PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(misdeal PRIVATE _GNU_SOURCE)
target_link_libraries(misdeal PRIVATE misdeal::harness PkgConfig::JANSSON)
