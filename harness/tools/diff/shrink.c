/* Has the shrinker simplify games for as long as the builds still differ in the same way: in the
 * same aspect, at a move of the same card.
 *
 * Two fresh processes for each of thousands of candidates would take too long. So one server plays
 * them on both builds, and only a candidate that kills it gets fresh processes. */
#include "run/cost.h"
#include "shrink/guided.h"
#include "tools/diff/private.h"

#include <math.h>
#include <stdlib.h>

/* Work is counted in moves made. */
enum {
    WORK_MAX = 2000000,
    WORK_OF_COMPARED_STEP = 2,
    WORK_OF_DEAL = 20,
    WORK_OF_REQUEST = 100,
    WORK_OF_PROCESSES = 2000,
    WORK_OF_HANG = 20000,
    /* A game of no more lines is short enough to keep its seed, options and `set` lines. */
    SHORT_GAME_MAX = 8
};

/* A build that hangs has had its full time once. Each further hang gets this long. */
static const double hang_seconds = 0.02;

/* Memory that the server shares with its parent, and that outlives a crash. */
typedef struct guided_progress {
    uint64_t work;
    uint64_t game_count;
} guided_progress;

typedef struct shrinking {
    const misdeal_diff *diff;
    misdeal_aspect aspect;
    misdeal_card_id subject;
    diff_games games; /* the best so far */
    misdeal_shrinker shrinker;
    diff_record *record; /* of the last attempt */
    misdeal_child_settings child;
    bool uses_server;
    misdeal_child *server;
    guided_progress *guided;
    diff_player *old_player, *new_player; /* in the server */
} shrinking;

/* The games to try: the best, with a candidate in place of one, or without a run of them. */
typedef struct attempt {
    const shrinking *work;
    const misdeal_trace *candidate;
    size_t gap_start, gap_end;
} attempt;

/* Returns a slow game's share of `moves`. That serves for a limit, and also for work of the
 * harness's own, which takes no longer for a slow game and so counts as fewer of its moves. */
static uint64_t scaled(const shrinking *work, uint64_t moves) {
    return misdeal_budget(work->diff->slower, moves);
}

/* ---- Attempts in fresh processes ---- */

static void play_attempt(diff_player *player, void *context) {
    const attempt *tried = context;
    const diff_games *games = &tried->work->games;
    for (size_t index = 0; index < games->count; index++) {
        const misdeal_trace *trace = &games->traces[index];
        const bool is_replaced = tried->candidate != NULL && trace == tried->work->shrinker.best;
        player->repairs = is_replaced;
        if (index < tried->gap_start || index >= tried->gap_end) {
            diff_play_trace(player, is_replaced ? tried->candidate : trace);
        }
    }
}

static bool differs_alike(const shrinking *work) {
    const diff_record *record = work->record;
    return record->aspect == work->aspect &&
           record->steps[record->count - 1].subject == work->subject;
}

static bool differs_in_fresh_processes(shrinking *work, attempt tried) {
    diff_compare(work->diff, work->record, play_attempt, &tried, &work->child);
    work->shrinker.work +=
        scaled(work, WORK_OF_PROCESSES) + WORK_OF_COMPARED_STEP * work->record->count;
    work->shrinker.work +=
        work->record->fault.law == MISDEAL_LAW_HANG ? scaled(work, WORK_OF_HANG) : 0;
    return differs_alike(work);
}

/* ---- In the server. A request's game is in the record, and so is the answer. ---- */

typedef struct request {
    size_t agreed_steps; /* so many are known not to differ */
    /* Unless these are 0, the game is only the guide to others. */
    uint64_t move_limit, work_limit;
} request;

/* Options that the user gave are not the shrinker's to change. */
static bool may_change_options(const shrinking *work) {
    return work->diff->settings.opening->options.count == 0;
}

static void compare_here(const shrinking *work, size_t agreed_steps) {
    diff_record *record = work->record;
    work->old_player->first_digested = work->new_player->first_digested = agreed_steps;
    diff_play_record(work->old_player);
    if (record->fault.law == MISDEAL_NO_LAW) {
        diff_play_record(work->new_player);
    }
    if (record->aspect != MISDEAL_ASPECT_NONE) {
        record->count = record->done + 1;
    }
}

typedef struct guided_game {
    diff_player *player;
    misdeal_guide *guide;
    const char *probe; /* that shows the difference, or null if a move does */
} guided_game;

static bool next_guided(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                        misdeal_fault *fault) {
    const guided_game *game = context;
    if (game->probe != NULL) {
        diff_play_probe(game->player, next->seat, game->probe);
    }
    (void)fault; /* having no move only ends the game */
    return misdeal_next_by_guide(game->guide, runner, next, &(misdeal_fault){0});
}

/* Digests take most of the time, so the old build first plays a game without. Only what leads up
 * to a move of the right card is then compared. */
static void play_guided(const shrinking *work, const request *asked) {
    diff_record *record = work->record;
    const misdeal_plugin *plugin = work->diff->old_build.plugin;
    diff_games given = diff_record_games(record);
    const misdeal_trace *trace = &given.traces[0];
    const misdeal_line *last = &trace->lines[trace->count - 1];
    const char *card = work->subject != 0 ? misdeal_card_name(plugin, work->subject) : "";
    guided_game game = {work->old_player,
                        misdeal_guide_new(plugin, trace, card, &work->guided->work, 1),
                        last->kind == MISDEAL_LINE_MOVE ? NULL : last->text};
    do {
        const misdeal_opening *opening =
            misdeal_guide_begin(game.guide, work->guided->game_count++, may_change_options(work));
        diff_player_rewind(game.player);
        game.player->first_digested = SIZE_MAX;
        if (diff_play_opening(game.player, opening)) {
            diff_play_source(game.player, &(misdeal_move_source){next_guided, NULL, &game},
                             asked->move_limit);
        }
        work->guided->work += WORK_OF_DEAL;
        while (record->count > 0 && record->steps[record->count - 1].subject != work->subject) {
            record->count--;
        }
        if (record->fault.law == MISDEAL_NO_LAW && record->count > 0) {
            work->guided->work += WORK_OF_COMPARED_STEP * record->count;
            compare_here(work, 0);
        }
    } while (!differs_alike(work) && record->fault.law == MISDEAL_NO_LAW &&
             work->guided->work < asked->work_limit);
    misdeal_guide_free(game.guide);
    diff_games_clear(&given);
}

static void serve(const misdeal_message *message, void *context) {
    shrinking *work = context;
    const request *asked = message->bytes;
    if (work->old_player == NULL) {
        work->old_player = diff_player_new(&work->diff->old_build, work->record, DIFF_RECORDS);
        work->new_player = diff_player_new(&work->diff->new_build, work->record, DIFF_COMPARES);
        work->old_player->repairs = true;
    }
    if (asked->work_limit != 0) {
        play_guided(work, asked);
    } else {
        compare_here(work, asked->agreed_steps);
    }
}

/* ---- What the shrinker asks ---- */

static void stop_server(shrinking *work) {
    misdeal_child_free(work->server);
    work->server = NULL;
}

/* Returns whether the server answered, with neither build dying. */
static bool ask_server(shrinking *work, const misdeal_trace *game, request asked) {
    diff_record *record = work->record;
    if (work->server == NULL) {
        work->server = misdeal_server_start(serve, work, &work->child, NULL);
    }
    record->count = 0;
    bool fits = diff_record_add_opening(record, &game->opening);
    for (size_t index = 0; fits && index < game->count; index++) {
        fits = diff_record_add_line(record, &game->lines[index]);
    }
    work->shrinker.work += scaled(work, WORK_OF_REQUEST) + WORK_OF_COMPARED_STEP * record->count;
    misdeal_fault fault;
    if (work->server != NULL && fits && misdeal_child_send(work->server, 0, &asked, sizeof asked) &&
        misdeal_server_await(work->server, NULL, NULL, &fault) == MISDEAL_ISOLATION_FINISHED &&
        record->fault.law == MISDEAL_NO_LAW) {
        return true;
    }
    stop_server(work);
    return false;
}

static bool still_differs(misdeal_shrinker *shrinker, const misdeal_trace *candidate,
                          misdeal_trace *played) {
    shrinking *work = shrinker->context;
    const size_t unchanged = shrinker->lines_unchanged;
    const request asked = {.agreed_steps = unchanged > 0 ? 1 + unchanged : 0};
    const bool differs = work->uses_server && ask_server(work, candidate, asked)
                             ? differs_alike(work)
                             : differs_in_fresh_processes(work, (attempt){work, candidate, 0, 0});
    if (!differs) {
        return false;
    }
    diff_games games = diff_record_games(work->record);
    const bool has_all_games = games.count == work->games.count;
    if (has_all_games) {
        *played = misdeal_trace_copy(&games.traces[shrinker->best - work->games.traces]);
    }
    diff_games_clear(&games);
    return has_all_games;
}

/* A game has many probes, and they hardly ever matter but for the last. */
static misdeal_trace without_earlier_probes(const misdeal_trace *game) {
    misdeal_trace result = {0};
    misdeal_opening_copy(&result.opening, &game->opening);
    for (size_t index = 0; index < game->count; index++) {
        if (game->lines[index].kind == MISDEAL_LINE_MOVE || index + 1 == game->count) {
            misdeal_trace_add(&result, &game->lines[index]);
        }
    }
    return result;
}

static bool search_guided(misdeal_shrinker *shrinker, uint64_t move_limit, uint64_t work_limit,
                          misdeal_trace *played) {
    shrinking *work = shrinker->context;
    work->guided->work = shrinker->work;
    const bool has_answered =
        ask_server(work, shrinker->best, (request){0, move_limit, work_limit});
    shrinker->work = work->guided->work + scaled(work, WORK_OF_REQUEST);
    if (has_answered ? !differs_alike(work) : work->record->count == 0) {
        return false;
    }
    /* Also a game that killed the server is in the record, and may show the difference. */
    diff_games found = diff_record_games(work->record);
    misdeal_trace candidate = without_earlier_probes(&found.traces[0]);
    const bool differs = still_differs(shrinker, &candidate, played);
    misdeal_trace_clear(&candidate);
    diff_games_clear(&found);
    return differs;
}

/* ---- Passes ---- */

static bool drop_games(shrinking *work, size_t start, size_t end) {
    if (!differs_in_fresh_processes(work, (attempt){work, NULL, start, end})) {
        return false;
    }
    diff_games_clear(&work->games);
    work->games = diff_record_games(work->record);
    return true;
}

/* Only a build that keeps something outside its state needs the games before the last. They go all
 * at once, or else by halves, quarters and so on. */
static void drop_earlier_games(shrinking *work) {
    for (size_t length = work->games.count - 1; length > 0; length /= 2) {
        for (size_t start = 0;
             start + length < work->games.count && misdeal_shrinker_goes_on(&work->shrinker);) {
            start += drop_games(work, start, start + length) ? 0 : length;
        }
    }
}

static void shrink_game(shrinking *work, misdeal_trace *game) {
    misdeal_shrinker *shrinker = &work->shrinker;
    shrinker->best = game;
    misdeal_shrinker_allow(shrinker, work->diff->slower, WORK_MAX / work->games.count);
    misdeal_trace candidate = without_earlier_probes(game);
    misdeal_shrinker_try(shrinker, &candidate);
    misdeal_trace_clear(&candidate);
    /* Taking out moves cannot bring a card up from deep in a pile, but another opening can. */
    const unsigned all_passes = MISDEAL_SHRINK_LINES | MISDEAL_SHRINK_MOVE_ITEMS |
                                MISDEAL_SHRINK_SETS | MISDEAL_SHRINK_SEED |
                                (may_change_options(work) ? MISDEAL_SHRINK_OPTIONS : 0U);
    do {
        if (game->count > SHORT_GAME_MAX && work->uses_server) {
            misdeal_shrink_by_guided_games(shrinker, work->diff->slower, search_guided);
        }
    } while (misdeal_shrink_once(shrinker,
                                 game->count > SHORT_GAME_MAX ? all_passes : MISDEAL_SHRINK_LINES));
}

/* Returns whether the result differs in fresh processes that have their full time. If so, it is in
 * the record. */
static bool shrink_games(shrinking *work, const diff_record *found, bool may_use_server) {
    const double timeout = work->diff->settings.timeout;
    work->child = (misdeal_child_settings){.timeout = timeout, .quiet = true, .skips_report = true};
    if (found->fault.law == MISDEAL_LAW_HANG) {
        work->child.timeout = timeout > 0 ? fmin(timeout, hang_seconds) : hang_seconds;
    }
    work->games = diff_record_games(found);
    work->shrinker = (misdeal_shrinker){
        .predicate = still_differs, .context = work, .work_limit = scaled(work, WORK_MAX)};
    drop_earlier_games(work);
    work->uses_server = may_use_server && work->games.count == 1;
    for (size_t index = work->games.count; index-- > 0;) {
        shrink_game(work, &work->games.traces[index]);
    }
    stop_server(work);
    work->child =
        (misdeal_child_settings){.timeout = timeout, .quiet = true, .outlasts_stop = true};
    differs_in_fresh_processes(work, (attempt){.work = work});
    diff_games_clear(&work->games);
    return work->record->aspect == work->aspect;
}

diff_record *diff_shrink(const misdeal_diff *diff, const diff_record *found) {
    shrinking work = {.diff = diff,
                      .aspect = found->aspect,
                      .subject = found->steps[found->count - 1].subject,
                      .record = diff_record_like(found),
                      .guided = misdeal_share(sizeof(guided_progress))};
    /* A build that keeps something outside its state can mislead the server. */
    const bool shows = shrink_games(&work, found, true) || shrink_games(&work, found, false);
    misdeal_unshare(work.guided, sizeof *work.guided);
    if (shows) {
        return work.record;
    }
    diff_record_free(work.record);
    return NULL;
}
