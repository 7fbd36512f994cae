/* Playing games inside the server: a candidate trace, or random games that are guided by one. */
#include "run/bots.h"
#include "shrink/private.h"

#include <stdlib.h>

static bool tolerate(const misdeal_fault *fault, void *context) {
    const shrink_target *target = context;
    return !target->comes_first && !shrink_is_target(target, fault);
}

shrink_player *shrink_player_new(const shrink_job *job) {
    const misdeal_plugin *plugin = job->settings->plugin;
    const misdeal_referee_settings settings = {.skipped = job->unchecked,
                                               .timeout = job->timeout,
                                               .tolerate = tolerate,
                                               .context = (void *)&job->target};
    shrink_player *player = misdeal_allocate(1, sizeof *player);
    player->job = job;
    player->runner = misdeal_runner_new(plugin, job->history);
    player->referee = misdeal_referee_new(player->runner, &settings);
    player->spare = misdeal_state_new(plugin);
    return player;
}

static bool open_game(shrink_player *player, const misdeal_opening *opening) {
    const shrink_job *job = player->job;
    const bool fresh_process = job->target.fault.law == MISDEAL_LAW_DETERMINISTIC &&
                               strcmp(job->target.fault.check, "fresh-process") == 0;
    job->shared->work += fresh_process ? shrink_cost(job, WORK_PROCESS) : WORK_OPENING;
    player->fault.law = MISDEAL_NO_LAW;
    player->fault.check[0] = player->fault.subject[0] = '\0';
    misdeal_input_error error;
    return misdeal_runner_open(player->runner, opening, &error) &&
           misdeal_referee_begin(player->referee, fresh_process, &player->fault);
}

static void copy_position(shrink_player *player) {
    misdeal_state_copy(player->runner->plugin, player->spare, player->runner->state);
}

/* Returns whether `validate` accepts a move in the position that was last copied. */
static bool is_legal(shrink_player *player, misdeal_seat seat, const void *move) {
    const misdeal_runner *runner = player->runner;
    if (seat == 0 || seat > runner->plugin->game.seats_max) {
        return false;
    }
    misdeal_history_consider(runner->history, seat, move);
    const bool valid = misdeal_call_validate(runner->plugin, player->spare, seat, move, NULL);
    misdeal_history_consider(runner->history, 0, NULL);
    return valid;
}

/* ---- The effect of a move ----
 * Without a fixed build, nothing says that a tester's `expect` is still right in a smaller game.
 * The shrinker stays near the original by keeping what the move before it did: a Smithy that took a
 * hand from five cards to six must not become one that takes it from four to six. */

typedef struct digest {
    const misdeal_plugin *plugin;
    const void *before, *after;
    uint64_t sum;
} digest;

static int64_t read_scalar(const digest *move, const void *state, const misdeal_path *path) {
    misdeal_value value;
    misdeal_value_read(move->plugin, state, path, MISDEAL_JUDGE, &value);
    return value.items[0];
}

static bool add_change(const misdeal_path *path, void *context) {
    digest *move = context;
    const misdeal_field *field = misdeal_path_declaration(path);
    if (misdeal_path_is_list(path) || (field->flags & MISDEAL_INTERNAL) != 0) {
        return true;
    }
    const uint64_t before = (uint64_t)read_scalar(move, move->before, path);
    const uint64_t after = (uint64_t)read_scalar(move, move->after, path);
    /* A counter may start anywhere, as long as it moves as far and runs out, or does not. */
    const uint64_t change = field->type == MISDEAL_NUMBER ? (after - before) * 2 + (after == 0)
                                                          : misdeal_mix(before) + after;
    move->sum += misdeal_mix(misdeal_hash_bytes(field->path, strlen(field->path)) + change);
    return true;
}

/* Returns a digest of what a move did to the counters and flags of the game, and of what the path
 * of `check` held before it. */
static uint64_t effect_of_move(const misdeal_plugin *plugin, const void *before, const void *after,
                               const misdeal_line *check) {
    digest move = {plugin, before, after, 0};
    misdeal_beat("get");
    misdeal_each_difference(plugin, before, after, MISDEAL_JUDGE, add_change, &move);
    misdeal_path path;
    if (check->kind == MISDEAL_LINE_EXPECT &&
        misdeal_path_parse(plugin, check->text, &path, NULL) &&
        (path.kind == MISDEAL_PATH_FIELD || path.kind == MISDEAL_PATH_COUNT)) {
        misdeal_value value;
        misdeal_value_read(plugin, before, &path, MISDEAL_JUDGE, &value);
        move.sum += misdeal_hash_bytes(value.items, value.count * sizeof value.items[0]);
    }
    return move.sum;
}

/* ---- Playing a trace ---- */

typedef struct legal_moves {
    shrink_player *player;
    const misdeal_trace *trace;
    size_t next, end;
} legal_moves;

static bool next_legal_move(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                            misdeal_fault *fault) {
    (void)fault;
    legal_moves *left = context;
    const shrink_job *job = left->player->job;
    copy_position(left->player);
    while (left->next < left->end) {
        const misdeal_line *line = &left->trace->lines[left->next++];
        job->shared->work++;
        if (misdeal_call_parse(runner->plugin, line->text, next->move.bytes, NULL) &&
            is_legal(left->player, line->seat, next->move.bytes)) {
            next->seat = line->seat;
            job->shared->work += job->move_cost;
            return true;
        }
    }
    return false;
}

bool shrink_play_moves(shrink_player *player, const misdeal_trace *trace, size_t move_count) {
    legal_moves moves = {.player = player, .trace = trace, .end = move_count};
    const misdeal_move_source source = {.next = next_legal_move, .context = &moves};
    return open_game(player, &trace->opening) &&
           misdeal_runner_run(player->runner, &source, move_count, &player->fault);
}

/* The last move is a `try`, which may show a law by the way in which it is refused. Returns false
 * if a law is broken. */
static bool try_move(shrink_player *player, const misdeal_line *line) {
    misdeal_move move;
    if (!misdeal_call_parse(player->runner->plugin, line->text, move.bytes, NULL)) {
        return true;
    }
    copy_position(player);
    if (!is_legal(player, line->seat, move.bytes)) {
        return misdeal_referee_refuse(player->referee, line->seat, move.bytes, &player->fault);
    }
    player->job->shared->work += player->job->move_cost;
    return misdeal_runner_play(player->runner, line->seat, move.bytes, &player->fault);
}

static bool make_move_before_check(shrink_player *player, const misdeal_line *line) {
    const misdeal_runner *runner = player->runner;
    const uint64_t count_before = runner->move_count;
    if (!try_move(player, line) || runner->move_count == count_before) {
        return false;
    }
    player->job->shared->effect =
        effect_of_move(runner->plugin, player->spare, runner->state, player->job->target.check);
    return true;
}

bool shrink_play_trace(shrink_player *player, const misdeal_trace *trace) {
    const shrink_target *target = &player->job->target;
    const misdeal_line *last = trace->count > 0 ? &trace->lines[trace->count - 1] : NULL;
    const bool lawful = shrink_play_moves(player, trace, trace->count - (last != NULL));
    if (target->check != NULL) {
        return lawful && (last == NULL || make_move_before_check(player, last));
    }
    return !(lawful && (last == NULL || try_move(player, last)) &&
             misdeal_referee_finish(player->referee, &player->fault)) &&
           shrink_is_target(target, &player->fault);
}

/* ---- Guided games ----
 * Taking a move out of a card game changes every later shuffle, so that most of the moves after it
 * become illegal. What survives is which moves matter. Each guided game therefore ranks the moves
 * of the trace, with those round the fault on top and some left out, and always makes the legal one
 * of highest rank. As the trace shrinks, only the moves that matter are left in it. */

misdeal_card_id shrink_next_card(const misdeal_plugin *plugin, const char **cursor,
                                 const char **name) {
    while (**cursor != '\0') {
        *name = misdeal_skip_spaces(*cursor);
        const misdeal_card_id card = misdeal_take_card(cursor, plugin->game.cards);
        if (card != 0) {
            return card;
        }
        do {
            ++*cursor;
        } while (misdeal_is_word_character((*cursor)[-1]) && **cursor != '\0');
    }
    return 0;
}

enum {
    KNOWN_MOVE_MAX = 256,
    LAST_MOVES = 4 /* so many moves before a fault are taken to matter */
};

typedef enum priority { LEFT_OUT, LAST_RESORT, ORDINARY, URGENT } priority;

/* A move that the trace makes, by whichever seat. */
typedef struct known_move {
    misdeal_move move;
    const char *text;
    size_t uses;
    bool matters;
    uint64_t rank; /* in the game being played; its priority is in the top bits */
} known_move;

typedef struct move_ranking {
    known_move moves[KNOWN_MOVE_MAX];
    size_t count;
    const known_move *commonest; /* in most games the move that only passes the turn on */
    const known_move *ranked[KNOWN_MOVE_MAX];
    size_t ranked_count;
} move_ranking;

static known_move *find_known(move_ranking *ranking, const char *text) {
    for (known_move *found = ranking->moves; found < ranking->moves + ranking->count; found++) {
        if (strcmp(found->text, text) == 0) {
            return found;
        }
    }
    return NULL;
}

/* Returns whether a move names the card at fault, or one that the last moves name. */
static bool shares_card(const shrink_player *player, const misdeal_trace *trace, const char *text) {
    const misdeal_plugin *plugin = player->runner->plugin;
    const char *start = NULL;
    const misdeal_card_id card = shrink_next_card(plugin, &text, &start);
    if (card == 0) {
        return false;
    }
    const char *name = misdeal_card_name(plugin, card);
    bool shares = strcmp(player->job->target.fault.subject, name) == 0;
    for (size_t age = 0; age < LAST_MOVES && age < trace->count; age++) {
        shares |= strstr(trace->lines[trace->count - 1 - age].text, name) != NULL;
    }
    return shares;
}

static void learn(move_ranking *ranking, const shrink_player *player, const misdeal_trace *trace) {
    for (size_t age = 0; age < trace->count; age++) {
        const char *text = trace->lines[trace->count - 1 - age].text;
        known_move *learned = find_known(ranking, text);
        if (learned == NULL) {
            if (ranking->count == KNOWN_MOVE_MAX ||
                !misdeal_call_parse(player->runner->plugin, text,
                                    &ranking->moves[ranking->count].move, NULL)) {
                continue;
            }
            learned = &ranking->moves[ranking->count++];
            learned->text = text;
            learned->matters = age < LAST_MOVES || shares_card(player, trace, text);
        }
        learned->uses++;
        if (ranking->commonest == NULL || learned->uses > ranking->commonest->uses) {
            ranking->commonest = learned;
        }
    }
}

static bool one_in(misdeal_stream *random, uint64_t count) {
    return misdeal_random_below(random, count) == 0;
}

static priority draw_priority(const move_ranking *ranking, const known_move *drawn,
                              uint64_t quarters_kept, misdeal_stream *random) {
    if (drawn == ranking->commonest && drawn->uses > 1) {
        return LAST_RESORT;
    }
    if (drawn->matters && !one_in(random, 3)) {
        return URGENT;
    }
    return misdeal_random_below(random, 4) < quarters_kept ? ORDINARY : LEFT_OUT;
}

static void rank_moves(move_ranking *ranking, misdeal_stream *random) {
    const uint64_t quarters_kept = 1 + misdeal_random_below(random, 4);
    ranking->ranked_count = 0;
    for (known_move *drawn = ranking->moves; drawn < ranking->moves + ranking->count; drawn++) {
        const priority level = draw_priority(ranking, drawn, quarters_kept, random);
        if (level == LEFT_OUT) {
            continue;
        }
        drawn->rank = (uint64_t)level << 62U | misdeal_random(random) >> 2U;
        size_t place = ranking->ranked_count++;
        for (; place > 0 && ranking->ranked[place - 1]->rank < drawn->rank; place--) {
            ranking->ranked[place] = ranking->ranked[place - 1];
        }
        ranking->ranked[place] = drawn;
    }
}

typedef struct guided_game {
    shrink_player *player;
    const move_ranking *ranking;
    misdeal_stream *random;
    bool overlooks; /* some legal moves, so as not to be stuck with the best ranked one */
} guided_game;

static bool next_ranked_move(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                             misdeal_fault *fault) {
    const guided_game *game = context;
    const shrink_job *job = game->player->job;
    if (next->seat == 0) {
        return false;
    }
    job->shared->work += job->move_cost;
    copy_position(game->player);
    for (size_t place = 0; place < game->ranking->ranked_count; place++) {
        const misdeal_move *wanted = &game->ranking->ranked[place]->move;
        job->shared->work += place % 16 == 15;
        if (is_legal(game->player, next->seat, wanted->bytes) &&
            !(game->overlooks && one_in(game->random, 6))) {
            next->move = *wanted;
            return true;
        }
    }
    return misdeal_bot_choose(runner, NULL, game->random, &next->move, fault);
}

/* Returns false if the game cannot be set up, or a law is broken. */
static bool play_guided_game(shrink_player *player, const move_ranking *ranking,
                             const misdeal_opening *opening, uint64_t move_limit,
                             misdeal_stream *random) {
    guided_game game = {player, ranking, random, one_in(random, 3)};
    const misdeal_move_source source = {.next = next_ranked_move, .context = &game};
    return open_game(player, opening) &&
           misdeal_runner_run(player->runner, &source, move_limit, &player->fault) &&
           misdeal_referee_finish(player->referee, &player->fault);
}

/* Most games get a new seed. Some leave an option to its default, such as the number of seats. */
static void vary_opening(misdeal_opening *opening, bool may_drop_option, misdeal_stream *random) {
    if (!one_in(random, 4)) {
        opening->seed = 1 + misdeal_random_below(random, SHRINK_SEED_MAX);
    }
    if (may_drop_option && opening->options.count > 0 && one_in(random, 4)) {
        misdeal_assignments_remove(&opening->options,
                                   (size_t)misdeal_random_below(random, opening->options.count));
    }
}

bool shrink_play_guided(shrink_player *player, const misdeal_trace *trace, uint64_t move_limit,
                        uint64_t work_limit) {
    const shrink_job *job = player->job;
    move_ranking *ranking = misdeal_allocate(1, sizeof *ranking);
    learn(ranking, player, trace);
    misdeal_opening opening = {0};
    bool failed = false;
    while (!failed && job->shared->work < work_limit) {
        misdeal_stream random = misdeal_stream_open(job->shared->guided_games++, "improvise");
        rank_moves(ranking, &random);
        misdeal_opening_copy(&opening, &trace->opening);
        vary_opening(&opening, job->spells_out_options, &random);
        failed = !play_guided_game(player, ranking, &opening, move_limit, &random) &&
                 shrink_is_target(&job->target, &player->fault);
    }
    misdeal_opening_clear(&opening);
    free(ranking);
    return failed;
}
