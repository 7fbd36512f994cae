/* The comparisons of `expect`. Where hidden items leave the answer open, none of them holds. */
#include "position/private.h"

#include <math.h>
#include <stdlib.h>

static misdeal_truth truth_of(bool holds) {
    return holds ? MISDEAL_TRUE : MISDEAL_FALSE;
}

static misdeal_truth meaningless(misdeal_text *error, const char *cause) {
    misdeal_text_add(error, cause);
    return MISDEAL_MEANINGLESS;
}

/* How the items of two values pair off, place by place or as multisets. */
typedef struct pairing {
    uint32_t matched; /* known items that both have */
    uint32_t missing; /* known items that are wanted, and not seen */
    uint32_t open;    /* those of `missing` that a hidden item could be */
    uint32_t hidden, hidden_wanted;
} pairing;

static uint32_t sort_into(misdeal_value *sorted, const misdeal_value *value) {
    sorted->count = value->count;
    memcpy(sorted->items, value->items, value->count * sizeof *value->items);
    core_sort_items(sorted->items, sorted->count);
    uint32_t hidden = 0;
    while (hidden < sorted->count && sorted->items[hidden] == MISDEAL_HIDDEN) {
        hidden++;
    }
    return hidden;
}

static pairing pair_as_multisets(const misdeal_value *actual, const misdeal_value *wanted) {
    misdeal_value have;
    misdeal_value want;
    pairing pairs = {.hidden = sort_into(&have, actual), .hidden_wanted = sort_into(&want, wanted)};
    uint32_t next = pairs.hidden;
    for (uint32_t index = pairs.hidden_wanted; index < want.count; index++) {
        while (next < have.count && have.items[next] < want.items[index]) {
            next++;
        }
        const bool found = next < have.count && have.items[next] == want.items[index];
        next += found;
        pairs.matched += found;
        pairs.missing += !found;
    }
    pairs.open = pairs.missing < pairs.hidden ? pairs.missing : pairs.hidden;
    return pairs;
}

/* The two values are equally long. Leaves the counts of hidden items 0. */
static pairing pair_by_place(const misdeal_value *actual, const misdeal_value *wanted) {
    pairing pairs = {0};
    for (uint32_t index = 0; index < wanted->count; index++) {
        if (wanted->items[index] != MISDEAL_HIDDEN &&
            wanted->items[index] != actual->items[index]) {
            pairs.missing++;
            pairs.open += actual->items[index] == MISDEAL_HIDDEN;
        }
    }
    return pairs;
}

static misdeal_truth compare_whole(const misdeal_field *field, const misdeal_value *actual,
                                   bool equal_wanted, const misdeal_value *wanted,
                                   misdeal_text *error) {
    if (actual->count != wanted->count) {
        return truth_of(!equal_wanted);
    }
    const bool as_multisets =
        field->shape == MISDEAL_UNORDERED || field->shape == MISDEAL_BY_ARRIVAL;
    const pairing pairs = (as_multisets ? pair_as_multisets : pair_by_place)(actual, wanted);
    const bool equal = as_multisets ? pairs.missing == 0 && pairs.hidden == pairs.hidden_wanted
                                    : misdeal_value_identical(actual, wanted);
    if (!equal_wanted && pairs.missing > 0 && pairs.open == pairs.missing) {
        return meaningless(error, "`!=` cannot be decided on what the seat cannot see");
    }
    return truth_of(equal == equal_wanted);
}

static misdeal_truth compare_contents(const misdeal_field *field, const misdeal_value *actual,
                                      misdeal_comparison comparison, const misdeal_value *wanted,
                                      misdeal_text *error) {
    if (!core_is_list(field)) {
        return meaningless(error, "`has` and `lacks` need a list; use `=` or `!=`");
    }
    if (wanted->count == 0) {
        return meaningless(error, "`has` and `lacks` need an item; use `= none` or `!= none`");
    }
    const pairing pairs = pair_as_multisets(actual, wanted);
    if (comparison == MISDEAL_HAS) {
        return truth_of(pairs.missing == 0 && pairs.hidden >= pairs.hidden_wanted);
    }
    if (pairs.matched > 0 || (pairs.hidden > 0 && pairs.hidden_wanted > 0)) {
        return MISDEAL_FALSE;
    }
    return pairs.hidden > 0
               ? meaningless(error, "`lacks` cannot be decided on items that the seat cannot see")
               : MISDEAL_TRUE;
}

static bool is_in_order(bool less, bool equal, misdeal_comparison comparison) {
    if (equal) {
        return comparison == MISDEAL_LESS_OR_EQUAL || comparison == MISDEAL_GREATER_OR_EQUAL;
    }
    return less == (comparison == MISDEAL_LESS || comparison == MISDEAL_LESS_OR_EQUAL);
}

/* Returns the one number of a dynamic value, or NaN. A fraction is held as a name. */
static long double number_in(const misdeal_value *value) {
    if (value->count != 1 || value->items[0] <= MISDEAL_ABSENT) {
        return NAN;
    }
    const char *text = misdeal_name_text(value->items[0]);
    char *end = NULL;
    const long double number = text != NULL ? strtod(text, &end) : (long double)value->items[0];
    return text == NULL || *end == '\0' ? number : NAN;
}

/* What a dynamic path holds may change, so to be no number now is false and not meaningless. */
static misdeal_truth compare_dynamic(const misdeal_value *actual, misdeal_comparison comparison,
                                     const misdeal_value *wanted, misdeal_text *error) {
    const long double left = number_in(actual);
    const long double right = number_in(wanted);
    if (isnan(right) || actual->count > 1) {
        return meaningless(error, "only numbers have an order; a list has a `.count`");
    }
    if (actual->count == 1 && actual->items[0] == MISDEAL_HIDDEN) {
        return meaningless(error, "the order of a number that the seat cannot see is unknown");
    }
    return truth_of(!isnan(left) && is_in_order(left < right, left == right, comparison));
}

static misdeal_truth compare_numbers(const misdeal_field *field, const misdeal_value *actual,
                                     misdeal_comparison comparison, const misdeal_value *wanted,
                                     misdeal_text *error) {
    if (core_is_dynamic(field)) {
        return compare_dynamic(actual, comparison, wanted, error);
    }
    if (field->type != MISDEAL_NUMBER || core_is_list(field)) {
        return meaningless(error, core_is_list(field)
                                      ? "only numbers have an order; a list has a `.count`"
                                      : "only numbers have an order");
    }
    const int64_t left = actual->items[0];
    const int64_t right = wanted->items[0];
    if (right == MISDEAL_HIDDEN || right == MISDEAL_ABSENT) {
        return meaningless(error, "only numbers have an order, and `?` and `none` are no numbers");
    }
    if (left == MISDEAL_HIDDEN) {
        return meaningless(error, "the order of a number that the seat cannot see is unknown");
    }
    if (left == MISDEAL_ABSENT) {
        return MISDEAL_FALSE;
    }
    const bool less = core_is_wide(field) ? (uint64_t)left < (uint64_t)right : left < right;
    return truth_of(is_in_order(less, left == right, comparison));
}

misdeal_truth misdeal_value_compare(const misdeal_path *path, const misdeal_value *actual,
                                    misdeal_comparison comparison, const misdeal_value *wanted,
                                    misdeal_text *error) {
    const misdeal_field *field = core_declaration(path);
    switch (comparison) {
    case MISDEAL_EQUAL:
    case MISDEAL_NOT_EQUAL:
        return compare_whole(field, actual, comparison == MISDEAL_EQUAL, wanted, error);
    case MISDEAL_HAS:
    case MISDEAL_LACKS:
        return compare_contents(field, actual, comparison, wanted, error);
    default:
        return compare_numbers(field, actual, comparison, wanted, error);
    }
}
