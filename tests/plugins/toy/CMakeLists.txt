# The rules are built once. A variant links toy_rules and includes "toy/toy.h".
add_library(toy_rules STATIC toy.c)
set_target_properties(toy_rules PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(toy_rules PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(toy_rules PUBLIC misdeal::plugin)

misdeal_add_plugin(toy SOURCES plugin.c OUTPUT_DIRECTORY ${test_plugin_folder})
target_link_libraries(misdeal_plugin_toy PRIVATE toy_rules)

misdeal_add_plugin(unchecked SOURCES unchecked.c OUTPUT_DIRECTORY ${test_plugin_folder}/variants)
target_link_libraries(misdeal_plugin_unchecked PRIVATE toy_rules)

# A test compiles this for itself. As a target it gets the warnings and the linter too.
add_library(toy_overflowing OBJECT overflowing.c)
target_link_libraries(toy_overflowing PRIVATE toy_rules)
