/* Walking a state's JSON, and finding its fields. Keys are taken in sorted order,
 * so the order in which an engine writes them makes no difference. */
#include "bridge/connection.h"
#include "bridge/writer.h"

#include <fnmatch.h>
#include <stdlib.h>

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

static misdeal_entry *add_entry(bridge_writer *writer, const position *at, uint32_t first) {
    misdeal_entry *entry = bridge_writer_add_entry(writer, at->path, at->length, at->owner, first);
    entry->seen_by = at->seen_by;
    entry->is_secret_path = at->is_secret_path;
    if (writer->source->found != NULL && at->place.container != NULL) {
        writer->source->found(writer->draft->texts + entry->text, at->owner, at->place,
                              writer->source->context);
    }
    return entry;
}

static void add_item(bridge_writer *writer, const position *at, json_t *element, size_t index) {
    char bytes[BRIDGE_ITEM_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    bool has_members = false;
    json_t *kept = bridge_without_ignored(writer->source->traits, at->path, element);
    const int64_t item = bridge_spell_element(kept, index, &has_members, &text);
    json_decref(kept);
    bridge_writer_add_item(writer, item, &text, has_members);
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

/* Any list may be a deck, and any text, number or key a card that lies face down or the state of a
 * generator. That leaves flags. */
static bool may_be_secret(const position *at, const json_t *value) {
    return at->owner != 0 || !json_is_boolean(value);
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
    const char *one = ((const bridge_member *)left)->key;
    const char *other = ((const bridge_member *)right)->key;
    const bool starts_decide = one[0] != other[0] && !misdeal_is_digit(one[0]);
    return starts_decide ? (unsigned char)one[0] - (unsigned char)other[0] : strverscmp(one, other);
}

/* Walks one member of an object, or passes it over. */
typedef void member_walker(bridge_writer *writer, const position *parent, bridge_place place,
                           json_t *value);

static void walk_object(bridge_writer *writer, const position *at, json_t *object,
                        member_walker *walk_one) {
    const size_t first = writer->member_count;
    bridge_member next;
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
    const int64_t item = writer->draft->items[first + offset].item;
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
        rank += writer->draft->items[first + earlier].item == item;
    }
    if (rank > 1) {
        child.length += (size_t)snprintf(child.path + child.length, sizeof number, "#%u", rank);
    }
    walk_object(writer, &child, element, walk_record_member);
}

static int compare_items(const void *left, const void *right) {
    const int64_t first = ((const bridge_item *)left)->item;
    const int64_t second = ((const bridge_item *)right)->item;
    return (first > second) - (first < second);
}

/* Adds up to MISDEAL_LIST_MAX elements of a list, from `start` on. */
static void walk_part(bridge_writer *writer, const position *at, json_t *list, size_t start,
                      misdeal_shape shape) {
    const size_t left = json_array_size(list) - start;
    const uint32_t count = left < MISDEAL_LIST_MAX ? (uint32_t)left : MISDEAL_LIST_MAX;
    const uint32_t first = writer->draft->counts.item_count;
    for (size_t index = start; index < start + count; index++) {
        add_item(writer, at, json_array_get(list, index), index);
    }
    misdeal_entry *entry = add_entry(writer, at, first);
    entry->shape = (uint8_t)shape;
    entry->length = start == 0 ? (uint32_t)left : count;
    for (uint32_t offset = 0; offset < count; offset++) {
        if (writer->draft->items[first + offset].has_members) {
            walk_element(writer, at, first, offset, (bridge_place){list, NULL, start + offset});
        }
    }
    if (shape == MISDEAL_UNORDERED && count > 1) {
        qsort(writer->draft->items + first, count, sizeof *writer->draft->items, compare_items);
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
        const uint32_t first = writer->draft->counts.item_count;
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

/* Returns whether a seat's `score` in the state is the score that every game has. */
static bool is_the_score(const bridge_source *source, misdeal_seat seat, const json_t *value) {
    const json_t *given = json_array_get(json_object_get(source->reply, "scores"), seat - 1U);
    return (json_is_integer(value) || bridge_is_small_integer(value, &(int64_t){0})) &&
           (given == NULL || is_same_value(given, value));
}

static void walk_seat_member(bridge_writer *writer, const position *parent, bridge_place place,
                             json_t *value) {
    const bridge_source *source = writer->source;
    if (!is_key(place.key, "score")) {
        walk_member(writer, parent, place, value);
    } else if (strcmp(place.key, "score") != 0 || !is_the_score(source, parent->owner, value)) {
        walk_displaced(writer, parent, place, value);
    } else if (source->found != NULL) {
        source->found("pN.score", parent->owner, place, source->context);
    }
}

/* Walks a seat's object or a member at the top, unless it is as it was. A
 * caller that asks where paths lie may go on to change them, so for it nothing is kept. */
static void walk_section(bridge_writer *writer, const position *at, bridge_place place,
                         json_t *value) {
    const bool is_seat = at->owner != 0;
    const bool has_score =
        is_seat && is_the_score(writer->source, at->owner, json_object_get(value, "score"));
    const bridge_section section = bridge_section_begin(writer, value, 2U * at->owner + has_score);
    const bool is_kept =
        writer->source->found == NULL && (json_is_object(value) || json_is_array(value));
    if (!is_kept || !bridge_section_copy(writer, &section)) {
        if (is_seat) {
            walk_object(writer, at, value, walk_seat_member);
        } else {
            walk_member(writer, at, place, value);
        }
    }
    if (is_kept) {
        bridge_section_end(writer, section);
    }
}

static void walk_seats(bridge_writer *writer, const position *top, json_t *players) {
    for (size_t index = 0; index < json_array_size(players); index++) {
        const position seat = {.path = "pN",
                               .length = strlen("pN"),
                               .depth = top->depth + 2,
                               .owner = (misdeal_seat)(index + 1),
                               .seen_by = top->seen_by};
        walk_section(writer, &seat, (bridge_place){0}, json_array_get(players, index));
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
        walk_section(writer, parent, place, value);
    } else if (!repeats_reply(writer->source->reply, key, value)) {
        walk_displaced(writer, parent, place, value);
    }
}

bool bridge_writer_read(bridge_writer *writer, const bridge_source *source) {
    writer->source = source;
    writer->is_too_deep = false;
    bridge_writer_begin(writer);
    const position top = {.depth = 2, .seen_by = misdeal_all_but(0)};
    walk_object(writer, &top, source->state, walk_top_member);
    return !writer->is_too_deep;
}
