/* Finding the few conditions under which a claim always holds. They are picked one at a time, each
 * for the exceptions that it rules out and the rows that it keeps, as rule learners usually do. */
#include "tools/learn/private.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_PICKS = 4,    /* the best first condition may lead nowhere, so several are followed */
    EXCEPTIONS_MIN = 4, /* that only it rules out; fewer could be a coincidence */
    ROUGH_ONE_IN = 4,
    CHOICE_MAX = 3
};

typedef struct search {
    learn_table *table;
    const learn_query *query;
    uint64_t *holding, *failing; /* within the view */
    size_t holding_count, needed_count;
    size_t given_count; /* the first conditions of each conjunction, which need no proof */
    learn_atom *candidates;
    size_t candidate_count, candidate_capacity;
    uint64_t *met, *kept, *left; /* as `meet` leaves them */
} search;

/* Returns how much of what holds lies in a set of rows. */
static size_t coverage_of(const search *work, const uint64_t *rows) {
    return learn_rows_count(work->table, work->holding, rows);
}

static bool names_argument(const learn_term *term, const char *argument) {
    const char *dot = strrchr(term->text, '.');
    const char *word = term->kind == LEARN_HAS                     ? term->value
                       : term->kind == LEARN_NUMBER && dot != NULL ? dot + 1
                                                                   : NULL;
    return argument != NULL && word != NULL &&
           spec_key(word, strlen(word)) == spec_key(argument, strlen(argument));
}

/* A number that is added to an offer's bound, such as a discount, is 0 in most offers but not all.
 */
static bool is_modified(const search *work, const learn_atom *atom) {
    const learn_table *table = work->table;
    const learn_column *added = &table->columns[table->state->terms[atom->terms[1]].column - 1];
    const size_t count = learn_nonzero_count(table, added, work->holding);
    return atom->test == LEARN_AT_LEAST && atom->bound > 1 && count > 0 &&
           2 * count < work->holding_count;
}

static bool is_allowed(const search *work, const learn_atom *atom) {
    const learn_query *query = work->query;
    const learn_term *term = &work->table->state->terms[atom->terms[0]];
    const char *path = learn_text(work->table->state, term->path);
    if (query->only_cards) {
        return atom->test == LEARN_IS_NOT && strcmp(path, "it") == 0;
    }
    if (strcmp(path, "it") == 0 && term->kind == LEARN_FACT && atom->test != LEARN_IS_NOT &&
        (atom->test == LEARN_IS_ONE_OF ||
         strchr("\"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", term->value[0]) != NULL)) {
        return false; /* What depends on the card belongs in that card's own block. */
    }
    if (query->is_of_offer && term->kind == LEARN_NUMBER && atom->terms[1] != 0 &&
        !is_modified(work, atom)) {
        return false;
    }
    /* That a list is empty is the plain way to say what is not on top of it. */
    if (atom->test == LEARN_IS_NOT && strstr(path, ".top") != NULL && !term->is_per_seat) {
        return false;
    }
    return (query->is_of_offer || atom->is_plausible) &&
           (query->excluded == NULL ||
            strncmp(path, query->excluded, strlen(query->excluded)) != 0);
}

static void consider(search *work, learn_atom atom) {
    uint64_t ruled_out = 0;
    for (size_t word = 0; word < work->table->word_count && ruled_out == 0; word++) {
        ruled_out = work->failing[word] & ~atom.rows[word];
    }
    if (ruled_out == 0 || coverage_of(work, atom.rows) < work->needed_count ||
        !is_allowed(work, &atom)) {
        return;
    }
    const learn_term *term = &work->table->state->terms[atom.terms[0]];
    atom.weight *= names_argument(term, work->query->argument) ? 1.1F : 1.0F;
    if (work->query->card != NULL && atom.test == LEARN_IS &&
        strstr(term->text, work->query->card) != NULL) {
        atom.weight *= 1.05F;
    }
    work->candidates = misdeal_make_room(work->candidates, work->candidate_count,
                                         &work->candidate_capacity, sizeof atom);
    work->candidates[work->candidate_count++] = atom;
}

/* Considers `step = main1 or main2`, for each path that has just a few values where the claim
 * holds. */
static void consider_choices(search *work) {
    learn_table *table = work->table;
    const learn_term *terms = table->state->terms;
    learn_atom *choices = misdeal_allocate(table->column_count + 1, sizeof *choices);
    size_t count = 0;
    for (const learn_column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        const learn_term *term = &terms[column->term];
        if (term->kind != LEARN_FACT || learn_is_it(term->value) ||
            learn_rows_count(table, column->was_so, work->holding) == 0) {
            continue;
        }
        learn_atom *choice = choices;
        while (choice < choices + count && terms[choice->terms[0]].path != term->path) {
            choice++;
        }
        count += choice == choices + count;
        if (choice->bound < CHOICE_MAX) {
            choice->terms[choice->bound] = column->term;
        }
        choice->bound++;
    }
    for (learn_atom *choice = choices; choice < choices + count; choice++) {
        if (choice->bound < 2 || choice->bound > CHOICE_MAX) {
            continue;
        }
        *choice = (learn_atom){
            LEARN_IS_ONE_OF,       {choice->terms[0], choice->terms[1], choice->terms[2]},
            choice->bound,         0.9F,
            learn_rows_new(table), false};
        for (int32_t index = 0; index < choice->bound; index++) {
            const uint64_t *rows = table->columns[terms[choice->terms[index]].column - 1].was_so;
            for (size_t word = 0; word < table->word_count; word++) {
                choice->rows[word] |= rows[word];
            }
        }
        consider(work, *choice);
    }
    free(choices);
}

/* Makes `met` the rows that meet all conditions but one, `kept` those of them in which the claim
 * holds, and `left` the exceptions. Returns how many those are. */
static size_t meet(search *work, const learn_conjunction *conjunction, size_t left_out) {
    for (size_t word = 0; word < work->table->word_count; word++) {
        work->met[word] = work->query->view[word];
        for (size_t index = 0; index < conjunction->atom_count; index++) {
            work->met[word] &=
                index != left_out ? conjunction->atoms[index].rows[word] : UINT64_MAX;
        }
        work->kept[word] = work->met[word] & work->holding[word];
        work->left[word] = work->met[word] & work->failing[word];
    }
    return learn_rows_count(work->table, work->left, work->left);
}

/* Returns the best next condition whose information gain is below `ceiling`, which it then lowers
 * to that. */
static const learn_atom *pick(search *work, size_t failing, double *ceiling) {
    const double holding = (double)coverage_of(work, work->met);
    const double log_precision = log(holding / (holding + (double)failing));
    const learn_atom *best = NULL;
    double best_gain = 0;
    for (const learn_atom *atom = work->candidates; atom < work->candidates + work->candidate_count;
         atom++) {
        const size_t left = learn_rows_count(work->table, work->left, atom->rows);
        const size_t kept =
            left < failing ? learn_rows_count(work->table, work->kept, atom->rows) : 0;
        if (kept < work->needed_count) {
            continue;
        }
        const double gain = atom->weight * (double)kept *
                            (log((double)kept / (double)(kept + left)) - log_precision);
        if (gain > best_gain && gain < *ceiling) {
            best = atom;
            best_gain = gain;
        }
    }
    *ceiling = best_gain;
    return best;
}

/* Returns the number, or the sum, that a condition has a bound on. */
static int64_t value_in(const learn_table *table, const learn_atom *atom, size_t row) {
    int64_t value = 0;
    for (size_t index = 0; index < 2 && atom->terms[index] != 0; index++) {
        value += table->columns[table->state->terms[atom->terms[index]].column - 1].before[row];
    }
    return value;
}

/* Returns whether one of the exceptions in `left` lies right beyond an offer's bound. */
static bool is_tight(const search *work, const learn_atom *atom) {
    const learn_table *table = work->table;
    bool is_so =
        !work->query->is_of_offer || (atom->test != LEARN_AT_LEAST && atom->test != LEARN_AT_MOST);
    for (size_t row = 0; row < table->word_count * 64 && !is_so; row++) {
        is_so = learn_rows_have(work->left, row) &&
                value_in(table, atom, row) == atom->bound + (atom->test == LEARN_AT_LEAST ? -1 : 1);
    }
    return is_so;
}

/* Samples are few near a pile's end, and a bound was picked where some of them lie. The rule is
 * likelier to hold from just above its exceptions, and if it does not, it will be broken there. */
static void lower_bounds(search *work, learn_conjunction *conjunction) {
    const size_t row_count = work->table->word_count * 64;
    for (size_t index = 0; index < conjunction->atom_count; index++) {
        learn_atom *atom = &conjunction->atoms[index];
        if (atom->test != LEARN_AT_LEAST || meet(work, conjunction, index) == 0) {
            continue;
        }
        int64_t bound = 1;
        for (size_t row = 0; row < row_count; row++) {
            const int64_t above = value_in(work->table, atom, row) + 1;
            bound = learn_rows_have(work->left, row) && above > bound ? above : bound;
        }
        if (bound < atom->bound) {
            atom->bound = (int32_t)bound;
            atom->rows = learn_rows_new(work->table);
            for (size_t row = 0; row < row_count; row++) {
                learn_rows_put(atom->rows, row, value_in(work->table, atom, row) >= bound);
            }
        }
    }
}

/* A run for a few cards is short, and may see a pile run out just once. That two other piles
 * together must suffice is likely enough to go by that. For a whole game it is not: as many
 * lines get worse as better. */
static size_t exceptions_needed(const search *work, const learn_atom *atom) {
    const learn_state *state = work->table->state;
    const bool is_likely = atom->test == LEARN_AT_LEAST && atom->terms[1] != 0 &&
                           state->terms[atom->terms[0]].path != work->query->target &&
                           state->terms[atom->terms[1]].path != work->query->target;
    return is_likely && state->settings->search.wishes.card_count > 0 ? 1 : EXCEPTIONS_MIN;
}

/* Goes on from the first condition until no exception is left. */
static bool complete(search *work, learn_conjunction *conjunction) {
    for (size_t failing; (failing = meet(work, conjunction, SIZE_MAX)) > 0;) {
        const learn_atom *next = conjunction->atom_count < LEARN_ATOM_MAX
                                     ? pick(work, failing, &(double){INFINITY})
                                     : NULL;
        if (next == NULL) {
            return false;
        }
        conjunction->atoms[conjunction->atom_count++] = *next;
    }
    for (size_t index = work->given_count; index < conjunction->atom_count;) {
        if (meet(work, conjunction, index) > 0) {
            index++;
            continue;
        }
        memmove(&conjunction->atoms[index], &conjunction->atoms[index + 1],
                (--conjunction->atom_count - index) * sizeof(learn_atom));
    }
    bool is_supported = conjunction->atom_count <= work->query->atom_max;
    for (size_t index = work->given_count; index < conjunction->atom_count; index++) {
        /* Two bounds on one number pin it down, which explains nothing. */
        for (const learn_atom *other = conjunction->atoms; other < conjunction->atoms + index;
             other++) {
            is_supported &= other->terms[0] != conjunction->atoms[index].terms[0];
        }
        is_supported &=
            meet(work, conjunction, index) >= exceptions_needed(work, &conjunction->atoms[index]) &&
            is_tight(work, &conjunction->atoms[index]);
    }
    meet(work, conjunction, SIZE_MAX);
    conjunction->coverage = (double)coverage_of(work, work->met) / (double)work->holding_count;
    return is_supported;
}

static double score_of(const learn_conjunction *conjunction) {
    double score = conjunction->coverage;
    for (size_t index = 0; index < conjunction->atom_count; index++) {
        score *= 0.92 * fmin(conjunction->atoms[index].weight, 1.05);
    }
    return score;
}

static learn_conjunction given_conjunction(const search *work) {
    const learn_query *query = work->query;
    learn_conjunction conjunction = {0};
    for (size_t index = 0; query->given != NULL && index < work->candidate_count &&
                           conjunction.atom_count < LEARN_ATOM_MAX;
         index++) {
        misdeal_text text = MISDEAL_EMPTY_MESSAGE;
        learn_write_atom(work->table->state, &work->candidates[index], query->argument, &text);
        if (learn_lines_have(query->given, text.bytes)) {
            conjunction.atoms[conjunction.atom_count++] = work->candidates[index];
        }
    }
    return conjunction;
}

static learn_conjunction best_conjunction(search *work) {
    const learn_conjunction given = given_conjunction(work);
    work->given_count = given.atom_count;
    learn_conjunction best = {0};
    double ceiling = INFINITY;
    for (int attempt = 0; attempt < FIRST_PICKS; attempt++) {
        learn_conjunction next = given;
        const size_t failing = meet(work, &next, SIZE_MAX);
        const learn_atom *first =
            next.atom_count < LEARN_ATOM_MAX ? pick(work, failing, &ceiling) : NULL;
        if (first == NULL && failing > 0) {
            break;
        }
        if (first != NULL) {
            next.atoms[next.atom_count++] = *first;
        }
        if (complete(work, &next) && score_of(&next) > score_of(&best)) {
            best = next;
        }
    }
    lower_bounds(work, &best);
    return best;
}

static learn_conjunction rough_condition(search *work) {
    learn_conjunction rough = {0};
    const learn_atom *first = pick(work, meet(work, &rough, SIZE_MAX), &(double){INFINITY});
    if (first != NULL) {
        rough.atoms[rough.atom_count++] = *first;
    }
    lower_bounds(work, &rough);
    const size_t left = meet(work, &rough, SIZE_MAX);
    return left > 0 && left * ROUGH_ONE_IN <= work->holding_count ? rough : (learn_conjunction){0};
}

bool learn_find_conditions(learn_table *table, const learn_query *query,
                           learn_conjunction *conjunction) {
    learn_table_add_atoms(table);
    /* Most queries are about the mover, whose rows come first. */
    const size_t word_count = table->word_count;
    while (table->word_count > table->seat_words && query->view[table->word_count - 1] == 0) {
        table->word_count--;
    }
    search work = {table,
                   query,
                   learn_rows_new(table),
                   learn_rows_new(table),
                   .candidates = LEARN_NO_ITEMS,
                   .met = learn_rows_new(table),
                   .kept = learn_rows_new(table),
                   .left = learn_rows_new(table)};
    for (size_t word = 0; word < table->word_count; word++) {
        work.holding[word] = query->view[word] & query->holding[word] &
                             (query->relevant != NULL ? query->relevant[word] : UINT64_MAX);
        work.failing[word] = query->view[word] & ~query->holding[word];
    }
    work.holding_count = coverage_of(&work, work.holding);
    work.needed_count = (size_t)fmax(1, ceil(query->coverage_min * (double)work.holding_count));
    for (size_t index = 0; index < table->atom_count; index++) {
        consider(&work, table->atoms[index]);
    }
    if (query->is_of_offer) {
        consider_choices(&work);
    }
    *conjunction = work.holding_count == 0 ? (learn_conjunction){0}
                   : query->is_rough       ? rough_condition(&work)
                                           : best_conjunction(&work);
    meet(&work, conjunction, SIZE_MAX);
    conjunction->rows = work.met;
    table->word_count = word_count;
    free(work.candidates);
    return conjunction->atom_count > 0;
}

/* ---- Writing ---- */

void learn_write_atom(const learn_state *state, const learn_atom *atom, const char *argument,
                      misdeal_text *text) {
    const learn_term *term = &state->terms[atom->terms[0]];
    const char *path = learn_text(state, term->path);
    const bool is_it = names_argument(term, argument);
    if (term->kind != LEARN_NUMBER) {
        const bool is_has = term->kind == LEARN_HAS;
        misdeal_text_format(text, "%s %s %s", path,
                            atom->test != LEARN_IS_NOT ? is_has ? "has" : "="
                            : is_has                   ? "lacks"
                                                       : "!=",
                            is_it ? "it" : term->value);
        for (int32_t index = 1; atom->test == LEARN_IS_ONE_OF && index < atom->bound; index++) {
            misdeal_text_format(text, " or %s", state->terms[atom->terms[index]].value);
        }
        return;
    }
    if (is_it) {
        misdeal_text_format(text, "%.*s.it", (int)(strrchr(term->text, '.') - term->text),
                            term->text);
    } else {
        misdeal_text_format(text, "%s%s%s", term->text, atom->terms[1] != 0 ? " + " : "",
                            learn_text(state, atom->terms[1]));
    }
    const bool is_count = learn_has_count(term->text) || (term->flags & LEARN_UNBOUNDED) == 0;
    if (atom->test == LEARN_AT_LEAST) {
        misdeal_text_format(text, atom->bound == 1 ? " > 0" : " >= %d", atom->bound);
    } else {
        misdeal_text_format(text, atom->bound == 0 && is_count ? " = 0" : " < %d", atom->bound + 1);
    }
}

static int compare_texts(const void *left, const void *right) {
    /* What is said to be so comes first. Any fixed order makes equal conditions the same text. */
    const int order = (strstr(right, " = ") != NULL) - (strstr(left, " = ") != NULL);
    return order != 0 ? order : strcmp(left, right);
}

void learn_write_conditions(const learn_state *state, const learn_conjunction *conjunction,
                            const char *argument, misdeal_text *text) {
    char texts[LEARN_ATOM_MAX][2 * MISDEAL_PATH_TEXT_MAX];
    for (size_t index = 0; index < conjunction->atom_count; index++) {
        misdeal_text one = MISDEAL_TEXT(texts[index]);
        learn_write_atom(state, &conjunction->atoms[index], argument, &one);
    }
    qsort(texts, conjunction->atom_count, sizeof *texts, compare_texts);
    for (size_t index = 0; index < conjunction->atom_count; index++) {
        misdeal_text_format(text, "%s%s", index > 0 ? " and " : "", texts[index]);
    }
}
