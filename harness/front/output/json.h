/* JSON for every front end. Functions that return a value return a new reference. */
#ifndef MISDEAL_FRONT_JSON_H
#define MISDEAL_FRONT_JSON_H

#include "base/fault.h"
#include "position/present.h"

#include <jansson.h>

/* A parsed value can take a hundred times the bytes of its text, so length alone bounds nothing. */
enum { FRONT_JSON_VALUE_MAX = 250000 };

/* Returns whether a text has more than FRONT_JSON_VALUE_MAX values. Ask before parsing it. */
bool front_json_has_too_many_values(const char *bytes, size_t length);

/* Returns where the JSON of a text starts, which is after any byte-order mark. */
size_t front_json_start(const char *bytes, size_t length);

/* Return a member of an object; or "", 0 or false if it has none of that type. */
const char *front_text_at(const json_t *object, const char *key);
uint64_t front_count_at(const json_t *object, const char *key);
double front_number_at(const json_t *object, const char *key);
bool front_flag_at(const json_t *object, const char *key);

/* Sets a member, under a name that is first made printable, and releases `value`. */
void front_json_set(json_t *object, const char *name, json_t *value);

/* Returns a count as a number. */
json_t *front_json_count(uint64_t count);

/* Returns a string made printable, so that invalid UTF-8 cannot make a value go missing. */
json_t *front_json_text(const char *text);

/* Returns a seed as a decimal string: JSON numbers do not hold 64 bits everywhere. */
json_t *front_json_seed(uint64_t seed);

/* Returns the names of some laws, as an array. */
json_t *front_json_laws(misdeal_law_set laws);

/* Returns a path's value as `viewer` sees it: a number, or a string as traces spell it (`yes`,
 * `none`, `?`), or for a list an array of those in written order. Calls the plugin. */
json_t *front_json_value(const misdeal_plugin *plugin, const void *state, const misdeal_path *path,
                         misdeal_seat viewer);

/* Returns an object from each path to its value. A seat is not shown the plugin's bookkeeping.
 * Calls the plugin. */
json_t *front_json_position(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer);

/* Returns a move and its events as `viewer` sees them. Calls the plugin. */
json_t *front_json_move(const misdeal_plugin *plugin, const misdeal_past_move *past,
                        misdeal_seat viewer);

/* Writes `value` as one line, and releases it. */
void front_json_write(FILE *stream, json_t *value);

/* Prints `value` to standard output as one line, and releases it. */
void front_json_print(json_t *value);

#endif
