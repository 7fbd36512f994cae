pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
misdeal_add_suite(play_terminal SOURCES test_terminal.c LIBRARIES PkgConfig::JANSSON util)
