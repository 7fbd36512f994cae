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

if(NOT MISDEAL_PROGRAM)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

add_executable(misdeal ${program_sources})
target_include_directories(misdeal PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(misdeal PRIVATE _GNU_SOURCE)
target_link_libraries(misdeal PRIVATE misdeal::harness PkgConfig::JANSSON PkgConfig::LIBEDIT)
set_source_files_properties(front/cli/mcp.c PROPERTIES
  COMPILE_DEFINITIONS MISDEAL_DEFAULT_GAME="${MISDEAL_DEFAULT_GAME}")

# The HTML report's page, style sheets and scripts are compiled into the program.
file(GLOB page_files CONFIGURE_DEPENDS front/report/page/*)
set(page_folder ${CMAKE_CURRENT_BINARY_DIR}/page)
set(page_parts ${page_folder}/page_before_data.inc ${page_folder}/page_after_data.inc)
add_custom_command(
  OUTPUT ${page_parts}
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/front/report/page/index.html
          -DOUTPUT_FOLDER=${page_folder} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake
  DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake
  COMMENT "Embedding the report's page"
  VERBATIM)
target_sources(misdeal PRIVATE ${page_parts})
target_include_directories(misdeal PRIVATE ${page_folder})
