# Builds one game and nothing else, for build_fault.sh, which runs this in a patched copy of the
# sources.
cmake_minimum_required(VERSION 3.21)
project(misdeal_fault LANGUAGES C)

include(cmake/CompilerSettings.cmake)
include(cmake/MisdealPlugin.cmake)

add_library(misdeal::plugin INTERFACE IMPORTED)
target_include_directories(misdeal::plugin INTERFACE core/include)
set(misdeal_DIR ${CMAKE_CURRENT_SOURCE_DIR})
add_subdirectory(${GAME_FOLDER})
