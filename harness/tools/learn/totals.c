/* Proposing what is true of the whole game: what is conserved, what always holds, and how it ends.
 */
#include "tools/learn/private.h"

#include <stdlib.h>

enum { ZONE_MAX = 64, BALANCED_MIN = 12, AMOUNTS_MIN = 4, ENDINGS_MIN = 24, SETS_MAX = 8 };

/* What one move did to each zone's copies of one card, or to each number. */
typedef struct transfer {
    uint64_t touched; /* a bit for each zone */
    int32_t deltas[ZONE_MAX];
    const learn_sample *sample; /* the first that did so */
    size_t count;
} transfer;

typedef struct transfers {
    learn_state *state;
    learn_term_kind kind;
    uint32_t zones[ZONE_MAX]; /* terms */
    size_t zone_count;
    transfer *items;
    size_t count, capacity;
} transfers;

typedef struct balance {
    uint64_t zones;
    size_t kept, broken; /* of the transfers that touch them */
} balance;

/* ---- Transfers ---- */

static size_t zone_of(transfers *all, uint32_t term) {
    size_t zone = 0;
    while (zone < all->zone_count && all->zones[zone] != term) {
        zone++;
    }
    if (zone == all->zone_count && zone < ZONE_MAX) {
        all->zones[all->zone_count++] = term;
    }
    return zone;
}

static void add_transfer(transfers *all, const transfer *added) {
    enum { TRANSFER_MAX = 4096 };
    for (transfer *known = all->items; known < all->items + all->count; known++) {
        if (known->touched == added->touched &&
            memcmp(known->deltas, added->deltas, sizeof known->deltas) == 0) {
            known->count++;
            return;
        }
    }
    if (added->touched != 0 && all->count < TRANSFER_MAX) {
        all->items = misdeal_make_room(all->items, all->count, &all->capacity, sizeof *added);
        all->items[all->count++] = *added;
    }
}

/* What the law `conserved` covers needs no search, and what is derived is no place of its own. */
static bool is_zone(const transfers *all, const learn_entry *entry) {
    const learn_term *term = &all->state->terms[entry->term];
    const bool is_score = all->state->plugin->engine == NULL && strcmp(term->text, "pN.score") == 0;
    return term->kind == all->kind &&
           (is_score || (term->flags & (LEARN_DECLARED | LEARN_FREE)) == 0 ||
            (term->flags & (LEARN_DECLARED | LEARN_INTERNAL)) == LEARN_INTERNAL);
}

static void add_sample(transfers *all, const learn_sample *sample) {
    const learn_entry *end = sample->entries + sample->entry_count;
    for (const learn_entry *first = sample->entries; first < end; first++) {
        transfer next = {.sample = sample, .count = 1};
        bool is_first = is_zone(all, first);
        for (const learn_entry *entry = sample->entries; is_first && entry < end; entry++) {
            const size_t zone = entry->before == first->before && is_zone(all, entry)
                                    ? zone_of(all, entry->term)
                                    : ZONE_MAX;
            if (zone < ZONE_MAX) {
                is_first = entry >= first;
                next.touched |= UINT64_C(1) << zone;
                next.deltas[zone] =
                    (int32_t)(((int64_t)next.deltas[zone] + entry->after) % INT32_MAX);
            }
        }
        if (is_first) {
            add_transfer(all, &next);
        }
    }
}

static bool is_kept(const transfer *moved, uint64_t zones) {
    int64_t sum = 0;
    for (zones &= moved->touched; zones != 0; zones &= zones - 1) {
        sum += moved->deltas[__builtin_ctzll(zones)];
    }
    return sum == 0;
}

static balance balance_of(const transfers *all, uint64_t zones) {
    balance found = {zones, 0, 0};
    for (const transfer *moved = all->items; moved < all->items + all->count; moved++) {
        if ((moved->touched & zones) != 0) {
            *(is_kept(moved, zones) ? &found.kept : &found.broken) += moved->count;
        }
    }
    return found;
}

static double precision_of(balance given) {
    return (double)given.kept / (double)(given.kept + given.broken + 1);
}

/* Adds the zone that mends most, again and again, and returns the best set on the way. */
static balance grow(const transfers *all, size_t first) {
    balance now = balance_of(all, UINT64_C(1) << first);
    balance best = now;
    while (now.broken > 0) {
        balance next = {0};
        for (size_t zone = 0; zone < all->zone_count; zone++) {
            const balance tried = (now.zones >> zone & 1U) == 0
                                      ? balance_of(all, now.zones | UINT64_C(1) << zone)
                                      : next;
            next = precision_of(tried) > precision_of(next) ? tried : next;
        }
        if (precision_of(next) <= precision_of(now) * 0.9 || next.zones == 0) {
            break;
        }
        now = next;
        best = now.broken == 0 || (precision_of(now) > precision_of(best)) ? now : best;
    }
    /* A zone that balances by itself has no part in the others' total. */
    for (size_t zone = 0; zone < all->zone_count; zone++) {
        const balance without = balance_of(all, best.zones & ~(UINT64_C(1) << zone));
        best = without.zones != 0 && without.kept > 0 && without.broken <= best.broken ? without
                                                                                       : best;
    }
    return best;
}

/* Counters that go up and down by one can balance by chance. Chips come in many amounts. */
static bool has_many_amounts(const transfers *all, uint64_t zones) {
    uint64_t amounts = 0;
    for (const transfer *moved = all->items; moved < all->items + all->count; moved++) {
        if ((moved->touched & zones) != 0 && is_kept(moved, zones)) {
            amounts |= UINT64_C(1)
                       << (uint32_t)abs(moved->deltas[__builtin_ctzll(moved->touched & zones)]) %
                              64;
        }
    }
    return __builtin_popcountll(amounts) >= AMOUNTS_MIN;
}

static char *exceptions_of(const transfers *all, uint64_t zones) {
    enum { NAMED_MAX = 4 };
    misdeal_lines names = {0};
    for (const transfer *moved = all->items; moved < all->items + all->count; moved++) {
        const learn_sample *sample = moved->sample;
        const uint32_t card = sample->source != all->state->none ? sample->source : sample->it;
        const char *name =
            learn_text(all->state, learn_card_of(all->state, card) != 0 ? card : sample->verb);
        if (!is_kept(moved, zones)) {
            learn_lines_add_once(&names, name);
        }
    }
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    for (size_t index = 0; index < names.count && index <= NAMED_MAX; index++) {
        misdeal_text_format(&text, "%s%s",
                            index == 0                                       ? ""
                            : index + 1 == names.count || index == NAMED_MAX ? " and "
                                                                             : ", ",
                            index < NAMED_MAX ? names.items[index] : "others");
    }
    learn_lines_clear(&names);
    return misdeal_copy_string(text.bytes);
}

static learn_rule *propose_conserved(learn_state *state, const char *paths) {
    const learn_claim claim = {.subject = learn_term_of(state, LEARN_NAME, 0, paths)};
    learn_rule *rule = learn_propose(state, learn_block_of(state, SPEC_CONSERVE, 0, 0, 0), 0,
                                     LEARN_ALL, &claim, "", NULL);
    rule->round = state->round;
    return rule;
}

static void propose_set(const transfers *all, balance set) {
    misdeal_lines names = {0};
    for (size_t zone = 0; zone < all->zone_count; zone++) {
        if ((set.zones >> zone & 1U) != 0) {
            learn_lines_add_once(&names, learn_text(all->state, all->zones[zone]));
        }
    }
    learn_lines_sort(&names);
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    for (size_t index = 0; index < names.count; index++) {
        misdeal_text_format(&text, "%s%s", index > 0 ? ", " : "", names.items[index]);
    }
    learn_lines_clear(&names);
    learn_rule *rule = propose_conserved(all->state, text.bytes);
    if (set.broken > 0) {
        free(rule->exceptions);
        rule->exceptions = exceptions_of(all, set.zones);
    }
}

/* Returns whether each of the numbers is the count of a list that is among `lists`. */
static bool only_counts(const transfers *all, uint64_t zones, const misdeal_lines *lists) {
    bool is_so = true;
    for (size_t zone = 0; zone < all->zone_count; zone++) {
        const learn_term *term = &all->state->terms[all->zones[zone]];
        const char *path = learn_text(all->state, term->path);
        bool is_within = false;
        for (size_t index = 0; index < lists->count; index++) {
            is_within |= strncmp(path, lists->items[index], strlen(lists->items[index])) == 0;
        }
        is_so &= (zones >> zone & 1U) == 0 || is_within;
    }
    return is_so;
}

static void propose_sets(learn_state *state, learn_term_kind kind, misdeal_lines *lists) {
    transfers all = {.state = state, .kind = kind, .items = LEARN_NO_ITEMS};
    for (size_t index = 0; index < state->moves.count; index++) {
        if ((state->moves.items[index]->flags & (LEARN_WHOLE | LEARN_OF_MUTANT)) == 0) {
            add_sample(&all, state->moves.items[index]);
        }
    }
    balance sets[ZONE_MAX];
    for (size_t zone = 0; zone < all.zone_count; zone++) {
        sets[zone] = grow(&all, zone);
    }
    uint64_t used = 0;
    for (int count = 0; count < SETS_MAX; count++) {
        balance best = {0};
        for (const balance *set = sets; set < sets + all.zone_count; set++) {
            const bool is_fit =
                set->kept >= BALANCED_MIN &&
                (kind == LEARN_CARDS || !only_counts(&all, set->zones, lists)) &&
                (set->broken == 0
                     ? (set->zones & ~used) != 0
                     : (set->zones & used) == 0 && set->kept >= 2 * set->broken &&
                           (kind == LEARN_CARDS || has_many_amounts(&all, set->zones)));
            best = is_fit && (best.zones == 0 || (set->broken == 0) > (best.broken == 0) ||
                              ((set->broken == 0) == (best.broken == 0) &&
                               precision_of(*set) > precision_of(best)))
                       ? *set
                       : best;
        }
        if (best.zones == 0) {
            break;
        }
        used |= best.zones;
        propose_set(&all, best);
    }
    for (size_t zone = 0; zone < all.zone_count && kind == LEARN_CARDS; zone++) {
        if ((used >> zone & 1U) != 0) {
            learn_lines_add(lists, misdeal_copy_string(learn_text(state, all.zones[zone])));
        }
    }
    free(all.items);
}

static void propose_declared(learn_state *state) {
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    for (const misdeal_field *field = state->plugin->game.fields; field->path != NULL; field++) {
        if (spec_is_declared_zone(field)) {
            misdeal_text_format(&text, "%s%s", text.length > 0 ? ", " : "", field->path);
        }
    }
    if (text.length > 0 && !text.truncated) {
        propose_conserved(state, text.bytes);
    }
}

/* ---- Always, and at the end ---- */

/* Only a number that moves take from is in danger of going below 0. */
static void propose_bounds(learn_state *state) {
    enum { FALLS_MIN = 12 };
    size_t *falls = misdeal_allocate(state->term_count + 1, sizeof *falls);
    size_t *negatives = misdeal_allocate(state->term_count + 1, sizeof *negatives);
    for (size_t index = 0; index < state->moves.count; index++) {
        const learn_sample *sample = state->moves.items[index];
        for (const learn_entry *entry = sample->entries;
             entry < sample->entries + sample->entry_count &&
             (sample->flags & LEARN_OF_MUTANT) == 0;
             entry++) {
            falls[entry->term] += entry->after < entry->before;
            negatives[entry->term] += entry->after < 0;
        }
    }
    for (uint32_t number = 1; number < state->term_count; number++) {
        const learn_term term = state->terms[number];
        if (term.kind == LEARN_NUMBER &&
            (term.flags & (LEARN_UNBOUNDED | LEARN_FREE)) == LEARN_UNBOUNDED &&
            falls[number] >= FALLS_MIN && negatives[number] * 100 < falls[number] &&
            strcmp(term.text, learn_text(state, term.path)) == 0 &&
            strstr(term.text, ".it") == NULL) {
            learn_propose(state, learn_block_of(state, SPEC_ALWAYS, 0, 0, 0), term.path, LEARN_ALL,
                          &(learn_claim){number, LEARN_OP_AT_LEAST, "0"}, "", NULL);
        }
    }
    free(negatives);
    free(falls);
}

/* What every game ends with is worth a line if the last move brings it about. */
static void propose_ending(learn_table *table, uint32_t block, const learn_column *column) {
    const learn_term *term = learn_column_term(table, column);
    const uint64_t *all = table->views[LEARN_ALL];
    const size_t row_count = learn_rows_count(table, all, all);
    learn_claim claim = {0};
    if (term->kind == LEARN_FACT && learn_rows_count(table, column->is_so, all) == row_count &&
        2 * learn_rows_count(table, column->was_so, all) < row_count &&
        strcmp(term->text, "over = yes") != 0) {
        claim = learn_claim_of(term);
    } else if (strcmp(term->text, "winners.count") == 0) {
        int32_t least = INT32_MAX;
        int32_t most = 0;
        for (size_t row = 0; row < table->samples.count; row++) {
            least = column->after[row] < least ? column->after[row] : least;
            most = column->after[row] > most ? column->after[row] : most;
        }
        if (least > 0) {
            claim = most == 1 ? (learn_claim){column->term, LEARN_OP_EQUALS, "1"}
                              : (learn_claim){column->term, LEARN_OP_ABOVE, "0"};
        }
    }
    if (claim.subject != 0 && (term->flags & LEARN_INTERNAL) == 0) {
        learn_propose(table->state, block, term->path, LEARN_ALL, &claim, "", NULL);
    }
}

void learn_propose_totals(learn_state *state) {
    misdeal_lines lists = {0};
    propose_declared(state);
    propose_sets(state, LEARN_CARDS, &lists);
    propose_sets(state, LEARN_AMOUNT, &lists);
    learn_lines_clear(&lists);
    propose_bounds(state);
    const uint32_t block = learn_block_of(state, SPEC_AT_END, 0, 0, 0);
    if (state->blocks[block].samples.count >= ENDINGS_MIN) {
        learn_table table;
        learn_table_make(&table, state, &state->blocks[block].samples, SIZE_MAX);
        for (size_t index = 0; index < table.column_count; index++) {
            propose_ending(&table, block, &table.columns[index]);
        }
        learn_table_clear(&table);
    }
    for (size_t index = 0; index < state->block_count; index++) {
        state->blocks[index].is_wanted |= state->blocks[index].verb == 0;
    }
}
