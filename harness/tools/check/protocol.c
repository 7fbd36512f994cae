/* The checks `protocol` and `paths`, which hold an engine's adapter to docs/protocol.md. They try
 * once each mistake that a first adapter tends to have, and word it for its author. The laws would
 * find some of them too, but as findings against the game. */
#include "run/bots.h"
#include "run/cost.h"
#include "search/policy.h"
#include "tools/check/checker.h"

#include <inttypes.h>
#include <stdlib.h>

enum { GAME_MOVES_MAX = 1000, GROWING_LIST_MAX = 256, PATH_SEARCH_MOVES = 400000 };

/* A budget for each game after the first, which only a very slow engine does not get to its end. */
enum { LATER_GAME_MOVES = 64 * GAME_MOVES_MAX };

static const uint64_t trial_seeds[] = {1, 0, UINT64_C(1) << 53U, UINT64_MAX};
enum { TRIAL_SEED_COUNT = sizeof trial_seeds / sizeof *trial_seeds };

/* ---- protocol ---- */

typedef struct growing_list {
    misdeal_path path;
    uint32_t length;
    uint64_t growths;
    bool has_shrunk;
} growing_list;

/* It is shared with the child, so that it tells what the engine died of. */
typedef struct trial {
    misdeal_players players; /* first, as the context of a source of moves */
    check_checker *checker;
    char activity[MISDEAL_MESSAGE_MAX / 4];
    bool has_failed, has_result;
    uint64_t move_count, ended_count;
    misdeal_seated_move last;
    growing_list lists[GROWING_LIST_MAX];
    size_t list_count;
} trial;

MISDEAL_PRINTF(3, 4)
static void begin(trial *work, const misdeal_runner *runner, const char *format, ...) {
    misdeal_text activity = MISDEAL_TEXT(work->activity);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&activity, format, arguments);
    va_end(arguments);
    misdeal_text_format(&activity, " (seed %" PRIu64 ", after %" PRIu64 " move%s)",
                        runner->opening->seed, runner->move_count,
                        misdeal_plural(runner->move_count));
}

static bool fail(trial *work, const char *what, const char *cure) {
    check_problem("%s: %s\n%s", work->activity, what, cure);
    work->has_failed = true;
    return false;
}

static bool try_ways(trial *work, const misdeal_runner *runner) {
    static const struct {
        const char *activity, *cure;
    } ways[MISDEAL_ENGINE_WAY_COUNT] = {
        [MISDEAL_WAY_PLAIN] = {"The same seed and moves again", ""},
        [MISDEAL_WAY_UNKNOWN_KEYS] = {"Requests with one more key",
                                      "Ignore the keys of a request that you do not know."},
        [MISDEAL_WAY_APPLY_ALL] = {"All the moves in one `apply_all`",
                                   "It must give what `apply` gives for each move in turn."},
        [MISDEAL_WAY_SET] = {"`set` with the engine's own state",
                             "`set`, which is an adapter's `load`, must give that position again."},
        [MISDEAL_WAY_VIEW] = {"A move after `view`",
                              "`view` must leave the game as it is: hide the cards in a copy."}};
    for (misdeal_engine_way way = MISDEAL_WAY_PLAIN; way < MISDEAL_ENGINE_WAY_COUNT; way++) {
        misdeal_text difference = MISDEAL_EMPTY_MESSAGE;
        begin(work, runner, "%s", ways[way].activity);
        if (!runner->plugin->engine->way_agrees(runner->state, way, &difference)) {
            return fail(work, difference.bytes, ways[way].cure);
        }
    }
    return true;
}

static bool try_refusal(trial *work, const misdeal_runner *runner, const char *kind,
                        misdeal_seat seat, const char *text, const char *cure) {
    misdeal_move move = {0};
    snprintf((char *)move.bytes, sizeof move.bytes, "%s", text);
    begin(work, runner, "%s, 'p%d %s'", kind, seat, text);
    misdeal_text reason = MISDEAL_EMPTY_MESSAGE;
    misdeal_fault fault;
    if (runner->plugin->engine->attempt(runner->state, seat, move.bytes, &reason, &fault)) {
        return fail(work, "the engine accepts it", cure);
    }
    if (fault.law == MISDEAL_LAW_CRASH) {
        return fail(work, fault.message, "Answer it with a refusal: an exception is a crash.");
    }
    if (fault.law != MISDEAL_NO_LAW && check_applies(work->checker, fault.law)) {
        return fail(work, fault.message, "Judge the whole move before anything is changed.");
    }
    return reason.length > 0 || fail(work, "`refused` is empty", "Say there why it is refused.");
}

static bool try_refusals(trial *work, const misdeal_runner *runner) {
    const misdeal_plugin *plugin = runner->plugin;
    if (misdeal_is_over(plugin, runner->state)) {
        return runner->move_count == 0 ||
               try_refusal(work, runner, "A move after the end", work->last.seat,
                           (const char *)work->last.move.bytes,
                           "Refuse every move once `to_move` is null.");
    }
    const misdeal_seat mover = misdeal_to_move(plugin, runner->state);
    const misdeal_seat other =
        (misdeal_seat)(mover % misdeal_seat_count(plugin, runner->state) + 1);
    misdeal_move listed;
    misdeal_call_candidates(plugin, runner->state, 0, listed.bytes, 1);
    return (other == mover ||
            try_refusal(work, runner, "A move from the wrong seat", other,
                        (const char *)listed.bytes,
                        "Refuse a move whose `seat` is not the one of `to_move`.")) &&
           try_refusal(work, runner, "A text that is no move", mover, "xyzzy \"\xC3\xA9\\ 7",
                       "Refuse every text that is not among `moves`.");
}

static bool try_reply(trial *work, const misdeal_runner *runner) {
    const misdeal_plugin *plugin = runner->plugin;
    misdeal_move first;
    const bool has_moves = misdeal_call_candidates(plugin, runner->state, 0, first.bytes, 1) > 0;
    begin(work, runner, "The position");
    if (misdeal_is_over(plugin, runner->state)) {
        return !has_moves || !check_applies(work->checker, MISDEAL_LAW_NO_DEADLOCK) ||
               fail(work, "`to_move` is null, but there are `moves`",
                    "List no move once the game is over.");
    }
    const misdeal_seat mover = misdeal_to_move(plugin, runner->state);
    if (mover == 0 || mover > misdeal_seat_count(plugin, runner->state)) {
        return fail(work, "`to_move` is past the last seat", "Count seats from 1 to `seats`.");
    }
    return has_moves || (check_applies(work->checker, MISDEAL_LAW_NO_DEADLOCK) &&
                         fail(work, "a seat is to move, but `moves` is empty",
                              "If the game is over, `to_move` must be null."));
}

/* Asking costs a replay, so it is done at ever longer intervals. */
static bool try_position(trial *work, const misdeal_runner *runner) {
    const bool is_due = (runner->move_count & (runner->move_count - 1)) == 0 ||
                        misdeal_is_over(runner->plugin, runner->state);
    const check_checker *checker = work->checker;
    const bool holds =
        try_reply(work, runner) &&
        (!is_due || !check_applies(checker, MISDEAL_LAW_DETERMINISTIC) || try_ways(work, runner)) &&
        (!is_due || !check_applies(checker, MISDEAL_LAW_VALID_IS_LISTED) ||
         try_refusals(work, runner));
    begin(work, runner, "A listed move");
    return holds;
}

static void measure_lists(trial *work, const misdeal_runner *runner) {
    const misdeal_document_parts document = misdeal_document_of(runner->state);
    for (size_t index = 0; index < work->list_count; index++) {
        growing_list *list = &work->lists[index];
        const misdeal_entry *entry = misdeal_document_find(&document, &list->path);
        const uint32_t length = entry != NULL ? entry->length : 0;
        list->growths += runner->move_count > 0 && length > list->length;
        list->has_shrunk |= runner->move_count > 0 && length < list->length;
        list->length = length;
    }
    /* A log is there by the first move. */
    for (uint32_t index = 0;
         work->move_count == 1 && runner->move_count == 1 && index < document.counts.entry_count &&
         work->list_count < GROWING_LIST_MAX;
         index++) {
        const misdeal_entry *entry = &document.entries[index];
        if (entry->shape != MISDEAL_ONE) {
            work->lists[work->list_count++] =
                (growing_list){.path = misdeal_entry_path(&document, entry),
                               .length = entry->length,
                               .growths = 1};
        }
    }
}

static bool try_after_move(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                           bool held) {
    (void)held;
    trial *work = context;
    work->last = *made;
    work->move_count++;
    measure_lists(work, runner);
    return try_position(work, runner);
}

static void try_game(trial *work, misdeal_runner *runner, uint64_t seed, uint64_t move_limit) {
    const misdeal_plugin *plugin = runner->plugin;
    const misdeal_opening opening = {.seed = seed};
    snprintf(work->activity, sizeof work->activity, "A deal from seed %" PRIu64, seed);
    misdeal_input_error error;
    if (!misdeal_runner_open(runner, &opening, &error)) {
        fail(work, error.message,
             "`new` must deal with no options, and from any seed below 2^64, which comes as a "
             "text.");
        return;
    }
    measure_lists(work, runner);
    misdeal_players_seat(&work->players, plugin, &(misdeal_lineup){0}, MISDEAL_CHECK_SEED);
    misdeal_fault fault;
    if (try_position(work, runner)) {
        misdeal_runner_run(runner,
                           &(misdeal_move_source){misdeal_next_by_players, try_after_move, work},
                           move_limit, &fault);
    }
    work->ended_count += misdeal_is_over(plugin, runner->state);
    work->has_result |=
        misdeal_winners(plugin, runner->state) != 0 || misdeal_score(plugin, runner->state, 1) != 0;
}

static void try_options(trial *work, misdeal_runner *runner) {
    const misdeal_plugin *plugin = runner->plugin;
    for (uint32_t option = 0; option < plugin->option_count; option++) {
        const char *name = plugin->game.options[option].name;
        const char *value = NULL;
        for (size_t index = 0;
             (value = plugin->engine->option_value(plugin->engine, option, index)) != NULL;
             index++) {
            misdeal_opening opening = {.seed = 1};
            misdeal_assignments_add(&opening.options, name, value, 0);
            snprintf(work->activity, sizeof work->activity, "A deal with %s=%s", name, value);
            misdeal_input_error error;
            if (!misdeal_runner_open(runner, &opening, &error)) {
                fail(work, error.message,
                     "Each of an option's `values` must deal. They come as texts.");
            }
            misdeal_opening_clear(&opening);
        }
    }
}

static void give_hints(const trial *work, const misdeal_plugin *plugin) {
    enum { LOG_MOVES_MIN = 16 };
    if (work->ended_count == 0) {
        check_note("No random game ended within %d moves. At the end, `to_move` must be null.",
                   GAME_MOVES_MAX);
    } else if (!work->has_result) {
        check_note("No game had `winners` or `scores`, so `sim` and `play` cannot tell who won.");
    }
    if (plugin->engine->has_refused_bare) {
        check_note("A refusal lacks the position. With it, misdeal sees at once what has changed,\n"
                   "and need not play the game again.");
    }
    if (plugin->engine->has_views && !plugin->engine->declares_secrets) {
        check_note(
            "There is `view` but no `secret` or `private`, so the law no-leak is not checked.");
    }
    for (size_t index = 0; index < work->list_count && work->move_count >= LOG_MOVES_MIN; index++) {
        const growing_list *list = &work->lists[index];
        if (!list->has_shrunk && 10 * list->growths >= 9 * work->move_count) {
            check_note(
                "`%s` grows with nearly every move. If it is a log, leave it out of the state\n"
                "or list it under `ignore`: it slows each move, and makes every position new.",
                misdeal_path_name(&list->path));
        }
    }
}

static void try_protocol(check_checker *checker, void *context) {
    trial *work = context;
    misdeal_runner *runner = misdeal_runner_new(checker->plugin, NULL);
    /* Measuring a budget plays a game. What an engine keeps from its first would then not show. */
    try_game(work, runner, trial_seeds[0], GAME_MOVES_MAX);
    checker->plugin->engine->release(checker->plugin->engine, false);
    for (size_t index = 1; index < TRIAL_SEED_COUNT && !work->has_failed; index++) {
        try_game(work, runner, trial_seeds[index],
                 misdeal_budget(checker->plugin, LATER_GAME_MOVES));
    }
    if (!work->has_failed) {
        try_options(work, runner);
        give_hints(work, checker->plugin);
    }
    misdeal_runner_free(runner);
}

/* A trace has only the name, and finds the file by it. */
static bool has_name_of_file(const check_checker *checker) {
    const char *name = checker->plugin->game.name;
    const char *file = strrchr(checker->plugin->file, '/') + 1;
    if (strncmp(file, name, strlen(name)) == 0 && strcmp(file + strlen(name), ".engine") == 0) {
        return true;
    }
    fprintf(checker->detail,
            "The game's `name` is '%s', but its file is %s.\n"
            "A trace finds its engine by the name: change that, or call the file %s.engine.\n",
            name, file, name);
    return false;
}

misdeal_status check_protocol(check_checker *checker) {
    const bool is_named_well = has_name_of_file(checker);
    trial *work = misdeal_share(sizeof *work);
    work->checker = checker;
    checker->activity = work->activity;
    misdeal_status status = check_isolate(checker, try_protocol, work);
    checker->activity = NULL;
    status = status == MISDEAL_OK && !is_named_well ? MISDEAL_FAILED : status;
    if (status == MISDEAL_OK) {
        check_say(checker, status, "%d games, %" PRIu64 " move%s", TRIAL_SEED_COUNT,
                  work->move_count, misdeal_plural(work->move_count));
    } else {
        check_say(checker, status,
                  status == MISDEAL_ERROR ? "the adapter cannot be used"
                  : checker->is_hopeless  ? "the engine is not deterministic"
                                          : "the engine breaks it, or one of its laws");
    }
    misdeal_unshare(work, sizeof *work);
    return status;
}

/* ---- paths ---- */

size_t check_count_declared_paths(const misdeal_plugin *plugin) {
    size_t count = 0;
    while (plugin->engine != NULL &&
           plugin->engine->declared_path(plugin->engine, count, &(const char *){NULL}) != NULL) {
        count++;
    }
    return count;
}

static bool has_unmatched_path(const check_checker *checker) {
    return memchr(checker->matched, false, checker->declared_count) != NULL;
}

void check_match_paths(const check_checker *checker, const void *state) {
    if (has_unmatched_path(checker)) {
        checker->plugin->engine->match_declared(state, checker->matched);
    }
}

typedef struct path_search {
    misdeal_players players; /* first, as the context of a source of moves */
    const check_checker *checker;
    uint64_t moves_left;
} path_search;

static bool match_after_move(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                             bool held) {
    (void)made, (void)held;
    path_search *search = context;
    check_match_paths(search->checker, runner->state);
    search->moves_left -= search->moves_left > 0;
    return has_unmatched_path(search->checker);
}

static void report_unmatched(const char *pattern, const char *key, const void *state) {
    const misdeal_document_parts document = misdeal_document_of(state);
    misdeal_nearest nearest = misdeal_nearest_to(pattern, strlen(pattern));
    const char *same_end = NULL;
    const char *last_word = strrchr(pattern, '.') != NULL ? strrchr(pattern, '.') + 1 : pattern;
    for (uint32_t index = 0; index < document.counts.entry_count; index++) {
        const char *name = document.texts + document.entries[index].text;
        misdeal_nearest_offer(&nearest, name);
        const char *dot = strrchr(name, '.');
        same_end = strcmp(dot != NULL ? dot + 1 : name, last_word) == 0 ? name : same_end;
    }
    const char *meant = same_end != NULL ? same_end : nearest.name;
    const bool is_of_lists = strcmp(key, "unordered") == 0 || strcmp(key, "piles") == 0;
    const bool hides = strcmp(key, "secret") == 0 || strcmp(key, "private") == 0;
    misdeal_text line = MISDEAL_EMPTY_MESSAGE;
    misdeal_text_format(&line, "'%s' in `%s` matches no %s%s.", pattern, key,
                        is_of_lists ? "list" : "path", hides ? ", and so hides nothing" : "");
    if (meant[0] != '\0' && strcmp(meant, pattern) != 0) {
        misdeal_text_format(&line, " Did you mean '%s'?", meant);
    }
    check_problem("%s", line.bytes);
}

static void search_paths(check_checker *checker, void *context) {
    path_search *search = context;
    const misdeal_plugin *plugin = checker->plugin;
    misdeal_runner *runner = misdeal_runner_new(plugin, NULL);
    misdeal_opening opening = {0};
    for (; search->moves_left > 0 && has_unmatched_path(checker);
         search->moves_left -= search->moves_left > 0) {
        misdeal_assignments_clear(&opening.options);
        misdeal_stream random = misdeal_stream_open(++opening.seed, "options");
        misdeal_draw_options(plugin, &random, &opening);
        misdeal_players_seat(&search->players, plugin, &(misdeal_lineup){0}, opening.seed);
        misdeal_input_error error;
        misdeal_fault fault;
        if (misdeal_runner_open(runner, &opening, &error)) {
            check_match_paths(checker, runner->state);
            misdeal_runner_run(
                runner, &(misdeal_move_source){misdeal_next_by_players, match_after_move, search},
                GAME_MOVES_MAX, &fault);
        }
    }
    for (size_t index = 0; index < checker->declared_count; index++) {
        const char *key = NULL;
        const char *pattern = plugin->engine->declared_path(plugin->engine, index, &key);
        if (!checker->matched[index]) {
            report_unmatched(pattern, key, runner->state);
        }
    }
    if (has_unmatched_path(checker)) {
        check_note(
            "`misdeal games` lists the paths. For one that is rare, add a case that has it.");
    }
    misdeal_runner_free(runner);
    misdeal_opening_clear(&opening);
}

misdeal_status check_paths(check_checker *checker) {
    const size_t count = checker->declared_count;
    if (count == 0) {
        return check_skip(checker, "no path is declared as secret, private, ignored or the like");
    }
    path_search search = {.checker = checker,
                          .moves_left = misdeal_budget(checker->plugin, PATH_SEARCH_MOVES)};
    const misdeal_status status = check_isolate(checker, search_paths, &search);
    return check_say(checker, status, "%zu declared, %s", count,
                     status == MISDEAL_OK ? "and all are there" : "and not all were found");
}
