# Link-time optimisation of the code that runs at every move.
#
# The installed libraries must link with any compiler, so they hold plain code. The program has that
# part of them compiled a second time, and the linker takes from the libraries only what is left.
include(CheckIPOSupported)

set(_misdeal_lto OFF)
if(MISDEAL_LTO AND MISDEAL_PROGRAM AND CMAKE_BUILD_TYPE STREQUAL "Release" AND
   NOT MISDEAL_SANITIZE AND NOT MISDEAL_FUZZERS)
  check_ipo_supported(RESULT _misdeal_lto)
endif()

# _misdeal_add_lto_part(LIBRARY FOLDER...): compiles those folders of a library in this directory
# once more, as LIBRARY_lto.
function(_misdeal_add_lto_part library)
  if(NOT _misdeal_lto)
    return()
  endif()
  get_target_property(sources ${library} SOURCES)
  list(JOIN ARGN "|" folders)
  list(FILTER sources INCLUDE REGEX "/(${folders})/[^/]*$")
  add_library(${library}_lto OBJECT ${sources})
  set_target_properties(${library}_lto PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET ${library}_lto PROPERTY ${property} $<TARGET_PROPERTY:${library},${property}>)
  endforeach()
endfunction()

# _misdeal_link_lto_parts(PROGRAM LIBRARY...): links the parts of those libraries into a program.
function(_misdeal_link_lto_parts program)
  if(NOT _misdeal_lto)
    return()
  endif()
  list(TRANSFORM ARGN APPEND _lto OUTPUT_VARIABLE parts)
  target_link_libraries(${program} PRIVATE ${parts})
  set_target_properties(${program} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  # The program's own code gains nothing, and would only slow the link.
  target_compile_options(${program} PRIVATE -fno-lto)
endfunction()
