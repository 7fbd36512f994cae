# Turns the source files of the HTML report into the bytes of two C arrays.
#
#   cmake -DPAGE=folder/index.html -DOUTPUT_FOLDER=folder -P EmbedPage.cmake
#
# Each style sheet and script that the page links is put in its place. The page is then cut in two
# at the comment where the data goes.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Bytes.cmake)

get_filename_component(folder ${PAGE} DIRECTORY)
file(READ ${PAGE} page)

function(inline_files link_pattern element)
  string(REGEX MATCHALL "${link_pattern}" links "${page}")
  foreach(link IN LISTS links)
    string(REGEX MATCH "${link_pattern}" link "${link}")
    file(READ ${folder}/${CMAKE_MATCH_1} content)
    string(REPLACE "${link}" "<${element}>\n${content}</${element}>" page "${page}")
  endforeach()
  set(page "${page}" PARENT_SCOPE)
endfunction()

function(write_bytes name text)
  bytes_of("${text}" bytes)
  file(WRITE ${OUTPUT_FOLDER}/${name}.inc "${bytes}\n")
endfunction()

inline_files("<link rel=\"stylesheet\" href=\"([a-z.]+)\">" style)
inline_files("<script src=\"([a-z.]+)\"></script>" script)

string(FIND "${page}" "<!-- The data stands above this comment. -->" cut)
string(SUBSTRING "${page}" 0 ${cut} before)
string(SUBSTRING "${page}" ${cut} -1 after)
write_bytes(page_before_data "${before}")
write_bytes(page_after_data "${after}")
