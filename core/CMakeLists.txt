# The header that plugins are built on. It has no library behind it.
add_library(misdeal_header INTERFACE)
add_library(misdeal::plugin ALIAS misdeal_header)
target_include_directories(misdeal_header INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(misdeal_header INTERFACE c_std_11)
set_target_properties(misdeal_header PROPERTIES EXPORT_NAME plugin)

# xxHash is compiled in from its header, so a cross build needs no library for the target.
find_path(MISDEAL_XXHASH_FOLDER xxhash.h REQUIRED)
# Before 0.8, XXH3 gave other hashes than those that traces hold.
file(STRINGS ${MISDEAL_XXHASH_FOLDER}/xxhash.h xxhash_version
     REGEX "^#define XXH_VERSION_(MAJOR|MINOR) ")
list(TRANSFORM xxhash_version REPLACE "^[^0-9]*([0-9]+).*" "\\1")
list(JOIN xxhash_version . xxhash_version)
if(NOT xxhash_version VERSION_GREATER_EQUAL 0.8)
  message(FATAL_ERROR
    "misdeal needs xxHash 0.8 or later, and ${MISDEAL_XXHASH_FOLDER} has ${xxhash_version}")
endif()

file(GLOB core_sources CONFIGURE_DEPENDS */*.c)
add_library(misdeal_core STATIC ${core_sources})
target_include_directories(misdeal_core PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(misdeal_core PRIVATE _XOPEN_SOURCE=700)
# Searched last: the folder may be the build machine's, whose other headers are not the target's.
set_source_files_properties(hash/bytes.c PROPERTIES
  COMPILE_OPTIONS "-idirafter${MISDEAL_XXHASH_FOLDER}")
target_link_libraries(misdeal_core PUBLIC misdeal::plugin ${CMAKE_DL_LIBS})
_misdeal_add_lto_copy(misdeal_core)
