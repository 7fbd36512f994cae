add_library(dominion_fixture STATIC fixture.c)
target_link_libraries(dominion_fixture PUBLIC misdeal_internal PkgConfig::CMOCKA)
target_compile_definitions(dominion_fixture PRIVATE
  DOMINION_PLUGIN="$<TARGET_FILE:misdeal_plugin_dominion>")
add_dependencies(dominion_fixture misdeal_plugin_dominion)

foreach(name lists wording setup checks bots)
  misdeal_add_suite(dominion_${name} SOURCES test_${name}.c LIBRARIES dominion_fixture)
endforeach()
