/* Turning an engine's state, which is any JSON object, into dynamic fields. docs/protocol.md has
 * the rules. They look at the values alone, so the same state always gives the same fields. */
#ifndef MISDEAL_BRIDGE_FIELDS_H
#define MISDEAL_BRIDGE_FIELDS_H

#include "base/fault.h"

#include <jansson.h>

/* ---- spelling.c: keys and values as a trace can hold them ---- */

/* Room for the text of an item. */
enum { BRIDGE_ITEM_TEXT_MAX = 256 };

/* Returns whether a value is a whole number that can be an item, and stores it. A language may
 * write the same number as 1 or as 1.0. */
bool bridge_is_small_integer(const json_t *value, int64_t *number);

/* Returns the item of any value but a list or an object. If that is a name, writes its text. */
int64_t bridge_spell_scalar(const json_t *value, misdeal_text *text);

/* Returns the item that stands for the element at `index` of a list, and writes a name's text.
 * Stores whether the element has further paths, under that item. */
int64_t bridge_spell_element(const json_t *element, size_t index, bool *has_members,
                             misdeal_text *text);

/* Returns the value that is spelled as a dynamic item, to json_decref(). */
json_t *bridge_value_of_item(int64_t item);

/* Appends a key to a path, as one word of it. */
void bridge_add_word(misdeal_text *path, const char *key);

/* ---- fields.c ---- */

/* Paths that an engine names in `hello`, with `pN` for a seat and `*` for anything. */
typedef struct bridge_patterns {
    char **items;
    misdeal_path_rules *rules; /* for each item of `conserved` and `ranges` */
    size_t count;
} bridge_patterns;

typedef enum bridge_trait {
    BRIDGE_IGNORED,
    BRIDGE_UNORDERED,
    BRIDGE_PILE,
    BRIDGE_SECRET,
    BRIDGE_PRIVATE,
    BRIDGE_CONSERVED,
    BRIDGE_RANGED,
    BRIDGE_TRAIT_COUNT
} bridge_trait;

/* The key of each in `hello`. */
extern const char *const bridge_trait_keys[BRIDGE_TRAIT_COUNT];

typedef struct bridge_traits {
    bridge_patterns patterns[BRIDGE_TRAIT_COUNT];
    bool declares_secrets;
    bool ignores_members; /* some path under `ignore` has a `*` before its end */
} bridge_traits;

/* Returns the shape of a list at a path, which is given with `pN` for its seat. */
misdeal_shape bridge_shape_of(const bridge_traits *traits, const char *name);

/* Returns what `conserved` and `ranges` say of such a path. */
misdeal_path_rules bridge_rules_of(const bridge_traits *traits, const char *name);

/* Writes a path that stands for a key in every object of a list, for a pattern to match. */
void bridge_member_path(const char *list, const char *key, misdeal_text *path);

/* Returns an element of that list without the keys that are ignored in all its objects, such as a
 * card's id, to json_decref(). They would otherwise count in an object that is one item. */
json_t *bridge_without_ignored(const bridge_traits *traits, const char *list, json_t *element);

/* Where a path's value lies in the JSON. */
typedef struct bridge_place {
    json_t *container;
    const char *key; /* in an object; null in a list */
    size_t index;
} bridge_place;

/* The source of some fields. */
typedef struct bridge_source {
    const bridge_traits *traits;
    json_t *state;
    const json_t *reply; /* for the keys that both it and a state may have, such as `winners` */
    uint32_t seat_count;
    /* Optional. Is told of each path, with `pN` for its seat. */
    void (*found)(const char *name, misdeal_seat owner, bridge_place place, void *context);
    void *context;
} bridge_source;

/* Makes documents, and keeps its memory from one to the next. writer.c has most of it. */
typedef struct bridge_writer bridge_writer;

bridge_writer *bridge_writer_new(void);
void bridge_writer_free(bridge_writer *writer);

/* Finds the fields of a state. Returns false if it lies over BRIDGE_DEPTH_MAX levels deep. */
bool bridge_writer_read(bridge_writer *writer, const bridge_source *source);

/* Must be told of each list and object of the last state that is changed in place, or that holds
 * one that is. */
void bridge_writer_forget(bridge_writer *writer, const json_t *changed);

/* Returns the size of their document, which is a multiple of 8. */
size_t bridge_writer_size(const bridge_writer *writer);

/* Writes that document. */
void bridge_writer_write(const bridge_writer *writer, void *document);

/* Returns a state's `players` if that has an object or null for each seat, or else null. */
json_t *bridge_players_of(const json_t *state, uint32_t seat_count);

#endif
