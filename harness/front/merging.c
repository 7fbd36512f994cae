/* A merge reads everything before it writes anything, so its folder may be one of its inputs.
 * The files of findings count, and not the summaries' lists: a killed run leaves no summary. */
#include "front/merging.h"

#include <errno.h>
#include <stdlib.h>

struct front_merge {
    const char *folder;
    json_t *seen;              /* a key for the real path of each file taken in */
    json_t *summaries;         /* from a game to its joined summary */
    misdeal_finding *findings; /* the best of each game and signature */
    size_t finding_count, finding_capacity;
    char **corpus;
    size_t corpus_count, corpus_capacity;
};

front_merge *front_merge_new(const char *folder) {
    front_merge *merge = misdeal_allocate(1, sizeof *merge);
    merge->folder = folder;
    merge->seen = json_object();
    merge->summaries = json_object();
    return merge;
}

void front_merge_free(front_merge *merge) {
    for (size_t index = 0; index < merge->corpus_count; index++) {
        free(merge->corpus[index]);
    }
    free(merge->corpus);
    free(merge->findings);
    json_decref(merge->summaries);
    json_decref(merge->seen);
    free(merge);
}

/* ---- Reading ---- */

static json_t *summary_of(front_merge *merge, const char *game) {
    if (json_object_get(merge->summaries, game) == NULL) {
        json_object_set_new(merge->summaries, game, front_summary_empty(game));
    }
    return json_object_get(merge->summaries, game);
}

static bool take_summary(front_merge *merge, const char *file, misdeal_text *error) {
    json_t *part = front_summary_read(file, error);
    if (part == NULL) {
        return false;
    }
    front_summary_join(summary_of(merge, front_text_at(part, "game")), part);
    json_decref(part);
    return true;
}

/* Returns whether the file is a finding. */
static bool take_finding(front_merge *merge, const char *file) {
    merge->findings = misdeal_make_room(merge->findings, merge->finding_count,
                                        &merge->finding_capacity, sizeof *merge->findings);
    misdeal_finding *finding = &merge->findings[merge->finding_count];
    if (!misdeal_finding_read(file, finding) || !misdeal_is_game_name(finding->game)) {
        return false;
    }
    summary_of(merge, finding->game);
    for (misdeal_finding *rival = merge->findings; rival < finding; rival++) {
        if (strcmp(rival->game, finding->game) == 0 &&
            strcmp(rival->signature, finding->signature) == 0) {
            if (misdeal_finding_is_better(finding, rival)) {
                *rival = *finding;
            }
            return true;
        }
    }
    merge->finding_count++;
    return true;
}

static void take_corpus_file(front_merge *merge, const char *file) {
    merge->corpus = misdeal_make_room(merge->corpus, merge->corpus_count, &merge->corpus_capacity,
                                      sizeof *merge->corpus);
    merge->corpus[merge->corpus_count++] = misdeal_copy_string(file);
}

typedef struct intake {
    front_merge *merge;
    char *left_out; /* the real path of a folder, or null */
    size_t file_count;
    misdeal_text *error; /* null after the first */
} intake;

static bool lies_in(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* Returns whether a file is to be taken in: once, however many names it is reached by. */
static bool admit(intake *walk, const char *file) {
    char *real = realpath(file, NULL);
    if (real == NULL) {
        return false;
    }
    const bool admitted = (walk->left_out == NULL || !lies_in(real, walk->left_out)) &&
                          json_object_get(walk->merge->seen, real) == NULL;
    if (admitted) {
        json_object_set_new_nocheck(walk->merge->seen, real, json_true());
    }
    free(real);
    return admitted;
}

static bool visit_summary(const char *file, void *context) {
    intake *walk = context;
    if (admit(walk, file)) {
        walk->file_count++;
        if (!take_summary(walk->merge, file, walk->error)) {
            walk->error = NULL;
        }
    }
    return true;
}

static bool visit_trace(const char *file, void *context) {
    intake *walk = context;
    if (!admit(walk, file)) {
        return true;
    }
    if (take_finding(walk->merge, file)) {
        walk->file_count++;
    } else if (misdeal_is_corpus_file(file, NULL)) {
        take_corpus_file(walk->merge, file);
        walk->file_count++;
    }
    return true;
}

bool front_merge_add(front_merge *merge, const char *folder, size_t *file_count,
                     misdeal_text *error) {
    *file_count = 0;
    /* With the slash, a file is refused too. */
    char *as_folder = misdeal_format_string("%s/", folder);
    char *real = realpath(as_folder, NULL);
    const int cause = errno;
    free(as_folder);
    if (real == NULL) {
        return misdeal_refuse(error, "cannot read the folder %s: %s", folder, strerror(cause));
    }
    intake walk = {.merge = merge, .left_out = realpath(merge->folder, NULL), .error = error};
    if (walk.left_out != NULL && lies_in(real, walk.left_out)) {
        free(walk.left_out);
        walk.left_out = NULL;
    }
    const bool walked = misdeal_files_each(folder, ".trace", visit_trace, &walk, error);
    walk.error = walked ? error : NULL;
    misdeal_files_each(folder, "/" FRONT_SUMMARY_NAME, visit_summary, &walk, NULL);
    *file_count = walk.file_count;
    free(walk.left_out);
    free(real);
    return walk.error != NULL;
}

/* ---- Writing ---- */

/* Returns a finding as a summary lists it, with what only the summaries of the runs can tell. */
static json_t *describe(const misdeal_finding *finding, const json_t *joined) {
    json_t *object = front_summary_finding(finding);
    const json_t *listed = front_summary_find(joined, finding->signature);
    json_object_set(object, "cpu_seconds", json_object_get(listed, "cpu_seconds"));
    json_object_set(object, "similar", json_object_get(listed, "similar"));
    return object;
}

static void add_known(json_t *summary, const json_t *joined) {
    const json_t *listed = json_object_get(joined, "findings");
    for (size_t index = 0; index < json_array_size(listed); index++) {
        json_t *finding = json_array_get(listed, index);
        if (json_is_true(json_object_get(finding, "known")) &&
            front_summary_find(summary, front_text_at(finding, "signature")) == NULL) {
            json_array_append(json_object_get(summary, "findings"), finding);
        }
    }
}

static bool write_game(const front_merge *merge, const json_t *joined, const char *folder,
                       const front_merge_listener *listener, misdeal_text *error) {
    json_t *summary = json_deep_copy(joined);
    json_t *findings = json_object_get(summary, "findings");
    json_array_clear(findings);
    bool written = true;
    for (size_t index = 0; index < merge->finding_count && written; index++) {
        misdeal_finding *finding = &merge->findings[index];
        if (strcmp(finding->game, front_text_at(joined, "game")) != 0) {
            continue;
        }
        written = misdeal_finding_copy(finding, folder, error);
        if (written) {
            json_array_append_new(findings, describe(finding, joined));
            listener->finding(finding, listener->context);
        }
    }
    const json_t *history = json_object_get(summary, "history");
    json_object_set_new(json_array_get(history, json_array_size(history) - 1), "findings",
                        json_integer((json_int_t)json_array_size(findings)));
    add_known(summary, joined);
    written = written && front_summary_write(summary, folder, error);
    if (written) {
        listener->summary(summary, folder, listener->context);
    }
    json_decref(summary);
    return written;
}

static bool write_corpus(const front_merge *merge, const front_merge_listener *listener,
                         misdeal_text *error) {
    const bool is_alone = json_object_size(merge->summaries) == 0;
    char *folder = misdeal_format_string("%s%s", merge->folder, is_alone ? "" : "/corpus");
    size_t count = 0;
    const bool written = misdeal_corpus_join((const char *const *)merge->corpus,
                                             merge->corpus_count, folder, &count, error);
    if (written) {
        listener->corpus(folder, count, listener->context);
    }
    free(folder);
    return written;
}

bool front_merge_write(const front_merge *merge, const front_merge_listener *listener,
                       misdeal_text *error) {
    const bool has_one_game = json_object_size(merge->summaries) == 1;
    bool written = true;
    const char *game = NULL;
    json_t *joined = NULL;
    json_object_foreach(merge->summaries, game, joined) {
        char *folder = has_one_game ? misdeal_copy_string(merge->folder)
                                    : misdeal_format_string("%s/%s", merge->folder, game);
        written = written && write_game(merge, joined, folder, listener, error);
        free(folder);
    }
    return written && (merge->corpus_count == 0 || write_corpus(merge, listener, error));
}
