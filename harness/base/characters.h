/* Characters and encodings. All decoding is iconv's. */
#ifndef MISDEAL_BASE_CHARACTERS_H
#define MISDEAL_BASE_CHARACTERS_H

#include <iconv.h>
#include <stdint.h>

/* One past the last character of Unicode. */
enum { MISDEAL_NO_CHARACTER = 0x110000 };

/* As iconv_open, but if the C library lacks an encoding, the process exits with status 2. */
iconv_t misdeal_converter_open(const char *to, const char *from);

/* Returns the character of UTF-8 at `*cursor`, which must be before `end`, and moves past it.
 * If there is none, returns MISDEAL_NO_CHARACTER and moves past one byte. */
uint32_t misdeal_take_character(const char **cursor, const char *end);

#endif
