/* Sorting the files that fuzz runs left below a folder into findings, corpora and summaries. */
#ifndef MISDEAL_FRONT_SCAN_H
#define MISDEAL_FRONT_SCAN_H

#include "findings/findings.h"
#include "front/runs/summary.h"

/* What a scanner is handed lasts until its function returns. */
typedef struct front_scanner {
    void (*finding)(const misdeal_finding *finding, void *context);
    void (*corpus_file)(const char *file, void *context);
    void (*summary)(const json_t *summary, const char *folder, void *context);
    /* Hears of all that is left out: as an error if it could not be used, or else as a warning. */
    void (*problem)(bool is_error, const char *message, void *context);
    void *context;
    /* An object, which gets a key for the real path of each file. Those that it has are passed
     * over, so that a file counts once, however many names it is reached by. */
    json_t *seen;
    const char *output; /* a folder that is passed over, unless all that is scanned lies in it */
} front_scanner;

/* Hands over all that is below `folder`, and returns how many files that is. */
size_t front_scan(const front_scanner *scanner, const char *folder);

#endif
