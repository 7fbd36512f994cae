/* What differs between libFuzzer and AFL++, and where their parts are found. */
#ifndef MISDEAL_SEARCH_FUZZERS_FUZZERS_H
#define MISDEAL_SEARCH_FUZZERS_FUZZERS_H

#include "search/fuzz.h"
#include "search/fuzzers/program.h"

/* The files that a run takes. */
typedef struct misdeal_parts {
    char plugin[MISDEAL_FILE_PATH_MAX];  /* the instrumented one */
    char corpus[MISDEAL_FILE_PATH_MAX];  /* the game's own traces; empty if it has none */
    char target[MISDEAL_FILE_PATH_MAX];  /* the program around fuzz/entry.c */
    char mutator[MISDEAL_FILE_PATH_MAX]; /* for a fuzzer that is a program of its own */
    char program[MISDEAL_FILE_PATH_MAX]; /* likewise */
} misdeal_parts;

/* One of the jobs of a run, each time that it is started. */
typedef struct misdeal_launch {
    const misdeal_parts *parts;
    const char *folder; /* of the run; its `inputs` has the seeds */
    uint32_t job;
    uint32_t seed; /* never 0 */
    double timeout;
} misdeal_launch;

typedef struct misdeal_fuzzer {
    const char *title;
    const char *packages; /* Debian's */
    const char *target;   /* the name of its file */
    /* For a fuzzer that is a program of its own, which replaces a target that dies. Null for one
     * that is linked into the target, and so dies with it. */
    const char *program;
    const char *mutator;
    /* Writes the command that starts a job, but for the target's own arguments. */
    void (*command)(const misdeal_launch *launch, misdeal_command *command);
    /* Returns the folder, to free(), in which a job keeps its inputs; or null if it is that of an
     * earlier job. */
    char *(*queue)(const char *folder, uint32_t job);
} misdeal_fuzzer;

extern const misdeal_fuzzer misdeal_libfuzzer;
extern const misdeal_fuzzer misdeal_afl;

/* Finds the parts for fuzzing `plugin`. If one is missing, says what to run. */
bool misdeal_parts_find(const misdeal_fuzzer *fuzzer, const misdeal_plugin *plugin,
                        misdeal_parts *parts, misdeal_text *error);

#endif
