/* The quick writer of answers gives Jansson's own bytes. */
#include "front/mcp/compact.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* Releases `value`. */
static void assert_written_alike(json_t *value) {
    assert_non_null(value);
    char *ours = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&ours, &length);
    mcp_write_compact(value, stream);
    fclose(stream);
    char *theirs = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    assert_string_equal(ours, theirs);
    free(theirs);
    free(ours);
    json_decref(value);
}

static void writes_every_type(void **state) {
    (void)state;
    assert_written_alike(json_loads(
        "{\"z\": [0, 9, 10, 109, -1, 9223372036854775807, -9223372036854775808, 0.5, true, false],"
        " \"a\": {\"\": null, \"b\": [[], {}, [\"\"]]}, \"é\": \"€ \\ud83c\\udca1 \\u2028\"}",
        0, NULL));
}

static void escapes_each_character_in_keys_and_values(void **state) {
    (void)state;
    for (int code = 0; code <= INT8_MAX; code++) {
        const char text[] = {'a', (char)code, 'z'};
        json_t *object = json_object();
        json_object_setn_new(object, text, sizeof text, json_stringn(text + 1, 1));
        assert_written_alike(object);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_every_type),
        cmocka_unit_test(escapes_each_character_in_keys_and_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
