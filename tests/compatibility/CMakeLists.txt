# One test for each release in seals.txt.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS seals.txt)
file(STRINGS seals.txt seals REGEX "^[0-9]")
foreach(seal IN LISTS seals)
  separate_arguments(seal)
  list(GET seal 0 version)
  add_test(NAME compatibility_${version} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${seal})
  misdeal_prepare_test(compatibility_${version})
endforeach()
