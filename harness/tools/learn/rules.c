/* The rules that have been proposed, and the spec in which the workers get them. */
#include "process/process.h"
#include "tools/learn/private.h"

#include <stdlib.h>

char *learn_for_view(const char *text, learn_view view) {
    static const char *const words[LEARN_VIEW_COUNT] = {"me", "others", "next", "pN"};
    misdeal_text copy = MISDEAL_EMPTY_MESSAGE;
    const char *start = text;
    for (const char *mark; (mark = strstr(text, "pN")) != NULL; text = mark + strlen("pN")) {
        const bool is_word =
            (mark == start || mark[-1] == ' ') && !misdeal_is_word_character(mark[2]);
        misdeal_text_format(&copy, "%.*s%s", (int)(mark - text), text,
                            is_word ? words[view] : "pN");
    }
    misdeal_text_add(&copy, text);
    return misdeal_copy_string(copy.bytes);
}

static char *text_of(const learn_state *state, const learn_claim *claim, learn_view view) {
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    misdeal_text_format(&text, "%s%s%s", learn_text(state, claim->subject),
                        learn_operator_words[claim->operation], claim->value);
    return learn_for_view(text.bytes, view);
}

/* Returns the same rule, or else the first with the same claim that still stands, and so has been
 * tested for longer. May return null. */
static learn_rule *find_rule(const learn_state *state, const learn_rule *rule) {
    const learn_block *block = &state->blocks[rule->block];
    learn_rule *standing = NULL;
    for (size_t index = 0; index < block->rule_count; index++) {
        learn_rule *known = &state->rules[block->rules[index]];
        if (strcmp(known->claim_text, rule->claim_text) != 0) {
            continue;
        }
        if (strcmp(known->condition, rule->condition) == 0) {
            return known;
        }
        standing = standing == NULL && learn_stands(known) ? known : standing;
    }
    return rule->condition[0] != '\0' && rule->claim.subject != 0 ? standing : NULL;
}

/* The first few samples may not tell `deck.count >= 2` from `deck.count + discard.count >= 2`. */
static bool is_open_to_rival(const learn_state *state, const learn_rule *rule) {
    bool has_bound = false;
    for (size_t index = 0; index < rule->atom_count; index++) {
        has_bound |= rule->atoms[index].test == LEARN_AT_LEAST;
    }
    return has_bound && rule->claim.subject != 0 && learn_stands(rule) &&
           (rule->rival == 0 || !learn_stands(&state->rules[rule->rival - 1]));
}

learn_rule *learn_propose(learn_state *state, uint32_t number, uint32_t target, learn_view view,
                          const learn_claim *claim, const char *condition,
                          const learn_conjunction *conjunction) {
    learn_block *block = &state->blocks[number];
    learn_rule added = {.block = number,
                        .target = target,
                        .view = view,
                        .claim = claim != NULL ? *claim : (learn_claim){0},
                        .condition = learn_for_view(condition, view)};
    added.claim_text = text_of(state, &added.claim, view);
    learn_rule *known = find_rule(state, &added);
    if (known != NULL && strcmp(known->condition, added.condition) != 0 && conjunction != NULL &&
        conjunction->atom_count <= known->atom_count && is_open_to_rival(state, known)) {
        known->rival = (uint32_t)state->rule_count + 1;
        known->uses_before_rival = known->uses;
    } else if (known != NULL) {
        free(added.claim_text);
        free(added.condition);
        return known;
    }
    if (conjunction != NULL) {
        added.atom_count = conjunction->atom_count;
        added.is_exact = conjunction->coverage == 1;
        memcpy(added.atoms, conjunction->atoms, sizeof added.atoms);
    }
    block->rules =
        misdeal_make_room(block->rules, block->rule_count, &block->rule_capacity, sizeof number);
    block->rules[block->rule_count++] = (uint32_t)state->rule_count;
    state->rules =
        misdeal_make_room(state->rules, state->rule_count, &state->rule_capacity, sizeof added);
    state->rules[state->rule_count] = added;
    return &state->rules[state->rule_count++];
}

bool learn_is_due(learn_state *state, const learn_block *block, uint32_t target, learn_view view) {
    bool has_standing = false;
    bool has_new_counterexamples = false;
    bool may_improve = false;
    for (size_t index = 0; index < block->rule_count; index++) {
        learn_rule *rule = &state->rules[block->rules[index]];
        if (rule->target == target && rule->view == view && !rule->is_unguarded) {
            has_standing |= learn_stands(rule);
            may_improve |= is_open_to_rival(state, rule);
            has_new_counterexamples |=
                rule->counterexample_count > rule->counterexamples_seen && rule->exceptions == NULL;
            rule->counterexamples_seen = rule->counterexample_count;
        }
    }
    return !has_standing || has_new_counterexamples || may_improve;
}

/* ---- Text ---- */

const char *learn_keyword(spec_block_kind kind) {
    static const char *const keywords[] = {
        [SPEC_AFTER] = "after",   [SPEC_AFTER_ALL_OF] = "after all of", [SPEC_ALWAYS] = "always",
        [SPEC_AT_END] = "at end", [SPEC_CONSERVE] = "conserve",         [SPEC_OFFER] = "offer",
        [SPEC_FORBID] = "forbid", [SPEC_OFFER_ONLY] = "offer"};
    return keywords[kind];
}

static void write_moves(const learn_state *state, const learn_block *block, misdeal_text *text) {
    misdeal_text_format(text, "%s%s%s%s%s", learn_text(state, block->verb),
                        block->it != 0 ? " " : "", learn_text(state, block->it),
                        block->source != 0 ? " for " : "", learn_text(state, block->source));
}

void learn_write_guards(const learn_state *state, const learn_block *block, misdeal_text *text) {
    misdeal_text conditions = MISDEAL_EMPTY_MESSAGE;
    learn_write_conditions(state, &block->guards, NULL, &conditions);
    char *seen = learn_for_view(conditions.bytes, LEARN_ME);
    misdeal_text_format(text, "%s%s", seen[0] != '\0' ? " if " : "", seen);
    free(seen);
}

void learn_write_head(const learn_state *state, const learn_rule *rule, misdeal_text *text) {
    const learn_block *block = &state->blocks[rule->block];
    if (block->kind <= SPEC_AFTER_ALL_OF) {
        misdeal_text_format(text, "%s ", learn_keyword(block->kind));
        write_moves(state, block, text);
        learn_write_guards(state, block, rule->is_unguarded ? NULL : text);
    } else if (block->kind == SPEC_AT_END) {
        misdeal_text_add(text, learn_keyword(block->kind));
    }
}

void learn_write_rule(const learn_state *state, const learn_rule *rule, misdeal_text *text) {
    const learn_block *block = &state->blocks[rule->block];
    if (block->kind > SPEC_AFTER_ALL_OF && block->kind != SPEC_AT_END) {
        misdeal_text_format(text, "%s ", learn_keyword(block->kind));
        write_moves(state, block, text);
    }
    misdeal_text_format(text, "%s%s%s", rule->claim_text, rule->condition[0] != '\0' ? " " : "",
                        rule->condition);
}

void learn_write_header(const learn_state *state, FILE *stream) {
    fprintf(stream, "misdeal spec %d\ngame %s\n", MISDEAL_SPEC_VERSION, state->plugin->game.name);
    fputs(state->ignores_last_move ? "ignore the last move\n" : "", stream);
    const spec_term *asking = state->earlier != NULL ? state->earlier->asking : NULL;
    if (asking != NULL) {
        fprintf(stream, "asking %s\n", asking->text);
    }
}

/* ---- Testing ---- */

/* A broken rule is checked on until its exceptions can be studied, or its trace is there. */
static bool needs_testing(const learn_state *state, const learn_rule *rule) {
    return state->blocks[rule->block].is_wanted && rule->is_readable && !rule->is_withdrawn &&
           (rule->exceptions != NULL ? rule->trace == NULL
                                     : rule->counterexample_count < LEARN_COUNTEREXAMPLES_MAX);
}

static void write_one(const learn_state *state, const learn_rule *rule, bool with_head,
                      FILE *stream) {
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    if (with_head) {
        learn_write_head(state, rule, &text);
        misdeal_text_add(&text, "\n");
    }
    learn_write_rule(state, rule, &text);
    fprintf(stream, "%s\n", text.bytes);
}

char *learn_spec_of_rule(const learn_state *state, const learn_rule *rule) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    learn_write_header(state, stream);
    write_one(state, rule, true, stream);
    fclose(stream);
    return text;
}

/* A game may have names that no spec can spell, or a `parse` that crashes. So a child reads each
 * new rule first, and says which are fit. */
static void try_rules(void *context) {
    const learn_state *state = context;
    for (uint32_t index = 0; index < state->rule_count; index++) {
        char *text =
            !state->rules[index].was_tried ? learn_spec_of_rule(state, &state->rules[index]) : NULL;
        misdeal_spec *spec =
            text != NULL ? misdeal_spec_parse(state->plugin, text, "", NULL) : NULL;
        if (spec != NULL && spec->rule_count == 1) {
            misdeal_send_to_parent(index, "", 0);
        }
        misdeal_spec_free(spec);
        free(text);
    }
}

static void note_readable(const misdeal_message *message, void *context) {
    ((learn_state *)context)->rules[message->kind].is_readable = true;
}

void learn_take_counts(learn_state *state) {
    for (size_t index = 0; state->tested != NULL && index < state->tested->rule_count; index++) {
        learn_rule *rule = &state->rules[state->tested_rules[index]];
        if (rule->breaches == 0 && state->shared->breaches[index] > 0) {
            rule->uses_until_broken = rule->uses + state->shared->uses_until_broken[index];
        }
        rule->uses += state->tested->uses[index];
        rule->breaches += state->shared->breaches[index];
        state->tested->uses[index] = state->shared->breaches[index] = 0;
    }
}

void learn_start_testing(learn_state *state) {
    static const misdeal_child_settings child = {.quiet = true, .skips_report = true};
    misdeal_fault fault;
    misdeal_isolate(try_rules, note_readable, state, &child, &fault);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    learn_write_header(state, stream);
    uint32_t *numbers = misdeal_allocate(state->rule_count + 1, sizeof *numbers);
    size_t count = 0;
    for (const learn_block *block = state->blocks; block < state->blocks + state->block_count;
         block++) {
        const learn_rule *last = NULL;
        for (size_t index = 0; index < block->rule_count; index++) {
            learn_rule *rule = &state->rules[block->rules[index]];
            rule->was_tried = true;
            /* What there is no room to test must not be written. */
            rule->is_withdrawn |= count == MISDEAL_SPEC_RULE_MAX / 2 ||
                                  ftell(stream) > MISDEAL_SPEC_SIZE_MAX / 2 || !block->is_wanted;
            if (needs_testing(state, rule)) {
                write_one(state, rule, last == NULL || last->is_unguarded != rule->is_unguarded,
                          stream);
                last = rule;
                numbers[count++] = block->rules[index];
            }
        }
    }
    fclose(stream);
    misdeal_spec_free(state->tested);
    free(state->tested_rules);
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    state->tested = misdeal_spec_parse(state->plugin, text, "the proposed rules", &error);
    state->tested_rules = numbers;
    free(text);
    if (state->tested == NULL) {
        misdeal_fault_set(&fault, MISDEAL_NO_LAW, NULL, NULL, "%s", error.bytes);
        misdeal_die_of(&fault);
    }
}
