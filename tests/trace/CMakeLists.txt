misdeal_add_suite(trace_reading SOURCES test_reading.c LIBRARIES misdeal::harness)
misdeal_add_suite(trace_writing SOURCES test_writing.c LIBRARIES misdeal::harness)
misdeal_add_suite(trace_solving SOURCES test_solving.c LIBRARIES misdeal::harness)
misdeal_add_suite(trace_games SOURCES test_games.c LIBRARIES misdeal::harness)

foreach(variant open_hands no_deal)
  misdeal_add_plugin(${variant} SOURCES ${variant}.c OUTPUT_DIRECTORY ${test_plugin_folder}/variants)
  target_link_libraries(misdeal_plugin_${variant} PRIVATE toy_rules)
endforeach()
