/* Surprises: rules that hold but for rare exceptions, or for all cards but a few. Each is written
 * as a spec of its own, with a shrunk trace that breaks it. */
#include "base/files.h"
#include "process/process.h"
#include "tools/learn/private.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SURPRISE_MAX = 20, RARE_ONE_IN = 1000, RARE_EFFECT_ONE_IN = 200 };

/* A later rule about the same path has found out what the exceptions depend on. */
static bool is_explained(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        if (other > rule && other->target == rule->target && other->view == rule->view &&
            other->exceptions == NULL) {
            return true;
        }
    }
    return false;
}

/* A bug that seldom strikes would otherwise show only as a line that the spec lacks. An answer is
 * left out, since what follows it depends on all that is waiting. */
static bool is_seldom_broken(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    bool is_so = rule->trace != NULL && learn_is_plain_effect(state, rule) &&
                 rule->uses / RARE_EFFECT_ONE_IN >= rule->breaches &&
                 learn_answers_cards(state, block->verb) == 0;
    for (size_t index = 0; is_so && index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        is_so = !other->is_trusted || strcmp(other->claim_text, rule->claim_text) != 0;
    }
    return is_so;
}

/* One cause breaks several lines of a block, or one line of several cards. */
static bool repeats_earlier(const learn_state *state, const learn_rule *rule) {
    bool is_so = false;
    for (const learn_rule *other = state->rules; other < rule && !is_so; other++) {
        is_so = (other->block == rule->block ||
                 (state->blocks[other->block].verb == state->blocks[rule->block].verb &&
                  other->target == rule->target)) &&
                learn_is_wished(state, &state->blocks[other->block]) &&
                is_seldom_broken(state, other);
    }
    return is_so;
}

static bool is_surprise(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    if (rule->trace == NULL || !block->is_wanted) {
        return false;
    }
    if (block->kind == SPEC_CONSERVE) {
        return rule->round + 1 == state->round;
    }
    if (learn_is_plain_effect(state, rule)) {
        return is_seldom_broken(state, rule) && !repeats_earlier(state, rule);
    }
    if (rule->exceptions == NULL) {
        return block->kind == SPEC_ALWAYS && !is_explained(state, rule) &&
               rule->uses / RARE_ONE_IN >= rule->breaches;
    }
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *other = &state->rules[block->rules[index]];
        if (other->only_excepts_cards && learn_stands(other) &&
            strcmp(other->claim_text, rule->claim_text) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_wished(const learn_state *state, const learn_rule *rule) {
    if (learn_is_of_card(&state->blocks[rule->block])) {
        return learn_is_wished(state, &state->blocks[rule->block]);
    }
    const misdeal_wishes *wishes = &state->settings->search.wishes;
    bool is_so = wishes->card_count == 0;
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        is_so |= strstr(rule->exceptions != NULL ? rule->exceptions : rule->trace,
                        misdeal_card_name(state->plugin, wishes->cards[index])) != NULL;
    }
    return is_so;
}

static char *summary_of(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    if (block->kind == SPEC_CONSERVE) {
        misdeal_text_format(&text, "the total of %s stays the same", rule->claim_text);
    } else {
        learn_write_head(state, rule, &text);
        misdeal_text_add(&text, text.length > 0 ? ", " : "");
        learn_write_rule(state, rule, &text);
    }
    if (rule->exceptions != NULL) {
        misdeal_text_format(&text, ", except %s %s", block->kind == SPEC_CONSERVE ? "by" : "for",
                            rule->exceptions);
    } else {
        misdeal_text_format(&text, ", except in %" PRIu64 " of %" PRIu64 " moves", rule->breaches,
                            rule->uses);
    }
    return misdeal_copy_string(text.bytes);
}

/* The trace is confirmed and shrunk as any finding is, with the rule as the game's whole spec. */
static bool write_trace(const learn_state *state, const learn_rule *rule, const char *folder,
                        misdeal_surprise *surprise, misdeal_text *error) {
    const misdeal_fuzz_settings *search = &state->settings->search;
    /* Another fault on the way would be reported in its place. */
    const misdeal_law_set other_laws = MISDEAL_EXPENSIVE_LAWS |
                                       misdeal_law_bit(MISDEAL_LAW_PROMISE) |
                                       misdeal_law_bit(MISDEAL_LAW_INVARIANT) |
                                       (search->skipped & ~misdeal_law_bit(MISDEAL_LAW_SPEC));
    const misdeal_findings_settings keeping = {.plugin = state->plugin,
                                               .plugin_argument = search->plugin_argument,
                                               .folder = folder,
                                               .skipped = other_laws,
                                               .timeout = search->timeout,
                                               .shrink = true};
    const char *chosen = misdeal_spec_file;
    misdeal_spec_file = surprise->spec;
    misdeal_spec_attach(state->plugin, misdeal_spec_open(state->plugin, surprise->spec, NULL));
    misdeal_findings *findings = misdeal_findings_new(&keeping);
    const bool is_written = misdeal_findings_add(findings, rule->trace, NULL, error);
    for (size_t index = 0; index < misdeal_findings_count(findings) && surprise->trace == NULL;
         index++) {
        const misdeal_finding *finding = misdeal_findings_at(findings, index);
        if (finding->fault.law == MISDEAL_LAW_SPEC) {
            surprise->trace = misdeal_copy_string(
                finding->small_file[0] != '\0' ? finding->small_file : finding->file);
            surprise->message = misdeal_copy_string(finding->fault.message);
        }
    }
    misdeal_findings_free(findings);
    misdeal_spec_attach(state->plugin, NULL);
    misdeal_spec_file = chosen;
    return is_written;
}

/* Its folder is named after the rule, so that a later run writes over its own. */
static bool write_files(const learn_state *state, const learn_rule *rule,
                        misdeal_surprise *surprise, misdeal_text *error) {
    const char *out = state->settings->search.out;
    char *text = learn_spec_of_rule(state, rule);
    char *folder = misdeal_format_string("%s/" MISDEAL_SURPRISES_FOLDER "/%04x",
                                         out != NULL ? out : MISDEAL_FINDINGS_FOLDER_DEFAULT,
                                         misdeal_spec_checksum(0, text));
    char *sealed = misdeal_with_checksum(text);
    surprise->spec = misdeal_format_string("%s/rule.spec", folder);
    const bool is_written =
        misdeal_folder_make(folder, error) &&
        misdeal_file_write(surprise->spec, MISDEAL_OUTPUT_FINDING, sealed, strlen(sealed), error) &&
        write_trace(state, rule, folder, surprise, error);
    free(sealed);
    free(folder);
    free(text);
    return is_written;
}

bool learn_find_surprises(learn_state *state, misdeal_learn_result *result, misdeal_text *error) {
    result->surprises = misdeal_allocate(SURPRISE_MAX, sizeof *result->surprises);
    for (const learn_rule *rule = state->rules;
         rule < state->rules + state->rule_count && result->surprise_count < SURPRISE_MAX; rule++) {
        if (!is_surprise(state, rule) || !is_wished(state, rule)) {
            continue;
        }
        misdeal_text head = MISDEAL_EMPTY_MESSAGE;
        misdeal_text line = MISDEAL_EMPTY_MESSAGE;
        learn_write_head(state, rule, &head);
        learn_write_rule(state, rule, &line);
        misdeal_surprise *surprise = &result->surprises[result->surprise_count++];
        *surprise = (misdeal_surprise){
            .summary = summary_of(state, rule),
            .head = misdeal_copy_string(head.length > 0 ? head.bytes : line.bytes),
            .line = head.length > 0 ? misdeal_copy_string(line.bytes) : NULL};
        if (!state->settings->search.drops_findings && misdeal_stop_signal() == 0 &&
            !write_files(state, rule, surprise, error)) {
            return false;
        }
    }
    return true;
}
