/* Compares the builds on fresh games. The old build writes a script of several as it plays them.
 *
 * The work goes in rounds. A corpus generator searches the old build; each game that it keeps is
 * played, and played on for a while; then come games from new deals, and from rare positions of any
 * round. */
#include "laws/mutation.h"
#include "search/generator.h"
#include "search/policy.h"
#include "tools/diff/comparison.h"
#include "tools/diff/tastes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    /* A script takes no further game once it has so many steps. The first are short, since most
     * differences show early. */
    FIRST_BATCH_STEPS = 1024,
    BATCH_STEPS = 32768,
    GAME_MOVE_MAX = 2048,
    TAIL_MOVE_MAX = 128, /* after the generator's */
    /* A round has this many games of its own, doubling up to the second number. */
    FIRST_ROUND_GAMES = 16,
    ROUND_GAMES = 1024,
    GENERATED_PER_GAME = 16,
    PROBES_ONE_IN = 8, /* positions */
    MUTATION_COUNT = 4,
    STEP_MAX = BATCH_STEPS + (GAME_MOVE_MAX + TAIL_MOVE_MAX) * (MUTATION_COUNT + 2),
    TEXT_BYTES = 8 << 20,
    WISHED_CARD_MAX = 3
};

/* What outlasts a child. */
typedef struct exploration {
    const misdeal_diff *diff;
    uint64_t game_count, game_limit; /* those begun, and the most to begin or 0 */
    double deadline;                 /* or 0 */
    size_t batch_steps;
    misdeal_generator *generator;
    size_t news_played;
    uint64_t round_games, round_end;   /* the round ends at that `game_count` */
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

static void draw_tastes(fresh_game *game, misdeal_wishes *wishes) {
    const misdeal_plugin *plugin = game->player->build->plugin;
    const bool are_alike = misdeal_random_below(&game->random, 4) == 0;
    for (uint32_t index = 0; index < plugin->game.seats_max; index++) {
        game->tastes[index] = are_alike && index > 0
                                  ? game->tastes[0]
                                  : diff_tastes_draw(plugin, &game->random, wishes);
    }
}

/* Clears the opening. */
static bool open_game(fresh_game *game, misdeal_opening *opening) {
    char *text = diff_opening_text(game->run->diff, opening);
    const bool is_dealt = take_step(game, DIFF_OPEN, 0, text);
    if (!is_dealt) {
        memcpy(game->run->refusal, game->player->refusal, sizeof game->run->refusal);
    }
    free(text);
    misdeal_opening_clear(opening);
    return is_dealt;
}

/* Old recordings are replayed under old revisions, so those get some of the games. */
static uint32_t draw_rules(const misdeal_diff *diff, misdeal_stream *random) {
    const uint32_t last = diff_common_rules(diff);
    return last > 1 && misdeal_random_below(random, 4) == 0
               ? 1 + (uint32_t)misdeal_random_below(random, last - 1)
               : last;
}

static bool deal(fresh_game *game) {
    const misdeal_diff *diff = game->run->diff;
    const misdeal_plugin *plugin = diff->old_build.plugin;
    misdeal_stream *random = &game->random;
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, diff->settings.opening);
    opening.seed = misdeal_random(random) >> 32U;
    opening.rules = opening.rules != 0 ? opening.rules : draw_rules(diff, random);
    for (uint64_t left = misdeal_random_below(random, WISHED_CARD_MAX + 1);
         left > 0 && plugin->card_count > 0; left--) {
        const uint64_t index = misdeal_random_below(random, plugin->card_count);
        if (plugin->game.cards[index]->since <= opening.rules) {
            misdeal_wishes_add_card(&opening.wishes, (misdeal_card_id)(index + 1));
        }
    }
    draw_tastes(game, &opening.wishes);
    misdeal_draw_options(plugin, random, &opening);
    return open_game(game, &opening);
}

/* Puts near misses of `move` to `validate`, which may take more than the list has. */
static void probe(fresh_game *game, misdeal_seat seat, const misdeal_move *move) {
    const misdeal_runner *runner = game->player->runner;
    const diff_script *script = game->player->script;
    laws_material material;
    laws_sentence base;
    laws_material_gather(&material, runner->plugin, runner->state, seat);
    laws_sentence_read(&base, runner->plugin, move->bytes);
    laws_sentence donor = base;
    const diff_step *earlier =
        &script->steps[game->first_step +
                       misdeal_random_below(&game->random, script->count - game->first_step)];
    misdeal_move borrowed;
    if (earlier->kind == DIFF_MOVE &&
        misdeal_call_parse(runner->plugin, earlier->text, &borrowed, NULL)) {
        laws_sentence_read(&donor, runner->plugin, borrowed.bytes);
        take_step(game, DIFF_PROBE, seat, earlier->text);
    } else {
        const uint64_t other = misdeal_random_below(&game->random, runner->plugin->game.seats_max);
        take_step(game, DIFF_PROBE, (misdeal_seat)(other + 1), base.text);
    }
    for (uint32_t count = 0; count < MUTATION_COUNT; count++) {
        char bytes[2 * MUTATION_TEXT_MAX];
        misdeal_text text = MISDEAL_TEXT(bytes);
        laws_mutate(&material, &base, &donor, &game->random, &text);
        take_step(game, DIFF_PROBE, seat, bytes);
    }
}

static bool make_move(fresh_game *game, misdeal_seat seat, const misdeal_move *move) {
    char bytes[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_call_format(game->player->runner->plugin, move->bytes, &text);
    return take_step(game, DIFF_MOVE, seat, bytes);
}

static bool play_move(fresh_game *game) {
    const misdeal_runner *runner = game->player->runner;
    misdeal_beat("fields");
    const misdeal_seat seat = misdeal_to_move(runner->plugin, runner->state);
    misdeal_move move = {0};
    if (seat == 0 || seat > runner->plugin->game.seats_max ||
        !diff_tastes_choose(&game->tastes[seat - 1], &game->run->habits, game->player,
                            &game->random, &move)) {
        return false;
    }
    if (misdeal_random_below(&game->random, PROBES_ONE_IN) == 0) {
        probe(game, seat, &move);
    }
    return make_move(game, seat, &move);
}

/* Plays the first `move_count` moves of a game that the generator kept. */
static bool resume(fresh_game *game, const misdeal_history *kept, uint32_t move_count) {
    misdeal_opening opening = {0};
    misdeal_history_opening(kept, &opening);
    misdeal_wishes wishes = opening.wishes; /* a further wish would change the deal */
    draw_tastes(game, &wishes);
    bool goes_on = open_game(game, &opening);
    misdeal_history_reader place = misdeal_history_moves(kept);
    for (; goes_on && move_count > 0; move_count--) {
        misdeal_seated_move next;
        const misdeal_seat seat = misdeal_history_read(&place, &next) ? next.seat : 0;
        const misdeal_move move = next.move;
        goes_on = seat != 0 && make_move(game, seat, &move);
    }
    return goes_on;
}

static void play_game(fresh_game *game) {
    exploration *run = game->run;
    const misdeal_history *kept = NULL;
    uint32_t move_count = 0;
    if (run->news_played < misdeal_generator_added_count(run->generator)) {
        kept = misdeal_generator_added(run->generator, run->news_played++);
        move_count = (uint32_t)kept->move_count;
    } else if (misdeal_random_below(&game->random, 2) == 0) {
        kept = misdeal_generator_pick(run->generator, &game->random, &move_count);
    }
    /* A game that goes round in circles should not take the time of many that do not. */
    uint32_t moves_left = kept != NULL ? TAIL_MOVE_MAX : GAME_MOVE_MAX;
    moves_left >>= misdeal_random_below(&game->random, 4);
    for (bool goes_on = kept != NULL ? resume(game, kept, move_count) : deal(game);
         goes_on && moves_left > 0; moves_left--) {
        goes_on = play_move(game);
    }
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
        play_game(&game);
    } while (!game.is_over && script->count < run->batch_steps &&
             run->game_count < run->round_end && !is_due(run));
}

/* ---- In the parent ---- */

static void begin_round(exploration *run) {
    /* Half of the time that is left is kept for playing what the generator finds. */
    const double seconds = run->deadline != 0 ? (run->deadline - misdeal_wall_seconds()) / 2 : 0;
    misdeal_generator_search(run->generator, run->round_games * GENERATED_PER_GAME,
                             run->deadline != 0 ? fmax(seconds, DBL_MIN) : 0);
    run->round_games = run->round_games < ROUND_GAMES ? 2 * run->round_games : ROUND_GAMES;
    run->news_played = 0;
    run->round_end =
        run->game_count + misdeal_generator_added_count(run->generator) + run->round_games;
}

static misdeal_status run_batch(misdeal_diff *diff, exploration *run, diff_script *script) {
    if (run->game_count >= run->round_end) {
        begin_round(run);
    }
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

static misdeal_status run_batches(misdeal_diff *diff, exploration *run, misdeal_text *error) {
    diff_script *script = diff_script_new(STEP_MAX);
    const uint64_t moves_before = diff->totals.moves;
    const uint64_t faults_before = diff->totals.faults;
    misdeal_status status = MISDEAL_OK;
    do {
        status = run_batch(diff, run, script);
    } while (status == MISDEAL_OK && !is_due(run) &&
             (diff->totals.moves > moves_before || run->game_count < FIRST_ROUND_GAMES));
    if (status == MISDEAL_ERROR) {
        misdeal_text_add(error, script->fault.message);
    } else if (status == MISDEAL_OK && diff->totals.moves == moves_before) {
        status = MISDEAL_ERROR;
        misdeal_text_format(error, "the old build played no move%s%s",
                            run->refusal[0] != '\0' ? ": " : "", run->refusal);
    } else if (status == MISDEAL_OK && diff->totals.faults > faults_before) {
        status = MISDEAL_ERROR;
        misdeal_text_add(error,
                         "games that a crash or a hang cut short were not compared to their ends");
    }
    diff_script_free(script);
    return status;
}

misdeal_status misdeal_diff_fresh(misdeal_diff *diff, double seconds, uint64_t games,
                                  misdeal_text *error) {
    misdeal_opening opening = *diff->settings.opening;
    opening.rules = opening.rules != 0 ? opening.rules : diff_common_rules(diff);
    misdeal_generator *generator =
        misdeal_generator_new(diff->old_build.plugin, &opening, diff->settings.timeout, error);
    if (generator == NULL) {
        return MISDEAL_ERROR;
    }
    exploration *run = misdeal_share(sizeof *run);
    run->diff = diff;
    run->game_limit = games;
    run->deadline = seconds > 0 ? misdeal_wall_seconds() + seconds : 0;
    run->batch_steps = FIRST_BATCH_STEPS;
    run->generator = generator;
    run->round_games = run->round_end = FIRST_ROUND_GAMES;
    const misdeal_status status = run_batches(diff, run, error);
    misdeal_unshare(run, sizeof *run);
    misdeal_generator_free(generator);
    return status;
}
