/* Findings: failing traces, confirmed, shrunk and kept in a folder, one for each signature. */
#ifndef MISDEAL_HARNESS_FINDINGS_H
#define MISDEAL_HARNESS_FINDINGS_H

#include <misdeal/harness/replay.h>

typedef struct misdeal_finding {
    misdeal_fault fault;
    char signature[MISDEAL_SIGNATURE_MAX];
    char file[MISDEAL_FILE_PATH_MAX];
    char small_file[MISDEAL_FILE_PATH_MAX]; /* empty if there is no scenario */
    uint64_t move_count;
    uint64_t small_move_count;
    bool confirmed;     /* it failed again in a fresh process */
    bool known;         /* one of `--known` has the same signature */
    double cpu_seconds; /* of search, when it was first seen */
} misdeal_finding;

typedef struct misdeal_findings_settings {
    const misdeal_plugin *plugin;
    /* What the replay command in a finding gives as `--plugin`; null if the game's name finds it.
     */
    const char *plugin_argument;
    const char *folder; /* made when the first finding is */
    misdeal_law_set skipped;
    double timeout;
    bool shrink;
    /* Optional. Called once for each signature, when its files are safely written. */
    void (*report)(const misdeal_finding *finding, void *context);
    void *context;
} misdeal_findings_settings;

typedef struct misdeal_findings misdeal_findings;

/* Returns an empty collection. What the settings point to must outlive it. */
misdeal_findings *misdeal_findings_new(const misdeal_findings_settings *settings);

/* Accepts null. */
void misdeal_findings_free(misdeal_findings *findings);

/* Confirms `trace` in a fresh process, shrinks it and writes it, unless a trace that is no longer
 * has its signature already. `seen` is how it failed when it was found, or null if only a replay
 * can tell. Fails if a file cannot be written. Isolated. */
bool misdeal_findings_add(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                          misdeal_text *error);

/* Returns the number of signatures. */
size_t misdeal_findings_count(const misdeal_findings *findings);

/* Returns a finding by the order in which they were added. It lasts until the next addition. */
const misdeal_finding *misdeal_findings_at(const misdeal_findings *findings, size_t index);

#endif
