/* The parts of a position that a hasher follows, and the hashes of their facts. */
#ifndef MISDEAL_CORE_HASH_PART_H
#define MISDEAL_CORE_HASH_PART_H

#include "internal/views.h"

/* The owners of fields: 0 for the game itself, then each seat. */
enum { CORE_OWNER_COUNT = MISDEAL_SEAT_MAX + 1 };

/* One hashed field of one owner. A hasher lists its parts in the order of their owners. */
typedef struct core_part {
    const misdeal_field *field;
    size_t base;     /* from the start of the state */
    uint16_t number; /* from 1 */
    misdeal_seat owner;
    bool is_watched; /* otherwise it is polled */
} core_part;

/* Names a path within a part. All zero is the field itself. */
typedef struct core_fact_name {
    int64_t key;     /* a per-card field's card, or a record's key */
    uint32_t member; /* from 1, or 0 */
    uint32_t rank;
} core_fact_name;

/* ---- A memo of facts (memo.c), since spelling one out takes a hundred times a look-up. ---- */

typedef struct core_memo_entry {
    uint64_t tag; /* the part, member, rank and place; 0 while the entry is free */
    int64_t key, item;
    uint64_t hash;
} core_memo_entry;

typedef struct core_memo {
    const misdeal_plugin *plugin;
    uint32_t rules;
    uint32_t pair_count; /* of those in use; a power of two */
    uint32_t miss_count; /* since that last grew */
    core_memo_entry (*pairs)[2];
} core_memo;

/* Returns false if memory is short. */
bool core_memo_open(core_memo *memo, const misdeal_plugin *plugin, uint32_t rules);

/* Accepts a memo that is all zero. */
void core_memo_close(core_memo *memo);

/* As misdeal_fact_hash, for a path of `part`. */
uint64_t core_memo_fact(core_memo *memo, const core_part *part, core_fact_name name, uint32_t place,
                        int64_t item);

/* Returns what `number` adds in the element of a tally that has this index. */
uint64_t core_memo_tally(core_memo *memo, const core_part *part, uint32_t index, int64_t number);

#endif
