# Link-time optimisation of the program.
#
# The installed library must link with any compiler, so it is made of plain code. The program has
# that code compiled a second time.
include(CheckIPOSupported)

set(_misdeal_lto OFF)
if(MISDEAL_LTO AND MISDEAL_PROGRAM AND CMAKE_BUILD_TYPE STREQUAL "Release" AND
   NOT MISDEAL_SANITIZE AND NOT MISDEAL_FUZZERS)
  check_ipo_supported(RESULT _misdeal_lto)
endif()

# _misdeal_add_lto_copy(LIBRARY): compiles a library of this directory once more, as LIBRARY_lto.
function(_misdeal_add_lto_copy library)
  if(NOT _misdeal_lto)
    return()
  endif()
  get_target_property(sources ${library} SOURCES)
  add_library(${library}_lto OBJECT ${sources})
  set_target_properties(${library}_lto PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET ${library}_lto PROPERTY ${property} $<TARGET_PROPERTY:${library},${property}>)
  endforeach()
endfunction()

# _misdeal_link_lto_copies(PROGRAM LIBRARY...): links the copies of those libraries into a program.
function(_misdeal_link_lto_copies program)
  if(NOT _misdeal_lto)
    return()
  endif()
  list(TRANSFORM ARGN APPEND _lto OUTPUT_VARIABLE copies)
  target_link_libraries(${program} PRIVATE ${copies})
  set_target_properties(${program} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  # The program's own code gains nothing, and would only slow the link.
  target_compile_options(${program} PRIVATE -fno-lto)
endfunction()
