# Each `FAULTY(NAME, ...)` in these files becomes the plugin faulty/NAME.so. A file is compiled once,
# and the linker gives one of its tables the name that the host looks for.
file(GLOB families CONFIGURE_DEPENDS *.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${families})
add_custom_target(faulty_plugins)

foreach(source IN LISTS families)
  get_filename_component(family ${source} NAME_WE)
  add_library(faulty_${family}_tables OBJECT ${source})
  set_target_properties(faulty_${family}_tables PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_definitions(faulty_${family}_tables PRIVATE _GNU_SOURCE)
  target_link_libraries(faulty_${family}_tables PRIVATE toy_rules)

  file(READ ${source} text)
  string(REGEX MATCHALL "\nFAULTY\\([a-z_]+" definitions "${text}")
  foreach(definition IN LISTS definitions)
    string(REPLACE "\nFAULTY(" "" name ${definition})
    set(target misdeal_plugin_${name})
    misdeal_add_plugin(${name} SOURCES $<TARGET_OBJECTS:faulty_${family}_tables>
                       OUTPUT_DIRECTORY ${test_plugin_folder}/faulty)
    target_link_libraries(${target} PRIVATE toy_rules)
    target_link_options(${target} PRIVATE LINKER:--defsym=misdeal_game_table=faulty_${name})
    add_dependencies(faulty_plugins ${target})
  endforeach()
endforeach()
