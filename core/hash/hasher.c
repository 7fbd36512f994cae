/* Hashing one position after another. The hash is a sum, so a change to the state changes it by the
 * facts that came and went, and the work is in finding those quickly.
 *
 * Each hashed field of each seat is a part (part.h). A watcher follows the parts that it can, and a
 * poller the rest. Both take their facts from a memo of what facts.c defines. */
#include "hash/poller.h"
#include "hash/watcher.h"

#include <stdlib.h>

struct misdeal_hasher {
    core_memo memo;
    core_part *parts;
    core_watcher *watcher;
    core_poller *poller;
};

uint64_t misdeal_hash(misdeal_hasher *hasher, const void *state) {
    const uint32_t seat_count = misdeal_seat_count(hasher->memo.plugin, state);
    return core_watcher_sum(hasher->watcher, state, seat_count) +
           core_poller_sum(hasher->poller, state, seat_count);
}

/* Writes the parts that revision `rules` hashes, and returns how many there are. */
static uint32_t list_parts(const misdeal_plugin *plugin, uint32_t rules, core_part *parts) {
    uint32_t count = 0;
    for (misdeal_seat owner = 0; owner <= plugin->game.seats_max; owner++) {
        for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
            if (core_is_per_seat(field) == (owner > 0) &&
                misdeal_path_is_hashed(plugin, rules, &(misdeal_path){.field = field})) {
                const bool is_derived = field->place.storage == MISDEAL_DERIVED;
                parts[count] = (core_part){.field = field,
                                           .base = is_derived ? 0 : core_seat_offset(field, owner),
                                           .number = (uint16_t)(count + 1),
                                           .owner = owner};
                count++;
            }
        }
    }
    return count;
}

static bool set_up(misdeal_hasher *hasher, const misdeal_plugin *plugin, uint32_t rules) {
    hasher->parts = calloc((size_t)plugin->field_count * plugin->game.seats_max, sizeof(core_part));
    if (hasher->parts == NULL || !core_memo_open(&hasher->memo, plugin, rules)) {
        return false;
    }
    const uint32_t part_count = list_parts(plugin, rules, hasher->parts);
    hasher->watcher = core_watcher_new(&hasher->memo, hasher->parts, part_count);
    hasher->poller = core_poller_new(&hasher->memo, hasher->parts, part_count);
    return hasher->watcher != NULL && hasher->poller != NULL;
}

misdeal_hasher *misdeal_hasher_new(const misdeal_plugin *plugin, uint32_t rules) {
    misdeal_hasher *hasher = calloc(1, sizeof *hasher);
    if (hasher != NULL && !set_up(hasher, plugin, rules)) {
        misdeal_hasher_free(hasher);
        return NULL;
    }
    return hasher;
}

void misdeal_hasher_free(misdeal_hasher *hasher) {
    if (hasher != NULL) {
        core_poller_free(hasher->poller);
        core_watcher_free(hasher->watcher);
        core_memo_close(&hasher->memo);
        free(hasher->parts);
        free(hasher);
    }
}
