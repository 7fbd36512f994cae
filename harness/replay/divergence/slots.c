/* Reads two states into slots, and works out which items each path could hold. */
#include "base/base.h"
#include "replay/divergence/solver.h"

#include <stdlib.h>

/* A list of numbers is tried with those from 0 to this. */
enum { LISTED_NUMBER_MAX = 16 };
/* A dynamic path is tried with about so many items at most. */
enum { DOMAIN_MAX = 256 };

typedef struct walk {
    divergence_slots *slots;
    const void *state;
    bool is_now;
    misdeal_value value;
} walk;

/* Returns a copy, whose `at` is to free(), of the items of a path's value. */
static divergence_items items_of(const misdeal_path *path, const misdeal_value *value) {
    divergence_items items = {misdeal_allocate(value->count + 1, sizeof(int64_t)), value->count};
    memcpy(items.at, value->items, value->count * sizeof(int64_t));
    if (!misdeal_path_is_list(path) &&
        (items.at[0] == MISDEAL_ABSENT || (items.at[0] == 0 && !misdeal_path_is_dynamic(path)))) {
        items.count = 0;
    }
    return items;
}

bool divergence_items_equal(divergence_items left, divergence_items right) {
    return left.count == right.count &&
           (left.count == 0 || memcmp(left.at, right.at, left.count * sizeof(int64_t)) == 0);
}

uint32_t divergence_items_copies(divergence_items items, uint32_t end, int64_t item) {
    uint32_t copies = 0;
    for (uint32_t index = 0; index < end; index++) {
        copies += items.at[index] == item;
    }
    return copies;
}

divergence_slot *divergence_slot_at(divergence_slots *slots, const misdeal_path *path) {
    for (size_t index = 0; index < slots->count; index++) {
        if (misdeal_path_equal(&slots->items[index]->path, path)) {
            return slots->items[index];
        }
    }
    divergence_slot *slot = misdeal_allocate(1, sizeof *slot);
    slot->path = *path;
    slot->declaration = misdeal_path_declaration(path);
    slot->is_list = misdeal_path_is_list(path);
    slot->is_ordered = slot->is_list && slot->declaration->shape != MISDEAL_UNORDERED;
    slots->items = misdeal_make_room(slots->items, slots->count, &slots->capacity, sizeof(void *));
    slots->items[slots->count++] = slot;
    return slot;
}

static bool read_path(const misdeal_path *path, void *context) {
    walk *work = context;
    divergence_slots *slots = work->slots;
    if (misdeal_path_is_hashed(slots->plugin, slots->rules, path)) {
        divergence_slot *slot = divergence_slot_at(slots, path);
        misdeal_value_read(slots->plugin, work->state, path, MISDEAL_JUDGE, &work->value);
        *(work->is_now ? &slot->now : &slot->before) = items_of(path, &work->value);
        slot->is_present |= work->is_now;
    }
    return true;
}

static void add_to_domain(divergence_items *domain, int64_t item) {
    if (divergence_items_copies(*domain, domain->count, item) == 0) {
        domain->at = misdeal_reallocate(domain->at, domain->count + 1, sizeof(int64_t));
        domain->at[domain->count++] = item;
    }
}

static void add_all_to_domain(divergence_items *domain, divergence_items items) {
    for (uint32_t index = 0; index < items.count; index++) {
        add_to_domain(domain, items.at[index]);
    }
}

static void add_name_to_domain(divergence_slot *slot, const char *name) {
    int64_t item = 0;
    if (misdeal_call_read_item(slot->declaration->spelling, &name, &item, NULL) && *name == '\0' &&
        item != 0) {
        add_to_domain(&slot->domain, item);
    }
}

/* Spelled items cannot be counted off, and a plugin need not survive one that is made up. So these
 * are the ones that the position has, and those that a card's or a seat's name spells. */
static void find_spelled_domain(const divergence_slots *slots, divergence_slot *slot,
                                uint32_t seat_count) {
    for (size_t index = 0; index < slots->count; index++) {
        const divergence_slot *other = slots->items[index];
        if (other->declaration->spelling == slot->declaration->spelling) {
            add_all_to_domain(&slot->domain, other->now);
            add_all_to_domain(&slot->domain, other->before);
        }
    }
    for (uint32_t index = 0; index < slots->plugin->card_count; index++) {
        add_name_to_domain(slot, slots->plugin->game.cards[index]->name);
    }
    for (uint32_t seat = 1; seat <= seat_count; seat++) {
        add_name_to_domain(slot, (const char[]){'p', (char)('0' + seat), '\0'});
    }
}

/* A dynamic path may hold anything. It is tried with what the position has elsewhere: numbers or
 * names as it has itself, and both if it is empty. */
static void find_dynamic_domain(const divergence_slots *slots, divergence_slot *slot) {
    const int64_t flags[] = {misdeal_name("yes", strlen("yes")), misdeal_name("no", strlen("no"))};
    const int64_t sample = divergence_items_scalar(slot->now.count > 0 ? slot->now : slot->before);
    const bool is_empty = slot->now.count + slot->before.count == 0;
    if (!slot->is_list && (is_empty || sample == flags[0] || sample == flags[1])) {
        for (size_t index = 0; index < 2; index++) {
            const char *word = index == 0 ? "yes" : "no";
            misdeal_value value;
            misdeal_value_parse(slots->plugin, &slot->path, word, &value, NULL);
            add_to_domain(&slot->domain, value.items[0]);
        }
        if (!is_empty) {
            return;
        }
    }
    const bool has_numbers = !is_empty && sample < MISDEAL_NAME_MIN;
    if (has_numbers && !slot->is_list && slot->now.count > 0) {
        return;
    }
    for (int64_t number = 0; (has_numbers || is_empty) && number <= LISTED_NUMBER_MAX; number++) {
        add_to_domain(&slot->domain, number);
    }
    for (size_t index = 0; index < slots->count && slot->domain.count < DOMAIN_MAX; index++) {
        const divergence_slot *other = slots->items[index];
        const bool is_alike =
            is_empty || has_numbers == (other->declaration->type == MISDEAL_NUMBER);
        if (misdeal_path_is_dynamic(&other->path) && is_alike) {
            add_all_to_domain(&slot->domain, other->now);
            add_all_to_domain(&slot->domain, other->before);
        }
    }
}

static void find_domain(const divergence_slots *slots, divergence_slot *slot, uint32_t seat_count) {
    if (misdeal_path_is_dynamic(&slot->path)) {
        find_dynamic_domain(slots, slot);
        return;
    }
    int64_t first = 1;
    int64_t last = 0;
    switch (slot->declaration->type) {
    case MISDEAL_NUMBER:
        first = 0;
        last = slot->is_list ? LISTED_NUMBER_MAX : -1;
        break;
    case MISDEAL_FLAG:
        last = 1;
        break;
    case MISDEAL_SEAT:
        last = seat_count;
        break;
    case MISDEAL_CARD:
        last = slots->plugin->card_count;
        break;
    case MISDEAL_WORD:
        while (slot->declaration->words[last] != NULL) {
            last++;
        }
        break;
    case MISDEAL_SPELLED:
        find_spelled_domain(slots, slot, seat_count);
        return;
    }
    slot->domain.at = misdeal_allocate((size_t)(last - first + 2), sizeof(int64_t));
    for (int64_t item = first; item <= last; item++) {
        slot->domain.at[slot->domain.count++] = item;
    }
}

void divergence_read_slots(divergence_slots *slots, const misdeal_plugin *plugin, uint32_t rules,
                           const void *before, const void *now) {
    *slots = (divergence_slots){.plugin = plugin, .rules = rules};
    walk work = {.slots = slots, .state = now, .is_now = true};
    misdeal_path_each(plugin, now, read_path, &work);
    work.state = before != NULL ? before : now;
    work.is_now = false;
    misdeal_path_each(plugin, work.state, read_path, &work);
    const uint32_t seat_count = misdeal_seat_count(plugin, now);
    for (size_t index = 0; index < slots->count; index++) {
        find_domain(slots, slots->items[index], seat_count);
    }
}

void divergence_slots_clear(divergence_slots *slots) {
    for (size_t index = 0; index < slots->count; index++) {
        divergence_slot *slot = slots->items[index];
        free(slot->now.at);
        free(slot->before.at);
        free(slot->domain.at);
        free(slot);
    }
    free(slots->items);
    *slots = (divergence_slots){0};
}
