# Only the plugins that ask for it are built a second time for the fuzzers.
set(MISDEAL_FUZZERS OFF)

# Every folder here builds plugins for the tests, into ${test_plugin_folder}.
file(GLOB plugin_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(plugin_list IN LISTS plugin_lists)
  get_filename_component(folder ${plugin_list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
