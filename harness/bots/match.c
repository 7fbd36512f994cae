/* Line-ups, and games between them. */
#include "bots/match.h"

#include <stdlib.h>

enum { FAULT_MESSAGE = MISDEAL_MATCH_OUTPUT + 1 };

bool misdeal_lineup_parse(const misdeal_plugin *plugin, const char *names, misdeal_lineup *lineup,
                          misdeal_wishes *wishes, misdeal_text *error) {
    *lineup = (misdeal_lineup){0};
    do {
        if (lineup->count == plugin->game.seats_max) {
            return misdeal_refuse(error, "too many bots: %s has at most %u seats",
                                  plugin->game.name, (unsigned)plugin->game.seats_max);
        }
        names = misdeal_skip_spaces(names);
        const size_t length = strcspn(names, ",; ");
        char name[MISDEAL_FAULT_NAME_MAX];
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        names += length;
        const misdeal_bot **bot = &lineup->bots[lineup->count++];
        if (!misdeal_bot_find(plugin, name, bot, error)) {
            return false;
        }
        misdeal_wishes_add_card(wishes, *bot != NULL ? (*bot)->wanted_card : 0);
    } while (misdeal_take_separator(&names));
    wishes->seats = lineup->count > 1 ? lineup->count : 0;
    return misdeal_need_end(names, error);
}

const misdeal_bot *misdeal_lineup_bot(const misdeal_lineup *lineup, misdeal_seat seat) {
    if (lineup->count == 0 || seat == 0) {
        return NULL;
    }
    return lineup->bots[seat <= lineup->count ? seat - 1U : (seat - 1U) % lineup->count];
}

bool misdeal_bot_game_open(misdeal_bot_game *game, const misdeal_opening *opening) {
    const misdeal_match *match = game->match;
    misdeal_input_error error;
    game->failed = true;
    if (!misdeal_table_open(game->table, opening, &error)) {
        return misdeal_fault_set(game->fault, MISDEAL_NO_LAW, "", "", "%s", error.message);
    }
    const uint32_t seat_count = misdeal_seat_count(match->plugin, game->table->state);
    if (match->lineup.count > seat_count) {
        return misdeal_fault_set(game->fault, MISDEAL_NO_LAW, "", "", "%u bots for %u seats",
                                 (unsigned)match->lineup.count, (unsigned)seat_count);
    }
    for (uint32_t seat = 1; seat <= match->plugin->game.seats_max; seat++) {
        const char name[] = {'p', (char)('0' + seat), '.', 'b', 'o', 't', '\0'};
        game->streams[seat] = misdeal_stream_open(opening->seed, name);
        game->bots[seat] = misdeal_lineup_bot(&match->lineup, (misdeal_seat)seat);
    }
    game->failed = false;
    return true;
}

static inline bool step(misdeal_bot_game *game) {
    misdeal_table *table = game->table;
    if (table->move_count >= game->match->max_moves ||
        misdeal_is_over(table->plugin, table->state)) {
        return false;
    }
    const misdeal_seat seat = misdeal_to_move(table->plugin, table->state);
    game->seat = seat <= MISDEAL_SEAT_MAX ? seat : 0;
    game->move = journal_next(table->journal);
    game->failed = !misdeal_choose_for_seat(table, seat, game->bots[game->seat],
                                            &game->streams[game->seat], game->move, game->fault) ||
                   !table_play(table, seat, game->move->bytes, game->fault);
    return !game->failed;
}

bool misdeal_bot_game_step(misdeal_bot_game *game) {
    return step(game);
}

__attribute__((flatten)) void misdeal_bot_game_finish(misdeal_bot_game *game) {
    while (step(game)) {
    }
}

typedef struct match_job {
    const misdeal_match *match;
    void (*play)(misdeal_bot_game *game, void *context);
    void (*receive)(const misdeal_message *message, void *context);
    void *context;
    misdeal_fault *fault;
    bool failed;
} match_job;

static void play_in_child(void *context) {
    const match_job *job = context;
    misdeal_bot_game game = {.match = job->match,
                             .table = misdeal_table_new(job->match->plugin, job->match->journal),
                             .fault = job->fault};
    job->play(&game, job->context);
    if (game.failed) {
        misdeal_send_to_parent(FAULT_MESSAGE, game.fault, sizeof *game.fault);
    }
    misdeal_table_free(game.table);
}

static void receive_from_child(const misdeal_message *message, void *context) {
    match_job *job = context;
    if (message->kind == FAULT_MESSAGE) {
        memcpy(job->fault, message->bytes, sizeof *job->fault);
        job->failed = true;
    } else {
        job->receive(message, job->context);
    }
}

misdeal_status misdeal_match_run(const misdeal_match *match,
                                 void (*play)(misdeal_bot_game *game, void *context),
                                 void (*receive)(const misdeal_message *message, void *context),
                                 void *context, misdeal_fault *fault) {
    match_job job = {match, play, receive, context, fault, false};
    const misdeal_child_settings settings = {.timeout = match->timeout};
    const misdeal_isolation isolation =
        misdeal_isolate(play_in_child, receive_from_child, &job, &settings, fault);
    if (isolation == MISDEAL_ISOLATION_DIED) {
        misdeal_journal_blame(match->journal, fault);
    } else if (isolation == MISDEAL_ISOLATION_FINISHED && !job.failed) {
        return MISDEAL_OK;
    }
    return fault->law == MISDEAL_NO_LAW ? MISDEAL_ERROR : MISDEAL_FAILED;
}
