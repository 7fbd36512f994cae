/* Looking up names as paths spell them: letter case aside, and with `_` for a space. */
#ifndef MISDEAL_INTERNAL_NAMES_H
#define MISDEAL_INTERNAL_NAMES_H

#include <misdeal/plugin/scan.h>

typedef struct core_name_slot {
    const char *name;
    uint32_t number;
} core_name_slot;

/* A hash table from names to numbers above 0. It borrows its slots and its names. */
typedef struct core_names {
    core_name_slot *slots;
    uint32_t slot_count; /* from core_names_slot_count */
} core_names;

/* Returns a character of a name as a path spells it. */
static inline char core_fold(char character) {
    return (char)(character == ' ' ? '_' : misdeal_lower(character));
}

/* Returns how many zeroed slots a table of `name_count` names needs. */
uint32_t core_names_slot_count(uint32_t name_count);

/* Adds a name. Returns false if the table has it already. */
bool core_names_add(core_names *names, const char *name, uint32_t number);

/* Returns the number of the `length` bytes at `text`, or 0 if they are no name of the table. */
uint32_t core_names_find(const core_names *names, const char *text, size_t length);

/* Returns whether the `length` bytes at `text` spell `name`. */
bool core_spells(const char *text, size_t length, const char *name);

/* As strcmp, in alphabetical order whatever the letter case and the locale. */
int core_compare_names(const char *left, const char *right);

#endif
