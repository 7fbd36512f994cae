/* JUnit reports, in the subset that GitLab, Jenkins and GitHub's actions all read. */
#ifndef MISDEAL_FRONT_JUNIT_H
#define MISDEAL_FRONT_JUNIT_H

#include "base/fault.h"

typedef enum front_junit_outcome {
    FRONT_JUNIT_PASSED,
    FRONT_JUNIT_FAILURE, /* a check failed */
    FRONT_JUNIT_ERROR,   /* it could not run */
    FRONT_JUNIT_SKIPPED
} front_junit_outcome;

/* One test case. The strings may hold anything, and all but the first two may be null. */
typedef struct front_junit_case {
    const char *class_name; /* such as "GAME.replay" */
    const char *name;       /* a repeated one gets a number, since readers drop duplicates */
    const char *file;
    uint64_t line; /* or 0 */
    double seconds;
    front_junit_outcome outcome;
    const char *message; /* one line */
    const char *text;    /* the whole story; null for `message` again */
    const char *output;  /* remarks, such as the laws that were not checked */
} front_junit_case;

typedef struct front_junit front_junit;

/* Returns a report with one suite and no cases. */
front_junit *front_junit_new(const char *suite_name);

/* Accepts null. */
void front_junit_free(front_junit *report);

/* Appends a copy of a case. Accepts a null report. */
void front_junit_add(front_junit *report, const front_junit_case *test_case);

/* Makes the folder of `path`, and returns whether a report could be written there. Ask before long
 * work. */
bool front_junit_prepare(const char *path, misdeal_text *error);

/* Writes the report, whole or not at all, making its folder if need be. */
bool front_junit_write(const front_junit *report, const char *path, misdeal_text *error);

#endif
