/* Holding moves, and the positions that they lead to, to the rules of a spec. */
#include "process/red_zones.h"
#include "spec/judging.h"

#include <stdlib.h>

enum { KIND_ALLOWANCE = 16 }; /* moves of a kind that are judged before its share counts */

spec_judge *spec_judge_new(const misdeal_spec *spec, const spec_judge_settings *settings) {
    spec_judge *judge = misdeal_allocate(1, sizeof *judge);
    judge->spec = spec;
    judge->settings = *settings;
    judge->listed_verbs = misdeal_allocate(spec->block_count + 1, sizeof(bool));
    judge->has_whole = settings->watch != NULL;
    for (size_t index = 0; index < spec->block_count; index++) {
        judge->has_always |= spec->blocks[index].kind == SPEC_ALWAYS;
        judge->has_whole |= spec->blocks[index].kind == SPEC_AFTER_ALL_OF;
    }
    judge->start = judge->has_whole ? misdeal_state_new(spec->plugin) : NULL;
    return judge;
}

void spec_judge_free(spec_judge *judge) {
    if (judge != NULL) {
        misdeal_state_free(judge->start);
        free(judge->listed_verbs);
        free(judge->matches);
        free(judge);
    }
}

static spec_scope scope_of(spec_judge *judge, const void *state, misdeal_seat me) {
    return (spec_scope){.spec = judge->spec,
                        .keys = &judge->keys,
                        .state = state,
                        .me = me,
                        .seat_count = judge->seat_count};
}

spec_scope spec_judge_scope(spec_judge *judge, const void *state) {
    return scope_of(judge, state, misdeal_to_move(judge->spec->plugin, state));
}

/* ---- Rules ---- */

static bool all_hold(const spec_clause *conditions, uint32_t count, const spec_scope *scope) {
    for (uint32_t index = 0; index < count; index++) {
        if (!spec_holds(&conditions[index], scope, scope->state)) {
            return false;
        }
    }
    return true;
}

/* Once nobody is to move, a rule about the mover has nothing to say. */
static bool conditions_hold(const spec_rule *rule, const spec_scope *scope) {
    return (scope->me != 0 || !rule->names_mover) &&
           all_hold(rule->conditions, rule->condition_count, scope);
}

/* A rule about a path that an engine never has, as after a typing error, is never used. */
static bool is_about_something(const spec_rule *rule, const spec_scope *scope, const void *after) {
    misdeal_path path = rule->claim.left->path;
    path.owner = spec_seat_of(scope, rule->claim.left->role);
    return scope->spec->plugin->engine == NULL || rule->claim.left->kind != SPEC_PATH ||
           misdeal_state_has_path(scope->state, &path) || misdeal_state_has_path(after, &path);
}

/* Judges a rule for each of its seats. What was broken in `excusing`, which may be null, is not
 * broken anew. */
static bool judge_claim(spec_judge *judge, spec_breach *breach, const spec_scope *excusing) {
    const spec_rule *rule = breach->rule;
    spec_scope *scope = &breach->scope;
    /* A move such as `gain_card none` takes from no pile. */
    if (scope->move != NULL && scope->move->count == 0 && rule->claim.left->kind == SPEC_OF_IT) {
        return true;
    }
    for (scope->each = 0; spec_next_seat(rule, scope);) {
        if (!conditions_hold(rule, scope)) {
            continue;
        }
        judge->applied += (uint64_t)1 << (rule - judge->spec->rules) % 61;
        if (is_about_something(rule, scope, breach->after)) {
            spec_count_use(judge, rule);
        }
        if (spec_holds(&rule->claim, scope, breach->after)) {
            continue;
        }
        spec_scope earlier = excusing != NULL ? *excusing : *scope;
        earlier.each = scope->each;
        if (excusing == NULL || !conditions_hold(rule, &earlier) ||
            spec_holds(&rule->claim, &earlier, earlier.state)) {
            return spec_report(judge, breach);
        }
    }
    return true;
}

static bool judge_position(spec_judge *judge, const spec_block *block, const void *state,
                           const void *before) {
    spec_breach breach = {.scope = spec_judge_scope(judge, state), .after = state};
    const spec_scope excusing = spec_judge_scope(judge, before != NULL ? before : state);
    bool goes_on = true;
    for (uint32_t index = 0; index < block->rule_count && goes_on; index++) {
        breach.rule = &judge->spec->rules[block->first_rule + index];
        goes_on = judge_claim(judge, &breach, before != NULL ? &excusing : NULL);
    }
    return goes_on;
}

static bool judge_positions(spec_judge *judge, spec_block_kind kind, const void *state) {
    for (size_t index = 0; index < judge->spec->block_count; index++) {
        const spec_block *block = &judge->spec->blocks[index];
        if (block->kind == kind && !judge_position(judge, block, state, NULL)) {
            return false;
        }
    }
    return true;
}

/* ---- What a move has done ---- */

typedef struct frame {
    const spec_judge *judge;
    const spec_memo *known;
    spec_block_kind kind;
    spec_breach *breach;
} frame;

static bool must_stay(const misdeal_path *path, void *context) {
    const frame *given = context;
    const spec_judge *judge = given->judge;
    if (spec_is_free(judge->spec->plugin, path)) {
        return false;
    }
    for (uint32_t match = 0; match < given->known->match_count; match++) {
        const spec_block *block = spec_match(judge, given->known, match);
        for (uint32_t index = 0; block->kind == given->kind && index < block->zone_count; index++) {
            if (spec_zone_has(&block->zones[index], &given->breach->scope, path)) {
                return false;
            }
        }
    }
    return true;
}

static bool note_change(const misdeal_path *path, void *context) {
    ((frame *)context)->breach->path = *path;
    return false;
}

static bool lies_outside_zones(const misdeal_path *path, void *context) {
    const spec_breach *breach = context;
    const spec_block *block = &breach->scope.spec->blocks[breach->rule->block];
    bool is_outside = true;
    for (uint32_t index = 0; index < block->zone_count && is_outside; index++) {
        is_outside = !spec_zone_has(&block->zones[index], &breach->scope, path);
    }
    return is_outside;
}

static bool judge_rule(spec_judge *judge, const spec_memo *known, spec_breach *breach) {
    const spec_block *block = &judge->spec->blocks[breach->rule->block];
    if (block->kind != SPEC_CONSERVE && !breach->rule->is_frame) {
        return judge_claim(judge, breach, NULL);
    }
    /* As in is_about_something. */
    const misdeal_plugin *plugin = judge->spec->plugin;
    if (block->kind != SPEC_CONSERVE || plugin->engine == NULL ||
        spec_was_used(judge, breach->rule) ||
        !misdeal_path_each(plugin, breach->after, lies_outside_zones, breach)) {
        spec_count_use(judge, breach->rule);
    }
    const bool holds =
        block->kind == SPEC_CONSERVE
            ? (block->repeats_law && judge->settings.trusts_conserved) ||
                  spec_conserves(block, &breach->scope, breach->after, &breach->path, NULL)
            : misdeal_each_difference_among(plugin, breach->scope.state, breach->after, must_stay,
                                            note_change,
                                            &(frame){judge, known, block->kind, breach});
    return holds || spec_report(judge, breach);
}

static bool falls_under(const spec_block *block, const spec_outcome *outcome) {
    if (block->kind > SPEC_AFTER_ALL_OF) {
        return block->kind == SPEC_CONSERVE && !outcome->is_whole;
    }
    return (block->kind == SPEC_AFTER ? !outcome->is_whole
                                      : outcome->is_whole || outcome->can_be_whole) &&
           !(outcome->ends_game && outcome->scope.spec->ignores_last_move) &&
           all_hold(block->conditions, block->condition_count, &outcome->scope);
}

static bool judge_outcome(spec_judge *judge, const spec_memo *known, spec_outcome *outcome) {
    outcome->scope.move = &known->move;
    spec_breach breach = {.scope = outcome->scope,
                          .after = outcome->after,
                          .source = outcome->source,
                          .move_count = outcome->is_whole ? judge->effect_move_count : 1};
    bool goes_on = true;
    judge->applied = 0;
    misdeal_beat("get");
    for (uint32_t match = 0; match < known->match_count && goes_on; match++) {
        const spec_block *block = spec_match(judge, known, match);
        if (!falls_under(block, outcome)) {
            continue;
        }
        for (uint32_t index = 0; index < block->rule_count && goes_on; index++) {
            breach.rule = &judge->spec->rules[block->first_rule + index];
            goes_on = judge_rule(judge, known, &breach);
        }
    }
    if (goes_on && judge->settings.watch != NULL) {
        outcome->applied = judge->applied;
        judge->settings.watch(outcome, judge->settings.context);
    }
    return goes_on;
}

/* A rule is reported at the move that breaks it, so no move may pass unseen. */
static bool judge_always(spec_judge *judge, const spec_memo *known, const misdeal_step *step) {
    for (uint32_t match = 0; judge->has_always && match < known->match_count; match++) {
        const spec_block *block = spec_match(judge, known, match);
        if (block->kind == SPEC_ALWAYS &&
            !judge_position(judge, block, step->after, step->before)) {
            return false;
        }
    }
    return true;
}

static bool wants_whole(const spec_judge *judge, const spec_memo *known) {
    bool wants = judge->settings.watch != NULL;
    for (uint32_t match = 0; match < known->match_count; match++) {
        wants |= spec_match(judge, known, match)->kind == SPEC_AFTER_ALL_OF;
    }
    return wants;
}

static bool finish_effect(spec_judge *judge, const void *state) {
    spec_outcome whole = {.scope = scope_of(judge, judge->start, judge->start_seat),
                          .after = state,
                          .move = judge->start_move.bytes,
                          .is_whole = true,
                          .ends_game = misdeal_is_over(judge->spec->plugin, state)};
    judge->start_seat = 0;
    whole.source = spec_source(&whole.scope, whole.move, NULL);
    return judge_outcome(judge, spec_recall(judge, whole.move, whole.source), &whole);
}

static bool is_asking(spec_judge *judge, const void *state) {
    const spec_scope scope = scope_of(judge, state, 0);
    return judge->has_whole && !misdeal_is_over(judge->spec->plugin, state) &&
           spec_source(&scope, NULL, NULL) != 0;
}

bool spec_judge_admits(spec_judge *judge, const void *state) {
    const misdeal_spec *spec = judge->spec;
    if (!judge->has_always) {
        return true;
    }
    spec_scope scope = spec_judge_scope(judge, state);
    scope.seat_count = misdeal_seat_count(spec->plugin, state);
    for (const spec_rule *rule = spec->rules; rule < spec->rules + spec->rule_count; rule++) {
        for (scope.each = 0;
             spec->blocks[rule->block].kind == SPEC_ALWAYS && spec_next_seat(rule, &scope);) {
            if (conditions_hold(rule, &scope) && !spec_holds(&rule->claim, &scope, state)) {
                return false;
            }
        }
    }
    return true;
}

bool spec_judge_begin(spec_judge *judge, const void *state, bool is_first) {
    judge->seat_count = misdeal_seat_count(judge->spec->plugin, state);
    judge->start_seat = 0;
    judge->is_asking = is_asking(judge, state);
    return !is_first || !judge->has_always || judge_positions(judge, SPEC_ALWAYS, state);
}

bool spec_judge_move(spec_judge *judge, const misdeal_step *step) {
    const misdeal_plugin *plugin = judge->spec->plugin;
    spec_outcome outcome = {.scope = scope_of(judge, step->before, step->seat),
                            .after = step->after,
                            .move = step->move};
    outcome.source = spec_source(&outcome.scope, step->move, NULL);
    const spec_memo *known = spec_recall(judge, step->move, outcome.source);
    const bool is_over = misdeal_is_over(plugin, step->after);
    outcome.ends_game = is_over;
    const bool was_asking = outcome.was_asking = judge->is_asking;
    judge->is_asking = is_asking(judge, step->after);
    outcome.can_be_whole = !was_asking && !judge->is_asking;

    judge->brief_count += step->brief;
    const bool is_due = !step->brief || is_over ||
                        judge->judged_counts[known->kind] <
                            KIND_ALLOWANCE + judge->brief_count / judge->settings.kind_share ||
                        (judge->settings.total_share != 0 &&
                         judge->judged_count * judge->settings.total_share < judge->brief_count);
    judge->judged_counts[known->kind] += step->brief && is_due;
    judge->judged_count += step->brief && is_due;
    if (is_due && !was_asking && judge->is_asking && wants_whole(judge, known)) {
        misdeal_state_copy(plugin, judge->start, step->before);
        memcpy(judge->start_move.bytes, step->move, plugin->game.move_size);
        judge->start_seat = step->seat;
        judge->effect_move_count = 0;
    }
    judge->effect_move_count++;
    return judge_always(judge, known, step) &&
           (!is_over || judge_positions(judge, SPEC_AT_END, step->after)) &&
           (!is_due || judge_outcome(judge, known, &outcome)) &&
           (judge->start_seat == 0 || judge->is_asking || finish_effect(judge, step->after));
}
