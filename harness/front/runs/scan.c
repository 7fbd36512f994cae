/* A file tells by itself what it is, with one exception: people copy findings into a corpus, to
 * search on from them, and such a copy is nothing that a run found. */
#include "front/runs/scan.h"
#include "base/files.h"
#include "findings/corpus_files.h"

#include <errno.h>
#include <stdlib.h>

typedef enum folder_kind { FOLDER_OF_CORPUS = 1, FOLDER_OF_RUN } folder_kind;

typedef struct scan_walk {
    const front_scanner *scanner;
    size_t root_length;
    char *left_out;       /* the real path of a folder, or null */
    json_t *folder_kinds; /* from a folder's path */
    json_t *other_traces; /* a key for each that is not of a corpus */
    size_t file_count;
} scan_walk;

MISDEAL_PRINTF(3, 4)
static void report_problem(const scan_walk *walk, bool is_error, const char *format, ...) {
    misdeal_text message = MISDEAL_EMPTY_MESSAGE;
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&message, format, arguments);
    va_end(arguments);
    walk->scanner->problem(is_error, message.bytes, walk->scanner->context);
}

/* ---- Folders ---- */

static bool lies_in(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static void mark_folder_of(scan_walk *walk, const char *file, folder_kind kind) {
    char *folder = misdeal_copy_string(file);
    *strrchr(folder, '/') = '\0';
    json_object_set_new_nocheck(walk->folder_kinds, folder, json_integer(kind));
    free(folder);
}

/* The nearest folder decides that is a run's, holds a corpus or is named as one. */
static bool lies_in_corpus(const scan_walk *walk, const char *file) {
    char *folder = misdeal_copy_string(file);
    json_int_t kind = 0;
    while (kind == 0 && strlen(folder) > walk->root_length) {
        *strrchr(folder, '/') = '\0';
        kind = json_integer_value(json_object_get(walk->folder_kinds, folder));
        kind = kind == 0 && strcmp(basename(folder), "corpus") == 0 ? FOLDER_OF_CORPUS : kind;
    }
    free(folder);
    return kind == FOLDER_OF_CORPUS;
}

/* ---- Files ---- */

static bool is_new_input(const scan_walk *walk, const char *file) {
    char *real = realpath(file, NULL);
    if (real == NULL) {
        report_problem(walk, true, "cannot read %s: %s", file, strerror(errno));
        return false;
    }
    const bool is_new = (walk->left_out == NULL || !lies_in(real, walk->left_out)) &&
                        json_object_get(walk->scanner->seen, real) == NULL;
    if (is_new) {
        json_object_set_new_nocheck(walk->scanner->seen, real, json_true());
    }
    free(real);
    return is_new;
}

static bool can_read(const scan_walk *walk, const char *file) {
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    char *text = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, NULL, &error);
    if (text == NULL) {
        report_problem(walk, true, "%s", error.bytes);
        return false;
    }
    free(text);
    return true;
}

/* A doubt has a finding's form, but fails nothing. It stays with its run. */
static bool is_doubt(const char *file) {
    char *folder = misdeal_format_string("%.*s", (int)(basename(file) - file), file);
    const bool is = misdeal_has_suffix(folder, "/" MISDEAL_DOUBTS_FOLDER "/");
    free(folder);
    return is;
}

static bool visit_trace(const char *file, void *context) {
    scan_walk *walk = context;
    if (is_doubt(file) || !is_new_input(walk, file)) {
        return true;
    }
    if (misdeal_is_corpus_file(file, NULL)) {
        mark_folder_of(walk, file, FOLDER_OF_CORPUS);
        walk->scanner->corpus_file(file, walk->scanner->context);
        walk->file_count++;
    } else if (can_read(walk, file) && !misdeal_is_scenario(file)) {
        json_object_set_new_nocheck(walk->other_traces, file, json_true());
    }
    return true;
}

static bool visit_summary(const char *file, void *context) {
    scan_walk *walk = context;
    mark_folder_of(walk, file, FOLDER_OF_RUN);
    if (!is_new_input(walk, file)) {
        return true;
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    json_t *summary = front_summary_read(file, &error);
    if (summary == NULL) {
        report_problem(walk, true, "%s", error.bytes);
        return true;
    }
    char *folder = misdeal_copy_string(file);
    *strrchr(folder, '/') = '\0';
    walk->scanner->summary(summary, folder, walk->scanner->context);
    free(folder);
    walk->file_count++;
    json_decref(summary);
    return true;
}

static void scan_findings(scan_walk *walk, const char *folder) {
    misdeal_finding *finding = misdeal_allocate(1, sizeof *finding);
    size_t stray_count = 0;
    const char *file = NULL;
    json_t *unused = NULL;
    json_object_foreach(walk->other_traces, file, unused) {
        if (!misdeal_finding_read(file, finding)) {
            stray_count++;
        } else if (lies_in_corpus(walk, file)) {
            report_problem(walk, false, "%s lies in a corpus, so it is not taken for a finding",
                           file);
        } else if (!misdeal_is_game_name(finding->game)) {
            report_problem(walk, true, "%s: this finding names no game; `misdeal replay` says why",
                           file);
        } else {
            walk->scanner->finding(finding, walk->scanner->context);
            walk->file_count++;
        }
    }
    if (stray_count > 0) {
        report_problem(
            walk, false,
            "%s: traces that are neither findings nor named as in a corpus are left out: %zu",
            folder, stray_count);
    }
    free(finding);
}

/* `root` is `folder` with a slash at its end. */
static void scan_below(scan_walk *walk, const char *root, const char *folder) {
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    walk->folder_kinds = json_object();
    walk->other_traces = json_object();
    if (!misdeal_files_each(root, ".trace", visit_trace, walk, &error)) {
        report_problem(walk, true, "%s", error.bytes);
    }
    misdeal_files_each(root, "/" FRONT_SUMMARY_NAME, visit_summary, walk, NULL);
    scan_findings(walk, folder);
    json_decref(walk->other_traces);
    json_decref(walk->folder_kinds);
}

size_t front_scan(const front_scanner *scanner, const char *folder) {
    scan_walk walk = {.scanner = scanner, .root_length = strlen(folder)};
    while (walk.root_length > 0 && folder[walk.root_length - 1] == '/') {
        walk.root_length--;
    }
    /* With the slash, a file is refused too. */
    char *root = misdeal_format_string("%.*s/", (int)walk.root_length, folder);
    char *real = realpath(folder[0] != '\0' ? root : folder, NULL);
    if (real == NULL) {
        report_problem(&walk, true, "cannot read the folder %s: %s", folder, strerror(errno));
    } else {
        char *output = realpath(scanner->output, NULL);
        walk.left_out = output != NULL && !lies_in(real, output) ? output : NULL;
        scan_below(&walk, root, folder);
        free(output);
    }
    free(real);
    free(root);
    return walk.file_count;
}
