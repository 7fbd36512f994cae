/* The steps of loading a plugin. */
#ifndef MISDEAL_LOADER_LOADING_H
#define MISDEAL_LOADER_LOADING_H

#include "internal/fields.h"

/* A load in progress. After a failure the steps that remain do nothing. */
typedef struct loading {
    misdeal_plugin *plugin;
    misdeal_text *cause;
    enum { VALID, MALFORMED, TOO_NEW, NO_MEMORY } status;
} loading;

/* One allocation of a plugin. */
struct core_block {
    struct core_block *next;
    max_align_t bytes[];
};

/* Returns zeroed memory that lasts as long as the plugin, or null. */
void *core_claim(loading *load, size_t count, size_t size);

/* Fills in the plugin's `game` and its counts from the table that it exports. */
void core_copy_game(loading *load, const misdeal_game *table);

/* Check a copied table and fill in the name tables. The second also finds the common fields. */
bool core_check_table(misdeal_plugin *plugin, misdeal_text *error);
bool core_check_fields(misdeal_plugin *plugin, misdeal_text *error);

/* Checks the aliases of a plugin that is otherwise ready for use. */
bool core_check_aliases(const misdeal_plugin *plugin, misdeal_text *error);

/* Returns whether `name` is not empty, and has only a-z, 0-9 and the characters of `marks`. */
bool core_is_identifier(const char *name, const char *marks);

/* Succeeds if traces can spell `name` as an item. It may have none of `forbidden`. */
bool core_check_item_name(const char *name, const char *forbidden, misdeal_text *error);

#endif
