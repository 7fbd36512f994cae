/* Walking a state's JSON, and writing the document of its fields. Keys are taken in sorted order,
 * so the order in which an engine writes them makes no difference. */
#include "bridge/fields.h"
#include "bridge/connection.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

enum { SLOT_COUNT_MIN = 128 };

typedef struct member {
    const char *key;
    json_t *value;
} member;

typedef struct spelled_item {
    int64_t item;
    uint32_t text;
    bool has_members;
} spelled_item;

struct bridge_writer {
    const bridge_source *source;
    misdeal_document counts;
    misdeal_entry *entries;
    spelled_item *items;
    uint32_t *slots;
    char *texts;
    member *members; /* a stack, with those of each object that the walk is in */
    size_t member_count;
    size_t entry_capacity, item_capacity, slot_capacity, text_capacity, member_capacity;
    bool is_too_deep;
};

/* Where the walk is. It is passed down by value, so each level has its own path. */
typedef struct position {
    char path[MISDEAL_PATH_TEXT_MAX];
    size_t length;
    unsigned depth; /* in the reply, whose own level is 1 */
    misdeal_seat owner;
    misdeal_seat_set seen_by;
    bool is_secret_path;
    bridge_place place;
} position;

bridge_writer *bridge_writer_new(void) {
    return misdeal_allocate(1, sizeof(bridge_writer));
}

void bridge_writer_free(bridge_writer *writer) {
    free(writer->entries);
    free(writer->items);
    free(writer->slots);
    free(writer->texts);
    free(writer->members);
    free(writer);
}

/* ---- The document ---- */

static uint32_t add_text(bridge_writer *writer, const char *text, size_t length) {
    const uint32_t offset = writer->counts.text_size;
    if (offset + length >= writer->text_capacity) {
        writer->text_capacity = 2 * (offset + length + 1);
        writer->texts = misdeal_reallocate(writer->texts, writer->text_capacity, 1);
    }
    memcpy(writer->texts + offset, text, length + 1);
    writer->counts.text_size += (uint32_t)length + 1;
    return offset;
}

static uint32_t *slot_of(const bridge_writer *writer, int64_t name, misdeal_seat owner) {
    const misdeal_document_parts parts = {
        .entries = writer->entries, .slots = writer->slots, .counts = writer->counts};
    return &writer->slots[misdeal_document_slot(&parts, name, owner)];
}

static void make_slots(bridge_writer *writer, uint32_t count) {
    if (count > writer->slot_capacity) {
        writer->slot_capacity = count;
        writer->slots = misdeal_reallocate(writer->slots, count, sizeof *writer->slots);
    }
    writer->counts.slot_count = count;
    memset(writer->slots, 0, count * sizeof *writer->slots);
    for (uint32_t index = 0; index < writer->counts.entry_count; index++) {
        *slot_of(writer, writer->entries[index].name, writer->entries[index].owner) = index + 1;
    }
}

/* Adds an entry for the items from `first` on. Keys that differ only in what a path cannot show,
 * such as their letter case, are told apart by `#2`, `#3` and so on. */
static misdeal_entry *add_entry(bridge_writer *writer, const position *at, uint32_t first) {
    if (2 * writer->counts.entry_count >= writer->counts.slot_count) {
        make_slots(writer, 2 * writer->counts.slot_count);
    }
    char ranked[MISDEAL_PATH_TEXT_MAX + sizeof "#4294967295"];
    const char *path = at->path;
    size_t length = at->length;
    int64_t name = misdeal_name(path, length);
    for (unsigned rank = 2; *slot_of(writer, name, at->owner) != 0; rank++) {
        length = (size_t)snprintf(ranked, sizeof ranked, "%s#%u", at->path, rank);
        path = ranked;
        name = misdeal_name(path, length);
    }
    *slot_of(writer, name, at->owner) = writer->counts.entry_count + 1;
    writer->entries = misdeal_make_room(writer->entries, writer->counts.entry_count,
                                        &writer->entry_capacity, sizeof *writer->entries);
    misdeal_entry *entry = &writer->entries[writer->counts.entry_count++];
    const uint32_t count = writer->counts.item_count - first;
    *entry = (misdeal_entry){.name = name,
                             .text = add_text(writer, path, length),
                             .first = first,
                             .count = count,
                             .length = count,
                             .is_numeric = count > 0,
                             .owner = at->owner,
                             .seen_by = at->seen_by,
                             .is_secret_path = at->is_secret_path};
    for (uint32_t index = first; index < first + count; index++) {
        entry->is_numeric &= writer->items[index].item < MISDEAL_NAME_MIN;
    }
    if (writer->source->found != NULL && at->place.container != NULL) {
        writer->source->found(path, at->owner, at->place, writer->source->context);
    }
    return entry;
}

static void add_item(bridge_writer *writer, const position *at, json_t *element, size_t index) {
    char bytes[BRIDGE_ITEM_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    spelled_item added = {0};
    json_t *kept = bridge_without_ignored(writer->source->traits, at->path, element);
    added.item = bridge_spell_element(kept, index, &added.has_members, &text);
    json_decref(kept);
    added.text = text.length > 0 ? add_text(writer, bytes, text.length) : 0;
    writer->items = misdeal_make_room(writer->items, writer->counts.item_count,
                                      &writer->item_capacity, sizeof *writer->items);
    writer->items[writer->counts.item_count++] = added;
}

static size_t size_before_texts(misdeal_document counts) {
    return sizeof counts + counts.entry_count * sizeof(misdeal_entry) +
           counts.item_count * (sizeof(int64_t) + sizeof(uint32_t)) +
           counts.slot_count * sizeof(uint32_t);
}

size_t bridge_writer_size(const bridge_writer *writer) {
    return (size_before_texts(writer->counts) + writer->counts.text_size + 7) / 8 * 8;
}

void bridge_writer_write(const bridge_writer *writer, void *document) {
    const misdeal_document counts = writer->counts;
    memset((char *)document + bridge_writer_size(writer) - 8, 0, 8);
    misdeal_document *head = memcpy(document, &counts, sizeof counts);
    misdeal_entry *entries = (misdeal_entry *)(head + 1);
    int64_t *items = (int64_t *)(entries + counts.entry_count);
    uint32_t *item_texts = (uint32_t *)(items + counts.item_count);
    for (uint32_t index = 0; index < counts.entry_count; index++) {
        entries[index] = writer->entries[index];
    }
    for (uint32_t index = 0; index < counts.item_count; index++) {
        items[index] = writer->items[index].item;
        item_texts[index] = writer->items[index].text;
    }
    memcpy(item_texts + counts.item_count, writer->slots, counts.slot_count * sizeof(uint32_t));
    memcpy((char *)document + size_before_texts(counts), writer->texts, counts.text_size);
}

/* ---- What the engine has declared ---- */

const char *const bridge_trait_keys[BRIDGE_TRAIT_COUNT] = {
    [BRIDGE_IGNORED] = "ignore", [BRIDGE_UNORDERED] = "unordered", [BRIDGE_PILE] = "piles",
    [BRIDGE_SECRET] = "secret",  [BRIDGE_PRIVATE] = "private",     [BRIDGE_CONSERVED] = "conserved",
    [BRIDGE_RANGED] = "ranges"};

/* Returns the index of the first pattern that matches, or their count. */
static size_t find_pattern(const bridge_patterns *patterns, const char *name) {
    size_t index = 0;
    for (; index < patterns->count; index++) {
        const char *pattern = patterns->items[index];
        if (strchr(pattern, '*') != NULL ? fnmatch(pattern, name, 0) == 0
                                         : strcmp(pattern, name) == 0) {
            break;
        }
    }
    return index;
}

static bool has_trait(const bridge_traits *traits, bridge_trait trait, const char *name) {
    return find_pattern(&traits->patterns[trait], name) < traits->patterns[trait].count;
}

static misdeal_path_rules find_rules(const bridge_patterns *patterns, const char *name) {
    const size_t index = find_pattern(patterns, name);
    return index < patterns->count ? patterns->rules[index] : (misdeal_path_rules){0};
}

misdeal_path_rules bridge_rules_of(const bridge_traits *traits, const char *name) {
    const misdeal_path_rules group = find_rules(&traits->patterns[BRIDGE_CONSERVED], name);
    misdeal_path_rules rules = find_rules(&traits->patterns[BRIDGE_RANGED], name);
    rules.conserved = group.conserved;
    rules.holds_cards = group.holds_cards;
    rules.counts_copies = group.counts_copies;
    return rules;
}

misdeal_shape bridge_shape_of(const bridge_traits *traits, const char *name) {
    if (has_trait(traits, BRIDGE_UNORDERED, name)) {
        return MISDEAL_UNORDERED;
    }
    return has_trait(traits, BRIDGE_PILE, name) ? MISDEAL_TOP_FIRST : MISDEAL_OLDEST_FIRST;
}

void bridge_member_path(const char *list, const char *key, misdeal_text *path) {
    misdeal_text_add(path, list);
    bridge_add_word(path, "_");
    bridge_add_word(path, key);
}

json_t *bridge_without_ignored(const bridge_traits *traits, const char *list, json_t *element) {
    json_t *kept = json_incref(element);
    if (!traits->ignores_members) {
        return kept;
    }
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(element, key, value) {
        char bytes[MISDEAL_PATH_TEXT_MAX];
        misdeal_text path = MISDEAL_TEXT(bytes);
        bridge_member_path(list, key, &path);
        if (strcmp(key, "name") != 0 && has_trait(traits, BRIDGE_IGNORED, bytes)) {
            if (kept == element) {
                json_decref(kept);
                kept = json_copy(element);
            }
            json_object_del(kept, key);
        }
    }
    return kept;
}

/* Any list may be a deck, any text a card that lies face down, and a generator's state gives the
 * whole deal away. That leaves flags and small numbers, such as a pot. */
static bool may_be_secret(const position *at, const json_t *value) {
    enum { PUBLIC_NUMBER_MAX = 999999 };
    return at->owner != 0 || json_is_array(value) || json_is_string(value) ||
           fabs(json_number_value(value)) > PUBLIC_NUMBER_MAX || strstr(at->path, "seed") != NULL ||
           strstr(at->path, "rng") != NULL || strstr(at->path, "random") != NULL;
}

static misdeal_seat_set who_sees(const bridge_traits *traits, const position *at,
                                 const json_t *value) {
    if (has_trait(traits, BRIDGE_SECRET, at->path)) {
        return 0;
    }
    const bool is_private = traits->declares_secrets ? has_trait(traits, BRIDGE_PRIVATE, at->path)
                                                     : may_be_secret(at, value);
    return is_private ? at->seen_by & misdeal_only(at->owner) : at->seen_by;
}

/* ---- The walk ---- */

static void walk(bridge_writer *writer, position *at, json_t *value);

/* Goes to a part of the value at `parent`. A path names a card or a key, and so is as secret as
 * what it is in. */
static void enter(position *child, const position *parent, const char *word, bridge_place place) {
    memcpy(child->path, parent->path, parent->length + 1);
    misdeal_text path = {child->path, sizeof child->path, parent->length, false};
    bridge_add_word(&path, word);
    child->length = path.length;
    child->depth = parent->depth + 1;
    child->owner = parent->owner;
    child->seen_by = parent->seen_by;
    child->is_secret_path = parent->seen_by != misdeal_all_but(0);
    child->place = place;
}

static int compare_members(const void *left, const void *right) {
    const char *one = ((const member *)left)->key;
    const char *other = ((const member *)right)->key;
    const bool starts_decide = one[0] != other[0] && !misdeal_is_digit(one[0]);
    return starts_decide ? (unsigned char)one[0] - (unsigned char)other[0] : strverscmp(one, other);
}

/* Walks one member of an object, or passes it over. */
typedef void member_walker(bridge_writer *writer, const position *parent, bridge_place place,
                           json_t *value);

static void walk_object(bridge_writer *writer, const position *at, json_t *object,
                        member_walker *walk_one) {
    const size_t first = writer->member_count;
    member next;
    json_object_foreach(object, next.key, next.value) {
        writer->members = misdeal_make_room(writer->members, writer->member_count,
                                            &writer->member_capacity, sizeof next);
        writer->members[writer->member_count++] = next;
    }
    const size_t end = writer->member_count;
    if (end - first > 1) {
        qsort(writer->members + first, end - first, sizeof next, compare_members);
    }
    for (size_t index = first; index < end; index++) {
        next = writer->members[index];
        walk_one(writer, at, (bridge_place){object, next.key, 0}, next.value);
    }
    writer->member_count = first;
}

static void walk_member(bridge_writer *writer, const position *parent, bridge_place place,
                        json_t *value) {
    position child;
    enter(&child, parent, place.key, place);
    walk(writer, &child, value);
}

/* A record's name is its item in the list. */
static void walk_record_member(bridge_writer *writer, const position *parent, bridge_place place,
                               json_t *value) {
    if (strcmp(place.key, "name") != 0) {
        walk_member(writer, parent, place, value);
    }
}

/* Walks what the element has beside its item, which is the `offset`-th from `first`. */
static void walk_element(bridge_writer *writer, const position *at, uint32_t first, uint32_t offset,
                         bridge_place place) {
    json_t *element = json_array_get(place.container, place.index);
    const int64_t item = writer->items[first + offset].item;
    char number[sizeof "-9223372036854775808"];
    position child;
    if (item < MISDEAL_NAME_MIN) {
        snprintf(number, sizeof number, "%lld", (long long)item);
        enter(&child, at, number, place);
        walk(writer, &child, element);
        return;
    }
    enter(&child, at, json_string_value(json_object_get(element, "name")), place);
    unsigned rank = 1;
    for (uint32_t earlier = 0; earlier < offset; earlier++) {
        rank += writer->items[first + earlier].item == item;
    }
    if (rank > 1) {
        child.length += (size_t)snprintf(child.path + child.length, sizeof number, "#%u", rank);
    }
    walk_object(writer, &child, element, walk_record_member);
}

static int compare_items(const void *left, const void *right) {
    const int64_t first = ((const spelled_item *)left)->item;
    const int64_t second = ((const spelled_item *)right)->item;
    return (first > second) - (first < second);
}

/* Adds up to MISDEAL_LIST_MAX elements of a list, from `start` on. */
static void walk_part(bridge_writer *writer, const position *at, json_t *list, size_t start,
                      misdeal_shape shape) {
    const size_t left = json_array_size(list) - start;
    const uint32_t count = left < MISDEAL_LIST_MAX ? (uint32_t)left : MISDEAL_LIST_MAX;
    const uint32_t first = writer->counts.item_count;
    for (size_t index = start; index < start + count; index++) {
        add_item(writer, at, json_array_get(list, index), index);
    }
    misdeal_entry *entry = add_entry(writer, at, first);
    entry->shape = (uint8_t)shape;
    entry->length = start == 0 ? (uint32_t)left : count;
    for (uint32_t offset = 0; offset < count; offset++) {
        if (writer->items[first + offset].has_members) {
            walk_element(writer, at, first, offset, (bridge_place){list, NULL, start + offset});
        }
    }
    if (shape == MISDEAL_UNORDERED && count > 1) {
        qsort(writer->items + first, count, sizeof *writer->items, compare_items);
    }
}

typedef struct dumped_element {
    char *text;
    json_t *value;
} dumped_element;

static int compare_dumps(const void *left, const void *right) {
    return strcmp(((const dumped_element *)left)->text, ((const dumped_element *)right)->text);
}

/* Returns the list, or for an unordered one whose order would show in paths, a copy in an order
 * that depends on the elements alone. Either is to json_decref(). */
static json_t *in_settled_order(const bridge_traits *traits, const position *at, json_t *list,
                                misdeal_shape shape) {
    const size_t count = json_array_size(list);
    bool order_shows = count > MISDEAL_LIST_MAX;
    for (size_t index = 0; shape == MISDEAL_UNORDERED && index < count && !order_shows; index++) {
        const json_t *element = json_array_get(list, index);
        char bytes[BRIDGE_ITEM_TEXT_MAX];
        misdeal_text text = MISDEAL_TEXT(bytes);
        if (json_is_object(element) || json_is_array(element)) {
            bridge_spell_element(element, index, &order_shows, &text);
        }
    }
    if (shape != MISDEAL_UNORDERED || !order_shows) {
        return json_incref(list);
    }
    dumped_element *elements = misdeal_allocate(count, sizeof *elements);
    for (size_t index = 0; index < count; index++) {
        json_t *value = json_array_get(list, index);
        json_t *kept = bridge_without_ignored(traits, at->path, value);
        elements[index] = (dumped_element){
            json_dumps(kept, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY), value};
        json_decref(kept);
    }
    qsort(elements, count, sizeof *elements, compare_dumps);
    json_t *sorted = json_array();
    for (size_t index = 0; index < count; index++) {
        json_array_append(sorted, elements[index].value);
        free(elements[index].text);
    }
    free(elements);
    return sorted;
}

static void walk_list(bridge_writer *writer, const position *at, json_t *given) {
    const misdeal_shape shape = bridge_shape_of(writer->source->traits, at->path);
    json_t *list = in_settled_order(writer->source->traits, at, given, shape);
    walk_part(writer, at, list, 0, shape);
    for (size_t start = MISDEAL_LIST_MAX; start < json_array_size(list);
         start += MISDEAL_LIST_MAX) {
        char word[sizeof "from_18446744073709551615"];
        snprintf(word, sizeof word, "from_%zu", start + 1);
        position rest;
        enter(&rest, at, word, (bridge_place){0});
        walk_part(writer, &rest, list, start, MISDEAL_OLDEST_FIRST);
    }
    json_decref(list);
}

static void walk(bridge_writer *writer, position *at, json_t *value) {
    const bridge_traits *traits = writer->source->traits;
    const bool is_nested = json_is_object(value) || json_is_array(value);
    writer->is_too_deep |= is_nested && at->depth > BRIDGE_DEPTH_MAX;
    if (writer->is_too_deep || has_trait(traits, BRIDGE_IGNORED, at->path)) {
        return;
    }
    at->seen_by = who_sees(traits, at, value);
    if (json_is_object(value)) {
        walk_object(writer, at, value, walk_member);
    } else if (json_is_array(value)) {
        walk_list(writer, at, value);
    } else {
        const uint32_t first = writer->counts.item_count;
        if (!json_is_null(value)) {
            add_item(writer, at, value, 0);
        }
        add_entry(writer, at, first)->shape = MISDEAL_ONE;
    }
}

/* ---- The top of a state: seats, and the paths that every game has ---- */

json_t *bridge_players_of(const json_t *state, uint32_t seat_count) {
    json_t *players = json_object_get(state, "players");
    const size_t count = json_array_size(players);
    for (size_t index = 0; index < count; index++) {
        const json_t *player = json_array_get(players, index);
        if (!json_is_object(player) && !json_is_null(player)) {
            return NULL;
        }
    }
    return count >= 1 && count <= seat_count ? players : NULL;
}

/* Returns whether a key gives the path `word`. */
static bool is_key(const char *key, const char *word) {
    return misdeal_lower(key[0]) == word[0] && strcasecmp(key, word) == 0;
}

/* As json_equal for a scalar or a list of them, but 2.0 is 2. */
static bool is_same_value(const json_t *one, const json_t *other) {
    if (json_is_number(one) && json_is_number(other) && json_typeof(one) != json_typeof(other)) {
        return json_number_value(one) == json_number_value(other);
    }
    if (!json_is_array(one) || !json_is_array(other)) {
        return json_equal(one, other);
    }
    bool is_same = json_array_size(one) == json_array_size(other);
    for (size_t index = 0; is_same && index < json_array_size(one); index++) {
        is_same = is_same_value(json_array_get(one, index), json_array_get(other, index));
    }
    return is_same;
}

/* A key that is the name of a path which every game has goes under `state.`. */
static void walk_displaced(bridge_writer *writer, const position *parent, bridge_place place,
                           json_t *value) {
    position state;
    enter(&state, parent, "state", place);
    state.depth = parent->depth;
    walk_member(writer, &state, place, value);
}

static void walk_seat_member(bridge_writer *writer, const position *parent, bridge_place place,
                             json_t *value) {
    if (!is_key(place.key, "score")) {
        walk_member(writer, parent, place, value);
        return;
    }
    const bridge_source *source = writer->source;
    const json_t *given =
        json_array_get(json_object_get(source->reply, "scores"), parent->owner - 1U);
    const bool is_whole = json_is_integer(value) || bridge_is_small_integer(value, &(int64_t){0});
    const bool is_the_score = strcmp(place.key, "score") == 0 && is_whole &&
                              (given == NULL || is_same_value(given, value));
    if (!is_the_score) {
        walk_displaced(writer, parent, place, value);
    } else if (source->found != NULL) {
        source->found("pN.score", parent->owner, place, source->context);
    }
}

static void walk_seats(bridge_writer *writer, const position *top, json_t *players) {
    for (size_t index = 0; index < json_array_size(players); index++) {
        const position seat = {.path = "pN",
                               .length = strlen("pN"),
                               .depth = top->depth + 2,
                               .owner = (misdeal_seat)(index + 1),
                               .seen_by = top->seen_by};
        walk_object(writer, &seat, json_array_get(players, index), walk_seat_member);
    }
}

/* Returns whether a key of the state says just what the reply does. */
static bool repeats_reply(const json_t *reply, const char *key, const json_t *value) {
    if (strcmp(key, "over") == 0) {
        return json_equal(value, json_boolean(json_is_null(json_object_get(reply, "to_move"))));
    }
    return strcmp(key, "moves") != 0 && is_same_value(value, json_object_get(reply, key));
}

static void walk_top_member(bridge_writer *writer, const position *parent, bridge_place place,
                            json_t *value) {
    const char *key = place.key;
    const char *after_seat = key;
    const bool is_taken = is_key(key, "to_move") || is_key(key, "over") || is_key(key, "winners") ||
                          is_key(key, "moves") ||
                          (misdeal_take_seat(&after_seat) != 0 && *after_seat == '\0');
    if (json_is_array(value) &&
        value == bridge_players_of(place.container, writer->source->seat_count)) {
        walk_seats(writer, parent, value);
    } else if (!is_taken) {
        walk_member(writer, parent, place, value);
    } else if (!repeats_reply(writer->source->reply, key, value)) {
        walk_displaced(writer, parent, place, value);
    }
}

bool bridge_writer_read(bridge_writer *writer, const bridge_source *source) {
    writer->source = source;
    writer->counts = (misdeal_document){0};
    writer->is_too_deep = false;
    make_slots(writer, SLOT_COUNT_MIN);
    add_text(writer, "", 0);
    const position top = {.depth = 2, .seen_by = misdeal_all_but(0)};
    walk_object(writer, &top, source->state, walk_top_member);
    return !writer->is_too_deep;
}
