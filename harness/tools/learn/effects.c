/* Proposing what each kind of move does to each path: choosing claims, and their conditions. */
#include "tools/learn/claims.h"

#include <stdlib.h>

enum {
    SAMPLE_MAX = 1200,
    ATOM_MAX = 2, /* more would fit the few exceptions of one run by chance */
    CARDS_MIN = 6 /* of a verb, for it to be surprising that one or two are different */
};

/* ---- Lines ---- */

/* Returns whether a claim gives no amount. */
static bool is_direction(const learn_claim *claim) {
    return claim->operation == LEARN_OP_RISES || claim->operation == LEARN_OP_FALLS;
}

/* Returns whether a claim gives a value to a field that is no number. */
static bool is_fact(const learn_state *state, const learn_claim *claim) {
    return claim->operation == LEARN_OP_EQUALS && state->terms[claim->subject].kind != LEARN_NUMBER;
}

static learn_rule *propose(learn_target *work, const learn_claim *claim,
                           const learn_conjunction *conjunction) {
    learn_state *state = work->table->state;
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text condition = MISDEAL_TEXT(bytes);
    if (conjunction != NULL) {
        misdeal_text_add(&condition, "if ");
        learn_write_conditions(state, conjunction, NULL, &condition);
    }
    return learn_propose(state, work->block, work->path, work->view, claim, bytes, conjunction);
}

static size_t card_count_of(const learn_table *table) {
    size_t count = 0;
    for (const learn_column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        count += learn_is_argument(table->state, learn_column_term(table, column));
    }
    return count;
}

/* What holds for all cards but one or two is a rule, and also a surprise. */
static bool propose_with_exceptions(learn_target *work, const learn_candidate *candidate) {
    learn_conjunction conjunction;
    const learn_query query = {work->rows, candidate->rows, 1, 2, .only_cards = true};
    if (learn_is_of_card(learn_target_block(work)) || card_count_of(work->table) < CARDS_MIN ||
        candidate->changed_count < candidate->count ||
        !learn_find_conditions(work->table, &query, &conjunction)) {
        return false;
    }
    learn_rule *rule = propose(work, &candidate->claim, &conjunction);
    rule->only_excepts_cards = true;
    misdeal_lines names = {0};
    for (size_t index = 0; index < conjunction.atom_count; index++) {
        learn_lines_add_once(&names,
                             work->table->state->terms[conjunction.atoms[index].terms[0]].value);
    }
    learn_lines_sort(&names);
    char *cards = misdeal_format_string("%s%s%s", names.items[0], names.count > 1 ? " and " : "",
                                        names.count > 1 ? names.items[1] : "");
    learn_lines_clear(&names);
    if (strcmp(cards, "none") == 0) {
        free(cards);
        return true;
    }
    rule = propose(work, &candidate->claim, NULL);
    free(rule->exceptions);
    rule->exceptions = cards;
    return true;
}

static bool has_fact(const learn_state *state, const learn_conjunction *conjunction) {
    bool has_one = false;
    for (size_t index = 0; index < conjunction->atom_count; index++) {
        const learn_term *term = &state->terms[conjunction->atoms[index].terms[0]];
        has_one |= term->kind != LEARN_NUMBER && conjunction->atoms[index].test != LEARN_IS_NOT;
    }
    return has_one;
}

static bool is_mostly_unchanged(const learn_candidate *candidate) {
    return 10 * candidate->changed_count < candidate->count;
}

/* As `Volcanic Island` does with `Island`, and with itself. */
static bool ends_with_words(const char *name, const char *words) {
    const char *end = name + (strlen(name) > strlen(words) ? strlen(name) - strlen(words) : 0);
    return strcmp(end, words) == 0 && (end == name || end[-1] == ' ');
}

/* An upper bound among several conditions mostly fits by chance. And a claim that repeats the card
 * of its condition is one case of some rule that the language cannot say. */
static bool is_overfitted(const learn_state *state, const learn_claim *claim,
                          const learn_conjunction *conjunction, const char *own_card) {
    const char *value = claim->value;
    const bool is_other_card =
        (learn_card_named(state, value) != 0 ||
         (claim->operation != LEARN_OP_EQUALS && misdeal_lower(value[0]) != value[0])) &&
        (own_card == NULL || strstr(value, own_card) == NULL);
    bool is_so = false;
    for (const learn_atom *atom = conjunction->atoms;
         atom < conjunction->atoms + conjunction->atom_count; atom++) {
        is_so |= atom->test == LEARN_AT_MOST && atom->bound > 0 && conjunction->atom_count > 1;
        is_so |= is_other_card && ends_with_words(state->terms[atom->terms[0]].value, value);
    }
    return is_so;
}

/* Returns whether rows of the view are at least one in so many of the random samples. */
static bool are_common(const learn_target *work, const uint64_t *rows, size_t one_in) {
    const learn_table *table = work->table;
    return one_in * learn_rows_count(table, rows, table->random) >=
           learn_rows_count(table, work->rows, table->random);
}

/* A claim needs just the conditions that bring it about. They may be loose only for what usually
 * happens to the others, who have a say in it. An unusual outcome needs more than a bound on a
 * number: what a card does when a pile runs short is no line of its text. */
static bool explain(learn_target *work, const learn_candidate *candidate,
                    learn_conjunction *conjunction) {
    const learn_state *state = work->table->state;
    const learn_block *block = learn_target_block(work);
    const bool is_usual =
        are_common(work, candidate->rows, 3) && learn_is_of_card(block) && work->view != LEARN_ME;
    const bool stays = is_mostly_unchanged(candidate);
    const char *path = learn_text(state, work->path);
    char group[MISDEAL_PATH_TEXT_MAX];
    snprintf(group, sizeof group, "%.*s",
             (int)(learn_is_of_seat(path) ? strlen(path) : strcspn(path, ".")), path);
    learn_query query = {work->rows,
                         candidate->rows,
                         1,
                         ATOM_MAX,
                         .excluded = stays ? group : NULL,
                         .target = work->path,
                         .card = block->source != 0 ? learn_text(state, block->source) : NULL,
                         .relevant = stays ? NULL : work->changed};
    if (stays &&
        (!is_fact(state, &candidate->claim) || 2 * work->changed_count < work->row_count)) {
        return false;
    }
    bool is_found = learn_find_conditions(work->table, &query, conjunction);
    query.coverage_min = 0.5;
    is_found = is_found || (is_usual && learn_find_conditions(work->table, &query, conjunction));
    const bool does_something =
        is_found && (is_fact(state, &candidate->claim) ||
                     2 * learn_rows_count(work->table, conjunction->rows, work->changed) >
                         learn_rows_count(work->table, conjunction->rows, conjunction->rows));
    return does_something && !is_overfitted(state, &candidate->claim, conjunction, query.card) &&
           (are_common(work, conjunction->rows, is_usual ? 4 : 2) || has_fact(state, conjunction));
}

static bool is_covered(const learn_target *work, const learn_candidate *candidate,
                       const uint64_t *covered) {
    size_t count = 0;
    for (size_t word = 0; word < work->table->word_count; word++) {
        const uint64_t relevant = is_mostly_unchanged(candidate) ? UINT64_MAX : work->changed[word];
        count += (size_t)__builtin_popcountll(candidate->rows[word] & covered[word] & relevant);
    }
    return 2 * count >=
           (is_mostly_unchanged(candidate) ? candidate->count : candidate->changed_count);
}

static learn_candidate *best_claim(learn_target *work, const uint64_t *covered) {
    learn_candidate *best = NULL;
    for (learn_candidate *next = work->candidates; next < work->candidates + work->candidate_count;
         next++) {
        const bool is_worth = !is_direction(&next->claim) &&
                              next->count >= LEARN_SUPPORT_MIN * 2 / 3 &&
                              (next->count * 32 >= work->row_count ||
                               2 * next->changed_count > work->changed_count) &&
                              !is_covered(work, next, covered);
        /* Of two that are nearly as good, the earlier is the better kind. */
        best = is_worth && (best == NULL || 20 * next->changed_count > 21 * best->changed_count)
                   ? next
                   : best;
    }
    return best;
}

/* Lines that leave most of a path's changes unexplained are single cases of some rule that the
 * language cannot say, and are left out. */
static bool propose_with_conditions(learn_target *work) {
    uint64_t *covered = learn_rows_new(work->table);
    const learn_candidate *claims[LEARN_LINES_MAX];
    learn_conjunction conjunctions[LEARN_LINES_MAX];
    size_t count = 0;
    for (int attempt = 0; attempt < LEARN_LINES_MAX + 2 && count < LEARN_LINES_MAX; attempt++) {
        learn_candidate *candidate = best_claim(work, covered);
        if (candidate == NULL) {
            break;
        }
        if (explain(work, candidate, &conjunctions[count])) {
            claims[count++] = candidate;
            for (size_t word = 0; word < work->table->word_count; word++) {
                covered[word] |= candidate->rows[word];
            }
        }
        candidate->count = 0;
    }
    const bool is_worth =
        2 * learn_rows_count(work->table, covered, work->changed) >= work->changed_count ||
        are_common(work, covered, 2);
    for (size_t index = 0; is_worth && index < count; index++) {
        propose(work, &claims[index]->claim, &conjunctions[index]);
    }
    return is_worth;
}

static void propose_as_broken(learn_target *work, const learn_claim *claim,
                              const learn_conjunction *conjunction) {
    const size_t count = work->table->state->rule_count;
    learn_rule *rule = propose(work, claim, conjunction);
    rule->breaches += work->table->state->rule_count > count;
}

/* A claim with too few exceptions to explain them is proposed all the same, as one that is broken.
 * The workers then send more. With the condition that it most plainly needs, those are of another
 * kind. */
static void ask_for_counterexamples(learn_target *work, const learn_candidate *usual) {
    if (4 * usual->count >= 3 * work->row_count && 3 * work->changed_count >= work->row_count) {
        propose_as_broken(work, &usual->claim, NULL);
    }
    const learn_query query = {work->rows,
                               usual->rows,
                               1,
                               1,
                               .is_rough = true,
                               .target = work->path,
                               .relevant = work->changed};
    learn_conjunction rough;
    if (usual->changed_count >= LEARN_SUPPORT_MIN &&
        2 * usual->changed_count > work->changed_count && !is_mostly_unchanged(usual) &&
        learn_is_of_card(learn_target_block(work)) &&
        learn_find_conditions(work->table, &query, &rough)) {
        propose_as_broken(work, &usual->claim, &rough);
    }
}

/* Returns whether there is a line about the path, or needs none. */
static bool propose_for(learn_target *work) {
    learn_state *state = work->table->state;
    const learn_block *block = learn_target_block(work);
    if (!learn_is_due(state, block, work->path, work->view) || !learn_list_claims(work)) {
        return true;
    }
    /* The block is of a verb, whatever card it answers. */
    const bool is_of_answers =
        !learn_is_of_card(block) && learn_answers_cards(state, block->verb) > 0;
    const learn_candidate *best = best_claim(work, learn_rows_new(work->table));
    const learn_candidate usual = best != NULL ? *best : (learn_candidate){.count = 0};
    for (int as_direction = 0; as_direction < 2; as_direction++) {
        for (learn_candidate *candidate = work->candidates;
             candidate < work->candidates + work->candidate_count; candidate++) {
            if (is_direction(&candidate->claim) == as_direction &&
                candidate->count == work->row_count && 3 * work->changed_count >= work->row_count) {
                propose(work, &candidate->claim, NULL);
                return true;
            }
        }
        for (learn_candidate *candidate = work->candidates;
             candidate < work->candidates + work->candidate_count; candidate++) {
            if (is_direction(&candidate->claim) == as_direction &&
                3 * candidate->count > 2 * work->row_count &&
                propose_with_exceptions(work, candidate)) {
                return true;
            }
        }
        if (!as_direction && !is_of_answers && propose_with_conditions(work)) {
            return true;
        }
    }
    ask_for_counterexamples(work, &usual);
    return false;
}

/* Returns whether lines are learned of a column's path, and it is the first column of that. */
static bool is_target(const learn_table *table, const learn_column *column, bool *is_per_seat) {
    const learn_term *term = learn_column_term(table, column);
    const char *path = learn_text(table->state, term->path);
    if ((term->flags & LEARN_INTERNAL) != 0 || strcmp(path, "it") == 0 ||
        strstr(path, ".top") != NULL || strcmp(path, "over") == 0 || strcmp(path, "winners") == 0 ||
        ((term->flags & LEARN_FREE) != 0 && term->kind == LEARN_NUMBER &&
         strcmp(term->text, path) == 0 && strcmp(path, "pN.score") != 0)) {
        return false;
    }
    *is_per_seat = false;
    for (const learn_column *other = table->columns; other < table->columns + table->column_count;
         other++) {
        const learn_term *other_term = learn_column_term(table, other);
        if (other_term->path == term->path && other < column) {
            return false;
        }
        *is_per_seat |= other_term->path == term->path && other_term->is_per_seat;
    }
    return true;
}

/* Of the moves that fail the guards, it is only learned that a question is asked again. */
static void propose_unguarded(learn_target *work) {
    learn_state *state = work->table->state;
    const learn_block *block = learn_target_block(work);
    const char *card = learn_text(state, block->source);
    for (size_t index = 0; index < work->table->column_count; index++) {
        const learn_column *column = &work->table->columns[index];
        const learn_term term = state->terms[column->term];
        const learn_query query = {work->table->views[LEARN_ME], column->is_so, 1, 1,
                                   .excluded = learn_text(state, term.path)};
        learn_conjunction conjunction;
        if (term.kind == LEARN_FACT && strcmp(query.excluded, "it") != 0 &&
            strstr(query.excluded, ".top") == NULL && strcmp(term.value, card) == 0 &&
            learn_rows_count(work->table, column->is_so, query.view) >= LEARN_SUPPORT_MIN &&
            learn_find_conditions(work->table, &query, &conjunction) &&
            conjunction.atoms[0].test == LEARN_IS) {
            const learn_claim claim = learn_claim_of(&term);
            work->path = term.path;
            const size_t count = state->rule_count;
            learn_rule *rule = propose(work, &claim, &conjunction);
            rule->is_unguarded |= state->rule_count > count;
        }
    }
}

static void propose_for_block(learn_state *state, uint32_t number) {
    const learn_block *block = &state->blocks[number];
    learn_samples usual = {0};
    for (size_t index = 0; index < block->samples.count; index++) {
        if (learn_meets_guards(block, block->samples.items[index])) {
            learn_samples_add(&usual, block->samples.items[index]);
        }
    }
    learn_table table;
    learn_table_make(&table, state, &usual, SAMPLE_MAX);
    free((void *)usual.items);
    learn_target *work = misdeal_allocate(1, sizeof *work);
    work->table = &table;
    work->block = number;
    for (size_t index = 0; index < table.column_count; index++) {
        bool is_per_seat = false;
        if (!is_target(&table, &table.columns[index], &is_per_seat)) {
            continue;
        }
        work->path = learn_column_term(&table, &table.columns[index])->path;
        /* Who moves after a card is done is up to whatever else is waiting. */
        if (strcmp(learn_text(state, work->path), "to_move") == 0 &&
            (block->kind == SPEC_AFTER_ALL_OF || learn_is_answer(state, block))) {
            continue;
        }
        work->view = LEARN_ME;
        propose_for(work);
        work->view = LEARN_OTHERS;
        if (is_per_seat && !propose_for(work) && table.seat_count > 2) {
            work->view = LEARN_NEXT;
            propose_for(work);
        }
    }
    learn_table_clear(&table);
    if (block->guards.atom_count > 0 && block->kind == SPEC_AFTER && block->source != 0) {
        learn_table_make(&table, state, &block->samples, SAMPLE_MAX);
        work->view = LEARN_ME;
        propose_unguarded(work);
        learn_table_clear(&table);
    }
    free(work);
}

/* ---- Blocks ---- */

/* A verb that answers cards has a block for each of those, and any other one for each argument. */
static bool is_wanted(const learn_state *state, const learn_block *block) {
    const size_t source_count = learn_answers_cards(state, block->verb);
    const bool is_answer = source_count > 0;
    size_t asked_count = 0;
    for (size_t index = 0; index < block->samples.count; index++) {
        asked_count += (block->samples.items[index]->flags & LEARN_WHOLE) != 0;
    }
    if (block->kind == SPEC_AFTER_ALL_OF && !block->is_wanted &&
        (asked_count < LEARN_SUPPORT_MIN || 8 * asked_count < block->samples.count)) {
        return false;
    }
    return block->source != 0 ? is_answer && block->source != state->none
           : block->it != 0   ? !is_answer
                              : !is_answer || source_count > 1;
}

static bool has_new_samples(const learn_state *state, const learn_block *block) {
    bool has_some = block->samples.count > block->samples_seen * 3 / 2;
    for (size_t index = 0; index < block->rule_count; index++) {
        const learn_rule *rule = &state->rules[block->rules[index]];
        has_some |= rule->counterexample_count > rule->counterexamples_seen;
    }
    return has_some;
}

void learn_propose_effects(learn_state *state) {
    for (uint32_t index = 0; index < state->block_count; index++) {
        learn_block *block = &state->blocks[index];
        if (block->kind > SPEC_AFTER_ALL_OF || block->samples.count < LEARN_SUPPORT_MIN) {
            continue;
        }
        block->is_wanted = is_wanted(state, block);
        if (block->is_wanted && has_new_samples(state, block)) {
            propose_for_block(state, index);
            block->samples_seen = block->samples.count;
        }
    }
}
