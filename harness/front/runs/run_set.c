/* A run is known by the hash of its summary, so a copy of it is the same run. A merge lists these
 * ids, and keeps each run's summary in a subfolder. Merging it again starts from those, so merges
 * that overlap still add up exactly.
 *
 * A set has `runs`, from an id to its summary; `merges`, a list of summaries; and maybe `own`, an
 * id. */
#include "front/runs/run_set.h"
#include "base/files.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static const char runs_folder[] = "merged-runs";

json_t *front_run_set_new(void) {
    return json_pack("{s:{}, s:[]}", "runs", "merges");
}

static json_t *id_of(const json_t *summary) {
    char *text = json_dumps(summary, JSON_COMPACT | JSON_SORT_KEYS);
    json_t *id = json_sprintf("%016" PRIx64, misdeal_hash_bytes(text, strlen(text)));
    free(text);
    return id;
}

static char *file_of(const char *folder, const char *id) {
    return misdeal_format_string("%s/%s/%s.json", folder, runs_folder, id);
}

static json_t *read_run(const char *folder, const char *id) {
    char *file = file_of(folder, id);
    json_t *run = front_summary_read(file, NULL);
    free(file);
    return run;
}

void front_run_set_add(json_t *set, const json_t *summary, const char *folder) {
    json_t *runs = json_object_get(set, "runs");
    const json_t *ids = json_object_get(summary, "runs");
    if (ids == NULL) {
        json_t *id = id_of(summary);
        json_object_set(runs, json_string_value(id), (json_t *)summary);
        json_decref(id);
        return;
    }
    json_array_append(json_object_get(set, "merges"), (json_t *)summary);
    for (size_t index = 0; index < json_array_size(ids); index++) {
        const char *id = json_string_value(json_array_get(ids, index));
        if (json_object_get(runs, id) == NULL) {
            json_object_set_new(runs, id, read_run(folder, id));
        }
    }
}

json_t *front_own_run(const json_t *summary, const char *folder) {
    if (json_object_get(summary, "own_run") != NULL) {
        return read_run(folder, front_text_at(summary, "own_run"));
    }
    const bool is_merge =
        json_object_get(summary, "runs") != NULL || json_object_get(summary, "seed") == NULL;
    return is_merge ? NULL : json_incref((json_t *)summary);
}

void front_run_set_add_own(json_t *set, const json_t *summary) {
    front_run_set_add(set, summary, NULL);
    json_object_set_new(set, "own", id_of(summary));
}

/* ---- Joining ---- */

/* Returns how many of a merge's runs are keys of `table`. */
static size_t count_in(const json_t *merge, const json_t *table) {
    const json_t *ids = json_object_get(merge, "runs");
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(ids); index++) {
        count += json_object_get(table, json_string_value(json_array_get(ids, index))) != NULL;
    }
    return count;
}

static size_t run_count(const json_t *merge) {
    return json_array_size(json_object_get(merge, "runs"));
}

/* Returns the largest merge that has a run which is neither at hand nor counted yet, and has none
 * that is counted; or null. */
static const json_t *next_whole(const json_t *set, const json_t *counted) {
    const json_t *merges = json_object_get(set, "merges");
    const json_t *largest = NULL;
    for (size_t index = 0; index < json_array_size(merges); index++) {
        const json_t *merge = json_array_get(merges, index);
        if (count_in(merge, json_object_get(set, "runs")) < run_count(merge) &&
            count_in(merge, counted) == 0 && run_count(merge) > run_count(largest)) {
            largest = merge;
        }
    }
    return largest;
}

/* A merge that lists no runs shows itself by having just the totals of all the others. */
static bool is_sum_of_others(const json_t *summary, const json_t *runs) {
    uint64_t games = 0;
    uint64_t moves = 0;
    double cpu_seconds = 0;
    const char *id = NULL;
    json_t *other = NULL;
    json_object_foreach((json_t *)runs, id, other) {
        if (other != summary) {
            games += front_count_at(other, "games");
            moves += front_count_at(other, "moves");
            cpu_seconds += front_number_at(other, "cpu_seconds");
        }
    }
    const double own_seconds = front_number_at(summary, "cpu_seconds");
    return games == front_count_at(summary, "games") && moves == front_count_at(summary, "moves") &&
           fabs(cpu_seconds - own_seconds) < own_seconds * 1e-6;
}

static void drop_unlisted_merge(json_t *runs) {
    const char *id = NULL;
    json_t *run = NULL;
    json_object_foreach(runs, id, run) {
        if (is_sum_of_others(run, runs)) {
            json_object_del(runs, id);
            return;
        }
    }
}

static void count_run(json_t *joined, json_t *counted, const char *id) {
    json_object_set_new(counted, id, json_true());
    json_array_append_new(json_object_get(joined, "runs"), json_string(id));
}

json_t *front_run_set_join(const json_t *set, const char *game, misdeal_text *error) {
    json_t *joined = front_summary_empty(game);
    json_object_set_new(joined, "runs", json_array());
    json_t *counted = json_object();
    /* A merge whose subfolder was left behind can only count as a whole. */
    for (const json_t *whole; (whole = next_whole(set, counted)) != NULL;) {
        front_summary_join(joined, whole);
        for (size_t index = 0; index < run_count(whole); index++) {
            count_run(joined, counted,
                      json_string_value(json_array_get(json_object_get(whole, "runs"), index)));
        }
    }
    json_t *runs = json_copy(json_object_get(set, "runs"));
    drop_unlisted_merge(runs);
    const char *id = NULL;
    json_t *run = NULL;
    json_object_foreach(runs, id, run) {
        if (json_object_get(counted, id) == NULL) {
            front_summary_join(joined, run);
            count_run(joined, counted, id);
        }
    }
    if (json_object_get(counted, front_text_at(set, "own")) != NULL) {
        json_object_set(joined, "own_run", json_object_get(set, "own"));
    }
    json_object_update(counted, json_object_get(set, "runs"));
    const json_t *merges = json_object_get(set, "merges");
    for (size_t index = 0; index < json_array_size(merges) && error->length == 0; index++) {
        const json_t *merge = json_array_get(merges, index);
        if (count_in(merge, counted) < run_count(merge)) {
            misdeal_refuse(error,
                           "two merges of %s share some runs, and their folders '%s' are missing: "
                           "the totals leave out the rest of one",
                           game, runs_folder);
        }
    }
    json_decref(runs);
    json_decref(counted);
    return joined;
}

/* ---- Writing ---- */

static bool write_runs(const json_t *set, const json_t *joined, const char *folder,
                       misdeal_text *error) {
    char *subfolder = misdeal_format_string("%s/%s", folder, runs_folder);
    bool written = true;
    for (size_t index = 0; index < run_count(joined) && written; index++) {
        const char *id = json_string_value(json_array_get(json_object_get(joined, "runs"), index));
        const json_t *run = json_object_get(json_object_get(set, "runs"), id);
        char *file = file_of(folder, id);
        written = run == NULL || access(file, F_OK) == 0 ||
                  (misdeal_folder_make(subfolder, error) && front_summary_save(run, file, error));
        free(file);
    }
    free(subfolder);
    return written;
}

/* Or else a folder that is merged into every night would grow for ever. */
static void remove_runs_left_out(const json_t *set, const json_t *replaced, const char *folder) {
    for (size_t index = 0; index < run_count(replaced); index++) {
        const char *id =
            json_string_value(json_array_get(json_object_get(replaced, "runs"), index));
        if (json_object_get(json_object_get(set, "runs"), id) == NULL) {
            char *file = file_of(folder, id);
            misdeal_file_remove(file, MISDEAL_OUTPUT_SUMMARY);
            free(file);
        }
    }
}

bool front_run_set_write(const json_t *set, const json_t *joined, const char *folder,
                         misdeal_text *error) {
    char *file = misdeal_format_string("%s/%s", folder, FRONT_SUMMARY_NAME);
    json_t *replaced = front_summary_read(file, NULL);
    const bool written =
        write_runs(set, joined, folder, error) && front_summary_write(joined, folder, error);
    if (written) {
        remove_runs_left_out(set, replaced, folder);
    }
    json_decref(replaced);
    free(file);
    return written;
}
