pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
misdeal_add_suite(mcp_compact
  SOURCES test_compact.c ${PROJECT_SOURCE_DIR}/harness/front/mcp/compact.c
  LIBRARIES PkgConfig::JANSSON)
target_include_directories(test_mcp_compact PRIVATE ${PROJECT_SOURCE_DIR}/harness)
