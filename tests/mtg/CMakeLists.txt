misdeal_add_suite(mtg_positions SOURCES test_positions.c LIBRARIES misdeal::harness)
target_compile_definitions(test_mtg_positions PRIVATE MTG_PLUGIN="$<TARGET_FILE:misdeal_plugin_mtg>")
add_dependencies(test_mtg_positions misdeal_plugin_mtg)
