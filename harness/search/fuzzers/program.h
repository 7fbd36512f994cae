/* Running another program, with its output in a log. */
#ifndef MISDEAL_SEARCH_FUZZERS_PROGRAM_H
#define MISDEAL_SEARCH_FUZZERS_PROGRAM_H

#include "base/base.h"

#include <sys/types.h>

enum { MISDEAL_WORD_MAX = 32 };

/* Arguments, or NAME=VALUE settings of the environment. All zero is the empty list. */
typedef struct misdeal_words {
    char *items[MISDEAL_WORD_MAX + 1];
    size_t count;
} misdeal_words;

/* Appends a word. */
MISDEAL_PRINTF(2, 3) void misdeal_words_add(misdeal_words *words, const char *format, ...);

/* The first argument is the path of the program. */
typedef struct misdeal_command {
    misdeal_words arguments;
    misdeal_words environment; /* beside this process's own, less its sanitizers' options */
} misdeal_command;

/* All zero is a program that has not started. */
typedef struct misdeal_program {
    pid_t process;      /* 0 unless it runs */
    int wait_status;    /* of its last run */
    double cpu_seconds; /* of its earlier runs, without their children */
} misdeal_program;

/* Starts a command, and frees that. The program is asked to end if this process dies. */
bool misdeal_program_start(misdeal_program *program, misdeal_command *command, const char *log,
                           misdeal_text *error);

/* Returns whether the program still runs. */
bool misdeal_program_runs(misdeal_program *program);

/* Lets the program go on, if a signal has stopped it. */
void misdeal_program_resume(const misdeal_program *program);

/* Asks the program to end, waits for it, and kills it if that takes long. */
void misdeal_program_stop(misdeal_program *program);

/* Returns the CPU seconds of all its runs so far, without their children. */
double misdeal_program_cpu_seconds(const misdeal_program *program);

/* Writes how the program ended, and the last lines of its log. */
void misdeal_program_describe_end(const misdeal_program *program, const char *log,
                                  misdeal_text *text);

/* Sleeps for the time between two looks at a program. */
void misdeal_program_nap(void);

#endif
