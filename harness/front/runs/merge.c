/* A merge reads everything before it writes anything, so its folder may be one of its inputs.
 * The files of findings count, and not the summaries' lists: a killed run leaves no summary. */
#include "front/runs/merge.h"
#include "base/files.h"
#include "findings/corpus_files.h"
#include "front/runs/run_set.h"
#include "front/runs/scan.h"

#include <stdlib.h>
#include <unistd.h>

struct front_merge {
    const char *folder;
    const front_merge_listener *listener;
    json_t *seen;              /* a key for the real path of each file taken in */
    json_t *games;             /* from a game to the set of its runs */
    json_t *signatures;        /* a key for the game and signature of each finding taken in */
    misdeal_finding *findings; /* the best of each fault */
    size_t finding_count, finding_capacity;
    char **corpus;
    size_t corpus_count, corpus_capacity;
};

front_merge *front_merge_new(const char *folder, const front_merge_listener *listener) {
    front_merge *merge = misdeal_allocate(1, sizeof *merge);
    merge->folder = folder;
    merge->listener = listener;
    merge->seen = json_object();
    merge->signatures = json_object();
    merge->games = json_object();
    return merge;
}

void front_merge_free(front_merge *merge) {
    for (size_t index = 0; index < merge->corpus_count; index++) {
        free(merge->corpus[index]);
    }
    free(merge->corpus);
    free(merge->findings);
    json_decref(merge->games);
    json_decref(merge->signatures);
    json_decref(merge->seen);
    free(merge);
}

/* ---- Reading ---- */

static json_t *runs_of(front_merge *merge, const char *game) {
    if (json_object_get(merge->games, game) == NULL) {
        json_object_set_new(merge->games, game, front_run_set_new());
    }
    return json_object_get(merge->games, game);
}

static void take_summary(const json_t *summary, const char *folder, void *context) {
    front_run_set_add(runs_of(context, front_text_at(summary, "game")), summary, folder);
}

static void take_finding(const misdeal_finding *finding, void *context) {
    front_merge *merge = context;
    runs_of(merge, finding->game);
    char *key = misdeal_format_string("%s %s", finding->game, finding->signature);
    json_object_set_new_nocheck(merge->signatures, key, json_true());
    free(key);
    for (size_t index = 0; index < merge->finding_count; index++) {
        misdeal_finding *rival = &merge->findings[index];
        if (misdeal_finding_is_same(rival, finding)) {
            if (misdeal_finding_is_better(finding, rival)) {
                *rival = *finding;
            }
            return;
        }
    }
    merge->findings = misdeal_make_room(merge->findings, merge->finding_count,
                                        &merge->finding_capacity, sizeof *merge->findings);
    merge->findings[merge->finding_count++] = *finding;
}

static void take_corpus_file(const char *file, void *context) {
    front_merge *merge = context;
    merge->corpus = misdeal_make_room(merge->corpus, merge->corpus_count, &merge->corpus_capacity,
                                      sizeof *merge->corpus);
    merge->corpus[merge->corpus_count++] = misdeal_copy_string(file);
}

static void pass_on_problem(bool is_error, const char *message, void *context) {
    const front_merge *merge = context;
    merge->listener->problem(is_error, message, merge->listener->context);
}

size_t front_merge_add(front_merge *merge, const char *folder) {
    const front_scanner scanner = {.finding = take_finding,
                                   .corpus_file = take_corpus_file,
                                   .summary = take_summary,
                                   .problem = pass_on_problem,
                                   .context = merge,
                                   .seen = merge->seen,
                                   .output = merge->folder};
    return front_scan(&scanner, folder);
}

static void take_listed_findings(front_merge *merge, const json_t *summary, const char *folder) {
    misdeal_finding *finding = misdeal_allocate(1, sizeof *finding);
    const json_t *listed = json_object_get(summary, "findings");
    for (size_t index = 0; index < json_array_size(listed); index++) {
        const char *name = front_text_at(json_array_get(listed, index), "file");
        char *file = misdeal_format_string("%s/%s", folder, name);
        if (misdeal_finding_read(file, finding) &&
            strcmp(finding->game, front_text_at(summary, "game")) == 0) {
            take_finding(finding, merge);
        }
        free(file);
    }
    free(finding);
}

/* A run whose summary is about to be replaced is merged too, even if nobody named it. */
static bool take_own_run(front_merge *merge, const char *game, const char *folder,
                         misdeal_text *error) {
    char *file = misdeal_format_string("%s/%s", folder, FRONT_SUMMARY_NAME);
    const bool exists = access(file, F_OK) == 0;
    json_t *present = exists ? front_summary_read(file, error) : NULL;
    json_t *own = present != NULL ? front_own_run(present, folder) : NULL;
    bool usable = !exists || present != NULL;
    if (own != NULL && strcmp(front_text_at(own, "game"), game) != 0) {
        usable = misdeal_refuse(error, "will not overwrite %s, which is of a run of %s", file,
                                front_text_at(own, "game"));
    } else if (own != NULL) {
        front_run_set_add_own(runs_of(merge, game), own);
        take_listed_findings(merge, own, folder);
    }
    json_decref(own);
    json_decref(present);
    free(file);
    return usable;
}

/* ---- Writing ---- */

/* Returns a finding as a summary lists it, with what only the summaries of the runs can tell. */
static json_t *describe(const misdeal_finding *finding, const json_t *listed) {
    json_t *object = front_summary_finding(finding);
    json_object_set(object, "cpu_seconds", json_object_get(listed, "cpu_seconds"));
    for (size_t list = 0; list < MISDEAL_LIST_COUNT; list++) {
        const char *key = misdeal_list_names[list].key;
        json_object_set(object, key, json_object_get(listed, key));
    }
    return object;
}

/* Adds the findings that the runs list and that have no file. One that is not known has lost its
 * file, but its run has failed all the same. */
static void add_unwritten(const front_merge *merge, json_t *summary, const json_t *joined) {
    const front_merge_listener *listener = merge->listener;
    json_t *written = front_summary_signatures(summary);
    const json_t *listed = json_object_get(joined, "findings");
    for (size_t index = 0; index < json_array_size(listed); index++) {
        json_t *finding = json_array_get(listed, index);
        const char *signature = front_text_at(finding, "signature");
        char *key = misdeal_format_string("%s %s", front_text_at(joined, "game"), signature);
        const bool has_file = json_object_get(merge->signatures, key) != NULL;
        free(key);
        if (has_file || json_object_get(written, signature) != NULL) {
            continue;
        }
        json_object_del(finding, "file");
        json_object_del(finding, "small_file");
        json_array_append(json_object_get(summary, "findings"), finding);
        if (!front_flag_at(finding, "known")) {
            char *message = misdeal_format_string(
                "a summary lists %s, but no folder has that finding", signature);
            listener->problem(false, message, listener->context);
            free(message);
        }
    }
    json_decref(written);
}

static bool write_game(front_merge *merge, const char *game, const char *folder,
                       misdeal_text *error) {
    const front_merge_listener *listener = merge->listener;
    if (!take_own_run(merge, game, folder, error)) {
        return false;
    }
    misdeal_text overlap = MISDEAL_EMPTY_MESSAGE;
    json_t *joined = front_run_set_join(runs_of(merge, game), game, &overlap);
    if (overlap.length > 0) {
        listener->problem(true, overlap.bytes, listener->context);
    }
    json_t *summary = json_deep_copy(joined);
    json_t *findings = json_object_get(summary, "findings");
    json_array_clear(findings);
    bool written = true;
    for (size_t index = 0; index < merge->finding_count && written; index++) {
        misdeal_finding *finding = &merge->findings[index];
        if (strcmp(finding->game, game) != 0) {
            continue;
        }
        /* The copy gets another signature if a different fault has this one. */
        const json_t *listed = front_summary_find(joined, finding->signature);
        written = misdeal_finding_copy(finding, folder, error);
        if (written) {
            json_array_append_new(findings, describe(finding, listed));
            listener->finding(finding, listener->context);
        }
    }
    const json_t *history = json_object_get(summary, "history");
    json_object_set_new(json_array_get(history, json_array_size(history) - 1), "findings",
                        front_json_count(json_array_size(findings)));
    if (written) {
        add_unwritten(merge, summary, joined);
        front_summary_add_earlier(summary, folder);
        written = front_run_set_write(runs_of(merge, game), summary, folder, error);
    }
    if (written) {
        listener->summary(summary, folder, listener->context);
    }
    json_decref(summary);
    json_decref(joined);
    return written;
}

static bool write_corpus(const front_merge *merge, misdeal_text *error) {
    const bool is_alone = json_object_size(merge->games) == 0;
    char *folder = misdeal_format_string("%s%s", merge->folder, is_alone ? "" : "/corpus");
    size_t count = 0;
    const bool written = misdeal_corpus_join((const char *const *)merge->corpus,
                                             merge->corpus_count, folder, &count, error);
    if (written) {
        merge->listener->corpus(folder, count, merge->listener->context);
    }
    free(folder);
    return written;
}

/* The summary of an earlier merge of one game would pass for that of the whole folder. */
static void remove_earlier_merge(const front_merge *merge) {
    char *file = misdeal_format_string("%s/%s", merge->folder, FRONT_SUMMARY_NAME);
    json_t *present = front_summary_read(file, NULL);
    if (json_object_get(present, "runs") != NULL && json_object_get(present, "own_run") == NULL) {
        misdeal_file_remove(file, MISDEAL_OUTPUT_SUMMARY);
    }
    json_decref(present);
    free(file);
}

bool front_merge_write(front_merge *merge, misdeal_text *error) {
    const bool has_one_game = json_object_size(merge->games) == 1;
    bool written = true;
    const char *game = NULL;
    json_t *runs = NULL;
    json_object_foreach(merge->games, game, runs) {
        char *folder = has_one_game ? misdeal_copy_string(merge->folder)
                                    : misdeal_format_string("%s/%s", merge->folder, game);
        written = written && write_game(merge, game, folder, error);
        free(folder);
    }
    if (written && json_object_size(merge->games) > 1) {
        remove_earlier_merge(merge);
    }
    return written && (merge->corpus_count == 0 || write_corpus(merge, error));
}
