/* A game as the page reads it: a series of JSON records, each with a `kind`. page/types.d.ts
 * describes them. Each function that returns JSON returns a new reference.
 *
 * All that could give a hidden card away is in a record's `views`, which has an element for the
 * judge and then for each seat. What a seat is shown is decided here, and never in the scripts. */
#ifndef MISDEAL_FRONT_REPORT_RECORDS_H
#define MISDEAL_FRONT_REPORT_RECORDS_H

#include "front/output/json.h"
#include "replay/replay.h"

/* A dictionary gives each distinct JSON value a number. A game repeats few names and zones many
 * times, so writing each once keeps its page small. */
typedef struct report_dictionary {
    json_t *numbers; /* from a value's text to its number */
    json_t *unsent;  /* the values that the reader has not been given yet, in order */
} report_dictionary;

/* Returns an empty dictionary, to be ended by report_dictionary_clear. */
report_dictionary report_dictionary_new(void);

/* Releases what the dictionary holds. Accepts one that is all zero. */
void report_dictionary_clear(report_dictionary *dictionary);

/* Moves the values entered since the last call into `record`, as its array `entries`. */
void report_dictionary_flush(report_dictionary *dictionary, json_t *record);

/* Whose views a game's records hold. */
typedef struct report_viewers {
    misdeal_seat only; /* the one seat, or MISDEAL_JUDGE for the judge and every seat */
    uint32_t seat_count;
} report_viewers;

/* ---- In the child: these call the plugin ---- */

typedef struct report_game {
    const misdeal_runner *runner;
    report_viewers viewers;
    report_dictionary *dictionary;
} report_game;

/* Returns the game's name, seed, options and cards, and its whole first position. */
json_t *report_opening_record(const report_game *game);

/* Returns the move just made on `line` from the state `before`: its events, and what it changed. */
json_t *report_move_record(const report_game *game, const void *before, uint64_t line,
                           misdeal_seat seat, const void *move);

/* Returns the open question and the first page of legal moves. */
json_t *report_decision_record(const report_game *game);

/* Returns an `expect` or `reject` line; or null if no viewer may see it, since even the number of
 * such lines tells something. */
json_t *report_check_record(const report_game *game, const misdeal_line *line, bool held);

/* ---- In the parent ---- */

/* Returns a failure or an error. */
json_t *report_failure_record(report_viewers viewers, const misdeal_verdict *verdict);

#endif
