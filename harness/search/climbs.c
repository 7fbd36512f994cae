/* Measuring each game against the aims of the search's ladders. */
#include "search/worker.h"

#include <stdlib.h>

enum {
    CAPACITY_MIN = 8, /* shorter lists get full by themselves */
    /* A seat with fewer cards than this can seldom do anything more, so that is no better. */
    SCARCE_CARDS = 6,
    MOVES_PER_CARD_COUNT = 8
};

static bool is_per_seat(const misdeal_field *field) {
    return field->path[0] == 'p' && field->path[1] == 'N';
}

static bool holds_cards_of_seat(const misdeal_field *field) {
    return is_per_seat(field) && field->type == MISDEAL_CARD && field->shape != MISDEAL_ONE &&
           field->shape != MISDEAL_PER_CARD && field->place.storage != MISDEAL_DERIVED;
}

void misdeal_climbs_prepare(misdeal_worker *worker) {
    const misdeal_plugin *plugin = worker->plugin;
    if (!worker->search->guided) {
        return;
    }
    worker->ladder_count = worker->goal != NULL;
    bool seats_hold_cards = false;
    for (uint32_t index = 0; index < plugin->field_count && worker->goal == NULL &&
                             worker->ladder_count < MISDEAL_LADDER_MAX;
         index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        if (field->place.storage == MISDEAL_STORED_ARRAY && field->place.capacity >= CAPACITY_MIN) {
            worker->aims[worker->ladder_count++] = field;
        }
        seats_hold_cards |= holds_cards_of_seat(field);
    }
    if (seats_hold_cards && worker->ladder_count < MISDEAL_LADDER_MAX) {
        worker->aims[worker->ladder_count++] = NULL;
    }
}

/* Returns the room that is left in the list; of a seat's list, in that of `seat`. */
static uint32_t room_in(const misdeal_worker *worker, const misdeal_field *field,
                        misdeal_seat seat) {
    const misdeal_place *place = &field->place;
    const size_t stride = field->length_stride != 0 ? field->length_stride : field->seat_stride;
    const unsigned char *stored =
        (const unsigned char *)worker->table->state + place->length_offset + (seat - 1U) * stride;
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

static void note_fullness(misdeal_worker *worker, size_t ladder) {
    const misdeal_field *field = worker->aims[ladder];
    uint32_t room = UINT32_MAX;
    for (uint32_t seat = is_per_seat(field) ? worker->plugin->game.seats_max : 1; seat > 0;
         seat--) {
        const uint32_t own = room_in(worker, field, (misdeal_seat)seat);
        room = own < room ? own : room;
    }
    note_height(worker, ladder, room);
}

/* Cards move between a seat's lists all the time, so only their sum shows that it is running out.
 * That is where an effect finds nothing to draw, discard or pick. */
static void note_scarcity(misdeal_worker *worker, size_t ladder) {
    const misdeal_plugin *plugin = worker->plugin;
    const misdeal_playing *game = &worker->game;
    if (game->has_heights && worker->table->move_count % MOVES_PER_CARD_COUNT != 0) {
        return;
    }
    misdeal_path path = {.kind = MISDEAL_PATH_COUNT,
                         .owner = game->last_seat != 0 ? game->last_seat : 1};
    uint32_t held = 0;
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        path.field = &plugin->game.fields[index];
        if (holds_cards_of_seat(path.field)) {
            misdeal_value count;
            misdeal_value_read(plugin, worker->table->state, &path, MISDEAL_JUDGE, &count);
            held += (uint32_t)count.items[0];
        }
    }
    note_height(worker, ladder, held > SCARCE_CARDS ? held - SCARCE_CARDS : 0);
}

void misdeal_notice_heights(misdeal_worker *worker) {
    for (size_t ladder = 0; ladder < worker->ladder_count; ladder++) {
        if (worker->goal != NULL) {
            note_height(worker, ladder, worker->game.distance);
        } else if (worker->aims[ladder] != NULL) {
            note_fullness(worker, ladder);
        } else {
            note_scarcity(worker, ladder);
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
