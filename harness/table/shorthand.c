/* Shorthands: verbs that stand for several moves. */
#include <misdeal/harness/process.h>
#include <misdeal/harness/table.h>

/* A shorthand that gives more moves than this is taken to go on for ever. */
enum { SHORTHAND_MOVE_MAX = 100000 };

const misdeal_shorthand *misdeal_take_shorthand(const misdeal_plugin *plugin, const char **cursor) {
    const misdeal_shorthand *shorthand = plugin->game.shorthands;
    for (; shorthand->verb != NULL; shorthand++) {
        if (misdeal_take_word(cursor, shorthand->verb)) {
            *cursor = misdeal_skip_spaces(*cursor);
            return shorthand;
        }
    }
    return NULL;
}

misdeal_expansion misdeal_table_expand(const misdeal_table *table,
                                       const misdeal_shorthand *shorthand, misdeal_seat seat,
                                       const char *argument, void *scratch,
                                       misdeal_seated_moves *result, misdeal_text *reason) {
    const misdeal_plugin *plugin = table->plugin;
    void *now = memcpy(scratch, table->state, plugin->game.state_size);
    while (result->count < SHORTHAND_MOVE_MAX) {
        misdeal_seated_move next = {.seat = misdeal_to_move(plugin, now)};
        misdeal_beat("shorthand");
        const misdeal_expansion outcome = shorthand->next(
            table->state, now, (uint32_t)result->count, seat, argument, next.move.bytes, reason);
        if (outcome != MISDEAL_EXPANSION_MOVE) {
            return outcome;
        }
        misdeal_beat("validate");
        if (next.seat == 0 || !plugin->game.validate(now, next.seat, next.move.bytes, reason)) {
            return MISDEAL_EXPANSION_REFUSED;
        }
        misdeal_beat("reduce");
        plugin->game.reduce(now, next.seat, next.move.bytes, NULL);
        result->moves =
            misdeal_make_room(result->moves, result->count, &result->capacity, sizeof next);
        result->moves[result->count++] = next;
    }
    misdeal_refuse(reason, "it stands for over %d moves", SHORTHAND_MOVE_MAX);
    return MISDEAL_EXPANSION_REFUSED;
}
