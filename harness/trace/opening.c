/* Openings and their lists of assignments. */
#include "trace/opening.h"
#include "base/base.h"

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
    if (card != 0 && !misdeal_wishes_have(wishes, card) &&
        wishes->card_count < MISDEAL_WANTED_CARD_MAX) {
        wishes->cards[wishes->card_count++] = card;
    }
}

void misdeal_opening_clear(misdeal_opening *opening) {
    misdeal_assignments_clear(&opening->options);
    misdeal_assignments_clear(&opening->sets);
    memset(opening, 0, sizeof *opening);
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

/* ---- Packing ---- */

/* After it come the game's name, then each option's and each `set` line's name and value, every one
 * with a NUL. */
typedef struct packed_head {
    uint64_t seed;
    uint32_t rules, exact, option_count;
    misdeal_wishes wishes;
} packed_head;

static size_t pack_bytes(const void *part, size_t length, unsigned char *bytes, size_t room,
                         size_t size) {
    if (bytes == NULL) {
        return size + length;
    }
    if (length > room - size) {
        return size;
    }
    memcpy(bytes + size, part, length);
    return size + length;
}

static size_t pack_list(const misdeal_assignments *list, unsigned char *bytes, size_t room,
                        size_t size) {
    for (const misdeal_assignment *item = list->items;
         item != NULL && item < list->items + list->count; item++) {
        size = pack_bytes(item->name, strlen(item->name) + 1, bytes, room, size);
        size = pack_bytes(item->value, strlen(item->value) + 1, bytes, room, size);
    }
    return size;
}

size_t misdeal_opening_pack(const misdeal_opening *opening, void *bytes, size_t room) {
    packed_head head;
    memset(&head, 0, sizeof head); /* its padding too: packed openings are hashed */
    head.seed = opening->seed;
    head.rules = opening->rules;
    head.exact = opening->exact;
    head.option_count = (uint32_t)opening->options.count;
    head.wishes = opening->wishes;
    size_t size = pack_bytes(&head, sizeof head, bytes, room, 0);
    size = pack_bytes(opening->game, strlen(opening->game) + 1, bytes, room, size);
    return pack_list(&opening->sets, bytes, room, pack_list(&opening->options, bytes, room, size));
}

/* Takes the next string before `end`, or returns null. */
static const char *unpack_string(const char **cursor, const char *end) {
    const char *string = *cursor;
    const char *nul = memchr(string, '\0', (size_t)(end - string));
    *cursor = nul != NULL ? nul + 1 : end;
    return nul != NULL ? string : NULL;
}

void misdeal_opening_unpack(const void *bytes, size_t size, misdeal_opening *opening) {
    misdeal_opening_clear(opening);
    packed_head head;
    if (size < sizeof head) {
        return;
    }
    memcpy(&head, bytes, sizeof head);
    opening->seed = head.seed;
    opening->rules = head.rules;
    opening->exact = head.exact != 0;
    if (head.wishes.card_count <= MISDEAL_WANTED_CARD_MAX) {
        opening->wishes = head.wishes;
    }
    const char *cursor = (const char *)bytes + sizeof head;
    const char *const end = (const char *)bytes + size;
    misdeal_text game = MISDEAL_TEXT(opening->game);
    const char *name = unpack_string(&cursor, end);
    misdeal_text_add(&game, name != NULL ? name : "");
    for (const char *value; (name = unpack_string(&cursor, end)) != NULL &&
                            (value = unpack_string(&cursor, end)) != NULL;) {
        const bool is_option = opening->options.count < head.option_count;
        misdeal_assignments_add(is_option ? &opening->options : &opening->sets, name, value, 0);
    }
}

uint64_t misdeal_packed_opening_seed(const void *bytes) {
    packed_head head;
    memcpy(&head, bytes, sizeof head);
    return head.seed;
}
