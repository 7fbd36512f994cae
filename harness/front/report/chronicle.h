/* Following the replay of a file, to put each of its games on the page. */
#ifndef MISDEAL_REPORT_CHRONICLE_H
#define MISDEAL_REPORT_CHRONICLE_H

#include "front/common/json.h"

typedef struct report_chronicle {
    FILE *page;
    misdeal_replay_settings settings; /* those that the user chose */
    /* Told of each failure, and of each input that cannot be used. */
    void (*tell)(const char *file, const misdeal_verdict *verdict);
    /* One entry for each game on the page, in their order: see page/types.d.ts. */
    json_t *index;
} report_chronicle;

/* Writes a block for each trace of `file` that can be dealt, and adds it to the index as `name`.
 * A game goes on past failures for as long as its moves are legal. Returns MISDEAL_ERROR if any
 * input could not be used, MISDEAL_FAILED if a game has a failure to show, or else MISDEAL_OK. */
misdeal_status report_chronicle_add(const report_chronicle *chronicle, const char *file,
                                    const char *name);

#endif
