misdeal_add_plugin(markup SOURCES markup.c OUTPUT_DIRECTORY ${test_plugin_folder})
target_link_libraries(misdeal_plugin_markup PRIVATE toy_rules)
