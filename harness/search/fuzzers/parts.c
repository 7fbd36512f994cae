/* Finding what cmake/MisdealFuzzers.cmake has built. It lies in a folder `instrumented`, beside the
 * game's plugin or beside the plugins of this program. */
#include "base/files.h"
#include "search/fuzzers/fuzzers.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { PLUGIN_SIZE_MAX = 1 << 30 };

/* Writes the first `length` bytes of `folder`, and then a path from there. Returns whether that can
 * be used in the way that `mode` says. */
static bool try_path(char *path, const char *folder, size_t length, const char *between,
                     const char *name, int mode) {
    const int written =
        snprintf(path, MISDEAL_FILE_PATH_MAX, "%.*s/%s%s", (int)length, folder, between, name);
    if (written >= MISDEAL_FILE_PATH_MAX || access(path, mode) != 0) {
        path[0] = '\0';
    }
    return path[0] != '\0';
}

static size_t folder_length(const char *file) {
    return (size_t)(strrchr(file, '/') - file);
}

static bool find_beside(const char *file, const char *name, int mode, char *path) {
    return try_path(path, file, folder_length(file), "instrumented/", name, mode);
}

static bool find_part(const misdeal_plugin *plugin, const char *name, int mode, char *path) {
    char program[PATH_MAX];
    return find_beside(plugin->file, name, mode, path) ||
           (realpath("/proc/self/exe", program) != NULL &&
            try_path(path, program, folder_length(program), "../lib/misdeal/instrumented/", name,
                     mode));
}

static bool find_program(const char *name, char *path) {
    for (const char *folders = getenv("PATH"); folders != NULL && *folders != '\0';) {
        const size_t length = strcspn(folders, ":");
        if (length > 0 && try_path(path, folders, length, "", name, X_OK)) {
            return true;
        }
        folders += length + (folders[length] != '\0');
    }
    return false;
}

/* Code that is compiled for coverage imports the function with which it hands over its counters. */
static bool is_instrumented(const char *file) {
    static const char import[] = "__sanitizer_cov_8bit_counters_init";
    size_t size = 0;
    char *bytes = misdeal_file_read(file, PLUGIN_SIZE_MAX, &size, NULL);
    const bool found = bytes != NULL && memmem(bytes, size, import, sizeof import) != NULL;
    free(bytes);
    return found;
}

static bool say_how_to_build(const misdeal_fuzzer *fuzzer, misdeal_text *error) {
    return misdeal_refuse(
        error,
        ". On Debian or Ubuntu, run `sudo apt-get install %s`. Then, in misdeal's "
        "sources, run `cmake --preset fuzz && cmake --build --preset fuzz` and use "
        "build-fuzz/bin/misdeal. For a game of your own, configure a new build "
        "folder with `-DCMAKE_C_COMPILER=clang -DMISDEAL_FUZZERS=ON`",
        fuzzer->packages);
}

bool misdeal_parts_find(const misdeal_fuzzer *fuzzer, const misdeal_plugin *plugin,
                        misdeal_parts *parts, misdeal_text *error) {
    if (plugin->file == NULL) {
        return misdeal_refuse(error, "%s needs a game that is a shared object", fuzzer->title);
    }
    if (fuzzer->program != NULL && !find_program(fuzzer->program, parts->program)) {
        misdeal_text_format(error, "%s is not installed: there is no %s in PATH", fuzzer->title,
                            fuzzer->program);
        return say_how_to_build(fuzzer, error);
    }
    if (!find_part(plugin, fuzzer->target, X_OK, parts->target) ||
        (fuzzer->mutator != NULL && !find_part(plugin, fuzzer->mutator, R_OK, parts->mutator))) {
        misdeal_text_format(error, "the target for %s is not built", fuzzer->title);
        return say_how_to_build(fuzzer, error);
    }
    const char *file_name = strrchr(plugin->file, '/') + 1;
    if (!find_beside(plugin->file, file_name, R_OK, parts->plugin)) {
        snprintf(parts->plugin, sizeof parts->plugin, "%s", plugin->file);
    }
    if (!is_instrumented(parts->plugin)) {
        misdeal_text_format(error, "%s is not instrumented, so %s would see none of its code",
                            parts->plugin, fuzzer->title);
        return say_how_to_build(fuzzer, error);
    }
    char *corpus = misdeal_format_string("%s.corpus", plugin->game.name);
    find_beside(plugin->file, corpus, R_OK | X_OK, parts->corpus);
    free(corpus);
    return true;
}
