/* Spelling JSON's keys and values so that a trace can hold them, and read them back as the same. */
#include "bridge/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    PLAIN_LENGTH_MAX = 200,
    EXCERPT_LENGTH = 48,   /* of a text that is longer still, before its hash */
    FLAT_MEMBER_MAX = 6,   /* of an object that is one item */
    PATH_LENGTH_MAX = 200, /* with room for a rank and `.count` */
    HASH_LENGTH = 16
};

/* ---- Text ---- */

static bool is_letter(char character) {
    return misdeal_lower(character) >= 'a' && misdeal_lower(character) <= 'z';
}

/* Returns whether the character is one of the spaces and marks that reading a trace replaces. */
static bool is_replaced_in_traces(const unsigned char *at) {
    return (at[0] == 0xC2 && at[1] <= 0xAD && (at[1] <= 0xA0 || at[1] == 0xAD)) ||
           (at[0] == 0xE2 && at[1] <= 0x81) || (at[0] == 0xE3 && at[1] == 0x80 && at[2] == 0x80) ||
           (at[0] == 0xEF && at[1] == 0xBB);
}

/* Returns whether the character at `index` would not come back from a trace's line as it is. */
static bool is_unsafe(const char *text, size_t index) {
    const unsigned char *at = (const unsigned char *)text + index;
    if (*at >= 0x80) {
        return is_replaced_in_traces(at);
    }
    const bool starts_word = index == 0 || at[-1] == ' ';
    return *at < ' ' || *at == 0x7F || *at == ',' || *at == ';' || *at == '"' || *at == '\\' ||
           (starts_word && (*at == ' ' || *at == '#' || *at == '@'));
}

static bool reads_as_other_value(const char *text) {
    if (misdeal_is_digit(text[0]) || text[0] == '-' || text[0] == '+' || text[0] == '.') {
        char *end = NULL;
        (void)strtod(text, &end);
        const char *after_count = text;
        misdeal_take_copies(&after_count);
        return *end == '\0' || after_count != text;
    }
    if (misdeal_lower(text[0]) == 'n') {
        return strcasecmp(text, "none") == 0 || strcmp(text, "no") == 0 ||
               strcmp(text, "null") == 0;
    }
    return text[0] == '?' || (text[0] == 'y' && strcmp(text, "yes") == 0);
}

static bool is_plain(const char *text, size_t length) {
    if (length == 0 || length > PLAIN_LENGTH_MAX || text[length - 1] == ' ') {
        return false;
    }
    for (size_t index = 0; index < length; index++) {
        if (!is_letter(text[index]) && is_unsafe(text, index)) {
            return false;
        }
    }
    return !reads_as_other_value(text);
}

/* A JSON string in ASCII, in which no word starts with a space, `#` or `@`. */
static void add_quoted(const char *text, size_t length, misdeal_text *spelled) {
    json_t *string = json_stringn_nocheck(text, length);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    for (const char *at = quoted; at != NULL && *at != '\0'; at++) {
        if (*at == 0x7F || (at > quoted && at[-1] == ' ' && strchr(" #@", *at) != NULL)) {
            misdeal_text_format(spelled, "\\u%04X", (unsigned)*at);
        } else {
            misdeal_text_add_bytes(spelled, at, 1);
        }
    }
    free(quoted);
    json_decref(string);
}

static void add_excerpt(const char *text, size_t length, misdeal_text *spelled) {
    misdeal_text_add(spelled, "\"");
    for (size_t index = 0; index < EXCERPT_LENGTH && index < length; index++) {
        const bool is_safe = (unsigned char)text[index] < 0x80 && !is_unsafe(text, index);
        misdeal_text_add_bytes(spelled, is_safe ? text + index : "_", 1);
    }
    misdeal_text_format(spelled, "...%016" PRIx64 "\"", misdeal_hash_bytes(text, length));
}

/* `text` ends in a NUL, and may hold others. */
static int64_t spell_text(const char *text, size_t length, misdeal_text *spelled) {
    if (is_plain(text, length)) {
        misdeal_text_add_bytes(spelled, text, length);
        return misdeal_name(text, length);
    }
    if (length <= PLAIN_LENGTH_MAX) {
        add_quoted(text, length, spelled);
    }
    if (spelled->length == 0 || spelled->truncated) {
        misdeal_text_clear(spelled);
        add_excerpt(text, length, spelled);
    }
    return misdeal_name(spelled->bytes, spelled->length);
}

/* ---- Values ---- */

bool bridge_is_small_integer(const json_t *value, int64_t *number) {
    const double real = json_number_value(value);
    if (!json_is_number(value) || fabs(real) >= (double)MISDEAL_NAME_MIN || real != trunc(real)) {
        return false;
    }
    *number = json_is_integer(value) ? json_integer_value(value) : (int64_t)real;
    return true;
}

/* Writes any value but a string, a list or an object. */
static void add_literal(const json_t *value, misdeal_text *text) {
    int64_t number = 0;
    if (bridge_is_small_integer(value, &number) || json_is_integer(value)) {
        misdeal_text_format(text, "%" PRId64,
                            json_is_integer(value) ? (int64_t)json_integer_value(value) : number);
    } else if (json_is_real(value)) {
        char digits[sizeof "-1.2345678901234567e+308"];
        snprintf(digits, sizeof digits, "%.15g", json_real_value(value));
        misdeal_text_format(text,
                            strtod(digits, NULL) == json_real_value(value) ? "%.15g" : "%.17g",
                            json_real_value(value));
    } else {
        misdeal_text_add(text, json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "null");
    }
}

int64_t bridge_spell_scalar(const json_t *value, misdeal_text *text) {
    if (json_is_string(value)) {
        return spell_text(json_string_value(value), json_string_length(value), text);
    }
    int64_t number = 0;
    if (bridge_is_small_integer(value, &number)) {
        return number;
    }
    add_literal(value, text);
    return misdeal_name(text->bytes, text->length);
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Writes a small object of scalars as `rank:A suit:spades`. Returns false for any other. */
static bool write_flat_object(const json_t *object, misdeal_text *text) {
    const char *keys[FLAT_MEMBER_MAX];
    size_t count = 0;
    const char *key = NULL;
    const json_t *member = NULL;
    json_object_foreach((json_t *)object, key, member) {
        if (json_is_null(member)) {
            continue;
        }
        if (count == FLAT_MEMBER_MAX || json_is_object(member) || json_is_array(member)) {
            return false;
        }
        keys[count++] = key;
    }
    qsort((void *)keys, count, sizeof *keys, compare_keys);
    for (size_t index = 0; index < count; index++) {
        misdeal_text_add(text, index > 0 ? " " : "");
        misdeal_text_add(text, keys[index]);
        misdeal_text_add(text, ":");
        member = json_object_get(object, keys[index]);
        if (json_is_string(member)) {
            misdeal_text_add_bytes(text, json_string_value(member), json_string_length(member));
        } else {
            add_literal(member, text);
        }
    }
    return count > 0 && !text->truncated;
}

int64_t bridge_spell_element(const json_t *element, size_t index, bool *has_members,
                             misdeal_text *text) {
    *has_members = json_is_object(element) || json_is_array(element);
    if (!*has_members) {
        return bridge_spell_scalar(element, text);
    }
    const json_t *name = json_object_get(element, "name");
    if (json_is_string(name)) {
        return bridge_spell_scalar(name, text);
    }
    char flat_bytes[PLAIN_LENGTH_MAX];
    misdeal_text flat = MISDEAL_TEXT(flat_bytes);
    if (json_is_object(element) && write_flat_object(element, &flat)) {
        *has_members = false;
        return spell_text(flat.bytes, flat.length, text);
    }
    return (int64_t)index + 1;
}

json_t *bridge_value_of_item(int64_t item) {
    const char *text = misdeal_name_text(item);
    if (text == NULL) {
        return json_integer(item);
    }
    if (strcmp(text, "yes") == 0 || strcmp(text, "no") == 0) {
        return json_boolean(text[0] == 'y');
    }
    const bool is_literal = text[0] == '"' || reads_as_other_value(text);
    json_t *value = is_literal ? json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
    return value != NULL ? value : json_string(text);
}

/* ---- Keys ---- */

void bridge_add_word(misdeal_text *path, const char *key) {
    char word[PATH_LENGTH_MAX + 1];
    word[0] = '.';
    size_t length = path->length > 0;
    const unsigned char *at = (const unsigned char *)(*key != '\0' ? key : "_");
    for (; *at != '\0' && length < sizeof word; at++) {
        const bool is_replaced = *at >= 0x80 && is_replaced_in_traces(at);
        const bool is_kept = *at == '-' || (misdeal_is_word_character((char)*at) && !is_replaced);
        word[length++] = (char)(is_kept ? misdeal_lower((char)*at) : '_');
        while (is_replaced && (at[1] & 0xC0U) == 0x80) {
            at++;
        }
    }
    if (path->length + length <= PATH_LENGTH_MAX) {
        misdeal_text_add_bytes(path, word, length);
        return;
    }
    /* A path that is too long keeps its start, and the rest gives way to a hash. */
    const uint64_t hash = misdeal_mix(misdeal_hash_bytes(path->bytes, path->length)) +
                          misdeal_hash_bytes(key, strlen(key));
    while (path->length > PATH_LENGTH_MAX - HASH_LENGTH - 1 ||
           ((unsigned char)path->bytes[path->length] & 0xC0U) == 0x80) {
        path->length--;
    }
    misdeal_text_format(path, "%s%016" PRIx64, path->length > 0 ? "." : "", hash);
}
