/* The files of a corpus: their names, joining several corpora, and keeping a folder small. */
#include "findings/corpus_files.h"
#include "base/files.h"
#include "findings/findings.h"

#include <stdlib.h>
#include <unistd.h>

enum { HASH_DIGITS = 16 };

/* Returns the length of GAME in a name of the form GAME-HASH.trace, or else 0. */
static size_t game_length(const char *name) {
    const char *dash = strrchr(name, '-');
    if (dash == NULL || strspn(dash + 1, "0123456789abcdef") != HASH_DIGITS ||
        strcmp(dash + 1 + HASH_DIGITS, ".trace") != 0) {
        return 0;
    }
    return (size_t)(dash - name);
}

bool misdeal_is_corpus_file(const char *file, const char *game) {
    const char *name = basename(file);
    const size_t length = game_length(name);
    if (length == 0 ||
        (game != NULL && (strlen(game) != length || memcmp(name, game, length) != 0))) {
        return false;
    }
    /* Such files get removed, and a recording from a seed of sixteen digits is named alike. */
    return misdeal_file_is_of_kind(file, MISDEAL_OUTPUT_CORPUS);
}

typedef struct trimming {
    char game[MISDEAL_GAME_NAME_MAX];
    size_t game_count;
    size_t kept_count;
} trimming;

/* Files come in name order, so game by game. Names end in hashes, so the last are a fair sample. */
static bool trim_file(const char *file, void *context) {
    trimming *trim = context;
    if (!misdeal_is_corpus_file(file, NULL)) {
        return true;
    }
    const char *name = basename(file);
    const size_t length = game_length(name);
    if (strlen(trim->game) != length || memcmp(trim->game, name, length) != 0) {
        snprintf(trim->game, sizeof trim->game, "%.*s", (int)length, name);
        trim->game_count = 0;
    }
    if (++trim->game_count > MISDEAL_CORPUS_MAX) {
        misdeal_file_remove(file, MISDEAL_OUTPUT_CORPUS);
    } else {
        trim->kept_count++;
    }
    return true;
}

static bool copy_into(const char *file, const char *folder, misdeal_text *error) {
    char *target = misdeal_format_string("%s/%s", folder, basename(file));
    bool copied = access(target, F_OK) == 0;
    if (!copied) {
        size_t length = 0;
        char *text = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, &length, error);
        copied =
            text != NULL && misdeal_file_write(target, MISDEAL_OUTPUT_CORPUS, text, length, error);
        free(text);
    }
    free(target);
    return copied;
}

bool misdeal_corpus_join(const char *const *files, size_t count, const char *folder,
                         size_t *kept_count, misdeal_text *error) {
    bool joined = misdeal_folder_make(folder, error);
    for (size_t index = 0; index < count && joined; index++) {
        joined = copy_into(files[index], folder, error);
    }
    trimming trim = {0};
    joined = joined && misdeal_files_each(folder, ".trace", trim_file, &trim, error);
    *kept_count = trim.kept_count;
    return joined;
}
