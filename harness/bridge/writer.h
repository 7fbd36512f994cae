/* Building a document from entries and items, for the walk of fields.c.
 *
 * An engine that sends `changes` leaves most of its JSON as it was. So the last document is kept,
 * and the entries of a section that no change has touched are copied from it. That makes `fuzz` of
 * such an engine a tenth faster. */
#ifndef MISDEAL_BRIDGE_WRITER_H
#define MISDEAL_BRIDGE_WRITER_H

#include "bridge/fields.h"

enum { BRIDGE_SECTION_MAX = 64 };

typedef struct bridge_member {
    const char *key;
    json_t *value;
} bridge_member;

typedef struct bridge_item {
    int64_t item;
    uint32_t text;
    bool has_members;
} bridge_item;

/* A seat's object, or a list or object at the top of a state, and the entries that it gave. */
typedef struct bridge_section {
    json_t *value;    /* held, so that no other value gets its address; null once it has changed */
    unsigned context; /* all else that its entries depend on */
    misdeal_document start, end;
    uint32_t ranked_before;
} bridge_section;

typedef struct bridge_draft {
    misdeal_document counts;
    misdeal_entry *entries;
    bridge_item *items;
    char *texts;
    size_t entry_capacity, item_capacity, text_capacity;
    bridge_section sections[BRIDGE_SECTION_MAX];
    size_t section_count;
} bridge_draft;

struct bridge_writer {
    bridge_draft drafts[2];
    bridge_draft *draft, *last; /* which swap for each document */
    uint32_t *slots;
    size_t slot_capacity;
    uint32_t ranked_count; /* of entries whose path was taken */

    /* The walk's own. */
    const bridge_source *source;
    bridge_member *members; /* a stack, with those of each object that the walk is in */
    size_t member_count, member_capacity;
    bool is_too_deep;
};

/* Starts an empty document. */
void bridge_writer_begin(bridge_writer *writer);

/* Adds an item, whose text is empty for a number. */
void bridge_writer_add_item(bridge_writer *writer, int64_t item, const misdeal_text *text,
                            bool has_members);

/* Adds an entry for the items from `first` on, and returns it for its shape and viewers to be
 * filled in. Keys that differ only in what a path cannot show, such as their letter case, are told
 * apart by `#2`, `#3` and so on. */
misdeal_entry *bridge_writer_add_entry(bridge_writer *writer, const char *path, size_t length,
                                       misdeal_seat owner, uint32_t first);

/* Returns a section that starts here. */
bridge_section bridge_section_begin(const bridge_writer *writer, json_t *value, unsigned context);

/* Adds a section's entries from the last document, or returns false if it must be walked. */
bool bridge_section_copy(bridge_writer *writer, const bridge_section *section);

/* Notes that the section ends here, for the next document. */
void bridge_section_end(bridge_writer *writer, bridge_section section);

#endif
