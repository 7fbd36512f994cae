# For an example's find_package(misdeal): CMakeLists.txt has already defined all that it needs.
