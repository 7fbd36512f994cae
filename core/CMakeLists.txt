# The header that plugins are built on. It has no library behind it.
add_library(misdeal_plugin_header INTERFACE)
add_library(misdeal::plugin ALIAS misdeal_plugin_header)
target_include_directories(misdeal_plugin_header INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
