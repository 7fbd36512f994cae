/* A table of parsed texts, by their hash. A new one takes the place of whatever was there. */
#include "laws/readings.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/support.h>
#include <stdlib.h>

enum { READING_COUNT = 1024 };

typedef struct reading {
    uint64_t hash; /* of the text */
    bool is_move;
    _Alignas(misdeal_move) unsigned char move[];
} reading;

struct laws_readings {
    const misdeal_game *game;
    size_t stride; /* from one reading to the next */
    _Alignas(reading) unsigned char table[];
};

laws_readings *laws_readings_new(const misdeal_plugin *plugin) {
    const size_t unit = _Alignof(reading);
    const size_t stride = sizeof(reading) + (plugin->game.move_size + unit - 1) / unit * unit;
    laws_readings *readings = misdeal_allocate(1, sizeof *readings + READING_COUNT * stride);
    readings->game = &plugin->game;
    readings->stride = stride;
    return readings;
}

void laws_readings_free(laws_readings *readings) {
    free(readings);
}

const void *laws_readings_parse(laws_readings *readings, const misdeal_text *text) {
    const uint64_t hash = misdeal_hash_bytes(text->bytes, text->length);
    reading *known = (void *)(readings->table + hash % READING_COUNT * readings->stride);
    if (known->hash != hash) {
        /* With all the room that a move may have, so that an overrun spoils no other reading. */
        misdeal_move move;
        memset(move.bytes, 0, readings->game->move_size);
        misdeal_beat("parse");
        known->is_move = readings->game->parse(text->bytes, move.bytes, NULL);
        known->hash = hash;
        memcpy(known->move, move.bytes, readings->game->move_size);
    }
    return known->is_move ? known->move : NULL;
}
