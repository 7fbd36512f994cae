/* Telling what a run did not check, alike in every result. */
#ifndef MISDEAL_FRONT_UNCHECKED_H
#define MISDEAL_FRONT_UNCHECKED_H

#include "front/common/json.h"

/* Sets a result's `unchecked`, and where the plugin gives no means to check some of those laws, its
 * `uncheckable`. */
void front_set_unchecked(json_t *result, misdeal_unchecked unchecked);

/* Returns the lines that tell of those two keys of a result, to free(). Each ends with a line feed,
 * and there are none if all was checked. */
char *front_describe_unchecked_in(const json_t *result);

/* As front_describe_unchecked_in, for the laws themselves. */
char *front_describe_unchecked(misdeal_unchecked unchecked);

#endif
