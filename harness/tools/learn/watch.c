/* In a worker: holding each move to the proposed rules, and choosing the samples to send. Beside
 * samples there are two notes: `b RULE` after one that broke it, and `t RULE` above a trace. */
#include "tools/learn/watch.h"
#include "run/options.h"

enum {
    /* The N-th move of a kind is sampled with a chance of so many in N. A kind that is a thousand
     * times as common as another then has only about three times its samples. */
    MOVE_SAMPLES = 24,
    POSITION_SAMPLES = 8,
    /* The cases come first, and none of them must be missed. After so many positions, moves of the
     * commonest kinds and most offers pass unseen, though fewer than `fuzz` lets pass. */
    EARLY_POSITIONS = 20000,
    KIND_SHARE = 12,
    POSITION_PERIOD = 32, /* offers are judged in one position of so many */
    GAMES_APART = 16,     /* games that are closer often start from one position */
    TRIAL_DEATHS_MAX = 3,
    TRACE_USES_MIN = 200
};

uint64_t *learn_counter(learn_shared *shared, uint64_t key) {
    key = misdeal_mix(key) | 1U;
    size_t slot = (key >> 1U) % LEARN_COUNTER_COUNT;
    while (shared->counters[slot].key != key && shared->counters[slot].key != 0) {
        slot = (slot + 1) % LEARN_COUNTER_COUNT;
    }
    if (shared->counters[slot].key == 0) {
        if (shared->counter_count > LEARN_COUNTER_COUNT / 2) {
            return NULL;
        }
        shared->counter_count++;
        shared->counters[slot].key = key;
    }
    return &shared->counters[slot].count;
}

/* Random samples show what is usual, which mutants are not. */
static bool is_sampled(const learn_watch *watch, uint64_t kind, uint64_t quota) {
    uint64_t *count = watch->original != NULL ? NULL : learn_counter(watch->state->shared, kind);
    return count != NULL && (++*count <= quota || misdeal_mix(kind + *count) % *count < quota);
}

/* ---- Breaches ---- */

/* No moves lead to a mutant. So its trace has the original's deal, and sets the whole position. */
static void write_mutant(const learn_watch *watch, FILE *note) {
    const misdeal_plugin *plugin = watch->state->plugin;
    misdeal_opening opening = {0};
    misdeal_history_opening(watch->original->runner->history, &opening);
    misdeal_opening_spell_out(&opening, plugin);
    misdeal_opening_jump_to(&opening, plugin, watch->step->before);
    misdeal_write_opening(note, &opening);
    misdeal_opening_clear(&opening);
    misdeal_text move = MISDEAL_EMPTY_MESSAGE;
    misdeal_call_format(plugin, watch->step->move, &move);
    misdeal_write_line(
        note,
        &(misdeal_line){.kind = MISDEAL_LINE_MOVE, .seat = watch->step->seat, .text = move.bytes});
}

static void send_trace(const learn_watch *watch, uint32_t rule) {
    FILE *note = misdeal_note_to_watcher();
    fprintf(note, "t %u\n", rule);
    if (watch->original != NULL) {
        write_mutant(watch, note);
    } else {
        misdeal_history_write(watch->runner->history, watch->state->plugin, NULL, note);
    }
    fclose(note);
}

static bool note_breach(const spec_breach *breach, void *context) {
    learn_watch *watch = context;
    const learn_state *state = watch->state;
    const size_t index = (size_t)(breach->rule - state->tested->rules);
    const uint32_t number = state->tested_rules[index];
    const learn_rule *rule = &state->rules[number];
    /* What breaks a total, or a bound on every position, is worth a surprise or a later finding.
     * Only a game that can be played could show that. */
    if (watch->original != NULL && state->blocks[rule->block].verb == 0) {
        return true;
    }
    if (state->shared->breaches[index]++ == 0) {
        state->shared->uses_until_broken[index] = state->tested->uses[index];
    }
    if (watch->last_games[index] == watch->state->shared->game_count) {
        return true;
    }
    watch->last_games[index] = watch->state->shared->game_count;
    uint64_t *sent = learn_counter(state->shared, (uint64_t)number << 8U | LEARN_SALT_SENT);
    if (sent != NULL && *sent < LEARN_COUNTEREXAMPLES_MAX &&
        watch->broken_count < LEARN_BREACHES_MAX) {
        ++*sent;
        watch->broken[watch->broken_count++] = number;
    }
    /* A rule that is broken as soon as it is used can be no surprise, unless it is meant to be. */
    uint64_t *traces = learn_counter(state->shared, (uint64_t)number << 8U | LEARN_SALT_TRACE);
    if (watch->is_sound && traces != NULL && *traces < 2 &&
        (watch->original == NULL || learn_is_plain_effect(state, rule)) &&
        (rule->exceptions != NULL || rule->uses + state->tested->uses[index] >= TRACE_USES_MIN)) {
        ++*traces;
        send_trace(watch, number);
    }
    return true;
}

static bool note_earlier_breach(const spec_breach *breach, void *context) {
    const learn_state *state = ((const learn_watch *)context)->state;
    state->shared->earlier_breaches[breach->rule - state->earlier->rules] = 1;
    return true;
}

static void finish_sample(learn_watch *watch, FILE *note) {
    for (size_t index = 0; index < watch->broken_count; index++) {
        fprintf(note, "b %u\n", watch->broken[index]);
    }
    watch->broken_count = 0;
    fclose(note);
}

/* ---- Moves ---- */

typedef struct novelty {
    learn_shared *shared;
    const spec_scope *scope;
    uint64_t kind;
    bool is_new;
} novelty;

/* Its low byte counts the samples, and the rest is the game of the last. */
static uint64_t *change_counter(const novelty *work, const misdeal_path *path) {
    uint64_t zone = (uint64_t)(path->field - work->scope->spec->plugin->game.fields);
    if (misdeal_path_is_dynamic(path)) {
        char bytes[2 * MISDEAL_PATH_TEXT_MAX];
        misdeal_text name = MISDEAL_TEXT(bytes);
        learn_name_zone(work->scope, path, &name);
        zone = misdeal_hash_bytes(bytes, name.length);
    }
    return learn_counter(work->shared, work->kind +
                                           (zone * 2 + (path->owner == work->scope->me) + 1) * 256 +
                                           LEARN_SALT_CHANGE);
}

static bool may_be_new(const misdeal_path *path, void *context) {
    novelty *work = context;
    if (spec_is_free(work->scope->spec->plugin, path)) {
        return false;
    }
    const uint64_t *count = change_counter(work, path);
    return count != NULL &&
           (*count == 0 || (*count % 256 < LEARN_CHANGE_SAMPLES &&
                            *count / 256 + GAMES_APART <= work->shared->game_count));
}

static bool note_change(const misdeal_path *path, void *context) {
    novelty *work = context;
    uint64_t *count = change_counter(work, path);
    if (count != NULL) {
        *count = work->shared->game_count * 256 + *count % 256 + 1;
    }
    work->is_new = true;
    return true;
}

static bool is_of_wished_card(const learn_state *state, const spec_outcome *outcome) {
    const misdeal_wishes *wishes = &state->settings->search.wishes;
    bool is_so = wishes->card_count == 0;
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        is_so |= wishes->cards[index] == outcome->scope.move->card ||
                 state->tested->card_keys[wishes->cards[index]] == outcome->source;
    }
    return is_so;
}

/* To say that nothing else changes takes every change that there has been. So the first few of
 * each field, for each kind of move, are sent. Those also show what a card does only seldom. */
static void watch_outcome(const spec_outcome *outcome, void *context) {
    learn_watch *watch = context;
    const misdeal_plugin *plugin = watch->state->plugin;
    const spec_move *move = outcome->scope.move;
    const int64_t it = outcome->source == 0 && learn_has_plain_argument(move) ? move->it : 0;
    novelty changes = {watch->state->shared, &outcome->scope,
                       misdeal_mix((uint64_t)move->verb + 3 * (uint64_t)it +
                                   5 * (uint64_t)outcome->source + outcome->is_whole),
                       false};
    if (!outcome->is_whole && !(outcome->ends_game && watch->state->ignores_last_move)) {
        misdeal_each_difference_among(plugin, outcome->scope.state, outcome->after, may_be_new,
                                      note_change, &changes);
    }
    const bool ends_game = outcome->ends_game;
    watch->is_asking = !outcome->is_whole && !outcome->can_be_whole;
    const bool is_selected = changes.is_new || watch->broken_count > 0;
    if (!outcome->is_whole && !outcome->was_asking && is_of_wished_card(watch->state, outcome)) {
        watch->outcome_kind = changes.kind + misdeal_mix(outcome->applied);
    }
    const bool at_random = is_sampled(watch, changes.kind + LEARN_SALT_MOVE, MOVE_SAMPLES) ||
                           (ends_game && is_sampled(watch, LEARN_SALT_END, MOVE_SAMPLES));
    if (is_selected || at_random) {
        FILE *note = misdeal_note_to_watcher();
        learn_write_sample(note, outcome,
                           (outcome->is_whole ? LEARN_WHOLE : 0) |
                               (outcome->can_be_whole ? LEARN_CAN_BE_WHOLE : 0) |
                               (ends_game ? LEARN_ENDS_GAME : 0) |
                               (watch->original != NULL ? LEARN_OF_MUTANT : 0) |
                               (at_random ? 0 : LEARN_SELECTED));
        finish_sample(watch, note);
    }
}

/* ---- Positions ---- */

static bool accepts(const void *move, void *context) {
    const learn_watch *watch = context;
    misdeal_runner *runner = watch->runner;
    watch->state->shared->is_trying = true;
    const bool is_legal =
        misdeal_runner_validate(runner, misdeal_to_move(runner->plugin, runner->state), move, NULL);
    watch->state->shared->is_trying = false;
    return is_legal;
}

static void send_position(learn_watch *watch, spec_listing listing, unsigned flags) {
    const misdeal_plugin *plugin = watch->state->plugin;
    const void *position = watch->runner->state;
    const spec_outcome outcome = {.scope = spec_judge_scope(watch->judge, position),
                                  .after = position};
    FILE *note = misdeal_note_to_watcher();
    learn_write_sample(note, &outcome, flags);
    for (uint32_t slot = 0; slot < listing.count; slot++) {
        const void *move = listing.moves + (size_t)slot * plugin->game.move_size;
        if (!misdeal_has_candidates(plugin) || accepts(move, watch)) {
            learn_write_offer(note, watch->state->tested, spec_judge_know(watch->judge, move));
        }
    }
    finish_sample(watch, note);
}

static bool is_position_due(const learn_watch *watch) {
    const learn_state *state = watch->state;
    if (watch->original != NULL) {
        return true;
    }
    const uint64_t count = ++state->shared->position_count;
    return count <= EARLY_POSITIONS || state->plugin->engine != NULL ||
           misdeal_mix(count) % (watch->is_asking ? POSITION_PERIOD / 8 : POSITION_PERIOD) == 0;
}

void learn_watch_position(learn_watch *watch, spec_listing listing) {
    const misdeal_plugin *plugin = watch->state->plugin;
    const void *position = watch->runner->state;
    if (!is_position_due(watch) || misdeal_is_over(plugin, position) ||
        watch->state->trial_deaths >= TRIAL_DEATHS_MAX) {
        return;
    }
    spec_judge_offers(watch->judge, position, listing);
    if (watch->earlier_judge != NULL) {
        spec_judge_offers(watch->earlier_judge, position, listing);
    }
    /* Each card that is asking or about to resolve gets its samples, as each move on offer does. */
    const spec_scope scope = spec_judge_scope(watch->judge, position);
    const int64_t source = listing.count > 0 ? spec_source(&scope, listing.moves, NULL) : 0;
    bool at_random =
        is_sampled(watch, misdeal_mix((uint64_t)source) + LEARN_SALT_SOURCE, POSITION_SAMPLES);
    for (uint32_t slot = 0; slot < listing.count && listing.is_whole; slot++) {
        const spec_move *move =
            spec_judge_know(watch->judge, listing.moves + (size_t)slot * plugin->game.move_size);
        const int64_t it = move->card != 0 ? move->it : 0;
        at_random |= is_sampled(
            watch, misdeal_mix((uint64_t)move->verb + 3 * (uint64_t)it) + LEARN_SALT_OFFER,
            POSITION_SAMPLES);
    }
    if (listing.is_whole && (at_random || watch->broken_count > 0)) {
        send_position(watch, listing, LEARN_POSITION | (at_random ? 0 : LEARN_SELECTED));
    }
    watch->broken_count = 0;
}

/* ---- Games ---- */

learn_watch *learn_watch_new(learn_state *state, misdeal_runner *runner,
                             const learn_watch *original) {
    learn_watch *watch = misdeal_allocate(1, sizeof *watch);
    watch->state = state;
    watch->runner = runner;
    watch->original = original;
    watch->last_games = misdeal_allocate(state->tested->rule_count + 1, sizeof(uint64_t));
    spec_judge_settings settings = {note_breach,
                                    watch_outcome,
                                    accepts,
                                    watch,
                                    true,
                                    KIND_SHARE,
                                    state->plugin->engine != NULL};
    watch->judge = spec_judge_new(state->tested, &settings);
    settings.report = note_earlier_breach;
    settings.watch = NULL;
    /* A line that is there is only to be taken out, or called broken, by a game that can be played.
     */
    watch->earlier_judge = state->earlier != NULL && original == NULL
                               ? spec_judge_new(state->earlier, &settings)
                               : NULL;
    return watch;
}

void learn_watch_begin(learn_watch *watch, bool is_sound) {
    const misdeal_runner *runner = watch->runner;
    const bool is_first = runner->move_count == 0 && watch->original == NULL;
    watch->is_sound = is_sound;
    spec_judge_begin(watch->judge, runner->state, is_first);
    if (watch->earlier_judge != NULL) {
        spec_judge_begin(watch->earlier_judge, runner->state, is_first);
    }
}

void learn_watch_move(learn_watch *watch, misdeal_step step) {
    step.brief = watch->original == NULL && watch->state->shared->position_count > EARLY_POSITIONS;
    watch->outcome_kind = 0;
    watch->step = &step;
    spec_judge_move(watch->judge, &step);
    watch->step = NULL;
    watch->broken_count = 0;
    if (watch->earlier_judge != NULL) {
        spec_judge_move(watch->earlier_judge, &step);
    }
}
