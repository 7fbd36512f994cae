/* Checking and making a move, inline: between bots, the calls would cost as much as the work. */
#ifndef MISDEAL_SHARED_MOVING_H
#define MISDEAL_SHARED_MOVING_H

#include "shared/fences.h"
#include "shared/journal_layout.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/table.h>

/* As misdeal_table_validate. */
static inline bool table_validate(misdeal_table *table, misdeal_seat seat, const void *move,
                                  misdeal_text *reason) {
    const misdeal_game *game = &table->plugin->game;
    if (seat == 0 || seat > game->seats_max) {
        return misdeal_refuse(reason, "this game has no seat p%u", (unsigned)seat);
    }
    journal_consider(table->journal, seat, move);
    misdeal_beat("validate");
    const bool valid = game->validate(table->state, seat, move, reason);
    journal_consider(table->journal, 0, NULL);
    return valid;
}

/* As misdeal_table_play. */
static inline bool table_play(misdeal_table *table, misdeal_seat seat, const void *move,
                              misdeal_fault *fault) {
    if (table->journal != NULL) {
        journal_add(table->journal, seat, move);
    }
    table->move_count++;
    table->events.count = 0;
    table->events.dropped = 0;
    misdeal_beat("reduce");
    table->plugin->game.reduce(table->state, seat, move,
                               table->wants_events ? &table->events : NULL);
    if (!(table->defers_fences && misdeal_near_fences_stand(table->fenced)) &&
        !misdeal_fences_stand(table->fenced, fault)) {
        fault->move_count = table->move_count;
        return false;
    }
    return true;
}

#endif
