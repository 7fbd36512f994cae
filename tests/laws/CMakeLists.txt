misdeal_add_suite(laws_shortcuts SOURCES test_shortcuts.c LIBRARIES misdeal_internal core_sample)
target_include_directories(test_laws_shortcuts
  PRIVATE ${PROJECT_SOURCE_DIR}/harness ${PROJECT_SOURCE_DIR}/core)
