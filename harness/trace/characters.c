/* Undoes what editors, mail programs and chat windows do to the characters of a line. */
#include "trace/characters.h"

#include <stdint.h>
#include <string.h>

/* Characters that stand for an ASCII one, or (0) for nothing. */
static const struct {
    uint32_t first, last;
    char plain;
} lookalikes[] = {
    {0x0009, 0x0009, ' '},  /* tab */
    {0x000B, 0x000C, ' '},  /* vertical tab, form feed */
    {0x00A0, 0x00A0, ' '},  /* no-break space */
    {0x00AD, 0x00AD, 0},    /* soft hyphen */
    {0x00B4, 0x00B4, '\''}, /* acute accent */
    {0x00D7, 0x00D7, 'x'},  /* multiplication sign */
    {0x02BC, 0x02BC, '\''}, /* modifier apostrophe */
    {0x2000, 0x200A, ' '},  /* spaces of fixed widths */
    {0x200B, 0x200F, 0},    /* zero-width spaces, joiners and direction marks */
    {0x2010, 0x2011, '-'},  /* hyphens */
    {0x2018, 0x2019, '\''}, /* curly apostrophes */
    {0x202F, 0x202F, ' '},  /* narrow no-break space */
    {0x205F, 0x205F, ' '},  /* mathematical space */
    {0x2060, 0x2060, 0},    /* word joiner */
    {0x2212, 0x2212, '-'},  /* minus sign */
    {0x3000, 0x3000, ' '},  /* ideographic space */
    {0xFEFF, 0xFEFF, 0},    /* byte-order mark, also where files were joined */
};

enum { NO_CHARACTER = 0x110000 };

static bool is_short_and_plain(const char *bytes, size_t length) {
    char last = ' ';
    for (size_t index = 0; index < length; last = bytes[index++]) {
        if (bytes[index] < ' ' || bytes[index] > '~' || (bytes[index] == ' ' && last == ' ')) {
            return false;
        }
    }
    return last != ' ';
}

/* Nearly every line is plain, so this looks at eight bytes at a time. */
bool misdeal_is_plain(const char *bytes, size_t length) {
    const uint64_t ones = 0x0101010101010101U;
    const uint64_t spaces = ones * ' ';
    if (length <= sizeof(uint64_t)) {
        return is_short_and_plain(bytes, length);
    }
    const size_t last = length - 1 - sizeof(uint64_t);
    uint64_t odd = 0; /* the top bit of some byte is set once anything is odd */
    for (size_t next = 0; next < last + sizeof(uint64_t); next += sizeof(uint64_t)) {
        const size_t offset = next < last ? next : last;
        uint64_t here, further;
        memcpy(&here, bytes + offset, sizeof here);
        memcpy(&further, bytes + offset + 1, sizeof further);
        const uint64_t pairs = (here ^ spaces) | (further ^ spaces);
        odd |= (here - spaces) | (here + ones) | (further - spaces) | (further + ones);
        odd |= here | further | ((pairs - ones) & ~pairs);
    }
    return (odd & ones * 0x80) == 0 && bytes[0] != ' ' && bytes[length - 1] != ' ';
}

/* Returns the character at `bytes` and stores its size, or NO_CHARACTER if it is not UTF-8. */
static uint32_t decode(const unsigned char *bytes, size_t left, size_t *size) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *size = 1;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    const size_t wanted = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || wanted > left) {
        return NO_CHARACTER;
    }
    uint32_t character = bytes[0] & (0x7FU >> wanted);
    for (size_t index = 1; index < wanted; index++) {
        if ((bytes[index] & 0xC0) != 0x80) {
            return NO_CHARACTER;
        }
        character = character << 6 | (bytes[index] & 0x3FU);
    }
    if (character < least[wanted] || character >= NO_CHARACTER ||
        (character >= 0xD800 && character <= 0xDFFF)) {
        return NO_CHARACTER;
    }
    *size = wanted;
    return character;
}

/* Stores the ASCII character, or 0, that `character` stands for, if there is one. */
static bool find_plain(uint32_t character, char *plain) {
    if (character >= ' ' && character <= '~') {
        *plain = (char)character;
        return true;
    }
    for (size_t index = 0; index < sizeof lookalikes / sizeof lookalikes[0]; index++) {
        if (character >= lookalikes[index].first && character <= lookalikes[index].last) {
            *plain = lookalikes[index].plain;
            return true;
        }
    }
    return false;
}

/* Returns why `character` has no place in a text, or null if it has. */
static const char *flaw_of(uint32_t character) {
    if (character == NO_CHARACTER) {
        return "this line is not valid UTF-8 or UTF-16; save the file as UTF-8";
    }
    if (character == 0) {
        return "this line has a NUL byte, as UTF-16 without a byte-order mark does; "
               "save the file as UTF-8";
    }
    return character < 0xA0 ? "this line has a control code" : NULL;
}

void misdeal_make_plain(char *bytes, size_t length, misdeal_plain_line *line) {
    *line = (misdeal_plain_line){.text = bytes, .length = length};
    if (misdeal_is_plain(bytes, length)) {
        bytes[length] = '\0';
        return;
    }
    char *end = bytes;
    for (size_t offset = 0, size = 0; offset < length; offset += size) {
        const uint32_t character = decode((unsigned char *)bytes + offset, length - offset, &size);
        char plain = 0;
        if (find_plain(character, &plain)) {
            if (plain != 0 && (plain != ' ' || (end > bytes && end[-1] != ' '))) {
                *end++ = plain;
            }
        } else if (flaw_of(character) == NULL) {
            memmove(end, bytes + offset, size);
            end += size;
        } else if (line->flaw == NULL) {
            line->flaw = flaw_of(character);
            line->flaw_place = end;
        }
    }
    end -= end > bytes && end[-1] == ' ';
    *end = '\0';
    line->length = (size_t)(end - bytes);
}
