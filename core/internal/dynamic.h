/* Where the core's functions turn to dynamic fields. */
#ifndef MISDEAL_INTERNAL_DYNAMIC_H
#define MISDEAL_INTERNAL_DYNAMIC_H

#include <misdeal/core/dynamic.h>

/* Returns whether a declaration is one of the few that all dynamic paths share. They give a shape,
 * and the type MISDEAL_NUMBER if the state that the path came from has just numbers there. */
static inline bool core_is_dynamic(const misdeal_field *field) {
    return field->path[0] == '\0';
}

/* ---- names.c ---- */

/* Has misdeal_name_text give `text` for `name` from now on. */
void core_learn_name(int64_t name, const char *text);

/* The same for an item of a state, which is then read in any letter case. */
void core_learn_item(int64_t name, const char *text);

/* Writes a dynamic item, but neither `?` nor `none`. */
void core_dynamic_item_format(int64_t item, misdeal_text *text);

/* Takes a dynamic item. If `only_known`, it must be a name that has been read. */
bool core_take_dynamic_item(const char **cursor, bool only_known, int64_t *item);

/* ---- document.c ---- */

/* Returns the shared declaration of a shape. */
const misdeal_field *core_dynamic_field(misdeal_shape shape, bool is_numeric);

/* As misdeal_value_read. */
void core_read_dynamic(const void *state, const misdeal_path *path, misdeal_seat viewer,
                       misdeal_value *value);

#endif
