# Shared objects that the loader must refuse, and an old one that it must not.
foreach(name no_table newer_abi malformed older_table)
  misdeal_add_plugin(${name} SOURCES ${name}.c OUTPUT_DIRECTORY ${test_plugin_folder}/broken)
  target_link_libraries(misdeal_plugin_${name} PRIVATE toy_rules)
endforeach()
