add_library(core_sample STATIC sample.c)
target_link_libraries(core_sample PUBLIC misdeal_internal toy_rules PkgConfig::CMOCKA)

foreach(name loader values set hash helpers)
  misdeal_add_suite(core_${name} SOURCES test_${name}.c LIBRARIES core_sample)
endforeach()
add_dependencies(test_core_loader misdeal_plugin_toy misdeal_plugin_no_table
  misdeal_plugin_newer_abi misdeal_plugin_malformed misdeal_plugin_older_table)
