# A game in C++, held to this project's warnings.
enable_language(CXX)
set(CMAKE_CXX_EXTENSIONS OFF)
misdeal_add_plugin(goofspiel SOURCES goofspiel.cpp CASES cases OUTPUT_DIRECTORY ${test_plugin_folder})
target_compile_features(misdeal_plugin_goofspiel PRIVATE cxx_std_20)

add_test(NAME cplusplus_game COMMAND misdeal check $<TARGET_FILE:misdeal_plugin_goofspiel> --games 200)

# An engine's own files may be in an older C++, and still use the header's functions.
add_library(header_in_cplusplus11 OBJECT header.cpp)
target_link_libraries(header_in_cplusplus11 PRIVATE misdeal::plugin)
set_target_properties(header_in_cplusplus11 PROPERTIES CXX_STANDARD 11)
