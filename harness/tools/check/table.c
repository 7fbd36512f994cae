/* The checks `table` and `seeds`. The loader has refused a table that is malformed; these try what
 * only playing shows, and what no law covers. */
#include "run/bots.h"
#include "run/options.h"
#include "tools/check/checker.h"

#include <inttypes.h>

enum { TRIAL_SEEDS = 8, COMPARED_SEEDS = 32, TRIAL_MOVES_MAX = 500 };
/* An engine's games are slow, so these will do unless they are all the same. */
enum { ENGINE_SEEDS_MIN = 3 };

typedef struct trial {
    misdeal_players players; /* first, as the context of a source of moves */
    uint64_t digest;
} trial;

static bool add_to_digest(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                          bool held) {
    (void)made;
    trial *game = context;
    game->digest = held ? misdeal_mix(game->digest) + misdeal_runner_hash(runner) : game->digest;
    return true;
}

/* Deals and plays, with the same choices whatever the seed, and writes a digest of every position.
 * Reports a problem and returns false if the deal or the bot's move is refused. */
static bool play(misdeal_runner *runner, const misdeal_opening *opening, const misdeal_bot *bot,
                 uint64_t *digest) {
    misdeal_input_error error;
    if (!misdeal_runner_open(runner, opening, &error)) {
        check_problem("seed %" PRIu64 " cannot be dealt%s: %s", opening->seed,
                      opening->options.count > 0 ? " with the options as `write` gives them" : "",
                      error.message);
        return false;
    }
    trial game = {.digest = misdeal_runner_hash(runner)};
    misdeal_players_seat(&game.players, runner->plugin, &(misdeal_lineup){1, {bot}},
                         MISDEAL_CHECK_SEED);
    const misdeal_move_source source = {misdeal_next_by_players, add_to_digest, &game};
    misdeal_fault fault;
    /* Any other broken law is for the fuzz run to find, and to shrink. */
    if (!misdeal_runner_run(runner, &source, TRIAL_MOVES_MAX, &fault) &&
        fault.law == MISDEAL_LAW_ILLEGAL_MOVE) {
        check_problem("with seed %" PRIu64 ", %s", opening->seed, fault.message);
        return false;
    }
    *digest = game.digest;
    return true;
}

/* ---- table ---- */

/* A recording has its options written out, so they must deal the game that it recorded. */
static bool options_deal_alike(misdeal_runner *runner, uint64_t seed) {
    misdeal_opening opening = {.seed = seed};
    uint64_t by_default = 0;
    uint64_t written_out = 0;
    bool alike = play(runner, &opening, NULL, &by_default);
    if (alike) {
        misdeal_opening_spell_out(&opening, runner->plugin);
        alike = play(runner, &opening, NULL, &written_out);
    }
    if (alike && by_default != written_out) {
        check_problem("seed %" PRIu64 " gives another game the second time%s", seed,
                      opening.options.count > 0 ? ", with the options as `write` gives them" : "");
        alike = false;
    }
    misdeal_opening_clear(&opening);
    return alike;
}

static void try_bot(misdeal_runner *runner, const misdeal_bot *bot) {
    misdeal_opening opening = {.seed = 1};
    misdeal_wishes_add_card(&opening.wishes, bot->wanted_card);
    while (opening.seed <= TRIAL_SEEDS && play(runner, &opening, bot, &(uint64_t){0})) {
        opening.seed++;
    }
}

static void try_sentence(const misdeal_event_kind *kind) {
    static const char *const blanks[] = {"{seat}", "{card}", "{amount}"};
    for (const char *brace = strchr(kind->sentence, '{'); brace != NULL;
         brace = strchr(brace + 1, '{')) {
        bool is_blank = false;
        for (size_t index = 0; index < sizeof blanks / sizeof *blanks; index++) {
            is_blank = is_blank || strncmp(brace, blanks[index], strlen(blanks[index])) == 0;
        }
        if (!is_blank) {
            check_problem("event kind '%s': '%.*s}' is none of {seat}, {card} and {amount}",
                          kind->name, (int)strcspn(brace, "}"), brace);
        }
    }
}

static void try_table(check_checker *checker, void *context) {
    (void)context;
    const misdeal_game *game = &checker->plugin->game;
    for (const misdeal_event_kind *kind = game->event_kinds; kind->name != NULL; kind++) {
        try_sentence(kind);
    }
    misdeal_runner *runner = misdeal_runner_new(checker->plugin, NULL);
    bool deals = true;
    for (uint64_t seed = 1; seed <= TRIAL_SEEDS && deals; seed++) {
        deals = options_deal_alike(runner, seed);
    }
    for (const misdeal_bot *bot = game->bots; bot->name != NULL && deals; bot++) {
        try_bot(runner, bot);
    }
    misdeal_runner_free(runner);
}

static bool hides_something(const misdeal_game *game) {
    for (const misdeal_field *field = game->fields; field->path != NULL; field++) {
        if ((field->seen_by != MISDEAL_EVERYBODY || field->visible != NULL) &&
            (field->flags & MISDEAL_INTERNAL) == 0) {
            return true;
        }
    }
    return false;
}

misdeal_status check_table(check_checker *checker) {
    const misdeal_plugin *plugin = checker->plugin;
    const misdeal_status status = check_isolate(checker, try_table, NULL);
    if (status != MISDEAL_OK) {
        return check_say(checker, status, "the table is not sound");
    }
    if (plugin->game.redeal == NULL && hides_something(&plugin->game)) {
        fputs("It hides fields but has no `redeal`, so the law no-leak is not checked.\n",
              checker->detail);
    }
    return check_say(checker, MISDEAL_OK,
                     "%" PRIu32 " card%s, %" PRIu32 " fields, %" PRIu32 " invariant%s, %" PRIu32
                     " promise%s",
                     plugin->card_count, misdeal_plural(plugin->card_count), plugin->field_count,
                     plugin->invariant_count, misdeal_plural(plugin->invariant_count),
                     plugin->promise_count, misdeal_plural(plugin->promise_count));
}

/* ---- seeds ---- */

typedef struct seed_games {
    uint64_t digests[COMPARED_SEEDS];
    size_t count;
} seed_games;

static bool has_enough(const check_checker *checker, const seed_games *games) {
    return games->count == COMPARED_SEEDS ||
           (checker->plugin->engine != NULL && games->count >= ENGINE_SEEDS_MIN &&
            check_count_distinct(games->digests, games->count) > 1);
}

/* The options stay those of the first seed: drawn ones would hide a shuffle that ignores it. */
static void play_seeds(check_checker *checker, void *context) {
    seed_games *games = context;
    misdeal_runner *runner = misdeal_runner_new(checker->plugin, NULL);
    misdeal_opening opening = {.seed = 1};
    misdeal_opening_spell_out(&opening, checker->plugin);
    while (!has_enough(checker, games) &&
           play(runner, &opening, NULL, &games->digests[games->count])) {
        games->count++;
        opening.seed++;
    }
    misdeal_runner_free(runner);
    misdeal_opening_clear(&opening);
}

misdeal_status check_seeds(check_checker *checker) {
    const misdeal_status pinned = check_pins(checker);
    if (pinned != MISDEAL_OK) {
        return pinned;
    }
    if (checker->plugin->game.without_chance) {
        return check_skip(checker, checker->plugin->engine != NULL
                                       ? "the engine says `without_chance`"
                                       : "the table says `without_chance`");
    }
    seed_games *games = misdeal_share(sizeof *games);
    const misdeal_status status = check_isolate(checker, play_seeds, games);
    const size_t count = games->count;
    const size_t distinct = check_count_distinct(games->digests, count);
    misdeal_unshare(games, sizeof *games);
    if (status != MISDEAL_OK) {
        return check_say(checker, status, "the games could not be played");
    }
    if (distinct == 1) {
        fputs(checker->plugin->engine != NULL
                  ? "Shuffle with a generator that starts from `seed`. If the game has no chance "
                    "in it,\nadd `\"without_chance\": true` to its `hello`.\n"
                  : "Open each stream from `setup->seed`. If the game has no chance in it, set\n"
                    "`without_chance` in its table.\n",
              checker->detail);
        return check_say(checker, MISDEAL_FAILED, "%d seeds all give the same game",
                         COMPARED_SEEDS);
    }
    /* A game may well have only a few deals, so repeats are no fault. */
    return check_say(checker, MISDEAL_OK, "%zu seeds give %zu different games", count, distinct);
}
