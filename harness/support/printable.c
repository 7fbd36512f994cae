/* Making text from a trace or a plugin safe to show. */
#include <misdeal/harness/support.h>

static const char replacement[] = "\xEF\xBF\xBD";

/* Returns the length of the UTF-8 character at `bytes` and stores it, or returns 0 if invalid. */
static size_t decode(const unsigned char *bytes, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80) {
        *character = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    *character = bytes[0] & (0x7FU >> length);
    for (size_t index = 1; index < length; index++) {
        if ((bytes[index] & 0xC0U) != 0x80) {
            return 0;
        }
        *character = *character << 6U | (bytes[index] & 0x3FU);
    }
    const bool surrogate = *character >= 0xD800 && *character <= 0xDFFF;
    return *character < smallest[length] || *character > 0x10FFFF || surrogate ? 0 : length;
}

static bool is_harmless(uint32_t character) {
    const bool control = character < 0x20 || (character >= 0x7F && character <= 0x9F);
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    /* XML has no way to write these two. */
    const bool noncharacter = character == 0xFFFE || character == 0xFFFF;
    return !control && !reorders && !noncharacter;
}

char *misdeal_printable(const char *string, bool keep_lines) {
    const char *plain_end = string;
    while (*plain_end >= ' ' && *plain_end <= '~') {
        plain_end++;
    }
    if (*plain_end == '\0') {
        return misdeal_copy_string(string);
    }
    const size_t capacity = strlen(string) * (sizeof replacement - 1) + 1;
    misdeal_text copy = misdeal_text_over(misdeal_allocate(capacity, 1), capacity);
    while (*string != '\0') {
        uint32_t character = 0;
        const size_t length = decode((const unsigned char *)string, &character);
        if (length > 0 && (is_harmless(character) || (character == '\n' && keep_lines))) {
            misdeal_text_add_bytes(&copy, string, length);
        } else {
            misdeal_text_add(&copy, *string == '\t' ? " " : replacement);
        }
        string += length > 0 ? length : 1;
    }
    return copy.bytes;
}
