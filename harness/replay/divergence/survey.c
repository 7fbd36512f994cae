/* Reads two states into a survey, and works out which items each path could hold. */
#include "replay/divergence/survey.h"
#include "base/base.h"

#include <stdlib.h>

/* A list of numbers is tried with those from 0 to this. */
enum { LISTED_NUMBER_MAX = 16 };

typedef struct walk {
    misdeal_survey *survey;
    const void *state;
    bool is_now;
    misdeal_value value;
} walk;

misdeal_items misdeal_items_of(const misdeal_path *path, const misdeal_value *value) {
    misdeal_items items = {misdeal_allocate(value->count + 1, sizeof(int64_t)), value->count};
    memcpy(items.at, value->items, value->count * sizeof(int64_t));
    if (!misdeal_path_is_list(path) && (items.at[0] == 0 || items.at[0] == MISDEAL_ABSENT)) {
        items.count = 0;
    }
    return items;
}

bool misdeal_items_equal(misdeal_items left, misdeal_items right) {
    return left.count == right.count &&
           (left.count == 0 || memcmp(left.at, right.at, left.count * sizeof(int64_t)) == 0);
}

uint32_t misdeal_items_copies(misdeal_items items, uint32_t end, int64_t item) {
    uint32_t copies = 0;
    for (uint32_t index = 0; index < end; index++) {
        copies += items.at[index] == item;
    }
    return copies;
}

misdeal_slot *misdeal_survey_slot(misdeal_survey *survey, const misdeal_path *path) {
    for (size_t index = 0; index < survey->count; index++) {
        if (misdeal_path_equal(&survey->slots[index]->path, path)) {
            return survey->slots[index];
        }
    }
    misdeal_slot *slot = misdeal_allocate(1, sizeof *slot);
    slot->path = *path;
    slot->declaration = misdeal_path_declaration(path);
    slot->is_list = misdeal_path_is_list(path);
    slot->is_ordered = slot->is_list && slot->declaration->shape != MISDEAL_UNORDERED;
    survey->slots =
        misdeal_make_room(survey->slots, survey->count, &survey->capacity, sizeof(void *));
    survey->slots[survey->count++] = slot;
    return slot;
}

static bool read_path(const misdeal_path *path, void *context) {
    walk *work = context;
    misdeal_survey *survey = work->survey;
    if (misdeal_path_is_hashed(survey->plugin, survey->rules, path)) {
        misdeal_slot *slot = misdeal_survey_slot(survey, path);
        misdeal_value_read(survey->plugin, work->state, path, MISDEAL_JUDGE, &work->value);
        *(work->is_now ? &slot->now : &slot->before) = misdeal_items_of(path, &work->value);
        slot->is_present |= work->is_now;
    }
    return true;
}

static void admit(misdeal_items *domain, int64_t item) {
    if (misdeal_items_copies(*domain, domain->count, item) == 0) {
        domain->at = misdeal_reallocate(domain->at, domain->count + 1, sizeof(int64_t));
        domain->at[domain->count++] = item;
    }
}

static void admit_all(misdeal_items *domain, misdeal_items items) {
    for (uint32_t index = 0; index < items.count; index++) {
        admit(domain, items.at[index]);
    }
}

static void admit_name(misdeal_slot *slot, const char *name) {
    int64_t item = 0;
    if (slot->declaration->spelling->read(&name, &item, NULL) && *name == '\0' && item != 0) {
        admit(&slot->domain, item);
    }
}

/* Spelled items cannot be counted off, and a plugin need not survive one that is made up. So these
 * are the ones that the position has, and those that a card's or a seat's name spells. */
static void admit_spelled(const misdeal_survey *survey, misdeal_slot *slot, uint32_t seat_count) {
    for (size_t index = 0; index < survey->count; index++) {
        const misdeal_slot *other = survey->slots[index];
        if (other->declaration->spelling == slot->declaration->spelling) {
            admit_all(&slot->domain, other->now);
            admit_all(&slot->domain, other->before);
        }
    }
    for (uint32_t index = 0; index < survey->plugin->card_count; index++) {
        admit_name(slot, survey->plugin->game.cards[index]->name);
    }
    for (uint32_t seat = 1; seat <= seat_count; seat++) {
        admit_name(slot, (const char[]){'p', (char)('0' + seat), '\0'});
    }
}

static void find_domain(const misdeal_survey *survey, misdeal_slot *slot, uint32_t seat_count) {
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
        last = survey->plugin->card_count;
        break;
    case MISDEAL_WORD:
        while (slot->declaration->words[last] != NULL) {
            last++;
        }
        break;
    case MISDEAL_SPELLED:
        admit_spelled(survey, slot, seat_count);
        return;
    }
    slot->domain.at = misdeal_allocate((size_t)(last - first + 2), sizeof(int64_t));
    for (int64_t item = first; item <= last; item++) {
        slot->domain.at[slot->domain.count++] = item;
    }
}

void misdeal_survey_make(misdeal_survey *survey, const misdeal_plugin *plugin, uint32_t rules,
                         const void *before, const void *now) {
    *survey = (misdeal_survey){.plugin = plugin, .rules = rules};
    walk work = {.survey = survey, .state = now, .is_now = true};
    misdeal_path_each(plugin, now, read_path, &work);
    work.state = before != NULL ? before : now;
    work.is_now = false;
    misdeal_path_each(plugin, work.state, read_path, &work);
    const uint32_t seat_count = misdeal_seat_count(plugin, now);
    for (size_t index = 0; index < survey->count; index++) {
        find_domain(survey, survey->slots[index], seat_count);
    }
}

void misdeal_survey_clear(misdeal_survey *survey) {
    for (size_t index = 0; index < survey->count; index++) {
        misdeal_slot *slot = survey->slots[index];
        free(slot->now.at);
        free(slot->before.at);
        free(slot->domain.at);
        free(slot);
    }
    free(survey->slots);
    *survey = (misdeal_survey){0};
}
