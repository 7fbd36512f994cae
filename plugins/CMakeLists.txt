# Every folder here is a game.
file(GLOB game_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(game_list IN LISTS game_lists)
  get_filename_component(folder ${game_list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
