/* What a run did not check, as JSON and in words. */
#include "front/common/unchecked.h"

void front_set_unchecked(json_t *result, misdeal_unchecked unchecked) {
    json_object_set_new(result, "unchecked", front_json_laws(unchecked.laws));
    if (unchecked.uncheckable != 0) {
        json_object_set_new(result, "uncheckable", front_json_laws(unchecked.uncheckable));
    }
}

static bool holds(const json_t *names, const json_t *name) {
    for (size_t index = 0; index < json_array_size(names); index++) {
        if (json_equal(json_array_get(names, index), name)) {
            return true;
        }
    }
    return false;
}

static void write_line(FILE *stream, const char *heading, const json_t *names,
                       const json_t *left_out, bool with_needs) {
    const char *separator = heading;
    for (size_t index = 0; index < json_array_size(names); index++) {
        const json_t *name = json_array_get(names, index);
        if (holds(left_out, name)) {
            continue;
        }
        fprintf(stream, "%s%s", separator, json_string_value(name));
        separator = ", ";
        const char *need = with_needs ? misdeal_law_needs(json_string_value(name)) : NULL;
        if (need != NULL) {
            fprintf(stream, " (no `%s`)", need);
        }
    }
    fputs(separator != heading ? "\n" : "", stream);
}

char *front_describe_unchecked_in(const json_t *result) {
    char *lines = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&lines, &length);
    const json_t *uncheckable = json_object_get(result, "uncheckable");
    write_line(stream, "Waived or skipped: ", json_object_get(result, "unchecked"), uncheckable,
               false);
    write_line(stream, "Not checked, as the plugin gives no means: ", uncheckable, NULL, true);
    fclose(stream);
    return lines;
}

char *front_describe_unchecked(misdeal_unchecked unchecked) {
    json_t *result = json_object();
    front_set_unchecked(result, unchecked);
    char *lines = front_describe_unchecked_in(result);
    json_decref(result);
    return lines;
}
