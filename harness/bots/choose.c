/* Finding a bot, and having it choose a move. */
#include "bots/match.h"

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

static bool choose_at_random(misdeal_table *table, misdeal_seat seat, misdeal_stream *random,
                             misdeal_move *move, misdeal_fault *fault) {
    /* Counting is quickest with no page. But where the first move is mostly picked, as when most
     * are forced, asking for it along with the count saves listing again. */
    const bool expects_first = table->first_move_lead > 0;
    misdeal_beat("list");
    const uint64_t count = misdeal_list(table->plugin, table->state, 0, move->bytes, expects_first);
    if (count == 0 || seat == 0) {
        misdeal_fault_set(fault, MISDEAL_LAW_NO_DEADLOCK, "", "",
                          "the game is not over, but there is no move");
        fault->move_count = table->move_count;
        return false;
    }
    const uint64_t picked = misdeal_random_below(random, count);
    table->first_move_lead += picked == 0 ? 1 : -1;
    if (picked > 0 || !expects_first) {
        misdeal_list(table->plugin, table->state, picked, move->bytes, 1);
    }
    return true;
}

static bool blame_bot(misdeal_table *table, const misdeal_bot *bot, misdeal_seat seat,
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

bool misdeal_choose_for_seat(misdeal_table *table, misdeal_seat seat, const misdeal_bot *bot,
                             misdeal_stream *random, misdeal_move *move, misdeal_fault *fault) {
    if (bot == NULL || seat == 0) {
        return choose_at_random(table, seat, random, move, fault);
    }
    memset(move->bytes, 0, table->plugin->game.move_size);
    misdeal_beat("bot");
    bot->choose(table->state, random, move->bytes);
    return misdeal_table_validate(table, seat, move->bytes, NULL) ||
           blame_bot(table, bot, seat, move, fault);
}

bool misdeal_table_choose(misdeal_table *table, const misdeal_bot *bot, misdeal_stream *random,
                          misdeal_move *move, misdeal_fault *fault) {
    const misdeal_seat seat = misdeal_to_move(table->plugin, table->state);
    return misdeal_choose_for_seat(table, seat, bot, random, move, fault);
}
