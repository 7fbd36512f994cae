# These are the plugins on which libFuzzer and AFL++ are tested.
set(MISDEAL_FUZZERS $CACHE{MISDEAL_FUZZERS})

# The rules are a library, as a wrapped engine may be, so finding the deep fault also shows that
# such a library is instrumented.
add_library(vault_rules STATIC vault.c)
set_target_properties(vault_rules PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_link_libraries(vault_rules PUBLIC misdeal::plugin)

foreach(name deep stopping trapped)
  misdeal_add_plugin(${name} SOURCES ${name}.c OUTPUT_DIRECTORY ${test_plugin_folder})
  target_link_libraries(misdeal_plugin_${name} PRIVATE vault_rules)
endforeach()

if(MISDEAL_FUZZERS)
  add_custom_target(linked_fuzzer_of_tests ALL DEPENDS deep_fuzzer)
endif()
