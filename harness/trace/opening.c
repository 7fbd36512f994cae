/* Openings and their lists of assignments. */
#include <misdeal/harness/opening.h>
#include <misdeal/harness/support.h>
#include <stdlib.h>

void misdeal_assignments_add(misdeal_assignments *list, const char *name, const char *value,
                             uint64_t line) {
    size_t line_capacity = list->capacity;
    size_t file_capacity = list->capacity;
    list->files = misdeal_make_room(list->files, list->count, &file_capacity, sizeof *list->files);
    list->lines = misdeal_make_room(list->lines, list->count, &line_capacity, sizeof *list->lines);
    list->items = misdeal_make_room(list->items, list->count, &list->capacity, sizeof *list->items);
    list->lines[list->count] = line;
    list->files[list->count] = NULL;
    list->items[list->count++] =
        (misdeal_assignment){misdeal_copy_string(name), misdeal_copy_string(value)};
}

void misdeal_assignments_remove(misdeal_assignments *list, size_t index) {
    free((void *)list->items[index].name);
    free((void *)list->items[index].value);
    const size_t following = --list->count - index;
    memmove(list->items + index, list->items + index + 1, following * sizeof *list->items);
    memmove(list->lines + index, list->lines + index + 1, following * sizeof *list->lines);
    memmove(list->files + index, list->files + index + 1, following * sizeof *list->files);
}

void misdeal_assignments_clear(misdeal_assignments *list) {
    while (list->count > 0) {
        misdeal_assignments_remove(list, list->count - 1);
    }
    free(list->items);
    free(list->lines);
    free(list->files);
    *list = (misdeal_assignments){0};
}

static misdeal_assignments copy_of(const misdeal_assignments *list) {
    misdeal_assignments copy = {0};
    for (size_t index = 0; index < list->count; index++) {
        misdeal_assignments_add(&copy, list->items[index].name, list->items[index].value,
                                list->lines[index]);
        copy.files[index] = list->files[index];
    }
    return copy;
}

void misdeal_wishes_add_card(misdeal_wishes *wishes, misdeal_card_id card) {
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        if (wishes->cards[index] == card) {
            return;
        }
    }
    if (card != 0 && wishes->card_count < MISDEAL_WANTED_CARD_MAX) {
        wishes->cards[wishes->card_count++] = card;
    }
}

void misdeal_opening_clear(misdeal_opening *opening) {
    misdeal_assignments_clear(&opening->options);
    misdeal_assignments_clear(&opening->sets);
    *opening = (misdeal_opening){0};
}

void misdeal_opening_copy(misdeal_opening *copy, const misdeal_opening *original) {
    misdeal_opening fresh = *original;
    fresh.options = copy_of(&original->options);
    fresh.sets = copy_of(&original->sets);
    misdeal_opening_clear(copy);
    *copy = fresh;
}

const char *misdeal_assignments_find(const misdeal_assignments *list, const char *name) {
    for (size_t index = 0; index < list->count; index++) {
        if (strcasecmp(list->items[index].name, name) == 0) {
            return list->items[index].value;
        }
    }
    return NULL;
}

void misdeal_blame_option(const misdeal_assignments *options, size_t culprit,
                          misdeal_text *refusal) {
    if (culprit >= options->count || options->lines[culprit] != 0) {
        return;
    }
    char *cause = misdeal_copy_string(refusal->bytes);
    misdeal_text_clear(refusal);
    if (options->files[culprit] != NULL) {
        misdeal_text_format(refusal, "%s: %s", options->files[culprit], cause);
    } else {
        misdeal_text_format(refusal, "option %s: %s", options->items[culprit].name, cause);
    }
    free(cause);
}
