/* Jansson's own writer decodes every character and guards each container against cycles, which is
 * half the work of a whole answer. What is rare here is still left to it. */
#include "front/mcp/compact.h"

#include <stdbool.h>

static void leave_to_jansson(const json_t *value, FILE *stream) {
    json_dumpf(value, stream, JSON_ENCODE_ANY);
}

static bool needs_escapes(const char *bytes, size_t length) {
    for (size_t index = 0; index < length; index++) {
        if ((unsigned char)bytes[index] < ' ' || bytes[index] == '"' || bytes[index] == '\\') {
            return true;
        }
    }
    return false;
}

static void write_string(const char *bytes, size_t length, FILE *stream) {
    if (needs_escapes(bytes, length)) {
        json_t *string = json_stringn_nocheck(bytes, length);
        leave_to_jansson(string, stream);
        json_decref(string);
        return;
    }
    putc_unlocked('"', stream);
    fwrite_unlocked(bytes, 1, length, stream);
    putc_unlocked('"', stream);
}

static void write_digits(json_int_t number, FILE *stream) {
    if (number >= 10) {
        write_digits(number / 10, stream);
    }
    putc_unlocked('0' + (int)(number % 10), stream);
}

static void write_array(const json_t *array, FILE *stream) {
    putc_unlocked('[', stream);
    for (size_t index = 0; index < json_array_size(array); index++) {
        if (index > 0) {
            putc_unlocked(',', stream);
        }
        mcp_write_compact(json_array_get(array, index), stream);
    }
    putc_unlocked(']', stream);
}

static void write_object(json_t *object, FILE *stream) {
    putc_unlocked('{', stream);
    void *first = json_object_iter(object);
    for (void *member = first; member != NULL; member = json_object_iter_next(object, member)) {
        if (member != first) {
            putc_unlocked(',', stream);
        }
        write_string(json_object_iter_key(member), json_object_iter_key_len(member), stream);
        putc_unlocked(':', stream);
        mcp_write_compact(json_object_iter_value(member), stream);
    }
    putc_unlocked('}', stream);
}

void mcp_write_compact(const json_t *value, FILE *stream) {
    if (json_is_string(value)) {
        write_string(json_string_value(value), json_string_length(value), stream);
    } else if (json_is_integer(value) && json_integer_value(value) >= 0) {
        write_digits(json_integer_value(value), stream);
    } else if (json_is_array(value)) {
        write_array(value, stream);
    } else if (json_is_object(value)) {
        write_object((json_t *)value, stream);
    } else {
        leave_to_jansson(value, stream);
    }
}
