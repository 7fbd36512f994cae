/* The law `conserved`: what a move takes from one of the fields that are declared so, it puts into
 * another. Only what the move changes counts, so a game can go on past a card that was lost. */
#include "base/symptoms.h"
#include "laws/checks.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CARDS_TOLD_MAX = 3 }; /* a message names so many, and counts the others */

static const char cards_check[] = "cards";

/* ---- What a move did to each zone ---- */

/* By how much one zone's copies of a card, or its amount, have changed. */
typedef struct change {
    const char *group; /* the check: what is conserved together */
    misdeal_path path;
    int64_t key; /* tells cards apart; 0 for an amount */
    int64_t delta;
    char card[MISDEAL_NAME_LENGTH_MAX + 1];
} change;

typedef struct changes {
    const misdeal_plugin *plugin;
    const void *before, *after;
    change *items;
    size_t count, capacity;
    size_t first_of_path; /* among the items, of the path that is being counted */
} changes;

static bool is_in_group(const misdeal_field *field, const misdeal_field *other) {
    return (field->flags & MISDEAL_CONSERVED) != 0 && !core_holds_cards(field) &&
           strcmp(field->unit != NULL ? field->unit : "", other->unit != NULL ? other->unit : "") ==
               0;
}

const char *laws_conserved_group(const misdeal_plugin *plugin, const misdeal_field *field) {
    if ((field->flags & MISDEAL_CONSERVED) == 0) {
        return NULL;
    }
    for (const misdeal_field *first = plugin->game.fields;
         !core_holds_cards(field) && first->path != NULL; first++) {
        if (is_in_group(first, field)) {
            return first->path;
        }
        for (const misdeal_field *member = first->members; member != NULL && member->path != NULL;
             member++) {
            if (is_in_group(member, field)) {
                return member->path;
            }
        }
    }
    return cards_check;
}

static int64_t sum_of(int64_t left, int64_t right) {
    return (int64_t)((uint64_t)left + (uint64_t)right);
}

static void add_change(changes *all, const change *added) {
    for (size_t index = all->first_of_path; index < all->count; index++) {
        if (all->items[index].key == added->key) {
            all->items[index].delta = sum_of(all->items[index].delta, added->delta);
            return;
        }
    }
    all->items = misdeal_make_room(all->items, all->count, &all->capacity, sizeof *added);
    all->items[all->count++] = *added;
}

/* A path spells a card in lower case and with `_`, so that is how cards are compared. */
static int64_t key_of(const char *card) {
    char folded[MISDEAL_PATH_TEXT_MAX];
    size_t length = 0;
    for (; card[length] != '\0' && length < sizeof folded; length++) {
        folded[length] = (char)(card[length] == ' ' ? '_' : misdeal_lower(card[length]));
    }
    return misdeal_name(folded, length);
}

/* Names the card of one item of a path. Returns false if there is none. */
static bool name_card(const misdeal_plugin *plugin, const misdeal_path *path, bool counts_copies,
                      int64_t item, change *named) {
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(bytes);
    if (!misdeal_path_is_dynamic(path)) {
        const int64_t card = counts_copies ? path->key : item;
        if (card < 1 || card > plugin->card_count) {
            return false;
        }
        misdeal_text_add(&name, misdeal_card_name(plugin, (misdeal_card_id)card));
    } else if (counts_copies) {
        const char *dot = strrchr(misdeal_path_name(path), '.');
        misdeal_text_add(&name, dot != NULL ? dot + 1 : misdeal_path_name(path));
    } else {
        misdeal_item_format(plugin, path, item, &name);
    }
    named->key = key_of(bytes);
    snprintf(named->card, sizeof named->card, "%.*s", MISDEAL_NAME_LENGTH_MAX, bytes);
    return strcmp(bytes, "null") != 0;
}

static void count_path(changes *all, const misdeal_path *path, misdeal_path_rules rules,
                       bool is_after) {
    const bool of_cards = rules.holds_cards;
    misdeal_value value;
    misdeal_value_read(all->plugin, is_after ? all->after : all->before, path, MISDEAL_JUDGE,
                       &value);
    for (uint32_t index = 0; index < value.count; index++) {
        const int64_t item = value.items[index];
        const bool is_number = misdeal_item_is_number(path, item);
        const bool counts_copies = rules.counts_copies && is_number && !misdeal_path_is_list(path);
        const int64_t amount = of_cards && !counts_copies ? 1 : item;
        change next = {.group = rules.conserved, .path = *path};
        if (of_cards
                ? item > MISDEAL_ABSENT && name_card(all->plugin, path, counts_copies, item, &next)
                : is_number) {
            next.delta = is_after ? amount : -amount;
            add_change(all, &next);
        }
    }
}

static bool note_difference(const misdeal_path *path, void *context) {
    changes *all = context;
    const misdeal_engine *engine = all->plugin->engine;
    const misdeal_field *field = misdeal_path_declaration(path);
    const misdeal_path_rules rules =
        engine != NULL ? engine->rules_of(engine, misdeal_path_name(path))
                       : (misdeal_path_rules){.conserved = laws_conserved_group(all->plugin, field),
                                              .holds_cards = core_holds_cards(field),
                                              .counts_copies = field->shape == MISDEAL_PER_CARD};
    if (rules.conserved != NULL) {
        all->first_of_path = all->count;
        count_path(all, path, rules, false);
        count_path(all, path, rules, true);
    }
    return true;
}

static bool is_alike(const change *left, const change *right) {
    return left->group == right->group && left->key == right->key;
}

/* Returns the card of the game's table that a change is of, or null. */
static const misdeal_card *card_of(const misdeal_plugin *plugin, const change *given) {
    const misdeal_card *const *card = plugin->game.cards;
    while (*card != NULL && key_of((*card)->name) != given->key) {
        card++;
    }
    return *card;
}

/* Returns by how much the total of a change's card or amount is off; 0 for all but its first. */
static int64_t surplus_at(const changes *all, size_t first) {
    int64_t surplus = 0;
    for (size_t index = 0; index < all->count && all->items[first].delta != 0; index++) {
        if (all->items[index].delta != 0 && is_alike(&all->items[index], &all->items[first])) {
            if (index < first) {
                return 0;
            }
            surplus = sum_of(surplus, all->items[index].delta);
        }
    }
    const misdeal_card *card = surplus != 0 ? card_of(all->plugin, &all->items[first]) : NULL;
    return card != NULL && card->is_token ? 0 : surplus;
}

/* ---- Reporting ---- */

static uint64_t size_of(int64_t number) {
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static void write_headline(const changes *all, const change *first, int64_t surplus,
                           misdeal_text *message) {
    const misdeal_card *card = card_of(all->plugin, first);
    const char *name = card != NULL ? card->name : first->card;
    if (first->key == 0) {
        misdeal_text_format(message, "an amount of %" PRIu64 " is", size_of(surplus));
    } else if (size_of(surplus) == 1) {
        misdeal_text_format(message, "%s %s is",
                            strchr("aeiou8", misdeal_lower(*name)) ? "an" : "a", name);
    } else {
        misdeal_text_format(message, "%" PRIu64 " copies of %s are", size_of(surplus), name);
    }
    misdeal_text_add(message, surplus < 0 ? " lost: " : " made from nothing: ");
}

static bool is_to_blame(const change *zone, const change *first, int64_t surplus) {
    return zone->delta != 0 && is_alike(zone, first) && (zone->delta < 0) == (surplus < 0);
}

/* The zones that a lost card has left, or that a new one is in, are the fault's symptoms. If there
 * are several, all but one may only have passed on other copies, so each is in doubt. */
static void add_symptoms(const changes *all, const change *first, int64_t surplus,
                         misdeal_text *symptoms) {
    char bytes[MISDEAL_SYMPTOMS_MAX];
    misdeal_text zones = MISDEAL_TEXT(bytes);
    for (const change *zone = first; zone < all->items + all->count; zone++) {
        if (is_to_blame(zone, first, surplus)) {
            char doubtful[MISDEAL_PATH_TEXT_MAX + 1];
            snprintf(doubtful, sizeof doubtful, "%s?", misdeal_path_name(&zone->path));
            misdeal_symptoms_select(doubtful, "", false, &zones);
        }
    }
    if (zones.length > 0 && strchr(bytes, ' ') == NULL) {
        bytes[zones.length - 1] = '\0';
    }
    misdeal_symptoms_select(bytes, "", false, symptoms);
}

static void describe(const changes *all, const change *first, int64_t surplus,
                     misdeal_text *message) {
    write_headline(all, first, surplus, message);
    bool is_one_sided = true;
    for (const change *zone = first; zone < all->items + all->count; zone++) {
        if (zone->delta == 0 || !is_alike(zone, first)) {
            continue;
        }
        misdeal_text_add(message, zone != first ? ", " : "");
        misdeal_path_format(all->plugin, &zone->path, message);
        if (size_of(zone->delta) == 1 && zone->key != 0) {
            misdeal_text_add(message, " has one");
        } else {
            misdeal_text_format(message, " has %" PRIu64, size_of(zone->delta));
        }
        misdeal_text_add(message, zone->delta > 0 ? " more" : zone->key != 0 ? " fewer" : " less");
        is_one_sided &= is_to_blame(zone, first, surplus);
    }
    if (is_one_sided) {
        misdeal_text_format(message, ", and no other %s %s %s", first->key != 0 ? "zone" : "field",
                            surplus < 0 ? "gained" : "lost",
                            first->key != 0 && size_of(surplus) > 1 ? "them" : "it");
    }
}

/* Reports all that is off in the group of the change at `first`, and clears that group. */
static bool report_group(misdeal_referee *referee, changes *all, size_t first) {
    const char *group = all->items[first].group;
    misdeal_fault *fault = referee->fault;
    misdeal_fault_set(fault, MISDEAL_LAW_CONSERVED, group, laws_blame_last_move(referee).text, "%s",
                      "");
    misdeal_text message = MISDEAL_TEXT(fault->message);
    misdeal_text symptoms = MISDEAL_TEXT(fault->symptoms);
    uint32_t count = 0;
    for (size_t index = first; index < all->count; index++) {
        const int64_t surplus = all->items[index].group == group ? surplus_at(all, index) : 0;
        if (surplus != 0) {
            misdeal_text untold = MISDEAL_TEXT((char[1]){0});
            misdeal_text *text = count < CARDS_TOLD_MAX ? &message : &untold;
            misdeal_text_add(text, count++ > 0 ? "; " : "");
            describe(all, &all->items[index], surplus, text);
            add_symptoms(all, &all->items[index], surplus, &symptoms);
        }
    }
    if (count > CARDS_TOLD_MAX) {
        misdeal_text_format(&message, "; and so on for %" PRIu32 " more", count - CARDS_TOLD_MAX);
    }
    for (size_t index = first; index < all->count; index++) {
        all->items[index].delta = all->items[index].group == group ? 0 : all->items[index].delta;
    }
    return laws_report_as_set(referee);
}

bool laws_check_conserved(misdeal_referee *referee, const void *before) {
    if (!laws_apply(referee, MISDEAL_LAW_CONSERVED)) {
        return true;
    }
    changes all = {.plugin = referee->plugin, .before = before, .after = referee->runner->state};
    misdeal_beat("get");
    misdeal_each_difference(all.plugin, before, all.after, MISDEAL_JUDGE, note_difference, &all);
    bool held = true;
    for (size_t index = 0; held && index < all.count; index++) {
        held = surplus_at(&all, index) == 0 || report_group(referee, &all, index);
    }
    free(all.items);
    return held;
}
