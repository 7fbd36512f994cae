/* Mutates lines of JSON so that most stay JSON, and so get past Jansson to misdeal's own code. */
#include "common.h"

#include <jansson.h>
#include <stdlib.h>

enum { GROWTH_MAX = 64 };

static const char oddities[] =
    "[null, true, false, 0, 1, -1, 2, 9, 51, 4294967296, 9223372036854775807, 0.5, 1e300, \"\","
    " \"\\u0000\", \"\\u001b\\r\\n\\u202e\", [], [[]], [1, \"x\", null], {}, {\"\": {}}]";

static bool one_in(misdeal_stream *random, uint64_t count) {
    return misdeal_random_below(random, count) == 0;
}

static json_t *oddity(misdeal_stream *random) {
    json_t *all = json_loads(oddities, JSON_ALLOW_NUL, NULL);
    json_t *one =
        json_incref(json_array_get(all, misdeal_random_below(random, json_array_size(all))));
    json_decref(all);
    return one;
}

static json_t *mutated_string(json_t *string) {
    const size_t length = json_string_length(string);
    char *text =
        memcpy(misdeal_allocate(length + GROWTH_MAX, 1), json_string_value(string), length);
    json_t *mutated =
        json_stringn(text, LLVMFuzzerMutate((uint8_t *)text, length, length + GROWTH_MAX));
    free(text);
    return mutated != NULL ? mutated : json_incref(string);
}

/* Changes one member of an object. It prefers to go down, since a tool's arguments lie deepest. */
static void mutate_object(json_t *object, misdeal_stream *random) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        if (json_array_size(value) > 0 && one_in(random, 3)) {
            value = json_array_get(value, misdeal_random_below(random, json_array_size(value)));
        }
        if (json_object_size(value) > 0 && !one_in(random, 4)) {
            mutate_object(value, random);
            return;
        }
    }
    void *member = json_object_iter(object);
    for (uint64_t left = misdeal_random_below(random, json_object_size(object)); left > 0; left--) {
        member = json_object_iter_next(object, member);
    }
    value = json_object_iter_value(member);
    if (one_in(random, 10)) {
        json_object_del(object, json_object_iter_key(member));
    } else {
        const bool keeps_type = json_is_string(value) && !one_in(random, 4);
        json_object_iter_set_new(object, member,
                                 keeps_type ? mutated_string(value) : oddity(random));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_max, unsigned seed) {
    misdeal_stream random = misdeal_stream_open(seed, "mutation");
    size_t start = size > 0 ? misdeal_random_below(&random, size) : 0;
    while (start > 0 && bytes[start - 1] != '\n') {
        start--;
    }
    const uint8_t *line_feed = memchr(bytes + start, '\n', size - start);
    const size_t end = line_feed != NULL ? (size_t)(line_feed - bytes) : size;
    json_t *message = json_loadb((const char *)bytes + start, end - start, JSON_ALLOW_NUL, NULL);
    char *line = NULL;
    if (json_object_size(message) > 0 && !one_in(&random, 4)) {
        mutate_object(message, &random);
        line = json_dumps(message, JSON_COMPACT);
    }
    json_decref(message);

    const size_t length = line != NULL ? strlen(line) : 0;
    const size_t new_size = start + length + (size - end);
    const bool fits = line != NULL && new_size <= size_max;
    if (fits) {
        memmove(bytes + start + length, bytes + end, size - end);
        /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): an input has no NUL at its end. */
        memcpy(bytes + start, line, length);
    }
    free(line);
    return fits ? new_size : LLVMFuzzerMutate(bytes, size, size_max);
}
