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

static misdeal_aim aim_of(const misdeal_plugin *plugin, const misdeal_field *field) {
    const misdeal_place *place = &field->place;
    const bool is_byte = place->length_width == 1;
    const bool lowest_is_last = !is_byte && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    return (misdeal_aim){
        .capacity = place->capacity,
        .offset = place->length_offset + (lowest_is_last ? place->length_width - 2U : 0),
        .seat_stride = field->length_stride != 0 ? field->length_stride : field->seat_stride,
        .copies = is_per_seat(field) ? (uint8_t)plugin->game.seats_max : 1,
        .is_byte = is_byte};
}

void misdeal_climbs_prepare(misdeal_worker *worker) {
    const misdeal_plugin *plugin = worker->plugin;
    if (!worker->search->guided) {
        return;
    }
    worker->ladder_count = worker->goal != NULL;
    worker->holdings = misdeal_allocate(plugin->field_count, sizeof *worker->holdings);
    for (uint32_t index = 0; index < plugin->field_count && worker->goal == NULL &&
                             worker->ladder_count < MISDEAL_LADDER_MAX;
         index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        if (field->place.storage == MISDEAL_STORED_ARRAY && field->place.capacity >= CAPACITY_MIN) {
            worker->aims[worker->ladder_count++] = aim_of(plugin, field);
        }
        if (holds_cards_of_seat(field)) {
            worker->holdings[worker->holding_count++] =
                (misdeal_path){.kind = MISDEAL_PATH_COUNT, .field = field};
        }
    }
    if (worker->holding_count > 0 && worker->ladder_count < MISDEAL_LADDER_MAX) {
        worker->aims[worker->ladder_count++] = (misdeal_aim){0};
    }
}

/* Returns the room that is left in the list; of the seats' lists, in the fullest. */
static uint32_t room_in(const misdeal_aim *aim, const unsigned char *state) {
    uint16_t longest = 0;
    for (size_t copy = 0; copy < aim->copies; copy++) {
        const unsigned char *stored = state + aim->offset + copy * aim->seat_stride;
        uint16_t length = *stored;
        if (!aim->is_byte) {
            memcpy(&length, stored, sizeof length);
        }
        longest = length > longest ? length : longest;
    }
    return longest < aim->capacity ? aim->capacity - longest : 0;
}

static void note_height(misdeal_worker *worker, size_t ladder, uint32_t distance) {
    misdeal_playing *game = &worker->game;
    misdeal_height *best = &game->heights[ladder];
    /* Where a game starts is no achievement of its own. */
    if (!game->has_heights) {
        *best = (misdeal_height){.distance = distance};
    } else if (distance < best->distance &&
               worker->runner->move_count <= worker->settings->max_moves) {
        *best = (misdeal_height){distance, (uint32_t)worker->runner->move_count};
        memcpy(worker->climbing_policies[ladder], game->policies, sizeof game->policies);
    }
}

/* Cards move between a seat's lists all the time, so only their sum shows that it is running out.
 * That is where an effect finds nothing to draw, discard or pick. */
static void note_scarcity(misdeal_worker *worker, size_t ladder) {
    const misdeal_plugin *plugin = worker->plugin;
    const misdeal_playing *game = &worker->game;
    if (game->has_heights && worker->runner->move_count % MOVES_PER_CARD_COUNT != 0) {
        return;
    }
    uint32_t held = 0;
    for (size_t index = 0; index < worker->holding_count; index++) {
        misdeal_path path = worker->holdings[index];
        path.owner = game->last_seat != 0 ? game->last_seat : 1;
        misdeal_value count;
        misdeal_value_read(plugin, worker->runner->state, &path, MISDEAL_JUDGE, &count);
        held += (uint32_t)count.items[0];
    }
    note_height(worker, ladder, held > SCARCE_CARDS ? held - SCARCE_CARDS : 0);
}

void misdeal_notice_heights(misdeal_worker *worker) {
    for (size_t ladder = 0; ladder < worker->ladder_count; ladder++) {
        if (worker->goal != NULL) {
            note_height(worker, ladder, worker->game.distance);
        } else if (worker->aims[ladder].copies > 0) {
            note_height(worker, ladder, room_in(&worker->aims[ladder], worker->runner->state));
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
        misdeal_kept *game = misdeal_kept_new(worker->runner->history, height.move_count);
        misdeal_rung *rung =
            misdeal_rung_new(index, height, game, worker->climbing_policies[index]);
        free(game);
        misdeal_send_to_parent(MISDEAL_WORKER_RUNG, rung, misdeal_rung_size(rung));
        misdeal_ladder_offer(ladder, &search->levels, rung);
    }
}
