# Writes the man page from what the program says of itself, so that the two cannot disagree.
#
#   cmake -DPROGRAM=bin/misdeal -DVERSION=1.2.3 -DOUTPUT=misdeal.1 -P ManPage.cmake
cmake_minimum_required(VERSION 3.21)

# Sets `help` to what the program prints for these arguments, escaped for roff.
function(read_help)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REGEX REPLACE "\n( *)\\." "\n\\1\\\\&." text "${text}")
  string(REGEX REPLACE "`([^`]*)`" "\\\\fB\\1\\\\fR" text "${text}")
  set(help "${text}" PARENT_SCOPE)
endfunction()

# Turns the rows of `variable` that read "  TERM   meaning" into tagged paragraphs.
function(tag_rows variable)
  string(REGEX REPLACE "\n   +" "  " text "\n${${variable}}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REGEX REPLACE "  +" " " text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  string(STRIP "${text}" text)
  set(${variable} "${text}\n" PARENT_SCOPE)
endfunction()

function(add_command name)
  read_help(${name})
  set(examples "")
  if(help MATCHES "^(.*)\nExamples:\n(.*)$")
    set(help "${CMAKE_MATCH_1}")
    set(examples ".PP\nExamples:\n.PP\n.nf\n${CMAKE_MATCH_2}.fi\n")
  endif()
  if(NOT help MATCHES "^Usage: ([^\n]*)\n\n(.*)\nFlags:\n(.*)$")
    message(FATAL_ERROR "The help of `misdeal ${name}` is not laid out as expected")
  endif()
  set(usage "${CMAKE_MATCH_1}")
  set(description "${CMAKE_MATCH_2}")
  set(flags "${CMAKE_MATCH_3}")
  string(REPLACE "\n\n" "\n.PP\n" description "${description}")
  tag_rows(flags)
  set(page "${page}.SS \"${usage}\"\n${description}${flags}${examples}" PARENT_SCOPE)
endfunction()

read_help()
if(NOT help MATCHES "^misdeal ([^\n]*)\\.\n\nUsage: ([^\n]*)\n\nCommands:\n(.*)\n\n(.*)\n\nExit status: (.*)$")
  message(FATAL_ERROR "`misdeal --help` is not laid out as expected")
endif()
set(summaries "${CMAKE_MATCH_3}")
set(page ".TH MISDEAL 1 \"\" \"misdeal ${VERSION}\" \"User Commands\"
.ad l
.nh
.SH NAME
misdeal \\- ${CMAKE_MATCH_1}
.SH SYNOPSIS
${CMAKE_MATCH_2}
.SH DESCRIPTION
${CMAKE_MATCH_4}
.PP
.nf
${summaries}
.fi
.SH \"EXIT STATUS\"
${CMAKE_MATCH_5}.SH COMMANDS
")

string(REGEX MATCHALL "\n  [a-z]+" names "\n${summaries}")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  add_command(${name})
endforeach()

file(WRITE ${OUTPUT} "${page}.SH \"SEE ALSO\"
The manual, in \\fIshare/doc/misdeal\\fR of the installed tree.
")
