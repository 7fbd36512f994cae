/* A verdict, and what a run did not check, in words and as JSON. */
#include "front/output/verdict.h"
#include "base/skips.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- What was not checked ---- */

void front_set_unchecked(json_t *result, misdeal_unchecked unchecked) {
    json_t *names = front_json_laws(unchecked.laws);
    for (uint32_t index = 0; index < misdeal_skipped.count; index++) {
        json_array_append_new(names, front_json_text(misdeal_skipped.items[index].text));
    }
    json_object_set_new(result, "unchecked", names);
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
                       const json_t *left_out, bool with_needs, bool is_of_engine) {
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
        } else if (is_of_engine && strcmp(json_string_value(name), "conserved") == 0) {
            fputs(" (no `conserved` in `hello`)", stream);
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
               false, false);
    /* Only an engine's state may hold more than its fields, so that `snapshot` cannot be checked.
     */
    json_t *snapshot = json_string(misdeal_law_name(MISDEAL_LAW_SNAPSHOT));
    const bool is_engine = holds(uncheckable, snapshot);
    json_decref(snapshot);
    write_line(stream,
               is_engine ? "Not checked, as the engine gives no means: "
                         : "Not checked, as the plugin gives no means: ",
               uncheckable, NULL, !is_engine, is_engine);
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

/* ---- Verdicts ---- */

static void add_indented(misdeal_text *text, const char *lines) {
    while (*lines != '\0') {
        const size_t length = strcspn(lines, "\n");
        misdeal_text_format(text, "\n  %.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static void describe_place(const char *file, const misdeal_verdict *verdict, misdeal_text *text) {
    misdeal_text_add(text, file);
    if (verdict->line > 0) {
        misdeal_text_format(text, ":%" PRIu64, verdict->line);
    }
    misdeal_text_add(text, ": ");
    if (verdict->status == MISDEAL_ERROR || verdict->fault.law == MISDEAL_LAW_CUT_SHORT) {
        return;
    }
    if (verdict->move_number > 0) {
        misdeal_text_format(text, "move %" PRIu64 "%s", verdict->move_number,
                            verdict->move[0] != '\0' ? ", " : ": ");
    }
    if (verdict->move[0] != '\0') {
        misdeal_text_format(text, "%s: ", verdict->move);
    }
}

void front_describe_verdict(const char *file, const misdeal_verdict *verdict, misdeal_text *text) {
    const misdeal_fault *fault = &verdict->fault;
    describe_place(file, verdict, text);
    /* A trace's own checks speak for themselves; a law is named, to be looked up or skipped. */
    if (fault->law != MISDEAL_NO_LAW && fault->law <= MISDEAL_LAW_HANG) {
        misdeal_fault_signature(fault, text);
        misdeal_text_add(text, ": ");
    }
    misdeal_text_add(text, fault->message);
    add_indented(text, fault->detail);
    if (verdict->status == MISDEAL_FAILED && verdict->trace_rules != 0 &&
        (verdict->trace_rules != verdict->plugin_rules || fault->law == MISDEAL_LAW_HASH)) {
        misdeal_text_format(text, "\n  (the trace has rules %u; the plugin is at revision %u)",
                            (unsigned)verdict->trace_rules, (unsigned)verdict->plugin_rules);
    }
}

static void add_failure(json_t *object, const misdeal_verdict *verdict) {
    const misdeal_fault *fault = &verdict->fault;
    char buffer[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(buffer);
    misdeal_fault_signature(fault, &signature);
    json_object_set_new(object, "law", json_string(misdeal_law_name(fault->law)));
    json_object_set_new(object, "signature", front_json_text(buffer));
    if (verdict->move_number > 0) {
        json_object_set_new(object, "move", front_json_count(verdict->move_number));
    }
    if (verdict->trace_rules != 0) {
        json_object_set_new(object, "rules", json_integer(verdict->trace_rules));
    }
    json_object_set_new(object, "plugin_rules", json_integer(verdict->plugin_rules));
}

static json_t *passed_json(const misdeal_verdict *verdict) {
    json_t *others = json_array();
    for (size_t index = 0; index < verdict->passed_count; index++) {
        const misdeal_fault_brief *other = &verdict->passed[index];
        json_array_append_new(others, json_pack("{s:o, s:o, s:o}", "signature",
                                                front_json_text(MISDEAL_SIGNATURE_OF(other).text),
                                                "line", front_json_count(other->line), "message",
                                                front_json_text(other->message)));
    }
    return others;
}

misdeal_verdict front_verdict_seen_by(const misdeal_verdict *verdict, misdeal_seat viewer) {
    misdeal_verdict seen = *verdict;
    if (viewer != MISDEAL_JUDGE) {
        misdeal_verdict_hide(&seen, misdeal_only(viewer));
    }
    return seen;
}

const char *front_status_name(misdeal_status status) {
    static const char *const names[] = {"ok", "failed", "error"};
    return names[status];
}

json_t *front_verdict_json(const char *file, const misdeal_verdict *verdict) {
    json_t *object =
        json_pack("{s:o, s:s, s:I}", "file", front_json_text(file), "status",
                  front_status_name(verdict->status), "moves", (json_int_t)verdict->move_count);
    if (verdict->status != MISDEAL_OK) {
        const misdeal_fault *fault = &verdict->fault;
        char *message = misdeal_format_string("%s%s%s", fault->message,
                                              fault->detail[0] != '\0' ? "\n" : "", fault->detail);
        json_object_set_new(object, "line", front_json_count(verdict->line));
        json_object_set_new(object, "message", front_json_text(message));
        free(message);
    }
    if (verdict->status == MISDEAL_FAILED) {
        add_failure(object, verdict);
    }
    if (verdict->passed_count > 0) {
        json_object_set_new(object, "other_faults", passed_json(verdict));
    }
    if (verdict->unchecked.laws != 0 || misdeal_skipped.count > 0) {
        front_set_unchecked(object, verdict->unchecked);
    }
    return object;
}

void front_hold_verdict(const misdeal_verdict *verdict, void *held) {
    front_held_verdicts *verdicts = held;
    verdicts->count -= verdicts->count == FRONT_HELD_VERDICT_MAX;
    verdicts->items[verdicts->count++] = *verdict;
}
