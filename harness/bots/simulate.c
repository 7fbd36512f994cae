/* Playing many games between bots, and counting how they end. */
#include "bots/match.h"

/* The totals go to the parent after about this many moves: several times a second. */
enum { MOVES_BETWEEN_REPORTS = 1 << 19 };

typedef struct simulation {
    const misdeal_sim_settings *settings;
    misdeal_sim_totals *totals;
} simulation;

static void add_to_series(misdeal_series *series, double number) {
    series->sum += number;
    series->sum_of_squares += number * number;
}

static void count_result(const misdeal_table *table, misdeal_sim_totals *totals) {
    const misdeal_seat_set winners = misdeal_winners(table->plugin, table->state);
    if (!misdeal_is_over(table->plugin, table->state)) {
        totals->unfinished++;
    } else if (winners == 0) {
        totals->drawn++;
    } else if ((winners & (winners - 1U)) != 0) {
        totals->shared++;
    } else {
        totals->wins[__builtin_ctz(winners)]++;
    }
}

static void count_game(const misdeal_table *table, const simulation *job) {
    misdeal_sim_totals *totals = job->totals;
    misdeal_beat("fields");
    const uint32_t seat_count = misdeal_seat_count(table->plugin, table->state);
    totals->seat_count = seat_count > totals->seat_count ? seat_count : totals->seat_count;
    totals->games++;
    totals->moves += table->move_count;
    count_result(table, totals);
    add_to_series(&totals->lengths, (double)table->move_count);
    for (uint32_t index = 0; index < job->settings->measure_count; index++) {
        misdeal_value value;
        misdeal_value_read(table->plugin, table->state, &job->settings->measures[index],
                           MISDEAL_JUDGE, &value);
        const int64_t number = value.items[0] == MISDEAL_ABSENT ? 0 : value.items[0];
        add_to_series(&totals->measures[index], (double)number);
    }
}

static void play_out(misdeal_bot_game *game, const misdeal_opening *opening) {
    if (misdeal_bot_game_open(game, opening)) {
        misdeal_bot_game_finish(game);
    }
}

/* A write past the state, or just before it, is seen at its move. The rest of the front fence takes
 * as long to look at as a move takes to make, so it gets one look at the end of a game, which is
 * then played again to name the move at fault. One game in many gets a look at each
 * move, for a write there that a later move takes back. */
static void play_game(misdeal_bot_game *game, const misdeal_opening *opening,
                      const simulation *job) {
    misdeal_table *table = game->table;
    enum { CLOSE_LOOK_PERIOD = 256 };
    table->defers_fences = job->totals->games % CLOSE_LOOK_PERIOD != 0;
    play_out(game, opening);
    if (!game->failed) {
        count_game(table, job);
    }
    if (!misdeal_fences_stand(table->fenced, game->fault)) {
        game->fault->move_count = table->move_count;
        table->defers_fences = false;
        play_out(game, opening);
        game->failed = true;
    }
}

static void play_games(misdeal_bot_game *game, void *context) {
    const simulation *job = context;
    misdeal_sim_totals *totals = job->totals;
    const double cpu_at_start = misdeal_cpu_seconds();
    /* A shallow copy is enough: only the seed changes. */
    misdeal_opening opening = *game->match->opening;
    uint64_t reported_moves = 0;
    for (; totals->games < job->settings->games && !game->failed; opening.seed++) {
        play_game(game, &opening, job);
        if (totals->moves - reported_moves >= MOVES_BETWEEN_REPORTS ||
            totals->games == job->settings->games || game->failed) {
            reported_moves = totals->moves;
            totals->cpu_seconds = misdeal_cpu_seconds() - cpu_at_start;
            misdeal_send_to_parent(MISDEAL_MATCH_OUTPUT, totals, sizeof *totals);
        }
    }
}

static void take_totals(const misdeal_message *message, void *context) {
    const simulation *job = context;
    memcpy(job->totals, message->bytes, sizeof *job->totals);
    if (job->settings->progress != NULL) {
        job->settings->progress(job->totals, job->settings->context);
    }
}

misdeal_status misdeal_simulate(const misdeal_match *match, const misdeal_sim_settings *settings,
                                misdeal_sim_totals *totals, misdeal_fault *fault) {
    *totals = (misdeal_sim_totals){0};
    simulation job = {settings, totals};
    const misdeal_status status = misdeal_match_run(match, play_games, take_totals, &job, fault);
    const bool stopped_in_good_order =
        status == MISDEAL_ERROR && misdeal_stop_signal() != 0 && totals->games > 0;
    return stopped_in_good_order ? MISDEAL_OK : status;
}
