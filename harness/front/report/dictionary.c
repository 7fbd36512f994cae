/* Numbering JSON values. */
#include "front/report/dictionary.h"

#include <stdlib.h>

report_dictionary report_dictionary_new(void) {
    return (report_dictionary){.numbers = json_object(), .unsent = json_array()};
}

void report_dictionary_clear(report_dictionary *dictionary) {
    json_decref(dictionary->numbers);
    json_decref(dictionary->unsent);
    *dictionary = (report_dictionary){0};
}

json_t *report_dictionary_enter(report_dictionary *dictionary, json_t *value) {
    char *key = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_t *number = json_object_get(dictionary->numbers, key);
    if (number == NULL) {
        number = json_integer((json_int_t)json_object_size(dictionary->numbers));
        json_object_set_new(dictionary->numbers, key, number);
        json_array_append(dictionary->unsent, value);
    }
    free(key);
    json_decref(value);
    return json_incref(number);
}

json_t *report_dictionary_enter_text(report_dictionary *dictionary, const char *text) {
    return report_dictionary_enter(dictionary, front_json_text(text));
}

void report_dictionary_flush(report_dictionary *dictionary, json_t *record) {
    if (json_array_size(dictionary->unsent) > 0) {
        json_object_set_new(record, "entries", dictionary->unsent);
        dictionary->unsent = json_array();
    }
}
