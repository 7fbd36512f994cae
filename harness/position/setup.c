/* Setting up a position: dealing it, applying `set` lines, and holding it to the invariants. */
#include "decks/decks.h"
#include "position/private.h"

#include <stdlib.h>

/* ---- Dealing, from options given as text ---- */

static bool find_option(const misdeal_plugin *plugin, const char *name, uint32_t *index,
                        misdeal_text *error) {
    const misdeal_option *options = plugin->game.options;
    for (*index = 0; *index < plugin->option_count; ++*index) {
        if (core_spells(name, strlen(name), options[*index].name)) {
            return true;
        }
    }
    misdeal_nearest nearest = misdeal_nearest_to(name, strlen(name));
    for (const misdeal_option *option = options; option->name != NULL; option++) {
        misdeal_nearest_offer(&nearest, option->name);
    }
    return misdeal_refuse_unknown(error, "option", &nearest);
}

/* An engine that declares no options is passed any, for it to judge. */
static bool deal_by_engine(const misdeal_plugin *plugin, const misdeal_setup *setup,
                           const misdeal_assignment *options, size_t option_count, void *state,
                           size_t *culprit, misdeal_text *error) {
    for (*culprit = 0; *culprit < option_count; ++*culprit) {
        const char *name = options[*culprit].name;
        uint32_t index = 0;
        if (plugin->option_count > 0 && !find_option(plugin, name, &index, error)) {
            return false;
        }
        for (size_t earlier = 0; earlier < *culprit; earlier++) {
            if (core_spells(name, strlen(name), options[earlier].name)) {
                return misdeal_refuse(error, "the option '%s' is given twice", name);
            }
        }
    }
    return misdeal_call_engine_deal(plugin, state, setup->seed, options, option_count, error);
}

bool misdeal_is_deck_option(const misdeal_plugin *plugin, const char *name) {
    const char *const *deck = plugin->game.deck_options;
    while (*deck != NULL && !core_spells(name, strlen(name), *deck)) {
        deck++;
    }
    return *deck != NULL;
}

/* `warning` is as for misdeal_deal_with_warnings, or null. */
static bool read_deck_option(const misdeal_option *option, void *state, const char *value,
                             const misdeal_setup *setup, char **warning, misdeal_text *error) {
    char *text = misdeal_deck_text(value, error);
    if (text == NULL) {
        return false;
    }
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text reason = MISDEAL_TEXT(buffer);
    const bool is_read = misdeal_call_read_option(option, state, text, setup, &reason);
    free(text);
    if (!is_read) {
        misdeal_text_add(error, buffer);
    } else if (warning != NULL && reason.length > 0) {
        *warning = misdeal_copy_string(buffer);
    }
    return is_read;
}

static bool deal(const misdeal_plugin *plugin, const misdeal_setup *setup,
                 const misdeal_assignment *options, size_t option_count, void *state,
                 size_t *culprit, char **warnings, misdeal_text *error) {
    const misdeal_game *game = &plugin->game;
    *culprit = option_count;
    if (setup->rules == 0 || setup->rules > game->revision) {
        return misdeal_refuse(error, "there are no rules %u: this build of %s has revision %u",
                              (unsigned)setup->rules, game->name, (unsigned)game->revision);
    }
    if (plugin->engine != NULL) {
        return deal_by_engine(plugin, setup, options, option_count, state, culprit, error);
    }
    const misdeal_assignment *given[MISDEAL_OPTION_MAX] = {0};
    for (*culprit = 0; *culprit < option_count; ++*culprit) {
        uint32_t index = 0;
        if (!find_option(plugin, options[*culprit].name, &index, error)) {
            return false;
        }
        if (given[index] != NULL) {
            return misdeal_refuse(error, "the option '%s' is given twice",
                                  game->options[index].name);
        }
        given[index] = &options[*culprit];
    }
    memset(state, 0, game->state_size);
    for (uint32_t index = 0; index < plugin->option_count; index++) {
        const misdeal_option *option = &game->options[index];
        const char *value = given[index] == NULL ? NULL : given[index]->value;
        *culprit = given[index] == NULL ? option_count : (size_t)(given[index] - options);
        if (!(value != NULL && misdeal_is_deck_option(plugin, option->name)
                  ? read_deck_option(option, state, value, setup,
                                     warnings != NULL ? &warnings[*culprit] : NULL, error)
                  : misdeal_call_read_option(option, state, value, setup, error))) {
            return false;
        }
    }
    *culprit = option_count;
    return misdeal_call_deal(plugin, state, setup, error);
}

/* A value that looks like a deck's table comes with its tabs, which any other option is spared. */
static bool deal_without_tabs(const misdeal_plugin *plugin, const misdeal_setup *setup,
                              const misdeal_assignment *options, size_t option_count, void *state,
                              size_t *culprit, char **warnings, misdeal_text *error) {
    misdeal_assignment *plain = misdeal_allocate(option_count + 1, sizeof *plain);
    for (size_t index = 0; index < option_count; index++) {
        plain[index] = options[index];
        if (strchr(plain[index].value, '\t') != NULL &&
            !misdeal_is_deck_option(plugin, plain[index].name)) {
            plain[index].value = misdeal_remove_tabs(misdeal_copy_string(plain[index].value));
        }
    }
    const bool is_dealt = deal(plugin, setup, plain, option_count, state, culprit, warnings, error);
    for (size_t index = 0; index < option_count; index++) {
        if (plain[index].value != options[index].value) {
            free((void *)plain[index].value);
        }
    }
    free(plain);
    return is_dealt;
}

bool misdeal_deal(const misdeal_plugin *plugin, const misdeal_setup *setup,
                  const misdeal_assignment *options, size_t option_count, void *state,
                  size_t *culprit, misdeal_text *error) {
    return deal_without_tabs(plugin, setup, options, option_count, state, culprit, NULL, error);
}

bool misdeal_deal_with_warnings(const misdeal_plugin *plugin, const misdeal_setup *setup,
                                const misdeal_assignment *options, size_t option_count, void *state,
                                char **warnings) {
    size_t culprit = 0;
    return deal_without_tabs(plugin, setup, options, option_count, state, &culprit, warnings, NULL);
}

/* ---- `set` lines. Nothing is stored that its place cannot hold. ---- */

/* What the lines of one call share. */
typedef struct setting {
    const misdeal_plugin *plugin;
    unsigned char *state;
    uint32_t seat_count; /* as dealt */
    bool exact;
    misdeal_text *error;
} setting;

typedef struct line {
    misdeal_path path;
    size_t index; /* among the caller's */
} line;

/* Returns whether the integer, which is negative or else unsigned, fits in `width` bytes. */
static bool fits(uint8_t width, bool is_signed, bool is_negative, uint64_t bits) {
    const uint64_t largest = UINT64_MAX >> (64U - width * (unsigned)CHAR_BIT + is_signed);
    return is_negative ? is_signed && ~bits <= largest : bits <= largest;
}

/* Stores an item less `bias`, if that fits. */
static bool store(const misdeal_field *field, unsigned char *address, int64_t item, int32_t bias) {
    const misdeal_place *place = &field->place;
    int64_t stored = 0;
    const bool overflows = __builtin_sub_overflow(item, (int64_t)bias, &stored);
    if (!core_is_wide(field) &&
        (overflows || !fits(place->width, place->is_signed, stored < 0, (uint64_t)stored))) {
        return false;
    }
    core_store_bits(address, place->width, (uint64_t)stored);
    return true;
}

static void empty(const misdeal_field *field, unsigned char *base, misdeal_seat owner) {
    const misdeal_place *place = &field->place;
    if (place->storage == MISDEAL_STORED_SCALAR || place->storage == MISDEAL_STORED_BITS) {
        /* A biased scalar that cannot hold `none` is never empty, and so is always described. */
        core_store_bits(base + place->offset, place->width, 0);
        store(field, base + place->offset, 0, field->bias);
    } else if (place->storage != MISDEAL_DERIVED) {
        memset(base + place->offset, 0, (size_t)place->capacity * place->stride);
    }
    if (place->storage == MISDEAL_STORED_ARRAY) {
        core_store_bits(base + core_length_offset(field, owner), place->length_width, 0);
    }
}

static void empty_fields(const misdeal_plugin *plugin, void *state, uint32_t seat_count) {
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        if (part->owner <= seat_count && part->place.storage != MISDEAL_DERIVED) {
            empty(part->field, (unsigned char *)state + core_seat_offset(part->field, part->owner),
                  part->owner);
        }
    }
}

/* Writes the item and then `complaint`, and returns false. */
static bool refuse_item(const setting *work, const misdeal_field *field, int64_t item,
                        const char *complaint) {
    core_item_format(work->plugin, field, item, work->error);
    return misdeal_refuse(work->error, " %s", complaint);
}

static bool refuse_unfit(const setting *work, const misdeal_field *field, int64_t item) {
    return refuse_item(work, field, item, "is out of the range that the field can hold");
}

/* The items before `first` are there already. */
static bool store_array(const setting *work, const misdeal_field *field, unsigned char *base,
                        misdeal_seat owner, const misdeal_value *value, uint32_t first) {
    const misdeal_place *place = &field->place;
    uint32_t capacity = place->capacity;
    capacity = place->length_width == 1 && capacity > UINT8_MAX ? UINT8_MAX : capacity;
    if (value->count > capacity) {
        return misdeal_refuse(work->error, "%u items are too many: its capacity is %u",
                              (unsigned)value->count, (unsigned)capacity);
    }
    core_store_bits(base + core_length_offset(field, owner), place->length_width, value->count);
    for (uint32_t index = first; index < value->count; index++) {
        unsigned char *element = base + core_element_offset(place, index);
        for (const misdeal_field *member = field->members; member && member->path; member++) {
            if (member->bias != 0) {
                empty(member, element, 0);
            }
        }
        if (!store(field, element + place->item_offset, value->items[index], field->bias)) {
            return refuse_unfit(work, field, value->items[index]);
        }
    }
    return true;
}

/* Stores a sorted value in a tally or a set of bits. */
static bool store_counts(const setting *work, const misdeal_field *field, unsigned char *base,
                         const misdeal_value *value) {
    const misdeal_place *place = &field->place;
    uint64_t bits = 0;
    uint32_t copies = 0;
    for (uint32_t index = 0; index < value->count; index++) {
        const int64_t item = value->items[index];
        copies = index > 0 && item == value->items[index - 1] ? copies + 1 : 1;
        uint32_t element = 0;
        if (place->storage == MISDEAL_STORED_BITS) {
            if (item < 1 || item > (int64_t)place->width * CHAR_BIT) {
                return refuse_unfit(work, field, item);
            }
            if (copies > 1) {
                return refuse_item(work, field, item, "is given twice, and the field is a set");
            }
            bits |= UINT64_C(1) << (uint64_t)(item - 1);
            core_store_bits(base + place->offset, place->width, bits);
        } else if (!core_tally_index(field, item, &element)) {
            return refuse_unfit(work, field, item);
        } else if (!store(field, base + core_element_offset(place, element), copies, 0)) {
            refuse_item(work, field, item, "has too many copies");
            return misdeal_refuse(work->error, ": its capacity is %u", (unsigned)copies - 1);
        }
    }
    return true;
}

static bool store_value(const setting *work, const misdeal_path *path, unsigned char *base,
                        const misdeal_value *value) {
    const misdeal_field *field = core_declaration(path);
    const misdeal_place *place = &field->place;
    if (field->shape == MISDEAL_PER_CARD) {
        uint32_t element = 0;
        if (!core_tally_index(field, path->key, &element)) {
            return misdeal_refuse(work->error, "the field has no place for this card");
        }
        return store(field, base + core_element_offset(place, element), value->items[0], 0) ||
               refuse_unfit(work, field, value->items[0]);
    }
    if (field->shape == MISDEAL_ONE) {
        return store(field, base + place->offset, value->items[0], field->bias) ||
               refuse_unfit(work, field, value->items[0]);
    }
    const misdeal_seat owner = path->member == NULL ? path->owner : 0;
    if (!work->exact) {
        empty(field, base, owner);
    }
    return place->storage == MISDEAL_STORED_ARRAY ? store_array(work, field, base, owner, value, 0)
                                                  : store_counts(work, field, base, value);
}

static bool check_seat(const setting *work, int64_t seat) {
    return seat <= work->seat_count ||
           misdeal_refuse(work->error, "there is no seat p%d in this game of %u", (int)seat,
                          (unsigned)work->seat_count);
}

/* Checks an item against its declaration, and turns a number's `none` into 0. */
static bool check_item(const setting *work, const misdeal_field *field, int64_t *item) {
    if (*item == MISDEAL_HIDDEN) {
        return misdeal_refuse(work->error, "`?` stands for a hidden item, and cannot be set");
    }
    if (field->type == MISDEAL_SEAT && !check_seat(work, *item)) {
        return false;
    }
    if (field->type != MISDEAL_NUMBER) {
        return *item != 0 || work->exact || !core_is_list(field) || field->type == MISDEAL_FLAG ||
               misdeal_refuse(work->error, "`none` is the empty list, not an item of one");
    }
    const int64_t typed = *item;
    *item = typed == MISDEAL_ABSENT ? 0 : typed;
    if ((field->minimum == 0 && field->maximum == 0) || (*item == 0 && field->applies != NULL) ||
        (*item >= field->minimum && *item <= field->maximum &&
         (*item >= 0 || !core_is_wide(field)))) {
        return true;
    }
    refuse_item(work, field, typed, "is out of range");
    return misdeal_refuse(work->error, ": it must be %lld to %lld", (long long)field->minimum,
                          (long long)field->maximum);
}

static bool check_settable(const setting *work, const misdeal_path *path) {
    const misdeal_field *field = misdeal_path_declaration(path);
    if (field == NULL || (field->place.storage == MISDEAL_DERIVED && field->set == NULL)) {
        return misdeal_refuse(work->error, "it is not settable, even after `exact`: it is worked "
                                           "out from other fields");
    }
    if (!work->exact && (field->flags & MISDEAL_SETTABLE) == 0) {
        return misdeal_refuse(work->error, "it is not settable in a typed test; after an `exact` "
                                           "line, any stored field is");
    }
    return check_seat(work, path->owner);
}

/* Returns where the places of a path's declaration count from, or null for a member of a record
 * that is not there. */
static unsigned char *base_of(const setting *work, const misdeal_path *path) {
    unsigned char *base = work->state + core_seat_offset(path->field, path->owner);
    if (path->member == NULL) {
        return base;
    }
    misdeal_value keys;
    keys.count = core_stored_items(path->field, base, path->owner, keys.items);
    const uint32_t record = core_find_record(&keys, path);
    return record != CORE_NO_RECORD ? base + core_element_offset(&path->field->place, record)
                                    : NULL;
}

static bool apply(const setting *work, const misdeal_path *path, const char *text,
                  misdeal_value *value) {
    if (!check_settable(work, path)) {
        return false;
    }
    const misdeal_field *field = core_declaration(path);
    unsigned char *base = base_of(work, path);
    if (base == NULL) {
        return misdeal_refuse(work->error, "its list has no such record");
    }
    if (!misdeal_value_parse(work->plugin, path, text, value, work->error)) {
        return false;
    }
    for (uint32_t index = 0; index < value->count; index++) {
        if (!check_item(work, field, &value->items[index])) {
            return false;
        }
    }
    if (field->set != NULL && (!work->exact || field->place.storage == MISDEAL_DERIVED)) {
        return field->set(work->state, path->owner, value->items, value->count, work->error);
    }
    return store_value(work, path, base, value);
}

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

/* The order of the table, a list before its members, and equal paths next to each other. */
static int compare_lines(const void *left_line, const void *right_line) {
    const misdeal_path *left = &((const line *)left_line)->path;
    const misdeal_path *right = &((const line *)right_line)->path;
    int order = ORDER((uintptr_t)left->field, (uintptr_t)right->field);
    order = order != 0 ? order : ORDER(left->owner, right->owner);
    order = order != 0 ? order : ORDER(left->rank, right->rank);
    order = order != 0 ? order : ORDER(left->key, right->key);
    order = order != 0 ? order : ORDER((uintptr_t)left->member, (uintptr_t)right->member);
    return order != 0 ? order
                      : ORDER(((const line *)left_line)->index, ((const line *)right_line)->index);
}

static bool apply_lines(setting *work, const misdeal_assignment *sets, line *lines, size_t count,
                        size_t *culprit) {
    misdeal_text *error = work->error;
    bool sorted = true;
    for (size_t index = 0; index < count; index++) {
        *culprit = lines[index].index = index;
        if (!misdeal_path_parse(work->plugin, sets[index].name, &lines[index].path, error)) {
            return false;
        }
        sorted = sorted && (index == 0 || compare_lines(&lines[index - 1], &lines[index]) < 0);
    }
    if (!sorted) {
        qsort(lines, count, sizeof *lines, compare_lines);
    }
    if (work->exact) {
        empty_fields(work->plugin, work->state, work->seat_count);
    }
    char cause_bytes[2 * CORE_ITEM_TEXT_MAX];
    misdeal_text cause = MISDEAL_TEXT(cause_bytes);
    work->error = &cause;
    misdeal_value value;
    bool applied = true;
    for (size_t index = 0; applied && index < count; index++) {
        const misdeal_path *path = &lines[index].path;
        *culprit = lines[index].index;
        applied = index > 0 && misdeal_path_equal(path, &lines[index - 1].path)
                      ? misdeal_refuse(&cause, "the path is given twice")
                      : apply(work, path, sets[*culprit].value, &value);
        if (!applied) {
            misdeal_text_add(error, "cannot set ");
            misdeal_path_format(work->plugin, path, error);
            misdeal_text_format(error, ": %s", cause.bytes);
        }
    }
    work->error = error;
    return applied;
}

/* A 0 for a card that the game lacks, such as a pile that was not laid out, would do nothing. */
static bool check_cards_apply(const setting *work, const misdeal_assignment *sets,
                              const line *lines, size_t count, size_t *culprit) {
    for (size_t index = 0; index < count; index++) {
        const misdeal_path *path = &lines[index].path;
        const misdeal_field *field = path->field;
        const misdeal_card_id card = (misdeal_card_id)path->key;
        const char *value = sets[lines[index].index].value;
        if (field->shape == MISDEAL_PER_CARD && field->applies != NULL &&
            misdeal_take_word(&value, "0") && !field->applies(work->state, path->owner, card)) {
            *culprit = lines[index].index;
            return misdeal_refuse(work->error, "this game has no %s for %s", field->path,
                                  misdeal_card_name(work->plugin, card));
        }
    }
    return true;
}

bool misdeal_set(const misdeal_plugin *plugin, void *state, const misdeal_assignment *sets,
                 size_t set_count, bool exact, size_t *culprit, misdeal_text *error) {
    *culprit = set_count;
    if (plugin->engine != NULL) {
        return exact
                   ? misdeal_refuse(error, "`exact` is for plugins: an engine's `set` lines change "
                                           "the position that it has dealt")
                   : plugin->engine->set(state, sets, set_count, culprit, error);
    }
    line *lines = calloc(set_count + 1, sizeof *lines);
    if (lines == NULL) {
        return misdeal_refuse(error, "out of memory for the `set` lines");
    }
    setting work = {plugin, state, misdeal_seat_count(plugin, state), exact, error};
    const bool applied = apply_lines(&work, sets, lines, set_count, culprit) &&
                         (exact || check_cards_apply(&work, sets, lines, set_count, culprit));
    free(lines);
    if (!applied) {
        return false;
    }
    *culprit = set_count;
    return misdeal_call_after_set(plugin, state, exact, error);
}

static bool overwrite_array(const setting *work, const misdeal_path *path, unsigned char *base,
                            const misdeal_value *value) {
    const misdeal_place *place = &path->field->place;
    misdeal_value old;
    old.count = core_stored_items(path->field, base, path->owner, old.items);
    uint32_t kept = 0;
    while (kept < old.count && kept < value->count && old.items[kept] == value->items[kept]) {
        kept++;
    }
    for (uint32_t index = kept;
         index < place->capacity && (index < old.count || index < value->count); index++) {
        memset(base + core_element_offset(place, index), 0, place->stride);
    }
    if (!store_array(work, path->field, base, path->owner, value, kept)) {
        return false;
    }
    for (uint32_t index = kept > 0 ? kept : 1; index < value->count; index++) {
        if (value->items[index] == value->items[index - 1]) {
            memcpy(base + core_element_offset(place, index),
                   base + core_element_offset(place, index - 1), place->stride);
        }
    }
    return true;
}

bool misdeal_overwrite(const misdeal_plugin *plugin, void *state, const misdeal_path *path,
                       const misdeal_value *value) {
    /* As for a typed line, which empties a list first. */
    const setting work = {.plugin = plugin, .state = state};
    unsigned char *base = base_of(&work, path);
    const bool is_array = path->member == NULL && core_is_list(path->field) &&
                          path->field->place.storage == MISDEAL_STORED_ARRAY;
    const bool is_stored = base != NULL && (is_array ? overwrite_array(&work, path, base, value)
                                                     : store_value(&work, path, base, value));
    return is_stored && misdeal_call_after_set(plugin, state, true, NULL);
}

/* ---- Invariants ---- */

const misdeal_invariant *misdeal_broken_invariant(const misdeal_plugin *plugin, const void *state,
                                                  misdeal_text *reason) {
    const misdeal_invariant *invariants = plugin->game.invariants;
    const uint32_t count = plugin->invariant_count;
    for (uint32_t index = 0; index < count; index++) {
        if (!misdeal_call_invariant(plugin, &invariants[index], state, reason)) {
            return &invariants[index];
        }
    }
    return NULL;
}
