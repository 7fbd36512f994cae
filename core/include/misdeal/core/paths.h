/* Paths: the names of a position's parts, such as `p1.hand.count` or `stack.ponder#2.target`. */
#ifndef MISDEAL_CORE_PATHS_H
#define MISDEAL_CORE_PATHS_H

#include <misdeal/core/loader.h>

enum { MISDEAL_PATH_TEXT_MAX = 256 };

typedef enum misdeal_path_kind {
    MISDEAL_PATH_FIELD,      /* a field, one card of a per-card field, or a member of a record */
    MISDEAL_PATH_COUNT,      /* the `.count` of such a list */
    MISDEAL_PATH_MOVE_COUNT, /* `moves.count` */
    MISDEAL_PATH_MOVE        /* `moves.K`, with K in `key` */
} misdeal_path_kind;

/* A resolved path. It belongs to a plugin, not to a state. */
typedef struct misdeal_path {
    misdeal_path_kind kind;
    const misdeal_field *field;  /* null for the two `moves` kinds */
    const misdeal_field *member; /* of a record of `field`, or null */
    int64_t key;                 /* the card of a per-card field, or the record's key */
    uint32_t rank;               /* among records with that key, from 1; otherwise 0 */
    misdeal_seat owner;          /* of a `pN.` path, otherwise 0 */
} misdeal_path;

/* Resolves `text`, in any letter case. On failure, names the nearest valid path. */
bool misdeal_path_parse(const misdeal_plugin *plugin, const char *text, misdeal_path *path,
                        misdeal_text *error);

/* As misdeal_path_parse, but a leading `pN.` stands for `seat`. */
bool misdeal_path_parse_as(const misdeal_plugin *plugin, const char *text, misdeal_seat seat,
                           misdeal_path *path, misdeal_text *error);

/* Writes a path's one spelling: lower case, with `_` for a space. */
void misdeal_path_format(const misdeal_plugin *plugin, const misdeal_path *path,
                         misdeal_text *text);

/* Returns whether two paths of one plugin are the same. */
bool misdeal_path_equal(const misdeal_path *left, const misdeal_path *right);

/* Returns the declaration that gives the path's type and shape: its member's, or else its field's.
 * Returns null for counts and moves. */
const misdeal_field *misdeal_path_declaration(const misdeal_path *path);

/* Returns whether the path's value is a list. */
bool misdeal_path_is_list(const misdeal_path *path);

#endif
