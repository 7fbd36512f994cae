/* Remembering the hashes of facts: two entries for each slot, of which the older one gives way. */
#include "hash/part.h"

#include <stdlib.h>

/* A memo spreads over more of its memory as it fills, so that one short game touches few pages. */
enum { PAIR_COUNT_MIN = 1 << 7, PAIR_COUNT_MAX = 1 << 12 };

bool core_memo_open(core_memo *memo, const misdeal_plugin *plugin, uint32_t rules) {
    *memo = (core_memo){.plugin = plugin,
                        .rules = rules,
                        .pair_count = PAIR_COUNT_MIN,
                        .pairs = calloc(PAIR_COUNT_MAX, sizeof *memo->pairs)};
    return memo->pairs != NULL;
}

void core_memo_close(core_memo *memo) {
    free(memo->pairs);
}

__attribute__((noinline)) static uint64_t work_out(core_memo *memo, const core_part *part,
                                                   core_fact_name name, uint32_t place,
                                                   int64_t item) {
    /* Entries that this leaves in a wrong slot are just not found. */
    if (memo->pair_count < PAIR_COUNT_MAX && ++memo->miss_count == memo->pair_count) {
        memo->pair_count *= 2;
        memo->miss_count = 0;
    }
    const misdeal_path path = {.field = part->field,
                               .member =
                                   name.member == 0 ? NULL : &part->field->members[name.member - 1],
                               .key = name.key,
                               .rank = name.rank,
                               .owner = part->owner};
    return misdeal_fact_hash(memo->plugin, memo->rules, &path, place, item);
}

uint64_t core_memo_fact(core_memo *memo, const core_part *part, core_fact_name name, uint32_t place,
                        int64_t item) {
    _Static_assert(MISDEAL_LIST_MAX <= UINT16_MAX &&
                       CORE_TABLE_MAX * MISDEAL_SEAT_MAX <= UINT16_MAX,
                   "each quarter of a tag has 16 bits");
    const uint64_t tag =
        part->number | place << 16U | (uint64_t)name.member << 32U | (uint64_t)name.rank << 48U;
    const uint64_t mixed = tag * UINT64_C(0x9e3779b97f4a7c15) +
                           (uint64_t)item * UINT64_C(0xbf58476d1ce4e5b9) +
                           (uint64_t)name.key * UINT64_C(0x94d049bb133111eb);
    const uint64_t slot = mixed / (UINT64_MAX / PAIR_COUNT_MAX + 1);
    core_memo_entry *pair = memo->pairs[slot & (memo->pair_count - 1)];
    for (int way = 0; way < 2; way++) {
        if (((pair[way].tag ^ tag) | (uint64_t)(pair[way].item ^ item) |
             (uint64_t)(pair[way].key ^ name.key)) == 0) {
            return pair[way].hash;
        }
    }
    pair[1] = pair[0];
    pair[0] = (core_memo_entry){tag, name.key, item, work_out(memo, part, name, place, item)};
    return pair[0].hash;
}

uint64_t core_memo_tally(core_memo *memo, const core_part *part, uint32_t index, int64_t number) {
    const int64_t item = (int64_t)index + part->field->bias;
    if (number == 0 || item == 0) {
        return 0;
    }
    if (part->field->shape == MISDEAL_UNORDERED) {
        return (uint64_t)number * core_memo_fact(memo, part, (core_fact_name){0}, 0, item);
    }
    const bool is_card = item > 0 && item <= memo->plugin->card_count;
    return is_card ? core_memo_fact(memo, part, (core_fact_name){.key = item}, 0, number) : 0;
}
