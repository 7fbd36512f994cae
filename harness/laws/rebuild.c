/* Rebuilding a position as its `exact` set lines would, for the law `snapshot`, without writing
 * them all. A `base` is what a place's offsets count from: the state, or the record of a member.
 *
 * For speed: through text, a replay under all laws takes 25 to 60% more instructions, and `fuzz` up
 * to a quarter more. */
#include "laws/rebuild.h"
#include "internal/views.h"
#include "process/process.h"

#include <stdlib.h>

static bool has_members_left(const misdeal_field *member) {
    return member != NULL && member->path != NULL;
}

/* ---- Checking: only what a plugin can get wrong, which is ranges and its own spellings ---- */

typedef struct limits {
    uint32_t seat_count, card_count;
} limits;

static bool is_in_range(const misdeal_field *field, int64_t number) {
    return (field->minimum == 0 && field->maximum == 0) ||
           (number >= field->minimum && number <= field->maximum &&
            (number >= 0 || !core_is_wide(field)));
}

static bool is_word(const misdeal_field *field, int64_t item) {
    int64_t count = 0;
    while (count < item && field->words[count] != NULL) {
        count++;
    }
    return count == item;
}

static bool is_spelled_back(const misdeal_spelling *spelling, int64_t item) {
    char bytes[CORE_ITEM_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_call_write_item(spelling, item, &text);
    const char *cursor = misdeal_skip_spaces(bytes);
    int64_t read = 0;
    return misdeal_call_read_item(spelling, &cursor, &read, NULL) && read == item &&
           misdeal_at_end(cursor);
}

static inline bool item_is_settable(limits game, const misdeal_field *field, int64_t item) {
    switch (field->type) {
    case MISDEAL_NUMBER:
        return item > MISDEAL_ABSENT && is_in_range(field, item);
    case MISDEAL_FLAG:
        return item == 0 || item == 1;
    case MISDEAL_SEAT:
        return (uint64_t)item <= game.seat_count;
    case MISDEAL_CARD:
        return (uint64_t)item <= game.card_count;
    case MISDEAL_WORD:
        return is_word(field, item);
    default:
        return item == 0 || (item > MISDEAL_ABSENT && is_spelled_back(field->spelling, item));
    }
}

static bool bits_are_settable(limits game, const misdeal_field *field, uint64_t bits) {
    while (bits != 0 && item_is_settable(game, field, __builtin_ctzll(bits) + 1)) {
        bits &= bits - 1;
    }
    return bits == 0;
}

/* Returns the first element of a tally from `index` on that is not 0, or else its capacity. */
static uint32_t next_counted(const misdeal_place *place, const void *base, uint32_t index) {
    while (place->stride == 1 && index + sizeof(uint64_t) <= place->capacity &&
           core_load_at(base, place->offset + index, sizeof(uint64_t)) == 0) {
        index += sizeof(uint64_t);
    }
    while (index < place->capacity &&
           core_load_at(base, core_element_offset(place, index), place->width) == 0) {
        index++;
    }
    return index;
}

static bool tally_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base) {
    uint64_t total = 0;
    for (uint32_t index = next_counted(place, base, 0); index < place->capacity;
         index = next_counted(place, base, index + 1)) {
        const int64_t item = (int64_t)index + field->bias;
        if (item == 0) {
            continue;
        }
        const int64_t number = core_load(place, base + core_element_offset(place, index));
        const bool settable =
            field->shape == MISDEAL_PER_CARD
                ? item > 0 && item <= game.card_count && item_is_settable(game, field, number)
                : number > 0 && (total += (uint64_t)number) <= MISDEAL_LIST_MAX &&
                      item_is_settable(game, field, item);
        if (!settable) {
            return false;
        }
    }
    return true;
}

static bool field_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base);

static bool array_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base) {
    const uint32_t length = core_place_length(place, base);
    for (uint32_t index = 0; index < length; index++) {
        const unsigned char *element = base + core_element_offset(place, index);
        const int64_t item = core_load_item(field, element + place->item_offset);
        if (!item_is_settable(game, field, item) ||
            (item == 0 && (length == 1 || field->members != NULL))) {
            return false;
        }
        for (const misdeal_field *member = field->members; has_members_left(member); member++) {
            if (!field_is_settable(game, member, &member->place, element)) {
                return false;
            }
        }
    }
    return true;
}

static bool field_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base) {
    switch (place->storage) {
    case MISDEAL_STORED_SCALAR: {
        const int64_t item = core_load_item(field, base + place->offset);
        return item == 0 || item_is_settable(game, field, item);
    }
    case MISDEAL_STORED_BITS:
        return bits_are_settable(game, field, core_load_at(base, place->offset, place->width));
    case MISDEAL_STORED_TALLY:
        return tally_is_settable(game, field, place, base);
    default:
        return array_is_settable(game, field, place, base);
    }
}

/* Returns true only if `set` would accept every item of a stored part, in a game of `seat_count`
 * seats, and would store it as it is. Whatever is unusual is left to misdeal_set, which can say
 * what is wrong with it. Calls the plugin's spellings. */
static bool part_is_settable(const misdeal_plugin *plugin, uint32_t seat_count,
                             const core_part *part, const void *state) {
    return field_is_settable((limits){seat_count, plugin->card_count}, part->field, &part->place,
                             state);
}

/* ---- Copying ---- */

static inline void copy_integer(size_t offset, uint8_t width, const unsigned char *from,
                                unsigned char *to) {
    core_store_bits(to + offset, width, core_load_at(from, offset, width));
}

/* Copies the items of the elements from `first` up to `end`, and nothing that lies between them. */
static void copy_items(const misdeal_place *place, uint32_t first, uint32_t end,
                       const unsigned char *from, unsigned char *to) {
    if (place->stride == place->width) {
        const size_t offset = core_element_offset(place, first);
        memcpy(to + offset, from + offset, (size_t)(end - first) * place->stride);
        return;
    }
    for (uint32_t index = first; index < end; index++) {
        copy_integer(core_element_offset(place, index) + place->item_offset, place->width, from,
                     to);
    }
}

/* The element that would count the item 0 is in no line. */
static void copy_tally(const misdeal_field *field, const misdeal_place *place,
                       const unsigned char *from, unsigned char *to) {
    const uint64_t of_none = (uint64_t) - (int64_t)field->bias;
    if (of_none < place->capacity) {
        copy_items(place, 0, (uint32_t)of_none, from, to);
        copy_items(place, (uint32_t)of_none + 1, place->capacity, from, to);
    } else {
        copy_items(place, 0, place->capacity, from, to);
    }
}

/* Text loses the order in which an unordered list is stored, and a plugin must not depend on it. */
static void sort_array(const misdeal_field *field, const misdeal_place *place, uint32_t length,
                       unsigned char *base) {
    int64_t items[MISDEAL_LIST_MAX];
    for (uint32_t index = 0; index < length; index++) {
        items[index] =
            core_load_item(field, base + core_element_offset(place, index) + place->item_offset);
    }
    core_sort_items(items, length);
    for (uint32_t index = 0; index < length; index++) {
        core_store_bits(base + core_element_offset(place, index) + place->item_offset, place->width,
                        (uint64_t)items[index] - (uint64_t)field->bias);
    }
}

static void copy_array(const misdeal_field *field, const misdeal_place *place,
                       const unsigned char *from, unsigned char *to);

/* The elements of an array or a tally are empty so far. */
static inline void copy_field(const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *from, unsigned char *to) {
    if (place->storage == MISDEAL_STORED_ARRAY) {
        copy_array(field, place, from, to);
    } else if (place->storage == MISDEAL_STORED_TALLY) {
        copy_tally(field, place, from, to);
    } else {
        copy_integer(place->offset, place->width, from, to);
    }
}

static void copy_array(const misdeal_field *field, const misdeal_place *place,
                       const unsigned char *from, unsigned char *to) {
    const uint32_t length = core_place_length(place, from);
    core_store_bits(to + place->length_offset, place->length_width, length);
    copy_items(place, 0, length, from, to);
    for (const misdeal_field *member = field->members; has_members_left(member); member++) {
        for (uint32_t index = 0; index < length; index++) {
            const size_t record = core_element_offset(place, index);
            copy_field(member, &member->place, from + record, to + record);
        }
    }
    if (field->shape == MISDEAL_UNORDERED) {
        sort_array(field, place, length, to);
    }
}

/* Does to a dealt state what misdeal_set would with the lines that describe `original`, short of
 * calling `after_set`. Both have `seat_count` seats, and all parts of `original` are settable. */
static void copy_fields(const misdeal_plugin *plugin, uint32_t seat_count, void *state,
                        const void *original) {
    /* All are emptied before any is filled, since two fields may share bytes. */
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        const misdeal_place *place = &part->place;
        if ((place->storage == MISDEAL_STORED_ARRAY || place->storage == MISDEAL_STORED_TALLY) &&
            part->owner <= seat_count) {
            memset((char *)state + place->offset, 0, (size_t)place->capacity * place->stride);
        }
    }
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        if (part->place.storage != MISDEAL_DERIVED && part->owner <= seat_count) {
            copy_field(part->field, &part->place, original, state);
        }
    }
}

/* ---- Writing the lines that changed, and reading them back ---- */

struct laws_rebuilder {
    const misdeal_plugin *plugin;
    void *verified;          /* the last state whose lines were all read back and accepted */
    uint32_t seat_count;     /* of that state; 0 before the first */
    bool paths_are_verified; /* those that every position has */
};

laws_rebuilder *laws_rebuilder_new(const misdeal_plugin *plugin) {
    laws_rebuilder *rebuilder = misdeal_allocate(1, sizeof *rebuilder);
    rebuilder->plugin = plugin;
    rebuilder->verified = misdeal_allocate(1, plugin->game.state_size);
    return rebuilder;
}

void laws_rebuilder_free(laws_rebuilder *rebuilder) {
    free(rebuilder->verified);
    free(rebuilder);
}

static bool path_reads_back(const misdeal_plugin *plugin, const misdeal_path *path) {
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_path_format(plugin, path, &text);
    misdeal_path parsed;
    return misdeal_path_parse(plugin, bytes, &parsed, NULL) && misdeal_path_equal(path, &parsed);
}

/* Numbers, flags and seats are spelled by the core alone, the same in every game. */
static bool has_names(const misdeal_field *field) {
    return field->type == MISDEAL_CARD || field->type == MISDEAL_WORD ||
           field->type == MISDEAL_SPELLED;
}

static bool value_reads_back(const misdeal_plugin *plugin, const misdeal_path *path,
                             const misdeal_value *value) {
    if (!has_names(misdeal_path_declaration(path))) {
        return true;
    }
    char bytes[MISDEAL_VALUE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_value_format(plugin, path, value, &text);
    misdeal_value parsed;
    return misdeal_value_parse(plugin, path, bytes, &parsed, NULL) &&
           misdeal_value_identical(value, &parsed);
}

/* An empty member has no line. */
static bool member_reads_back(const misdeal_plugin *plugin, const void *state,
                              const misdeal_path *path, const misdeal_value *keys) {
    misdeal_value value;
    core_read_member(state, path, keys, MISDEAL_JUDGE, &value);
    const bool is_empty = misdeal_path_is_list(path)
                              ? value.count == 0
                              : value.items[0] == 0 || value.items[0] == MISDEAL_ABSENT;
    return is_empty || (path_reads_back(plugin, path) && value_reads_back(plugin, path, &value));
}

static bool record_reads_back(const laws_rebuilder *rebuilder, const void *state,
                              const core_part *part, const misdeal_value *keys, uint32_t record) {
    misdeal_path path = core_part_path(part);
    path.key = keys->items[record];
    path.rank = core_record_rank(keys, record);
    for (path.member = part->field->members; path.member->path != NULL; path.member++) {
        if (!member_reads_back(rebuilder->plugin, state, &path, keys)) {
            return false;
        }
    }
    return true;
}

/* Returns how many records, from the first, have the keys that they have in the verified state, and
 * therefore the same paths. */
static uint32_t count_known_keys(const laws_rebuilder *rebuilder, const void *state,
                                 const core_part *part) {
    const misdeal_place *place = &part->place;
    const uint32_t length = core_place_length(place, state);
    const uint32_t verified_length = core_place_length(place, rebuilder->verified);
    uint32_t count = 0;
    for (size_t key = place->offset + place->item_offset;
         count < length && count < verified_length &&
         core_load_at(state, key, place->width) ==
             core_load_at(rebuilder->verified, key, place->width);
         key += place->stride) {
        count++;
    }
    return count;
}

static bool records_read_back(const laws_rebuilder *rebuilder, const void *state,
                              const core_part *part, bool is_new) {
    const misdeal_path path = core_part_path(part);
    const misdeal_place *place = &part->place;
    misdeal_value keys;
    misdeal_value_read(rebuilder->plugin, state, &path, MISDEAL_JUDGE, &keys);
    const uint32_t known = is_new ? 0 : count_known_keys(rebuilder, state, part);
    for (uint32_t record = 0; record < keys.count; record++) {
        const size_t offset = place->offset + (size_t)record * place->stride;
        const bool is_verified =
            record < known &&
            memcmp((const char *)state + offset, (const char *)rebuilder->verified + offset,
                   place->stride) == 0;
        if (!is_verified && !record_reads_back(rebuilder, state, part, &keys, record)) {
            return false;
        }
    }
    return (known == keys.count && known == core_place_length(place, rebuilder->verified)) ||
           value_reads_back(rebuilder->plugin, &path, &keys);
}

/* The paths that a part has in every position. */
static bool fixed_paths_read_back(const misdeal_plugin *plugin, const core_part *part) {
    misdeal_path path = core_part_path(part);
    if (part->field->shape != MISDEAL_PER_CARD) {
        return path_reads_back(plugin, &path);
    }
    for (path.key = 1; path.key <= plugin->card_count; path.key++) {
        if (!path_reads_back(plugin, &path)) {
            return false;
        }
    }
    return true;
}

static bool verify_paths(laws_rebuilder *rebuilder) {
    for (const core_part *part = core_first_part(rebuilder->plugin);
         part < core_parts_end(rebuilder->plugin); part++) {
        if (part->place.storage != MISDEAL_DERIVED &&
            !fixed_paths_read_back(rebuilder->plugin, part)) {
            return false;
        }
    }
    rebuilder->paths_are_verified = true;
    return true;
}

static bool part_reads_back(const laws_rebuilder *rebuilder, const void *state,
                            const core_part *part, bool is_new) {
    if (part->field->members != NULL) {
        return records_read_back(rebuilder, state, part, is_new);
    }
    if (!has_names(part->field)) {
        return true;
    }
    const misdeal_path path = core_part_path(part);
    misdeal_value value;
    misdeal_value_read(rebuilder->plugin, state, &path, MISDEAL_JUDGE, &value);
    return value_reads_back(rebuilder->plugin, &path, &value);
}

static bool are_accepted(laws_rebuilder *rebuilder, const void *state, uint32_t seat_count,
                         bool by_text) {
    if (by_text && !rebuilder->paths_are_verified && !verify_paths(rebuilder)) {
        return false;
    }
    const bool is_new = seat_count != rebuilder->seat_count || seat_count == 0;
    for (const core_part *part = core_first_part(rebuilder->plugin);
         part < core_parts_end(rebuilder->plugin); part++) {
        if (part->place.storage == MISDEAL_DERIVED || part->owner > seat_count ||
            (!is_new && core_same_bytes(&part->place, state, rebuilder->verified))) {
            continue;
        }
        if (!part_is_settable(rebuilder->plugin, seat_count, part, state) ||
            (by_text && !part_reads_back(rebuilder, state, part, is_new))) {
            return false;
        }
    }
    if (by_text) {
        misdeal_state_copy(rebuilder->plugin, rebuilder->verified, state);
        rebuilder->seat_count = seat_count;
    }
    return true;
}

bool laws_rebuild(laws_rebuilder *rebuilder, void *state, const void *original, bool by_text) {
    const misdeal_plugin *plugin = rebuilder->plugin;
    misdeal_beat("get");
    const uint32_t seat_count = misdeal_seat_count(plugin, state);
    if (misdeal_seat_count(plugin, original) != seat_count ||
        !are_accepted(rebuilder, original, seat_count, by_text)) {
        return false;
    }
    copy_fields(plugin, seat_count, state, original);
    return misdeal_call_after_set(plugin, state, true, NULL);
}
