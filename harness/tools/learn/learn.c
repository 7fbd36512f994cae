/* A run of `learn`: a search, with rounds of proposing rules between its batches. */
#include "process/process.h"
#include "tools/learn/private.h"

#include <stdlib.h>

/* The shares of the run after which rules are proposed. The last leaves over half to break them. */
static const float rounds[] = {0.015F, 0.035F, 0.06F, 0.085F, 0.115F, 0.15F, 0.2F, 0.28F, 0.4F};
static const float last_round_max = 0.6F; /* where one batch goes far past it */
enum { GUARD_ROUND = 2, LAST_GUARD_ROUND = 3, ROUND_COUNT = sizeof rounds / sizeof *rounds };

/* By then the laws have found what a short run would. Without those that are slow, the rules get
 * about twice the moves. */
static const float laws_share = 0.15F;

static size_t standing_count(const learn_state *state) {
    size_t count = 0;
    for (size_t index = 0; index < state->rule_count; index++) {
        count += learn_stands(&state->rules[index]);
    }
    return count;
}

static void after_batch(misdeal_fuzz_settings *search, const misdeal_fuzz_totals *totals,
                        void *context) {
    learn_state *state = context;
    const double of_time = search->seconds > 0 ? totals->seconds / search->seconds : 0;
    const double of_games = search->games > 0 ? (double)totals->games / (double)search->games : 0;
    learn_take_counts(state);
    const double progress = of_time > of_games ? of_time : of_games;
    if (state->round < ROUND_COUNT && progress >= rounds[state->round] &&
        progress < last_round_max) {
        if (state->round >= GUARD_ROUND) {
            learn_add_guards(state, state->round > LAST_GUARD_ROUND);
        }
        learn_propose_effects(state);
        learn_propose_offers(state);
        learn_propose_totals(state);
        learn_start_testing(state);
        state->round++;
        state->shared->mutations.quota = 0;
    }
    if (progress > laws_share && totals->findings == 0) {
        search->skipped |= MISDEAL_EXPENSIVE_LAWS | misdeal_law_bit(MISDEAL_LAW_PROMISE);
    }
    if (state->settings->progress != NULL) {
        state->settings->progress(progress, totals, standing_count(state), search->context);
    }
}

static void clear_state(learn_state *state) {
    for (size_t index = 0; index < state->rule_count; index++) {
        const learn_rule *rule = &state->rules[index];
        free(rule->claim_text);
        free(rule->condition);
        free(rule->exceptions);
        free(rule->trace);
    }
    for (size_t index = 0; index < state->block_count; index++) {
        free((void *)state->blocks[index].samples.items);
        free(state->blocks[index].rules);
    }
    for (learn_samples *all = &state->moves; all != NULL;
         all = all == &state->moves ? &state->positions : NULL) {
        for (size_t index = 0; index < all->count; index++) {
            free((void *)all->items[index]);
        }
        free((void *)all->items);
    }
    for (size_t index = 1; index < state->term_count; index++) {
        free(state->terms[index].text);
    }
    free(state->terms);
    free(state->term_slots);
    free(state->blocks);
    free(state->rules);
    free(state->tested_rules);
    misdeal_spec_free(state->tested);
    misdeal_spec_free(state->earlier);
    misdeal_unshare(state->shared, sizeof *state->shared);
}

static bool conclude(learn_state *state, misdeal_learn_result *result, misdeal_text *error) {
    result->mutant_deaths = state->mutant_deaths;
    learn_decide_trust(state);
    learn_drafts drafts = learn_drafts_make(state);
    learn_group *groups = learn_groups_make(state, &drafts, NULL, &result->block_count);
    bool is_written = true;
    if (state->earlier != NULL) {
        is_written = learn_merge(state, &drafts, result, error);
    } else {
        FILE *stream = misdeal_memory_stream(&result->text, &result->length);
        learn_write_spec(state, groups, result->block_count, stream);
        fclose(stream);
    }
    result->blocks = misdeal_allocate(result->block_count + 1, sizeof *result->blocks);
    for (size_t index = 0; index < result->block_count; index++) {
        result->blocks[index] = groups[index].text;
        result->rule_count +=
            groups[index].text.lines.count > 0 ? groups[index].text.lines.count : 1;
    }
    for (size_t index = 0; index < state->rule_count; index++) {
        const learn_rule *rule = &state->rules[index];
        result->refuted_count +=
            rule->breaches > 0 && learn_is_wished(state, &state->blocks[rule->block]);
    }
    free(groups);
    learn_drafts_clear(&drafts);
    return is_written && learn_find_surprises(state, result, error);
}

misdeal_status misdeal_learn(const misdeal_learn_settings *settings, misdeal_learn_result *result,
                             misdeal_text *error) {
    *result = (misdeal_learn_result){.changes = LEARN_NO_ITEMS};
    learn_state state = {.settings = settings,
                         .plugin = settings->search.plugin,
                         .shared = misdeal_share(sizeof *state.shared),
                         .blocks = LEARN_NO_ITEMS,
                         .rules = LEARN_NO_ITEMS};
    state.none = learn_term_of(&state, LEARN_NAME, 0, "none");
    const misdeal_search_watcher watcher = {learn_began, learn_moved,  learn_noted,
                                            after_batch, learn_caused, &state};
    misdeal_fuzz_settings search = settings->search;
    search.watcher = &watcher;
    search.jobs = 1;
    search.skipped |= misdeal_law_bit(MISDEAL_LAW_SPEC);
    search.seconds =
        search.seconds > 0 || search.games > 0 ? search.seconds : MISDEAL_LEARN_SECONDS_DEFAULT;
    misdeal_status status = MISDEAL_ERROR;
    if (settings->earlier == NULL || (state.earlier = misdeal_spec_open_isolated(
                                          state.plugin, settings->earlier, error)) != NULL) {
        state.ignores_last_move = state.earlier == NULL || state.earlier->ignores_last_move;
        learn_start_testing(&state);
        status = misdeal_fuzz(&search, &result->search, error);
    }
    /* Rules that have not been tested would raise false alarms. */
    if (status != MISDEAL_ERROR && misdeal_stop_signal() != 0) {
        status = MISDEAL_ERROR;
        misdeal_text_add(error, "interrupted before the rules were tested, so none is written");
    }
    if (status != MISDEAL_ERROR && !conclude(&state, result, error)) {
        status = MISDEAL_ERROR;
    }
    for (size_t index = 0; index < result->change_count && status == MISDEAL_OK; index++) {
        status = result->changes[index].is_kept ? MISDEAL_FAILED : MISDEAL_OK;
    }
    clear_state(&state);
    return status;
}

void misdeal_learn_result_clear(misdeal_learn_result *result) {
    for (size_t index = 0; index < result->block_count; index++) {
        free(result->blocks[index].head);
        learn_lines_clear(&result->blocks[index].lines);
    }
    for (size_t index = 0; index < result->surprise_count; index++) {
        const misdeal_surprise *surprise = &result->surprises[index];
        char *const texts[] = {surprise->summary, surprise->head,  surprise->line,
                               surprise->message, surprise->trace, surprise->spec};
        for (size_t text = 0; text < sizeof texts / sizeof *texts; text++) {
            free(texts[text]);
        }
    }
    for (size_t index = 0; index < result->change_count; index++) {
        free(result->changes[index].head);
        learn_lines_clear(&result->changes[index].removed);
        learn_lines_clear(&result->changes[index].added);
    }
    free(result->blocks);
    free(result->surprises);
    free(result->changes);
    free(result->text);
    misdeal_fuzz_result_clear(&result->search);
    *result = (misdeal_learn_result){0};
}
