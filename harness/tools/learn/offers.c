/* Proposing when each move is offered. */
#include "base/files.h"
#include "tools/learn/private.h"

#include <stdlib.h>

enum { SAMPLE_MAX = 12000, SAMPLE_MIN = 16, ALIKE_CARDS_MIN = 6 };

/* Proposes each kind of decision in which a move always comes. The path that tells those apart is
 * the one whose values account for most of its offers, with the fewest values. */
static void propose_sufficient(learn_table *table, const learn_column *offer, uint32_t block) {
    learn_state *state = table->state;
    const uint64_t *all = table->views[LEARN_ALL];
    size_t *coverages = misdeal_allocate(state->term_count + 1, sizeof *coverages);
    uint32_t best = 0;
    for (int is_chosen = 0; is_chosen < 2; is_chosen++) {
        for (const learn_column *column = table->columns;
             column < table->columns + table->column_count; column++) {
            const learn_term term = state->terms[column->term];
            const size_t count = term.kind == LEARN_FACT && !term.is_per_seat
                                     ? learn_rows_count(table, column->was_so, all)
                                     : 0;
            if (count < SAMPLE_MIN ||
                learn_rows_count(table, column->was_so, offer->was_so) < count) {
                continue;
            }
            if (!is_chosen) {
                coverages[term.path] += count - SAMPLE_MIN / 2;
                best = coverages[term.path] > coverages[best] ? term.path : best;
            } else if (term.path == best) {
                char *condition = misdeal_format_string("if %s", term.text);
                learn_propose(state, block, 0, LEARN_ME, NULL, condition, NULL);
                free(condition);
            }
        }
    }
    free(coverages);
}

/* A condition that is only sufficient is worth a line for a move such as `decline`, which has no
 * card to depend on. Otherwise, one that is not exact would say little, and more often be wrong. */
static void propose_for(learn_table *table, const learn_column *column, uint32_t block,
                        const misdeal_lines *given) {
    learn_state *state = table->state;
    const learn_term *term = &state->terms[column->term];
    const bool names_card = learn_card_of(state, state->blocks[block].it) != 0;
    const char *argument = term->text[0] != '\0' ? term->text : NULL;
    learn_query query = {table->views[LEARN_ALL],
                         column->was_so,
                         1,
                         LEARN_ATOM_MAX,
                         .is_of_offer = true,
                         .argument = argument,
                         .given = names_card ? given : NULL};
    learn_conjunction conjunction;
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text condition = MISDEAL_TEXT(bytes);
    if (learn_rows_count(table, column->was_so, query.view) == table->samples.count) {
        learn_propose(state, block, 0, LEARN_ME, NULL, "", NULL);
        return;
    }
    if (learn_find_conditions(table, &query, &conjunction)) {
        /* A move such as `none` may also be what is left when nothing else is possible. */
        misdeal_text atoms = MISDEAL_EMPTY_MESSAGE;
        learn_write_conditions(state, &conjunction, argument, &atoms);
        const bool is_only =
            names_card || argument == NULL || strstr(atoms.bytes, " has it") != NULL;
        misdeal_text_format(&condition, "if %s%s", is_only ? "and only if " : "", atoms.bytes);
        const size_t count = state->rule_count;
        learn_propose(state, block, 0, LEARN_ME, NULL, bytes, &conjunction);
        const learn_block *own = &state->blocks[block];
        for (size_t index = 0; state->rule_count > count && index + 1 < own->rule_count; index++) {
            state->rules[own->rules[index]].is_withdrawn |=
                learn_stands(&state->rules[own->rules[index]]);
        }
        return;
    }
    if (!names_card) {
        propose_sufficient(table, column, block);
    }
}

/* Returns whether a condition holds wherever a verb is offered. One about `it` is taken to. */
static bool is_of_whole_verb(const learn_table *table, const learn_column *verb,
                             const learn_atom *atom, const char *text) {
    if (strstr(text, ".it ") != NULL || misdeal_has_suffix(text, " it")) {
        return atom->test != LEARN_IS_NOT || table->state->terms[atom->terms[0]].kind != LEARN_HAS;
    }
    const size_t count = learn_rows_count(table, verb->was_so, verb->was_so);
    size_t met_count = 0;
    for (const learn_atom *other = table->atoms; other < table->atoms + table->atom_count;
         other++) {
        const bool is_same = other->test == atom->test && other->bound == atom->bound &&
                             memcmp(other->terms, atom->terms, sizeof atom->terms) == 0;
        const bool is_choice =
            atom->test == LEARN_IS_ONE_OF && other->test == LEARN_IS &&
            (other->terms[0] == atom->terms[0] || other->terms[0] == atom->terms[1] ||
             other->terms[0] == atom->terms[2]);
        met_count += is_same || is_choice ? learn_rows_count(table, verb->was_so, other->rows) : 0;
    }
    return met_count == count;
}

/* A condition that is seldom the only one to fail, such as that the pile is not empty, may show for
 * just some of a verb's cards. Returns those that the others should have too. */
static misdeal_lines shared_conditions(const learn_table *table, const learn_column *verb) {
    const learn_state *state = table->state;
    misdeal_lines shared = {0};
    misdeal_lines seen = {0};
    for (const learn_rule *rule = state->rules; rule < state->rules + state->rule_count; rule++) {
        const learn_block *block = &state->blocks[rule->block];
        const bool is_sibling = block->kind == SPEC_OFFER && block->it != 0 &&
                                block->verb == state->terms[verb->term].path && learn_stands(rule);
        for (size_t index = 0; is_sibling && index < rule->atom_count; index++) {
            misdeal_text text = MISDEAL_EMPTY_MESSAGE;
            learn_write_atom(state, &rule->atoms[index], learn_text(state, block->it), &text);
            if (!learn_lines_have(&seen, text.bytes)) {
                learn_lines_add(&seen, misdeal_copy_string(text.bytes));
            } else if (!learn_lines_have(&shared, text.bytes) &&
                       is_of_whole_verb(table, verb, &rule->atoms[index], text.bytes)) {
                learn_lines_add(&shared, misdeal_copy_string(text.bytes));
            }
        }
    }
    learn_lines_clear(&seen);
    return shared;
}

static bool is_settled(learn_state *state, const learn_block *block, const misdeal_lines *given) {
    bool has_exact = false;
    bool has_standing = false;
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *rule = &state->rules[block->rules[index]];
        size_t given_count = 0;
        for (size_t atom = 0; atom < rule->atom_count; atom++) {
            misdeal_text text = MISDEAL_EMPTY_MESSAGE;
            learn_write_atom(state, &rule->atoms[atom], learn_text(state, block->it), &text);
            given_count += learn_lines_have(given, text.bytes);
        }
        has_standing |= learn_stands(rule);
        has_exact |= learn_stands(rule) && rule->is_exact &&
                     (learn_card_of(state, block->it) == 0 || given_count >= given->count);
    }
    return has_exact ||
           (!learn_is_due(state, block, 0, LEARN_ME) && !has_standing && given->count == 0);
}

/* ---- What is forbidden ---- */

/* Returns the rows that are like all of a verb's offers, in each path that those agree on. */
static uint64_t *rows_like(learn_table *table, const learn_column *verb) {
    const size_t count = learn_rows_count(table, verb->was_so, verb->was_so);
    uint64_t *rows =
        memcpy(learn_rows_new(table), table->views[LEARN_ALL], table->word_count * sizeof *rows);
    for (const learn_atom *atom = table->atoms; atom < table->atoms + table->atom_count; atom++) {
        const bool is_needed = (atom->test == LEARN_IS || atom->bound <= 1) &&
                               atom->test != LEARN_IS_NOT &&
                               learn_rows_count(table, verb->was_so, atom->rows) == count;
        for (size_t word = 0; is_needed && word < table->word_count; word++) {
            rows[word] &= atom->rows[word];
        }
    }
    return rows;
}

/* Proposes each card that seems to rule out a verb, in a place where most cards allow it. */
static void propose_forbids(learn_table *table, const learn_column *verb) {
    enum { VALUES_MIN = 12, OFFERED_ONE_IN = 12 };
    learn_state *state = table->state;
    const uint64_t *rows = rows_like(table, verb);
    typedef struct tally {
        size_t allowed_values, forbidden_values, offer_count, row_count;
    } tally;
    tally *tallies = misdeal_allocate(state->term_count + 1, sizeof *tallies);
    const size_t term_count = state->term_count;
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        for (const learn_column *column = table->columns;
             column < table->columns + table->column_count; column++) {
            const learn_term term = state->terms[column->term];
            const size_t count = term.kind == LEARN_FACT && term.path < term_count
                                     ? learn_rows_count(table, column->was_so, rows)
                                     : 0;
            if (count < SAMPLE_MIN / 2) {
                continue;
            }
            const size_t offered = learn_rows_count(table, column->was_so, verb->was_so);
            tally *path = &tallies[term.path];
            if (!is_counted) {
                *(offered > 0 ? &path->allowed_values : &path->forbidden_values) += 1;
                path->offer_count += offered;
                path->row_count += count;
            } else if (offered == 0 && path->allowed_values >= VALUES_MIN &&
                       path->allowed_values >= path->forbidden_values &&
                       OFFERED_ONE_IN * path->offer_count >= path->row_count &&
                       learn_card_named(state, term.value) != 0) {
                const uint32_t block =
                    learn_block_of(state, SPEC_FORBID, state->terms[verb->term].path, 0, 0);
                state->blocks[block].is_wanted = true;
                char *condition = misdeal_format_string("if %s", term.text);
                learn_propose(state, block, 0, LEARN_ME, NULL, condition, NULL);
                free(condition);
            }
        }
    }
    free(tallies);
}

/* ---- Verbs ---- */

/* Where all the cards that a verb was seen with have one rule, so may the rest. */
static void propose_for_each_card(learn_state *state, uint32_t verb) {
    const char *condition = NULL;
    size_t count = 0;
    for (const learn_rule *rule = state->rules; rule < state->rules + state->rule_count; rule++) {
        const learn_block *block = &state->blocks[rule->block];
        if (block->kind == SPEC_OFFER && block->verb == verb && learn_stands(rule) &&
            learn_card_of(state, block->it) != 0) {
            if (condition != NULL && strcmp(condition, rule->condition) != 0) {
                return;
            }
            condition = rule->condition;
            count++;
        }
    }
    if (count >= ALIKE_CARDS_MIN) {
        const uint32_t block = learn_block_of(
            state, SPEC_OFFER, verb, learn_term_of(state, LEARN_NAME, 0, LEARN_EACH_CARD), 0);
        state->blocks[block].is_wanted = true;
        learn_propose(state, block, 0, LEARN_ME, NULL, condition, NULL);
    }
}

static void propose_for_verb(learn_table *table, const learn_column *verb) {
    learn_state *state = table->state;
    misdeal_lines given = shared_conditions(table, verb);
    for (size_t index = 0; index < table->column_count; index++) {
        const learn_column *column = &table->columns[index];
        const learn_term term = state->terms[column->term];
        if (term.kind != LEARN_OFFER || term.path != state->terms[verb->term].path) {
            continue;
        }
        const size_t count = learn_rows_count(table, column->was_so, column->was_so);
        const uint32_t block = learn_block_of(state, SPEC_OFFER, term.path,
                                              learn_term_of(state, LEARN_NAME, 0, term.text), 0);
        state->blocks[block].is_wanted = true;
        if (count >= SAMPLE_MIN && !is_settled(state, &state->blocks[block], &given)) {
            propose_for(table, column, block, &given);
        }
    }
    learn_lines_clear(&given);
    propose_for_each_card(state, state->terms[verb->term].path);
    propose_forbids(table, verb);
}

void learn_propose_offers(learn_state *state) {
    learn_table table;
    learn_table_make(&table, state, &state->positions, SAMPLE_MAX);
    learn_table_add_atoms(&table);
    for (const learn_column *column = table.columns; column < table.columns + table.column_count;
         column++) {
        const learn_term *term = &state->terms[column->term];
        if (term->kind == LEARN_OFFER && term->text[0] == '\0') {
            propose_for_verb(&table, column);
        }
    }
    learn_table_clear(&table);
}
