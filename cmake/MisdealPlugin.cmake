# misdeal_add_plugin(NAME SOURCES file... [CARD_FILES file...] [OUTPUT_DIRECTORY folder])
#
# Builds NAME.so, as the target misdeal_plugin_NAME, in lib/misdeal of the build tree.
# CARD_FILES are further sources that define cards; see CardIndex.cmake for the index made of them.
# With MISDEAL_FUZZERS it is also built for libFuzzer and AFL++, which start from the traces in
# corpus/NAME; see MisdealFuzzers.cmake.
include(${CMAKE_CURRENT_LIST_DIR}/MisdealFuzzers.cmake)

function(misdeal_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "OUTPUT_DIRECTORY" "SOURCES;CARD_FILES")
  if(NOT plugin_OUTPUT_DIRECTORY)
    set(plugin_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/misdeal)
  endif()

  set(target misdeal_plugin_${name})
  add_library(${target} MODULE ${plugin_SOURCES} ${plugin_CARD_FILES})
  target_link_libraries(${target} PRIVATE misdeal::plugin)
  # Hidden visibility keeps two builds of one game, loaded side by side, from sharing code.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" SUFFIX ".so" C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${plugin_OUTPUT_DIRECTORY})
  misdeal_add_fuzzers(${name} ${plugin_OUTPUT_DIRECTORY} ${PROJECT_SOURCE_DIR}/corpus/${name})

  if(plugin_CARD_FILES)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CardIndex.cmake)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}_generated)
    add_custom_command(
      OUTPUT ${folder}/card_index.stamp
      BYPRODUCTS ${folder}/card_index.inc
      COMMAND ${CMAKE_COMMAND} "-DCARD_FILES=${plugin_CARD_FILES}"
              -DOUTPUT=${folder}/card_index.inc -P ${script}
      COMMAND ${CMAKE_COMMAND} -E touch ${folder}/card_index.stamp
      DEPENDS ${plugin_CARD_FILES} ${script}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      COMMENT "Indexing the cards of ${name}"
      VERBATIM)
    add_custom_target(${target}_cards DEPENDS ${folder}/card_index.stamp)
    add_dependencies(${target} ${target}_cards)
    target_include_directories(${target} PRIVATE ${folder})
  endif()
endfunction()
