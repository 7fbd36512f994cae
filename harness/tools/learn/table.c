/* Laying samples out in columns, and listing the conditions that a rule about them may have. */
#include "tools/learn/private.h"

#include <stdlib.h>

/* Rules count a few cards or coins. A larger bound is a coincidence, unless it is a list's
 * capacity. */
enum { BOUND_MAX = 12, SUMMED_MAX = 8, NUMBERS_MAX = 12, COLUMN_MAX = 4096 };

static void *keep(learn_table *table, size_t count, size_t size) {
    table->owned = (void **)misdeal_make_room((void *)table->owned, table->owned_count,
                                              &table->owned_capacity, sizeof(void *));
    return table->owned[table->owned_count++] = misdeal_allocate(count + 1, size);
}

uint64_t *learn_rows_new(learn_table *table) {
    return keep(table, table->seat_words * table->seat_count, sizeof(uint64_t));
}

/* Built for any x86-64, __builtin_popcountll is a call for each word. The compiler does this for
 * several words at once, which takes 8% off a short run of Magic. */
size_t learn_rows_count(const learn_table *table, const uint64_t *rows, const uint64_t *among) {
    uint64_t count = 0;
    for (size_t word = 0; word < table->word_count; word++) {
        uint64_t bits = rows[word] & among[word];
        bits -= bits >> 1U & UINT64_MAX / 3;
        bits = (bits & UINT64_MAX / 5) + (bits >> 2U & UINT64_MAX / 5);
        count += ((bits + (bits >> 4U)) & UINT64_MAX / 17) * (UINT64_MAX / 255) >> 56U;
    }
    return (size_t)count;
}

size_t learn_nonzero_count(const learn_table *table, const learn_column *column,
                           const uint64_t *rows) {
    size_t count = 0;
    for (size_t row = 0; row < table->word_count * 64; row++) {
        count += column->before[row] != 0 && learn_rows_have(rows, row);
    }
    return count;
}

void learn_table_clear(learn_table *table) {
    for (size_t index = 0; index < table->column_count; index++) {
        table->state->terms[table->columns[index].term].column = 0;
    }
    for (size_t index = 0; index < table->owned_count; index++) {
        free(table->owned[index]);
    }
    free((void *)table->owned);
    free((void *)table->samples.items);
    free(table->columns);
    free(table->atoms);
}

/* ---- Columns ---- */

static learn_column *column_for(learn_table *table, uint32_t number) {
    learn_term *term = &table->state->terms[number];
    if (term->column == 0) {
        if (term->kind == LEARN_CARDS || term->kind == LEARN_AMOUNT ||
            table->column_count == COLUMN_MAX) {
            return NULL;
        }
        learn_column added = {.term = number};
        if (term->kind == LEARN_NUMBER) {
            added.before = keep(table, table->word_count * 64, sizeof(int32_t));
            added.after = keep(table, table->word_count * 64, sizeof(int32_t));
        } else {
            added.was_so = learn_rows_new(table);
            added.is_so = learn_rows_new(table);
        }
        table->columns = misdeal_make_room(table->columns, table->column_count,
                                           &table->column_capacity, sizeof added);
        table->columns[table->column_count++] = added;
        term->column = (uint32_t)table->column_count;
    }
    return &table->columns[term->column - 1];
}

static void add_row(learn_table *table, const learn_sample *sample, misdeal_seat seat, size_t row) {
    learn_rows_put(table->views[LEARN_ALL], row, true);
    learn_rows_put(table->random, row, (sample->flags & LEARN_SELECTED) == 0);
    learn_rows_put(table->views[seat == sample->me ? LEARN_ME : LEARN_OTHERS], row, true);
    learn_rows_put(table->views[LEARN_NEXT], row, seat == sample->me % sample->seat_count + 1);
    for (const learn_entry *entry = sample->entries; entry < sample->entries + sample->entry_count;
         entry++) {
        learn_column *column =
            entry->owner == 0 || entry->owner == seat ? column_for(table, entry->term) : NULL;
        if (column != NULL && column->before != NULL) {
            column->before[row] = entry->before;
            column->after[row] = entry->after;
        } else if (column != NULL && column->was_so != NULL) {
            learn_rows_put(column->was_so, row, entry->before != 0);
            learn_rows_put(column->is_so, row, entry->after != 0);
        }
    }
}

void learn_table_make(learn_table *table, learn_state *state, const learn_samples *samples,
                      size_t sample_max) {
    *table = (learn_table){.state = state, .columns = LEARN_NO_ITEMS, .atoms = LEARN_NO_ITEMS};
    const size_t step = samples->count / sample_max + 1;
    size_t seat_count = 1;
    for (size_t index = 0; index < samples->count; index++) {
        const learn_sample *sample = samples->items[index];
        if ((index % step == 0 || (sample->flags & LEARN_SELECTED) != 0) &&
            sample->seat_count > 0) {
            learn_samples_add(&table->samples, sample);
            const bool is_position = (sample->flags & LEARN_POSITION) != 0;
            seat_count =
                !is_position && sample->seat_count > seat_count ? sample->seat_count : seat_count;
        }
    }
    table->seat_words = table->samples.count / 64 + 1;
    table->seat_count = seat_count;
    table->word_count = table->seat_words * seat_count;
    table->random = learn_rows_new(table);
    for (size_t view = 0; view < LEARN_VIEW_COUNT; view++) {
        table->views[view] = learn_rows_new(table);
    }
    for (size_t index = 0; index < table->samples.count; index++) {
        const learn_sample *sample = table->samples.items[index];
        const size_t count = (sample->flags & LEARN_POSITION) != 0 ? 1 : sample->seat_count;
        /* The mover comes first, so that its rows lie together. */
        for (size_t place = 0; place < count; place++) {
            add_row(
                table, sample,
                (misdeal_seat)((place + sample->me + sample->seat_count - 1U) % sample->seat_count +
                               1),
                place * table->seat_words * 64 + index);
        }
    }
}

/* ---- Conditions ---- */

static bool is_changed_here(const learn_table *table, const learn_term *term) {
    const char *path = learn_text(table->state, term->path);
    for (const learn_column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        const learn_term *zone = learn_column_term(table, column);
        if (zone->kind == LEARN_CHANGE && strncmp(path, zone->text, strlen(zone->text)) == 0) {
            return true;
        }
    }
    return strcmp(path, "it") == 0;
}

/* What a move changes is what it most likely depends on, and a derived field only stands in for the
 * cause. */
static float weight_of(const learn_table *table, const learn_term *term) {
    const bool is_derived = (term->flags & (LEARN_FREE | LEARN_INTERNAL)) == LEARN_FREE;
    const size_t length = strlen(term->text);
    const bool names_it = length > 2 && strcmp(term->text + length - 2, "it") == 0;
    return (is_changed_here(table, term) ? 1.0F : 0.94F) * (is_derived ? 0.96F : 1.0F) *
           (term->kind == LEARN_FACT  ? 1.0F
            : term->kind == LEARN_HAS ? 0.97F
                                      : 0.98F) *
           ((term->flags & LEARN_INTERNAL) != 0 ? 0.99F : 1.0F) * (names_it ? 1.0F : 0.999F);
}

/* Among hundreds of cards and targets, some rare one is bound to mark any few exceptions. */
static bool is_plausible(const learn_table *table, const learn_column *column) {
    enum { VALUES_MAX = 8, COMMON_ONE_IN = 8 };
    const learn_term *term = learn_column_term(table, column);
    if (term->kind == LEARN_HAS) {
        return (term->flags & (LEARN_FREE | LEARN_INTERNAL)) != LEARN_FREE;
    }
    /* No rule is about one seat, as a target such as `p1:Emrakul` is. */
    const char *value = term->value;
    if (misdeal_take_seat(&value) != 0) {
        return false;
    }
    size_t value_count = 0;
    for (const learn_column *other = table->columns; other < table->columns + table->column_count;
         other++) {
        value_count += table->state->terms[other->term].path == term->path;
    }
    const uint64_t *movers = table->views[LEARN_ME];
    return value_count <= VALUES_MAX ||
           COMMON_ONE_IN * learn_rows_count(table, column->was_so, movers) >= table->samples.count;
}

/* Adds a condition that some rows meet, and its opposite. */
static void add_pair(learn_table *table, learn_atom atom) {
    const uint64_t *all = table->views[LEARN_ALL];
    learn_atom opposite = atom;
    opposite.test = atom.test == LEARN_IS ? LEARN_IS_NOT : LEARN_AT_MOST;
    opposite.bound = atom.bound - 1;
    opposite.weight *= 0.995F;
    opposite.rows = learn_rows_new(table);
    uint64_t meeting = 0;
    uint64_t failing = 0;
    for (size_t word = 0; word < table->word_count; word++) {
        opposite.rows[word] = all[word] & ~atom.rows[word];
        meeting |= atom.rows[word] & all[word];
        failing |= opposite.rows[word];
    }
    for (int side = 0; side < 2 && meeting != 0 && failing != 0; side++) {
        table->atoms =
            misdeal_make_room(table->atoms, table->atom_count, &table->atom_capacity, sizeof atom);
        table->atoms[table->atom_count++] = side == 0 ? atom : opposite;
    }
}

/* Returns whether a column is of a single number of the game's own, such as its coins. */
static bool is_plain_number(const learn_table *table, const learn_column *column) {
    const learn_term *term = learn_column_term(table, column);
    const char *dot = strrchr(term->text, '.');
    return term->kind == LEARN_NUMBER && (term->flags & LEARN_FREE) == 0 &&
           !learn_has_count(term->text) && !learn_is_it(term->text) &&
           (dot == NULL || (!learn_is_it(dot + 1) && learn_card_named(table->state, dot + 1) == 0));
}

/* A number that is mostly 0, such as a discount, is there to change what usually happens. */
static bool is_modifier(const learn_table *table, const learn_column *column) {
    enum { SET_ONE_IN = 4 };
    return is_plain_number(table, column) &&
           SET_ONE_IN * learn_nonzero_count(table, column, table->random) <
               learn_rows_count(table, table->random, table->random);
}

/* Adds the bounds on a number, or on the sum of two, that some row is just at. */
static void add_bounds(learn_table *table, const learn_column *one, const learn_column *other) {
    const learn_term *term = learn_column_term(table, one);
    const size_t row_count = table->word_count * 64;
    const bool is_count = learn_has_count(term->text);
    uint64_t *exactly[BOUND_MAX + 3] = {0}; /* from -1 or less, to over the most */
    int64_t most = 0;
    for (size_t row = 0; row < row_count; row++) {
        const int64_t value = (int64_t)one->before[row] + (other != NULL ? other->before[row] : 0);
        const size_t place = value < 0 ? 0 : value > BOUND_MAX ? BOUND_MAX + 2 : (size_t)value + 1;
        if (learn_rows_have(table->views[LEARN_ALL], row)) {
            exactly[place] = exactly[place] != NULL ? exactly[place] : learn_rows_new(table);
            learn_rows_put(exactly[place], row, true);
            most = value > most ? value : most;
        }
    }
    learn_atom atom = {LEARN_AT_LEAST,
                       {one->term, other != NULL ? other->term : 0},
                       .weight = weight_of(table, term) * (other != NULL ? 0.99F : 1.0F)};
    /* Of a field with a number for each card, only the one that the move changes. */
    const bool is_related =
        (term->flags & LEARN_INTERNAL) != 0 ||
        (is_changed_here(table, term) &&
         (is_count || strstr(term->text, ".it") != NULL || strcmp(term->text, "it") == 0 ||
          memcmp(one->before, one->after, row_count * sizeof *one->before) != 0));
    const bool matters_if_set = is_count || (other == NULL && is_modifier(table, one));
    size_t lowest = 0;
    while (lowest < BOUND_MAX + 2 && exactly[lowest] == NULL) {
        lowest++;
    }
    const uint64_t *above = NULL;
    for (size_t place = BOUND_MAX + 2; place > 0; place--) {
        atom.bound = (int32_t)place - 1;
        atom.is_plausible = is_related || (matters_if_set && atom.bound == 1);
        atom.rows = exactly[place];
        for (size_t word = 0; atom.rows != NULL && above != NULL && word < table->word_count;
             word++) {
            atom.rows[word] |= above[word];
        }
        above = atom.rows != NULL ? atom.rows : above;
        if (atom.rows != NULL && place <= BOUND_MAX + 1 && lowest < place) {
            add_pair(table, atom);
        }
    }
    if (is_count && other == NULL && most > BOUND_MAX) {
        atom.bound = (int32_t)most;
        atom.is_plausible = is_related;
        atom.rows = learn_rows_new(table);
        for (size_t row = 0; row < row_count; row++) {
            learn_rows_put(atom.rows, row, one->before[row] == most);
        }
        add_pair(table, atom);
    }
}

/* What a card costs is met by coins and a discount together. */
static void add_modified_bounds(learn_table *table) {
    const learn_column *numbers[NUMBERS_MAX];
    bool are_modifiers[NUMBERS_MAX];
    size_t count = 0;
    for (const learn_column *column = table->columns;
         column < table->columns + table->column_count && count < NUMBERS_MAX; column++) {
        if (is_plain_number(table, column)) {
            are_modifiers[count] = is_modifier(table, column);
            numbers[count++] = column;
        }
    }
    for (size_t first = 0; first < count; first++) {
        for (size_t second = 0; second < count; second++) {
            if (second != first && are_modifiers[second]) {
                add_bounds(table, numbers[first], numbers[second]);
            }
        }
    }
}

void learn_table_add_atoms(learn_table *table) {
    if (table->atom_count > 0) {
        return;
    }
    const learn_column *summed[SUMMED_MAX];
    size_t summed_count = 0;
    for (const learn_column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        const learn_term *term = learn_column_term(table, column);
        if (term->kind == LEARN_FACT || term->kind == LEARN_HAS) {
            add_pair(table, (learn_atom){LEARN_IS,
                                         {column->term},
                                         0,
                                         weight_of(table, term),
                                         column->was_so,
                                         is_plausible(table, column)});
        } else if (term->kind == LEARN_NUMBER) {
            add_bounds(table, column, NULL);
            /* A deck that runs out is refilled from another pile, so the two count together. */
            if (summed_count < SUMMED_MAX && learn_has_count(term->text) && term->path != 0 &&
                (term->flags & LEARN_FREE) == 0 && strcmp(term->text, "it.count") != 0 &&
                is_changed_here(table, term)) {
                summed[summed_count++] = column;
            }
        }
    }
    for (size_t first = 0; first < summed_count; first++) {
        for (size_t second = 0; second < summed_count; second++) {
            if (summed[first]->term < summed[second]->term &&
                table->state->terms[summed[first]->term].is_per_seat ==
                    table->state->terms[summed[second]->term].is_per_seat) {
                add_bounds(table, summed[first], summed[second]);
            }
        }
    }
    if (table->samples.count > 0 && (table->samples.items[0]->flags & LEARN_POSITION) != 0) {
        add_modified_bounds(table);
    }
}
