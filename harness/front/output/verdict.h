/* A verdict, and what a run did not check, in words and as JSON: alike in every front end. */
#ifndef MISDEAL_FRONT_OUTPUT_VERDICT_H
#define MISDEAL_FRONT_OUTPUT_VERDICT_H

#include "front/output/json.h"
#include "replay/replay.h"

/* ---- What was not checked ---- */

/* Sets a result's `unchecked`, and where the plugin gives no means to check some of those laws, its
 * `uncheckable`. */
void front_set_unchecked(json_t *result, misdeal_unchecked unchecked);

/* Returns the lines that tell of those two keys of a result, to free(). Each ends with a line feed,
 * and there are none if all was checked. */
char *front_describe_unchecked_in(const json_t *result);

/* As front_describe_unchecked_in, for the laws themselves. */
char *front_describe_unchecked(misdeal_unchecked unchecked);

/* ---- Verdicts ---- */

/* Room for what front_describe_verdict writes. */
enum {
    FRONT_VERDICT_TEXT_MAX = MISDEAL_FILE_PATH_MAX + MISDEAL_MESSAGE_MAX + 2 * MISDEAL_DETAIL_MAX
};

/* Writes a failure or an error as "FILE:LINE: move 47, p1 pass: what is wrong", then its detail. */
void front_describe_verdict(const char *file, const misdeal_verdict *verdict, misdeal_text *text);

/* Returns what `viewer`, a seat or MISDEAL_JUDGE, may be told of a verdict. */
misdeal_verdict front_verdict_seen_by(const misdeal_verdict *verdict, misdeal_seat viewer);

/* Returns "ok", "failed" or "error". */
const char *front_status_name(misdeal_status status);

/* Returns the object that `replay --json` prints for a trace. */
json_t *front_verdict_json(const char *file, const misdeal_verdict *verdict);

enum { FRONT_HELD_VERDICT_MAX = 100 };

/* A trace's failed checks, held until it is known which seats the player may look through. */
typedef struct front_held_verdicts {
    misdeal_verdict items[FRONT_HELD_VERDICT_MAX];
    size_t count;
} front_held_verdicts;

/* Adds a verdict to the front_held_verdicts at `held`. If that is full it replaces the last,
 * because the last says where the moves stopped. */
void front_hold_verdict(const misdeal_verdict *verdict, void *held);

#endif
