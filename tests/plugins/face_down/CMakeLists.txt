misdeal_add_plugin(face_down SOURCES face_down.c OUTPUT_DIRECTORY ${test_plugin_folder})
target_link_libraries(misdeal_plugin_face_down PRIVATE toy_rules)
