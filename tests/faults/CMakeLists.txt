add_test(NAME fault_patches COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test_patches.sh)
misdeal_prepare_test(fault_patches)
