/* Compares the builds on fresh games. The old build writes a script of several as it plays them. */
#include "diff/comparison.h"
#include "diff/tastes.h"
#include "laws/mutation.h"

#include <misdeal/harness/fuzz.h>
#include <stdlib.h>

enum {
    /* A script takes no further game once it has so many steps. The first are short, since most
     * differences show early. */
    FIRST_BATCH_STEPS = 1024,
    BATCH_STEPS = 32768,
    GAME_MOVE_MAX = 2048,
    PROBES_ONE_IN = 8, /* positions */
    MUTATION_COUNT = 4,
    STEP_MAX = BATCH_STEPS + GAME_MOVE_MAX * (MUTATION_COUNT + 2),
    TEXT_BYTES = 8 << 20,
    WISHED_CARD_MAX = 3
};

/* What outlasts a child. */
typedef struct exploration {
    const misdeal_diff *diff;
    uint64_t game_count, game_limit; /* those begun, and the most to begin or 0 */
    double deadline;                 /* or 0 */
    size_t batch_steps;
    char refusal[MISDEAL_MESSAGE_MAX]; /* why the last opening that could not be dealt was not */
    diff_habits habits;
    size_t text_length;
    char texts[TEXT_BYTES]; /* of the script's steps */
} exploration;

typedef struct fresh_game {
    exploration *run;
    diff_player *player;
    misdeal_stream random;
    size_t first_step;
    diff_tastes tastes[MISDEAL_SEAT_MAX];
    bool is_over; /* or there is no room for more of it */
} fresh_game;

static bool is_due(const exploration *run) {
    return (run->game_limit != 0 && run->game_count >= run->game_limit) ||
           (run->deadline != 0 && misdeal_wall_seconds() >= run->deadline);
}

/* Adds a step and takes it. Returns whether the old build accepts it. */
static bool take_step(fresh_game *game, diff_step_kind kind, misdeal_seat seat, const char *text) {
    exploration *run = game->run;
    diff_script *script = game->player->script;
    const size_t size = strlen(text) + 1;
    game->is_over |= script->count == script->capacity || size > TEXT_BYTES - run->text_length;
    if (game->is_over) {
        return false;
    }
    diff_step *step = &script->steps[script->count];
    *step = (diff_step){
        .kind = kind, .seat = seat, .text = memcpy(run->texts + run->text_length, text, size)};
    run->text_length += size;
    script->count++;
    game->is_over = !diff_player_lead(game->player, false);
    return step->is_accepted && !game->is_over;
}

static bool deal(fresh_game *game) {
    const misdeal_diff *diff = game->run->diff;
    const misdeal_plugin *plugin = diff->old_build.plugin;
    misdeal_stream *random = &game->random;
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, diff->settings.opening);
    opening.seed = misdeal_random(random) >> 32U;
    opening.rules = opening.rules != 0 ? opening.rules : diff_common_rules(diff);
    for (uint64_t left = misdeal_random_below(random, WISHED_CARD_MAX + 1);
         left > 0 && plugin->card_count > 0; left--) {
        const uint64_t index = misdeal_random_below(random, plugin->card_count);
        if (plugin->game.cards[index]->since <= opening.rules) {
            misdeal_wishes_add_card(&opening.wishes, (misdeal_card_id)(index + 1));
        }
    }
    const bool are_alike = misdeal_random_below(random, 4) == 0;
    for (uint32_t index = 0; index < plugin->game.seats_max; index++) {
        game->tastes[index] = are_alike && index > 0
                                  ? game->tastes[0]
                                  : diff_tastes_draw(plugin, random, &opening.wishes);
    }
    misdeal_draw_options(plugin, random, &opening);
    char *text = diff_opening_text(diff, &opening);
    const bool is_dealt = take_step(game, DIFF_OPEN, 0, text);
    if (!is_dealt) {
        memcpy(game->run->refusal, game->player->refusal, sizeof game->run->refusal);
    }
    free(text);
    misdeal_opening_clear(&opening);
    return is_dealt;
}

/* Puts near misses of `move` to `validate`, which may take more than the list has. */
static void probe(fresh_game *game, misdeal_seat seat, const misdeal_move *move) {
    const misdeal_table *table = game->player->table;
    const diff_script *script = game->player->script;
    laws_material material;
    laws_sentence base;
    laws_material_gather(&material, table->plugin, table->state, seat);
    laws_sentence_read(&base, table->plugin, move->bytes);
    laws_sentence donor = base;
    const diff_step *earlier =
        &script->steps[game->first_step +
                       misdeal_random_below(&game->random, script->count - game->first_step)];
    misdeal_move borrowed;
    if (earlier->kind == DIFF_MOVE && misdeal_table_parse(table, earlier->text, &borrowed, NULL)) {
        laws_sentence_read(&donor, table->plugin, borrowed.bytes);
        take_step(game, DIFF_PROBE, seat, earlier->text);
    } else {
        const uint64_t other = misdeal_random_below(&game->random, table->plugin->game.seats_max);
        take_step(game, DIFF_PROBE, (misdeal_seat)(other + 1), base.text);
    }
    for (uint32_t count = 0; count < MUTATION_COUNT; count++) {
        char bytes[2 * MUTATION_TEXT_MAX];
        misdeal_text text = MISDEAL_TEXT(bytes);
        laws_mutate(&material, &base, &donor, &game->random, &text);
        take_step(game, DIFF_PROBE, seat, bytes);
    }
}

static bool play_move(fresh_game *game) {
    const misdeal_table *table = game->player->table;
    misdeal_beat("fields");
    const misdeal_seat seat = misdeal_to_move(table->plugin, table->state);
    misdeal_move move = {0};
    if (seat == 0 || seat > table->plugin->game.seats_max ||
        !diff_tastes_choose(&game->tastes[seat - 1], &game->run->habits, game->player,
                            &game->random, &move)) {
        return false;
    }
    if (misdeal_random_below(&game->random, PROBES_ONE_IN) == 0) {
        probe(game, seat, &move);
    }
    char bytes[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_beat("format");
    table->plugin->game.format(move.bytes, &text);
    return take_step(game, DIFF_MOVE, seat, bytes);
}

static void play_games(diff_player *player, void *context) {
    exploration *run = context;
    const diff_script *script = player->script;
    const misdeal_stream games = misdeal_stream_open(run->diff->settings.opening->seed, "diff");
    fresh_game game;
    do {
        game = (fresh_game){.run = run,
                            .player = player,
                            .random = {.key = misdeal_mix(games.key + run->game_count++)},
                            .first_step = script->count};
        /* A game that goes round in circles should not take the time of many that do not. */
        uint32_t moves_left = GAME_MOVE_MAX >> misdeal_random_below(&game.random, 4);
        for (bool goes_on = deal(&game); goes_on && moves_left > 0; moves_left--) {
            goes_on = play_move(&game);
        }
    } while (!game.is_over && script->count < run->batch_steps && !is_due(run));
}

static misdeal_status run_batch(misdeal_diff *diff, exploration *run, diff_script *script) {
    script->count = 0;
    run->text_length = 0;
    const diff_pass pass = {.build = &diff->old_build,
                            .script = script,
                            .child = {.timeout = diff->settings.timeout, .hasty = true},
                            .work = play_games,
                            .context = run};
    const misdeal_status status = diff_judge(diff, script, diff_pass_run(&pass));
    run->batch_steps = run->batch_steps < BATCH_STEPS ? 2 * run->batch_steps : BATCH_STEPS;
    return status;
}

misdeal_status misdeal_diff_fresh(misdeal_diff *diff, double seconds, uint64_t games,
                                  misdeal_text *error) {
    exploration *run = misdeal_share(sizeof *run);
    run->diff = diff;
    run->game_limit = games;
    run->deadline = seconds > 0 ? misdeal_wall_seconds() + seconds : 0;
    run->batch_steps = FIRST_BATCH_STEPS;
    diff_script *script = diff_script_new(STEP_MAX);
    const uint64_t moves_before = diff->totals.moves;
    misdeal_status status = MISDEAL_OK;
    do {
        status = run_batch(diff, run, script);
    } while (status == MISDEAL_OK && !is_due(run) &&
             (diff->totals.moves > moves_before || run->game_count < FIRST_BATCH_STEPS));
    if (status == MISDEAL_ERROR) {
        misdeal_text_add(error, script->fault.message);
    } else if (status == MISDEAL_OK && diff->totals.moves == moves_before) {
        status = MISDEAL_ERROR;
        misdeal_text_format(error, "the old build played no move%s%s",
                            run->refusal[0] != '\0' ? ": " : "", run->refusal);
    }
    diff_script_free(script);
    misdeal_unshare(run, sizeof *run);
    return status;
}
