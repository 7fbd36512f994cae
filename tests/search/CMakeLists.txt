# The suites also test parts of the search that have no public header.
foreach(suite search findings)
  misdeal_add_suite(${suite} SOURCES test_${suite}.c LIBRARIES misdeal_internal toy_rules)
  target_include_directories(test_${suite} PRIVATE ${PROJECT_SOURCE_DIR}/harness)
endforeach()
