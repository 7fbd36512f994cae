/* Measuring each game against the aims of the search's ladders. */
#include "search/worker.h"

#include <stdlib.h>

/* Shorter lists get full by themselves. */
enum { CAPACITY_MIN = 8 };

void misdeal_climbs_prepare(misdeal_worker *worker) {
    const misdeal_plugin *plugin = worker->plugin;
    if (!worker->search->guided) {
        return;
    }
    worker->ladder_count = worker->goal != NULL;
    for (uint32_t index = 0; index < plugin->field_count && worker->goal == NULL &&
                             worker->ladder_count < MISDEAL_LADDER_MAX;
         index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        if (field->place.storage == MISDEAL_STORED_ARRAY && field->place.capacity >= CAPACITY_MIN) {
            worker->aims[worker->ladder_count++] = field;
        }
    }
}

/* Returns the room that is left in the list; of a seat's list, in that of `seat`. */
static uint32_t room_in(const misdeal_worker *worker, const misdeal_field *field,
                        misdeal_seat seat) {
    const misdeal_place *place = &field->place;
    const unsigned char *stored = (const unsigned char *)worker->table->state +
                                  place->length_offset + (size_t)(seat - 1) * field->seat_stride;
    /* This runs at every move. No length takes more than the two lowest bytes. */
    const bool lowest_is_last = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    uint16_t length = *stored;
    if (place->length_width > 1) {
        memcpy(&length, stored + (lowest_is_last ? place->length_width - sizeof length : 0),
               sizeof length);
    }
    return length < place->capacity ? place->capacity - length : 0;
}

static void note_height(misdeal_worker *worker, size_t ladder, uint32_t distance) {
    misdeal_playing *game = &worker->game;
    misdeal_height *best = &game->heights[ladder];
    /* Where a game starts is no achievement of its own. */
    if (!game->has_heights) {
        *best = (misdeal_height){.distance = distance};
    } else if (distance < best->distance &&
               worker->table->move_count <= worker->settings->max_moves) {
        *best = (misdeal_height){distance, (uint32_t)worker->table->move_count};
        memcpy(worker->climbing_styles[ladder], game->styles, sizeof game->styles);
    }
}

void misdeal_notice_heights(misdeal_worker *worker) {
    if (worker->goal != NULL) {
        note_height(worker, 0, worker->game.distance);
    } else {
        for (size_t ladder = 0; ladder < worker->ladder_count; ladder++) {
            const misdeal_field *field = worker->aims[ladder];
            const bool is_per_seat = field->path[0] == 'p' && field->path[1] == 'N';
            uint32_t room = UINT32_MAX;
            for (uint32_t seat = is_per_seat ? worker->plugin->game.seats_max : 1; seat > 0;
                 seat--) {
                const uint32_t own = room_in(worker, field, (misdeal_seat)seat);
                room = own < room ? own : room;
            }
            note_height(worker, ladder, room);
        }
    }
    worker->game.has_heights = true;
}

void misdeal_keep_if_high(misdeal_worker *worker) {
    misdeal_search *search = worker->search;
    for (uint32_t index = 0; index < worker->ladder_count; index++) {
        const misdeal_height height = worker->game.heights[index];
        misdeal_ladder *ladder = &search->ladders[index];
        if (height.move_count == 0 ||
            !misdeal_ladder_wants(ladder, &search->levels, worker->opening.seed, height)) {
            continue;
        }
        misdeal_kept *game =
            misdeal_kept_new(worker->plugin, worker->table->journal, height.move_count);
        misdeal_rung *rung = misdeal_rung_new(index, height, game, worker->climbing_styles[index]);
        free(game);
        misdeal_send_to_parent(MISDEAL_WORKER_RUNG, rung, misdeal_rung_size(rung));
        misdeal_ladder_offer(ladder, &search->levels, rung);
    }
}
