/* Finding a bot, and having it choose a move. */
#include "bots/match.h"
#include "shared/moves.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/table.h>

bool misdeal_bot_find(const misdeal_plugin *plugin, const char *name, const misdeal_bot **bot,
                      misdeal_text *error) {
    for (*bot = plugin->game.bots; (*bot)->name != NULL; (*bot)++) {
        if (strcasecmp((*bot)->name, name) == 0) {
            return true;
        }
    }
    *bot = NULL;
    if (strcasecmp(name, "random") == 0) {
        return true;
    }
    misdeal_text_format(error, "unknown bot '%.63s'; %s has random", name, plugin->game.name);
    for (const misdeal_bot *known = plugin->game.bots; known->name != NULL; known++) {
        misdeal_text_format(error, ", %s", known->name);
    }
    return false;
}

bool misdeal_choose_at_random(misdeal_table *table, misdeal_seat seat, misdeal_stream *random,
                              misdeal_move *move, misdeal_fault *fault) {
    /* Most lists are this short, and then one call both counts the moves and gives the one picked.
     */
    enum { FIRST_PAGE = 8 };
    _Alignas(misdeal_move) unsigned char page[FIRST_PAGE * MISDEAL_MOVE_SIZE_MAX];
    misdeal_beat("list");
    const uint64_t count = misdeal_list(table->plugin, table->state, 0, page, FIRST_PAGE);
    if (count == 0 || seat == 0) {
        misdeal_fault_set(fault, MISDEAL_LAW_NO_DEADLOCK, "", "",
                          "the game is not over, but there is no move");
        fault->move_count = table->move_count;
        return false;
    }
    const uint64_t picked = misdeal_random_below(random, count);
    if (picked < FIRST_PAGE) {
        const size_t size = table->plugin->game.move_size;
        misdeal_move_copy(move->bytes, page + picked * size, size);
    } else {
        misdeal_list(table->plugin, table->state, picked, move->bytes, 1);
    }
    return true;
}

bool misdeal_blame_bot(misdeal_table *table, const misdeal_bot *bot, misdeal_seat seat,
                       const misdeal_move *move, misdeal_fault *fault) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_beat("format");
    table->plugin->game.format(move->bytes, &text);
    misdeal_text_add(&text, "`, which is refused: ");
    misdeal_table_validate(table, seat, move->bytes, &text);
    misdeal_fault_set(fault, MISDEAL_LAW_ILLEGAL_MOVE, "bot", bot->name, "the bot %s chose `%s",
                      bot->name, buffer);
    fault->move_count = table->move_count;
    fault->witness_seat = seat;
    fault->witness = *move;
    return false;
}

bool misdeal_table_choose(misdeal_table *table, const misdeal_bot *bot, misdeal_stream *random,
                          misdeal_move *move, misdeal_fault *fault) {
    const misdeal_seat seat = misdeal_to_move(table->plugin, table->state);
    return misdeal_choose_for_seat(table, seat, bot, random, move, fault);
}
