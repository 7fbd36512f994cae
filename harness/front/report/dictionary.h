/* A dictionary gives each distinct JSON value a number. A game repeats few names and zones many
 * times, so writing each once keeps its page small. */
#ifndef MISDEAL_REPORT_DICTIONARY_H
#define MISDEAL_REPORT_DICTIONARY_H

#include "front/common/json.h"

typedef struct report_dictionary {
    json_t *numbers; /* from a value's text to its number */
    json_t *unsent;  /* the values that the reader has not been given yet, in order */
} report_dictionary;

/* Returns an empty dictionary, to be ended by report_dictionary_clear. */
report_dictionary report_dictionary_new(void);

/* Releases what the dictionary holds. Accepts one that is all zero. */
void report_dictionary_clear(report_dictionary *dictionary);

/* Returns the number of `value`, counting from 0, as a new reference. Releases `value`. */
json_t *report_dictionary_enter(report_dictionary *dictionary, json_t *value);

/* As report_dictionary_enter, for a string. */
json_t *report_dictionary_enter_text(report_dictionary *dictionary, const char *text);

/* Moves the values entered since the last call into `record`, as its array `entries`. */
void report_dictionary_flush(report_dictionary *dictionary, json_t *record);

#endif
