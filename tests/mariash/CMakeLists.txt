add_library(mariash_fixture STATIC fixture.c)
target_link_libraries(mariash_fixture PUBLIC misdeal_internal PkgConfig::CMOCKA)
target_compile_definitions(mariash_fixture PRIVATE
  MARIASH_PLUGIN="$<TARGET_FILE:misdeal_plugin_mariash>")
add_dependencies(mariash_fixture misdeal_plugin_mariash)

foreach(name tree checks players)
  misdeal_add_suite(mariash_${name} SOURCES test_${name}.c LIBRARIES mariash_fixture)
endforeach()

if(MISDEAL_SANITIZE)
  target_compile_definitions(test_mariash_tree PRIVATE SANITIZED)
endif()
