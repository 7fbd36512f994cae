cmake_minimum_required(VERSION 3.21)
project(maumau LANGUAGES C)

find_package(misdeal REQUIRED)
enable_testing()

misdeal_add_plugin(maumau SOURCES wrapper.c checks.c engine/maumau.c engine/rng.c)
