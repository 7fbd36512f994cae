/* A game as the page reads it: a series of JSON records, each with a `kind`. page/types.d.ts
 * describes them. Each function returns a new reference, and calls the plugin.
 *
 * What differs between viewers is an array: first the judge's, then each seat's. */
#ifndef MISDEAL_REPORT_RECORDS_H
#define MISDEAL_REPORT_RECORDS_H

#include "front/report/dictionary.h"

/* Returns the game's name, seed, options and cards, and its whole first position. */
json_t *report_opening_record(report_dictionary *dictionary, const misdeal_table *table);

/* Returns the move just made on `line` from the state `before`: its events, and what it changed. */
json_t *report_move_record(report_dictionary *dictionary, const misdeal_table *table,
                           const void *before, uint64_t line, misdeal_seat seat, const void *move);

/* Returns the open question and the first page of legal moves. */
json_t *report_decision_record(report_dictionary *dictionary, const misdeal_table *table);

/* Returns an `expect` or `reject` line. Does not call the plugin. */
json_t *report_check_record(const misdeal_line *line);

#endif
