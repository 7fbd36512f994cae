# What MISDEAL_FUZZERS adds to misdeal_add_plugin(NAME), in a folder `instrumented` beside NAME.so:
#
#   NAME.so                  the game again, compiled for coverage
#   NAME.corpus              a link to the traces that seed its fuzzing
#   NAME_fuzzer              a libFuzzer target with the game linked in; built only on request
#   misdeal-libfuzzer        the targets, which load any game
#   misdeal-afl, misdeal-afl.mutator.so
#
# The targets are compiled from the folder fuzz/, which is installed beside this file, and link
# misdeal::harness. docs/fuzzers.md is the manual.
include_guard(GLOBAL)

option(MISDEAL_FUZZERS "Build the targets for libFuzzer and AFL++, which need clang" OFF)
option(MISDEAL_FUZZERS_SANITIZE "Build those targets and their games with ASan and UBSan" ON)

function(_misdeal_sanitize target)
  if(MISDEAL_FUZZERS_SANITIZE)
    # The checks that are left out need the sanitizers' C++ runtime, which a program in C lacks.
    target_compile_options(${target} PRIVATE
      -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g
      $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr,function>)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# Makes ORIGINAL_instrumented, a library of the given type. The project's static libraries that it
# links are copied too, since a wrapped engine may be one.
function(_misdeal_instrument original type)
  set(copy ${original}_instrumented)
  add_library(${copy} ${type} EXCLUDE_FROM_ALL)
  # The original's build also generates whatever the sources include.
  add_dependencies(${copy} ${original})
  set_target_properties(${copy} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)

  get_target_property(folder ${original} SOURCE_DIR)
  get_target_property(sources ${original} SOURCES)
  foreach(source IN LISTS sources)
    if(NOT IS_ABSOLUTE ${source} AND EXISTS ${folder}/${source})
      set(source ${folder}/${source})
    endif()
    target_sources(${copy} PRIVATE ${source})
  endforeach()
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${copy} PROPERTY ${property} $<TARGET_PROPERTY:${original},${property}>)
  endforeach()
  foreach(property C_STANDARD C_EXTENSIONS CXX_STANDARD CXX_EXTENSIONS COMPILE_FEATURES)
    get_property(value TARGET ${original} PROPERTY ${property})
    set_property(TARGET ${copy} PROPERTY ${property} ${value})
  endforeach()
  target_compile_options(${copy} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  _misdeal_sanitize(${copy})

  get_property(libraries TARGET ${original} PROPERTY LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "^::@") # marks the folder in which a link was added
  foreach(library IN LISTS libraries)
    if(TARGET ${library})
      get_target_property(aliased ${library} ALIASED_TARGET)
      if(aliased)
        set(library ${aliased})
      endif()
      get_target_property(library_type ${library} TYPE)
      get_target_property(imported ${library} IMPORTED)
      if(library_type MATCHES "^(STATIC|OBJECT)_LIBRARY$" AND NOT imported)
        if(NOT TARGET ${library}_instrumented)
          _misdeal_instrument(${library} STATIC)
        endif()
        set(library ${library}_instrumented)
      endif()
    endif()
    target_link_libraries(${copy} PUBLIC ${library})
  endforeach()
endfunction()

# Makes an executable around fuzz/entry.c, and sets fuzz_sources to that folder.
function(_misdeal_add_fuzz_target target file_name folder)
  set(sources ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fuzz)
  if(NOT EXISTS ${sources})
    get_filename_component(sources ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../fuzz ABSOLUTE)
  endif()
  set(fuzz_sources ${sources} PARENT_SCOPE)
  add_executable(${target} ${sources}/entry.c ${sources}/mutate.c)
  target_link_libraries(${target} PRIVATE misdeal::harness)
  # An instrumented game finds the fuzzer's and the sanitizers' functions in the executable.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file_name} RUNTIME_OUTPUT_DIRECTORY ${folder} ENABLE_EXPORTS ON)
  _misdeal_sanitize(${target})
endfunction()

function(_misdeal_add_fuzz_targets folder)
  get_property(folders GLOBAL PROPERTY MISDEAL_FUZZ_FOLDERS)
  if(folder IN_LIST folders)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY MISDEAL_FUZZ_FOLDERS ${folder})
  # The CMake targets of further folders are numbered.
  list(LENGTH folders number)
  string(REGEX REPLACE "^_0$" "" suffix _${number})
  set(libfuzzer misdeal_libfuzzer${suffix})
  set(afl misdeal_afl${suffix})

  _misdeal_add_fuzz_target(${libfuzzer} misdeal-libfuzzer ${folder})
  target_link_options(${libfuzzer} PRIVATE -fsanitize=fuzzer)

  find_file(MISDEAL_AFL_RUNTIME afl-compiler-rt.o HINTS ENV AFL_PATH
            PATHS /usr/local /usr PATH_SUFFIXES lib/afl lib64/afl)
  if(NOT MISDEAL_AFL_RUNTIME)
    message(STATUS "AFL++ is not installed, so only libFuzzer's target is built")
    return()
  endif()
  _misdeal_add_fuzz_target(${afl} misdeal-afl ${folder})
  target_sources(${afl} PRIVATE ${fuzz_sources}/afl_main.c)
  target_link_libraries(${afl} PRIVATE ${MISDEAL_AFL_RUNTIME})

  # This is loaded into afl-fuzz, which has no sanitizers.
  add_library(${afl}_mutator MODULE ${fuzz_sources}/afl_mutator.c ${fuzz_sources}/mutate.c)
  target_include_directories(${afl}_mutator PRIVATE
    $<TARGET_PROPERTY:${afl},INCLUDE_DIRECTORIES>)
  target_compile_options(${afl}_mutator PRIVATE -fno-sanitize=all)
  target_link_options(${afl}_mutator PRIVATE -fno-sanitize=all)
  # The dot makes this no game's name, so that it is not listed among the games beside it.
  set_target_properties(${afl}_mutator PROPERTIES
    OUTPUT_NAME misdeal-afl.mutator PREFIX "" SUFFIX ".so" LIBRARY_OUTPUT_DIRECTORY ${folder})
  add_dependencies(${afl} ${afl}_mutator)
endfunction()

function(_misdeal_add_fuzzers_now name plugin_folder corpus)
  set(folder ${plugin_folder}/instrumented)
  _misdeal_instrument(misdeal_plugin_${name} OBJECT)
  set(objects misdeal_plugin_${name}_instrumented)

  add_library(misdeal_instrumented_${name} MODULE)
  target_link_libraries(misdeal_instrumented_${name} PRIVATE ${objects})
  set_target_properties(misdeal_instrumented_${name} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" SUFFIX ".so" LIBRARY_OUTPUT_DIRECTORY ${folder})
  _misdeal_sanitize(misdeal_instrumented_${name})
  add_dependencies(misdeal_instrumented_${name} misdeal_plugin_${name})

  file(MAKE_DIRECTORY ${folder})
  file(REMOVE ${folder}/${name}.corpus)
  if(IS_DIRECTORY ${corpus})
    file(CREATE_LINK ${corpus} ${folder}/${name}.corpus SYMBOLIC)
  endif()

  if(TARGET misdeal::harness)
    _misdeal_add_fuzz_targets(${folder})
    _misdeal_add_fuzz_target(${name}_fuzzer ${name}_fuzzer ${folder})
    target_link_libraries(${name}_fuzzer PRIVATE ${objects})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name}_fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Adds all that for the plugin NAME, which is built in `plugin_folder`. `corpus` need not exist.
function(misdeal_add_fuzzers name plugin_folder corpus)
  if(NOT MISDEAL_FUZZERS)
    return()
  endif()
  if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "MISDEAL_FUZZERS needs clang. Install it (on Debian or Ubuntu: sudo apt-get "
      "install clang libclang-rt-dev afl++), and configure a new build folder with "
      "-DCMAKE_C_COMPILER=clang. A game in C++ also needs -DCMAKE_CXX_COMPILER=clang++, and C among "
      "its project's LANGUAGES.")
  endif()
  # By the end of the caller's folder the plugin has all its sources, settings and libraries.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _misdeal_add_fuzzers_now
    [==[${name}]==] [==[${plugin_folder}]==] [==[${corpus}]==])")
endfunction()
