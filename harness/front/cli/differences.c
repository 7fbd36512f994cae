/* A difference between two builds: in words, as a trace and as JSON. */
#include "front/cli/differences.h"

#include <inttypes.h>

char *cli_describe_difference(const char *file, const misdeal_difference *difference) {
    static const char *const headlines[] = {
        [MISDEAL_ASPECT_FIELD] = "the state differs",
        [MISDEAL_ASPECT_MOVES] = "the legal moves that follow differ",
        [MISDEAL_ASPECT_VIEW] = "what a seat sees differs",
        [MISDEAL_ASPECT_LEGALITY] = "only one build allows the move",
        [MISDEAL_ASPECT_DEAL] = "the new build cannot set up the game",
        [MISDEAL_ASPECT_OLD_DIES] = "the old build dies",
        [MISDEAL_ASPECT_NEW_DIES] = "the new build dies",
        [MISDEAL_ASPECT_EVENTS] = "the events differ",
        [MISDEAL_ASPECT_SEED] = "the seed now deals another game under this revision"};
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    if (file != NULL) {
        fprintf(stream, "%s:%" PRIu64 ": ", file, difference->line);
    }
    if (difference->move != NULL) {
        fprintf(stream, "move %" PRIu64 ", %s", difference->move_number, difference->move);
    } else {
        fputs("at the start", stream);
    }
    fprintf(stream, ": %s\n", headlines[difference->aspect]);
    for (size_t index = 0; index < difference->contrast_count; index++) {
        const misdeal_contrast *contrast = &difference->contrasts[index];
        fprintf(stream, "  %s: old %s, new %s\n", contrast->name, contrast->old_value,
                contrast->new_value);
    }
    if (!difference->is_confirmed) {
        fputs("  unconfirmed: replaying the trace did not tell the builds apart\n", stream);
    }
    fclose(stream);
    return text;
}

char *cli_difference_trace(const misdeal_difference *difference, const char *words) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_comment(stream, words);
    fputs(difference->trace, stream);
    fclose(stream);
    return text;
}

json_t *cli_difference_json(const char *file, const misdeal_difference *difference,
                            const char *trace) {
    json_t *contrasts = json_array();
    for (size_t index = 0; index < difference->contrast_count; index++) {
        const misdeal_contrast *contrast = &difference->contrasts[index];
        json_array_append_new(contrasts,
                              json_pack("{s:o, s:o, s:o}", "path", front_json_text(contrast->name),
                                        "old", front_json_text(contrast->old_value), "new",
                                        front_json_text(contrast->new_value)));
    }
    json_t *object =
        json_pack("{s:s, s:I, s:o, s:o, s:b}", "kind", misdeal_aspect_name(difference->aspect),
                  "move", (json_int_t)difference->move_number, "values", contrasts, "trace",
                  front_json_text(trace), "confirmed", difference->is_confirmed);
    if (difference->move != NULL) {
        json_object_set_new(object, "move_text", front_json_text(difference->move));
    }
    if (file != NULL) {
        json_object_set_new(object, "file", front_json_text(file));
        json_object_set_new(object, "line", json_integer((json_int_t)difference->line));
    }
    return object;
}
