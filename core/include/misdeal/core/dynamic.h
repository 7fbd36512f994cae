/* Dynamic fields: those of an engine, which nothing declares. Each state lists its own in a
 * document, so a path or a name may first appear in any position.
 *
 * An item is a number, or a name: the hash of its text. So neither items nor hashes depend on what
 * a process has seen before. The text of a name is found in a table of the process's own, which
 * reading a value or walking a state fills. A dynamic path has its name in `key`. */
#ifndef MISDEAL_CORE_DYNAMIC_H
#define MISDEAL_CORE_DYNAMIC_H

#include <misdeal/core/values.h>

/* ---- Items ---- */

/* Numbers lie strictly between this and its negative, and names from it up. */
#define MISDEAL_NAME_MIN (INT64_C(1) << 62U)

/* Returns the name that is spelled so. */
int64_t misdeal_name(const char *text, size_t length);

/* Returns the text of a name that this process has read, which lasts; or null. */
const char *misdeal_name_text(int64_t name);

/* Returns whether `path` is a dynamic one. */
static inline bool misdeal_path_is_dynamic(const misdeal_path *path) {
    return path->field != NULL && path->field->path[0] == '\0';
}

/* Returns whether an item of any path is a number, and not a name, `?` or `none`. */
bool misdeal_item_is_number(const misdeal_path *path, int64_t item);

/* Returns the path of the field as a table would declare it, such as `pN.hand`. */
const char *misdeal_path_name(const misdeal_path *path);

/* ---- Documents ---- */

/* One path of a state. Null, an empty list and a missing path all read `none`. */
typedef struct misdeal_entry {
    int64_t name;          /* of the path, with `pN` for its seat */
    uint32_t text;         /* of that name, as an offset among the document's texts */
    uint32_t first, count; /* among the document's items */
    uint32_t length;       /* of the whole list, which further entries continue past `count` */
    uint8_t shape;         /* a misdeal_shape */
    bool is_numeric;       /* it has items, and all are numbers */
    misdeal_seat owner;
    misdeal_seat_set seen_by;
    bool is_secret_path; /* the other seats may not even know that it is there */
    uint8_t unused[3];
} misdeal_entry;

/* The head of a document. The parts follow in the order of misdeal_document_parts. */
typedef struct misdeal_document {
    uint32_t entry_count, item_count;
    uint32_t slot_count; /* a power of two above `entry_count` */
    uint32_t text_size;
} misdeal_document;

typedef struct misdeal_document_parts {
    const misdeal_entry *entries;
    const int64_t *items;       /* those of an unordered list are sorted */
    const uint32_t *item_texts; /* for each item that is a name, the offset of its text */
    const uint32_t *slots;      /* a hash table of entries, numbered from 1: see below */
    const char *texts;
    misdeal_document counts;
} misdeal_document_parts;

/* Returns the document of an engine's state. */
misdeal_document_parts misdeal_document_of(const void *state);

/* Returns the slot that has the entry of a path, or the one with 0 where it belongs. */
uint32_t misdeal_document_slot(const misdeal_document_parts *document, int64_t name,
                               misdeal_seat owner);

/* Returns the path of an entry. */
misdeal_path misdeal_entry_path(const misdeal_document_parts *document, const misdeal_entry *entry);

/* Returns the entry of a dynamic path, or null if the document lacks it. */
const misdeal_entry *misdeal_document_find(const misdeal_document_parts *document,
                                           const misdeal_path *path);

/* Returns whether `viewer` may know that an entry is there. */
static inline bool misdeal_entry_is_known(const misdeal_entry *entry, misdeal_seat viewer) {
    return viewer == MISDEAL_JUDGE || !entry->is_secret_path ||
           (entry->seen_by & misdeal_only(viewer)) != 0;
}

/* Returns false for a dynamic path that `state` lacks, or the `.count` of one. */
bool misdeal_state_has_path(const void *state, const misdeal_path *path);

/* Fails if `state` lacks a dynamic path, but has one that it looks like a typing error for. Any
 * other path may yet appear, and reads `none` until then. */
bool misdeal_path_is_plausible(const void *state, const misdeal_path *path, misdeal_text *error);

#endif
