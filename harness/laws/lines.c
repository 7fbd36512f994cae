/* Writing single `set` lines and reading them back. */
#include "laws/lines.h"

#include "laws/copy.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/support.h>
#include <stdlib.h>

struct laws_lines {
    const misdeal_plugin *plugin;
    void *proven;          /* the last state whose lines were all read back and accepted */
    uint32_t seat_count;   /* of that state; 0 before the first */
    bool paths_are_proven; /* those that every position has */
};

laws_lines *laws_lines_new(const misdeal_plugin *plugin) {
    laws_lines *lines = misdeal_allocate(1, sizeof *lines);
    lines->plugin = plugin;
    lines->proven = misdeal_allocate(1, plugin->game.state_size);
    return lines;
}

void laws_lines_free(laws_lines *lines) {
    free(lines->proven);
    free(lines);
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

static bool record_reads_back(const laws_lines *lines, const void *state, const core_part *part,
                              const misdeal_value *keys, uint32_t record) {
    misdeal_path path = core_part_path(part);
    path.key = keys->items[record];
    path.rank = core_record_rank(keys, record);
    for (path.member = part->field->members; path.member->path != NULL; path.member++) {
        if (!member_reads_back(lines->plugin, state, &path, keys)) {
            return false;
        }
    }
    return true;
}

/* Returns how many records, from the first, have the keys that they have in the proven state, and
 * therefore the same paths. */
static uint32_t count_known_keys(const laws_lines *lines, const void *state,
                                 const core_part *part) {
    const misdeal_place *place = &part->place;
    const uint32_t length = core_place_length(place, state);
    const uint32_t proven_length = core_place_length(place, lines->proven);
    uint32_t count = 0;
    for (size_t key = place->offset + place->item_offset;
         count < length && count < proven_length &&
         core_load_at(state, key, place->width) == core_load_at(lines->proven, key, place->width);
         key += place->stride) {
        count++;
    }
    return count;
}

static bool records_read_back(const laws_lines *lines, const void *state, const core_part *part,
                              bool is_new) {
    const misdeal_path path = core_part_path(part);
    const misdeal_place *place = &part->place;
    misdeal_value keys;
    misdeal_value_read(lines->plugin, state, &path, MISDEAL_JUDGE, &keys);
    const uint32_t known = is_new ? 0 : count_known_keys(lines, state, part);
    for (uint32_t record = 0; record < keys.count; record++) {
        const size_t offset = place->offset + (size_t)record * place->stride;
        const bool is_proven =
            record < known && memcmp((const char *)state + offset,
                                     (const char *)lines->proven + offset, place->stride) == 0;
        if (!is_proven && !record_reads_back(lines, state, part, &keys, record)) {
            return false;
        }
    }
    return (known == keys.count && known == core_place_length(place, lines->proven)) ||
           value_reads_back(lines->plugin, &path, &keys);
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

static bool prove_paths(laws_lines *lines) {
    for (const core_part *part = core_first_part(lines->plugin);
         part < core_parts_end(lines->plugin); part++) {
        if (part->place.storage != MISDEAL_DERIVED && !fixed_paths_read_back(lines->plugin, part)) {
            return false;
        }
    }
    lines->paths_are_proven = true;
    return true;
}

static bool part_reads_back(const laws_lines *lines, const void *state, const core_part *part,
                            bool is_new) {
    if (part->field->members != NULL) {
        return records_read_back(lines, state, part, is_new);
    }
    if (!has_names(part->field)) {
        return true;
    }
    const misdeal_path path = core_part_path(part);
    misdeal_value value;
    misdeal_value_read(lines->plugin, state, &path, MISDEAL_JUDGE, &value);
    return value_reads_back(lines->plugin, &path, &value);
}

static bool are_accepted(laws_lines *lines, const void *state, uint32_t seat_count, bool by_text) {
    if (by_text && !lines->paths_are_proven && !prove_paths(lines)) {
        return false;
    }
    const bool is_new = seat_count != lines->seat_count || seat_count == 0;
    for (const core_part *part = core_first_part(lines->plugin);
         part < core_parts_end(lines->plugin); part++) {
        if (part->place.storage == MISDEAL_DERIVED || part->owner > seat_count ||
            (!is_new && core_same_bytes(&part->place, state, lines->proven))) {
            continue;
        }
        if (!laws_is_settable(lines->plugin, seat_count, part, state) ||
            (by_text && !part_reads_back(lines, state, part, is_new))) {
            return false;
        }
    }
    if (by_text) {
        memcpy(lines->proven, state, lines->plugin->game.state_size);
        lines->seat_count = seat_count;
    }
    return true;
}

bool laws_lines_set(laws_lines *lines, void *state, const void *original, bool by_text) {
    const misdeal_plugin *plugin = lines->plugin;
    misdeal_beat("get");
    const uint32_t seat_count = misdeal_seat_count(plugin, state);
    if (misdeal_seat_count(plugin, original) != seat_count ||
        !are_accepted(lines, original, seat_count, by_text)) {
        return false;
    }
    laws_copy_fields(plugin, seat_count, state, original);
    misdeal_beat("after_set");
    return plugin->game.after_set == NULL || plugin->game.after_set(state, true, NULL);
}
