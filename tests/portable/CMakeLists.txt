add_executable(portable portable.c)
target_link_libraries(portable PRIVATE misdeal_internal)
# Beside the program, so that it finds the games in the same way.
set_target_properties(portable PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
