# _misdeal_add_public_library(NAME FROM library... SYMBOLS symbol...)
#
# Makes a static library that defines no global symbol but those given, so that no other name of
# ours can clash with one of the program that links it. An archive cannot hide what its members
# share. So a relocatable link joins them into one object, and objcopy makes all else in it local.
function(_misdeal_add_public_library name)
  cmake_parse_arguments(PARSE_ARGV 1 public "" "" "FROM;SYMBOLS")
  set(archives "")
  foreach(library IN LISTS public_FROM)
    list(APPEND archives $<TARGET_FILE:${library}>)
    # objcopy needs machine code, whatever flags a distribution or a parent project has set.
    set_target_properties(${library} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_options(${library} PRIVATE -fno-lto)
  endforeach()
  # Names that start with two underscores are the compiler's. Instrumented code shares some of them
  # with the rest of the program, such as the flag that keeps ASan from registering globals twice.
  list(APPEND public_SYMBOLS __* !__odr_asan*)
  list(TRANSFORM public_SYMBOLS PREPEND --keep-global-symbol= OUTPUT_VARIABLE kept)

  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_LINKER} -r --whole-archive ${archives} -o ${object}.joined
    COMMAND ${CMAKE_OBJCOPY} --wildcard ${kept} ${object}.joined ${object}
    BYPRODUCTS ${object}.joined
    DEPENDS ${public_FROM}
    COMMENT "Hiding the private symbols of ${name}"
    VERBATIM)
  add_library(${name} STATIC ${object})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
endfunction()
