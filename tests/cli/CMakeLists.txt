# Each test_NAME.sh is one test of the built program.
file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REGEX REPLACE "^test_" "cli_" name ${name})
  add_test(NAME ${name} COMMAND bash ${script})
  misdeal_prepare_test(${name})
endforeach()
