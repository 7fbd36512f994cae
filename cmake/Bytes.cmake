# Sets `result` to the bytes of `text` as the initialiser of a C array, with a comma after each.
function(bytes_of text result)
  string(HEX "${text}" digits)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  set(${result} "${bytes}" PARENT_SCOPE)
endfunction()
