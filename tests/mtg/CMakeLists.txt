misdeal_add_suite(mtg_positions SOURCES test_positions.c LIBRARIES misdeal_internal)
target_compile_definitions(test_mtg_positions PRIVATE MTG_PLUGIN="$<TARGET_FILE:misdeal_plugin_mtg>")
add_dependencies(test_mtg_positions misdeal_plugin_mtg)

# test_mtg_new_card.sh compiles these cards itself. The target gives linters their flags.
add_library(mtg_unfinished_cards OBJECT EXCLUDE_FROM_ALL unfinished_cards.c)
target_link_libraries(mtg_unfinished_cards PRIVATE misdeal::plugin)
target_include_directories(mtg_unfinished_cards
  PRIVATE $<TARGET_PROPERTY:misdeal_plugin_mtg,INCLUDE_DIRECTORIES>)
add_dependencies(mtg_unfinished_cards misdeal_plugin_mtg)
