/* Making and writing the summary of a fuzz run. */
#include "front/runs/summary.h"
#include "base/files.h"
#include "front/common/unchecked.h"
#include "run/options.h"

#include <stdlib.h>

enum { SECONDS_DIGITS = 7 };

static json_t *count_json(uint64_t count) {
    return json_integer((json_int_t)count);
}

const char *front_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

uint64_t front_count_at(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

const char *front_table_key(misdeal_subject subject) {
    static const char *const keys[MISDEAL_SUBJECT_COUNT] = {"cards", "decisions", "verbs",
                                                            "events"};
    return keys[subject];
}

json_t *front_finding_json(const misdeal_finding *finding) {
    json_t *object = json_pack(
        "{s:s, s:o, s:o, s:o, s:o, s:b, s:b, s:f}", "law", misdeal_law_name(finding->fault.law),
        "signature", front_json_text(finding->signature), "message",
        front_json_text(finding->fault.message), "file", front_json_text(finding->file), "moves",
        count_json(finding->move_count), "confirmed", finding->confirmed, "known", finding->known,
        "cpu_seconds", finding->cpu_seconds);
    if (finding->small_file[0] != '\0') {
        json_object_set_new(object, "small_file", front_json_text(finding->small_file));
        json_object_set_new(object, "small_moves", count_json(finding->small_move_count));
    }
    if (finding->similar[0] != '\0') {
        json_object_set_new(object, "similar", front_json_text(finding->similar));
    }
    return object;
}

static void set_base_name(json_t *object, const char *key, const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash != NULL) {
        json_object_set_new(object, key, front_json_text(slash + 1));
    }
}

json_t *front_summary_finding(const misdeal_finding *finding) {
    json_t *object = front_finding_json(finding);
    set_base_name(object, "file", finding->file);
    set_base_name(object, "small_file", finding->small_file);
    if (finding->known) {
        json_object_del(object, "file");
    }
    return object;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void set_by_name(json_t *object, const char *name, json_t *value) {
    char *key = misdeal_printable(name, false);
    json_object_set_new(object, key, value);
    free(key);
}

typedef struct named_verb {
    const char *name;
    uint32_t number;
} named_verb;

/* Returns the verbs by name, to free(). Where they are first words, their numbers are chance. */
static named_verb *sorted_verbs(const misdeal_coverage *coverage) {
    const uint32_t count = misdeal_coverage_verb_count(coverage);
    named_verb *verbs = misdeal_allocate(count, sizeof *verbs);
    for (uint32_t index = 0; index < count; index++) {
        verbs[index] = (named_verb){misdeal_coverage_verb(coverage, index + 1), index + 1};
    }
    qsort(verbs, count, sizeof *verbs, compare_names);
    return verbs;
}

json_t *front_move_name(const char *card, const char *verb) {
    char *name = misdeal_format_string(FRONT_MOVE_NOUN " %s %s", verb, card);
    json_t *text = front_json_text(name);
    free(name);
    return text;
}

/* Returns the table of cards and their verbs, and appends those that are unreached to a list. */
static json_t *card_verbs_json(const misdeal_plugin *plugin, const misdeal_coverage *coverage,
                               json_t *unreached) {
    json_t *table = json_object();
    named_verb *verbs = sorted_verbs(coverage);
    for (uint32_t card = 1; card <= plugin->card_count; card++) {
        const char *name = misdeal_subject_name(plugin, MISDEAL_SUBJECT_CARD, card);
        json_t *rows = json_object();
        for (uint32_t index = 0; index < misdeal_coverage_verb_count(coverage); index++) {
            const misdeal_card_verb counts =
                misdeal_coverage_card_verb(coverage, card, verbs[index].number);
            if (counts.offered > 0 || counts.tried > 0) {
                set_by_name(rows, verbs[index].name,
                            json_pack("{s:o, s:o, s:o}", "offered", count_json(counts.offered),
                                      "tried", count_json(counts.tried), "played",
                                      count_json(counts.played)));
            }
            if (counts.is_unreached) {
                json_array_append_new(unreached, front_move_name(name, verbs[index].name));
            }
        }
        set_by_name(table, name, rows);
    }
    free(verbs);
    return table;
}

static json_t *unreached_json(const misdeal_plugin *plugin, const misdeal_coverage *coverage) {
    json_t *names = json_array();
    for (misdeal_subject subject = 0; subject < MISDEAL_SUBJECT_COUNT; subject++) {
        for (uint32_t number = 1; number <= misdeal_subject_count(plugin, subject); number++) {
            if (misdeal_coverage_unreached(coverage, subject, number)) {
                char *name = misdeal_format_string("%s %s", misdeal_subject_noun(subject),
                                                   misdeal_subject_name(plugin, subject, number));
                json_array_append_new(names, front_json_text(name));
                free(name);
            }
        }
    }
    return names;
}

static json_t *row_json(const misdeal_plugin *plugin, const misdeal_coverage *coverage,
                        misdeal_subject subject, uint32_t number) {
    json_t *played = count_json(misdeal_coverage_played(coverage, subject, number));
    if (subject == MISDEAL_SUBJECT_EVENT) {
        return played;
    }
    json_t *events = json_object();
    for (uint32_t kind = 1; kind <= plugin->event_kind_count; kind++) {
        const uint64_t count = misdeal_coverage_events(coverage, subject, number, kind);
        if (count > 0) {
            set_by_name(events, misdeal_subject_name(plugin, MISDEAL_SUBJECT_EVENT, kind),
                        count_json(count));
        }
    }
    return json_pack("{s:o, s:o, s:o}", "offered",
                     count_json(misdeal_coverage_offered(coverage, subject, number)), "played",
                     played, "events", events);
}

static json_t *coverage_json(const misdeal_plugin *plugin, const misdeal_coverage *coverage) {
    json_t *tables = json_object();
    for (misdeal_subject subject = 0; subject < MISDEAL_SUBJECT_COUNT; subject++) {
        json_t *rows = json_object();
        for (uint32_t number = 1; number <= misdeal_subject_count(plugin, subject); number++) {
            set_by_name(rows, misdeal_subject_name(plugin, subject, number),
                        row_json(plugin, coverage, subject, number));
        }
        json_object_set_new(tables, front_table_key(subject), rows);
    }
    return tables;
}

static json_t *totals_json(const misdeal_fuzz_totals *totals) {
    return json_pack("{s:o, s:o, s:f, s:f}", "games", count_json(totals->games), "moves",
                     count_json(totals->moves), "cpu_seconds", totals->cpu_seconds, "seconds",
                     totals->seconds);
}

json_t *front_summary_empty(const char *game) {
    json_t *summary = json_pack("{s:i, s:s, s:o}", "format", FRONT_SUMMARY_FORMAT, "misdeal",
                                misdeal_version(), "game", front_json_text(game));
    json_object_update_new(summary, totals_json(&(misdeal_fuzz_totals){0}));
    json_object_update_new(summary,
                           json_pack("{s:b, s:[], s:[], s:[], s:{}, s:[]}", "interrupted", false,
                                     "unchecked", "findings", "unreached", "coverage", "history"));
    return summary;
}

json_t *front_summary_new(const misdeal_fuzz_settings *settings,
                          const misdeal_fuzz_result *result) {
    const misdeal_plugin *plugin = settings->plugin;
    json_t *summary = front_summary_empty(plugin->game.name);
    const uint32_t rules = misdeal_opening_setup(settings->opening, plugin).rules;
    json_object_update_new(summary, totals_json(&result->totals));
    json_object_set_new(summary, "interrupted", json_boolean(misdeal_stop_signal() != 0));
    json_object_update_new(
        summary, json_pack("{s:o, s:s, s:o, s:o, s:o}", "rules", count_json(rules), "engine",
                           settings->engine != NULL ? settings->engine : misdeal_engines[0].name,
                           "seed", front_json_seed(settings->opening->seed), "unreached",
                           unreached_json(plugin, result->coverage), "coverage",
                           coverage_json(plugin, result->coverage)));
    front_set_unchecked(summary, result->unchecked);
    json_object_set_new(
        json_object_get(summary, "coverage"), "card_verbs",
        card_verbs_json(plugin, result->coverage, json_object_get(summary, "unreached")));
    for (size_t index = 0; index < misdeal_findings_count(result->findings); index++) {
        json_array_append_new(json_object_get(summary, "findings"),
                              front_summary_finding(misdeal_findings_at(result->findings, index)));
    }
    for (size_t index = 0; index < result->history_count; index++) {
        const misdeal_fuzz_totals *totals = &result->history[index];
        json_t *point = totals_json(totals);
        json_object_update_new(point,
                               json_pack("{s:o, s:o, s:o}", "points", count_json(totals->points),
                                         "unreached", count_json(totals->unreached), "findings",
                                         count_json(totals->findings)));
        json_array_append_new(json_object_get(summary, "history"), point);
    }
    return summary;
}

void front_summary_add_earlier(json_t *summary, const char *folder) {
    json_t *earlier = json_array();
    size_t count = 0;
    misdeal_finding *present = misdeal_findings_read(folder, NULL, &count);
    for (size_t index = 0; index < count; index++) {
        json_t *finding = front_summary_finding(&present[index]);
        const json_t *listed = front_summary_find(summary, front_text_at(finding, "signature"));
        const bool is_listed =
            json_is_true(json_object_get(listed, "known")) ||
            json_equal(json_object_get(listed, "file"), json_object_get(finding, "file"));
        if (!is_listed && strcmp(present[index].game, front_text_at(summary, "game")) == 0) {
            json_object_del(finding, "known");
            json_object_del(finding, "cpu_seconds");
            json_array_append(earlier, finding);
        }
        json_decref(finding);
    }
    if (json_array_size(earlier) > 0) {
        json_object_set(summary, "earlier", earlier);
    }
    json_decref(earlier);
    free(present);
}

size_t front_summary_count(const json_t *summary, bool known) {
    const json_t *findings = json_object_get(summary, "findings");
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(findings); index++) {
        count += json_is_true(json_object_get(json_array_get(findings, index), "known")) == known;
    }
    return count;
}

json_t *front_summary_brief(const json_t *summary, bool with_coverage) {
    static const char *const left_out[] = {"format", "misdeal", "history", "runs", "own_run"};
    json_t *brief = json_copy((json_t *)summary);
    for (size_t index = 0; index < sizeof left_out / sizeof left_out[0]; index++) {
        json_object_del(brief, left_out[index]);
    }
    if (!with_coverage) {
        json_object_del(brief, "coverage");
    }
    json_object_set_new(brief, "findings", count_json(front_summary_count(summary, false)));
    json_object_set_new(brief, "known", count_json(front_summary_count(summary, true)));
    if (json_object_get(summary, "earlier") != NULL) {
        json_object_set_new(brief, "earlier",
                            count_json(json_array_size(json_object_get(summary, "earlier"))));
    }
    return brief;
}

bool front_summary_save(const json_t *summary, const char *file, misdeal_text *error) {
    misdeal_output output;
    if (!misdeal_output_open(&output, file, MISDEAL_OUTPUT_SUMMARY, error)) {
        return false;
    }
    json_dumpf(summary, output.stream, JSON_INDENT(1) | JSON_REAL_PRECISION(SECONDS_DIGITS));
    fputc('\n', output.stream);
    return misdeal_output_commit(&output, error);
}

bool front_summary_write(const json_t *summary, const char *folder, misdeal_text *error) {
    char *file = misdeal_format_string("%s/%s", folder, FRONT_SUMMARY_NAME);
    const bool written =
        misdeal_folder_make(folder, error) && front_summary_save(summary, file, error);
    free(file);
    return written;
}
