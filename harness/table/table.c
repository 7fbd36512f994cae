/* One game in progress: dealing it, and making its moves. */
#include "shared/fatal.h"
#include "shared/moving.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/table.h>
#include <stdlib.h>

misdeal_table *misdeal_table_new(const misdeal_plugin *plugin, misdeal_journal *journal) {
    misdeal_table *table = misdeal_allocate(1, sizeof *table);
    table->plugin = plugin;
    table->journal = journal;
    table->state = misdeal_state_new(plugin);
    table->fenced = misdeal_fenced_find(table->state);
    table->dealt = misdeal_state_new(plugin);
    table->events.items = misdeal_allocate(MISDEAL_EVENT_MAX, sizeof *table->events.items);
    table->events.capacity = MISDEAL_EVENT_MAX;
    return table;
}

void misdeal_table_free(misdeal_table *table) {
    if (table == NULL) {
        return;
    }
    misdeal_hasher_free(table->hasher);
    misdeal_state_free(table->plugin, table->state);
    misdeal_state_free(table->plugin, table->dealt);
    free(table->events.items);
    free(table);
}

static bool deal(misdeal_table *table, misdeal_input_error *error) {
    const misdeal_opening *opening = table->opening;
    const misdeal_assignments *options = &opening->options;
    const misdeal_setup setup = misdeal_opening_setup(opening, table->plugin);
    if (setup.rules != table->rules) {
        misdeal_hasher_free(table->hasher);
        table->hasher = NULL;
        table->rules = setup.rules;
    }
    misdeal_text message = MISDEAL_TEXT(error->message);
    size_t culprit = options->count;
    misdeal_beat("deal");
    if (misdeal_deal(table->plugin, &setup, options->items, options->count, table->state, &culprit,
                     &message)) {
        return true;
    }
    misdeal_blame_option(options, culprit, &message);
    if (setup.rules > table->plugin->game.revision) {
        error->line = opening->rules_line;
    } else if (options->count > 0) {
        /* Options that conflict are blamed on the last of them. */
        error->line = options->lines[culprit < options->count ? culprit : options->count - 1];
    } else {
        error->line = opening->game_line;
    }
    return false;
}

static bool apply_sets(misdeal_table *table, misdeal_input_error *error) {
    const misdeal_opening *opening = table->opening;
    const misdeal_assignments *sets = &opening->sets;
    misdeal_text message = MISDEAL_TEXT(error->message);
    size_t culprit = sets->count;
    misdeal_beat("after_set");
    if (misdeal_set(table->plugin, table->state, sets->items, sets->count, opening->exact, &culprit,
                    &message)) {
        char reason_buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text reason = MISDEAL_TEXT(reason_buffer);
        misdeal_beat("invariant");
        const misdeal_invariant *broken =
            misdeal_broken_invariant(table->plugin, table->state, &reason);
        if (broken == NULL) {
            return true;
        }
        misdeal_text_format(&message, "the `set` lines give an impossible position: %s (%s)",
                            reason.bytes, broken->name);
        culprit = sets->count;
    }
    error->line = sets->count == 0 ? opening->game_line
                                   : sets->lines[culprit < sets->count ? culprit : sets->count - 1];
    return false;
}

bool misdeal_table_open(misdeal_table *table, const misdeal_opening *opening,
                        misdeal_input_error *error) {
    table->opening = opening;
    table->move_count = 0;
    table->events.count = 0;
    if (table->journal != NULL) {
        misdeal_journal_begin(table->journal, opening);
    }
    if (!deal(table, error)) {
        return false;
    }
    memcpy(table->dealt, table->state, table->plugin->game.state_size);
    const bool opened = (opening->sets.count == 0 && !opening->exact) || apply_sets(table, error);
    if (!table->defers_fences) {
        misdeal_die_if_fence_broken(table->fenced);
    }
    return opened;
}

void misdeal_table_restore(misdeal_table *table, const void *state, uint64_t move_count) {
    memmove(table->state, state, table->plugin->game.state_size);
    table->move_count = move_count;
    table->events.count = 0;
    if (table->journal != NULL) {
        misdeal_journal_cut(table->journal, move_count);
    }
}

bool misdeal_table_parse(const misdeal_table *table, const char *text, misdeal_move *move,
                         misdeal_text *error) {
    memset(move, 0, sizeof *move);
    misdeal_beat("parse");
    return table->plugin->game.parse(text, move->bytes, error);
}

bool misdeal_table_validate(misdeal_table *table, misdeal_seat seat, const void *move,
                            misdeal_text *reason) {
    return table_validate(table, seat, move, reason);
}

bool misdeal_table_play(misdeal_table *table, misdeal_seat seat, const void *move,
                        misdeal_fault *fault) {
    return table_play(table, seat, move, fault);
}

uint64_t misdeal_table_hash(misdeal_table *table) {
    if (table->hasher == NULL) {
        table->hasher = misdeal_hasher_new(table->plugin, table->rules);
        if (table->hasher == NULL) {
            misdeal_fatal("cannot get memory");
        }
    }
    misdeal_beat("fields");
    return misdeal_hash(table->hasher, table->state);
}
