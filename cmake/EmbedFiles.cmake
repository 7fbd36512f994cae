# Turns text files into the entries of a C table, each `{"path", bytes}` with a NUL after the bytes.
#
#   cmake -DFOLDER=folder "-DFILES=a;b/c" -DOUTPUT=files.inc -P EmbedFiles.cmake
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Bytes.cmake)

set(entries "")
foreach(file IN LISTS FILES)
  file(READ ${FOLDER}/${file} text)
  bytes_of("${text}" bytes)
  string(APPEND entries "{\"${file}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
