/* Showing that two states read the same without reading their values: a viewer cannot tell two
 * parts apart if they hold the same and their callbacks agree, or if they are hidden and equally
 * long. Each function here returns false where that does not settle it, and then the core decides.
 */
#include "laws/likeness.h"

typedef struct pair {
    const misdeal_plugin *plugin;
    const void *left, *right;
    misdeal_seat viewer;
    misdeal_value left_value, right_value; /* room to read into */
} pair;

/* How much of a part the viewer sees, in both states. */
typedef enum sight { SEES_NOTHING, SEES_SOME, SEES_DIFFERENTLY } sight;

/* `field` is that of `part` or one of its members. The indices run from `first` up to `end`. */
static sight sight_of(const pair *both, const laws_part *part, const misdeal_field *field,
                      uint32_t first, uint32_t end) {
    const misdeal_seat viewer = both->viewer;
    if (viewer == MISDEAL_JUDGE) {
        return SEES_SOME;
    }
    if (field->visible == NULL) {
        return misdeal_field_visible(field, both->left, part->owner, viewer, 0) ? SEES_SOME
                                                                                : SEES_NOTHING;
    }
    bool sees_some = false;
    for (uint32_t index = first; index < end; index++) {
        const bool sees = field->visible(both->left, part->owner, viewer, index);
        if (sees != field->visible(both->right, part->owner, viewer, index)) {
            return SEES_DIFFERENTLY;
        }
        sees_some |= sees;
    }
    return sees_some ? SEES_SOME : SEES_NOTHING;
}

/* To be asked only where the number is 0, as the core does. */
static bool applies_alike(const pair *both, const laws_part *part, misdeal_card_id card) {
    const misdeal_field *field = part->field;
    return field->applies == NULL || field->applies(both->left, part->owner, card) ==
                                         field->applies(both->right, part->owner, card);
}

/* For a part of `count` items on both sides, which `are_same` or not. */
static bool items_look_alike(const pair *both, const laws_part *part, uint32_t count,
                             bool are_same) {
    const sight seen = sight_of(both, part, part->field, 0, count);
    return seen == SEES_NOTHING || (seen == SEES_SOME && are_same);
}

static bool scalars_look_alike(const pair *both, const laws_part *part, bool are_same,
                               bool is_zero) {
    return items_look_alike(both, part, 1, are_same && (!is_zero || applies_alike(both, part, 0)));
}

static bool derived_look_alike(pair *both, const laws_part *part) {
    const misdeal_field *field = part->field;
    if (field->shape == MISDEAL_ONE) {
        const int64_t item = field->get(both->left, part->owner);
        return scalars_look_alike(both, part, item == field->get(both->right, part->owner),
                                  item == 0);
    }
    int64_t *left = both->left_value.items;
    int64_t *right = both->right_value.items;
    const uint32_t count = field->get_list(both->left, part->owner, left);
    return count == field->get_list(both->right, part->owner, right) && count <= MISDEAL_LIST_MAX &&
           items_look_alike(both, part, count,
                            count == 0 || memcmp(left, right, count * sizeof *left) == 0);
}

static bool per_card_look_alike(const pair *both, const laws_part *part) {
    const misdeal_place *place = &part->place;
    const int64_t bias = part->field->bias;
    const int64_t after_last = both->plugin->card_count + 1;
    const uint32_t first = bias > 1 ? (uint32_t)bias : 1;
    const int64_t end = bias + place->capacity < after_last ? bias + place->capacity : after_last;
    if (end <= first || !laws_same_bytes(place, both->left, both->right) ||
        sight_of(both, part, part->field, first, (uint32_t)end) == SEES_DIFFERENTLY) {
        return false;
    }
    for (uint32_t card = first; card < end; card++) {
        const size_t offset = core_element_offset(place, (uint32_t)(card - bias));
        if (laws_load(both->left, offset, place->width) == 0 &&
            !applies_alike(both, part, (misdeal_card_id)card)) {
            return false;
        }
    }
    return true;
}

static bool members_look_alike(const pair *both, const laws_part *part, uint32_t count) {
    for (const misdeal_field *member = part->field->members; member != NULL && member->path != NULL;
         member++) {
        if (member->applies != NULL || sight_of(both, part, member, 0, count) == SEES_DIFFERENTLY) {
            return false;
        }
    }
    return true;
}

static uint32_t length_of(pair *both, const laws_part *part, const void *state) {
    if (part->place.storage == MISDEAL_STORED_ARRAY) {
        return laws_array_length(&part->place, state);
    }
    const misdeal_path length = {MISDEAL_PATH_COUNT, part->field, .owner = part->owner};
    misdeal_value_read(both->plugin, state, &length, MISDEAL_JUDGE, &both->left_value);
    return (uint32_t)both->left_value.items[0];
}

static bool stored_look_alike(pair *both, const laws_part *part) {
    const misdeal_field *field = part->field;
    const misdeal_place *place = &part->place;
    const bool are_same = laws_same_bytes(place, both->left, both->right);
    if (are_same && !part->has_callback) {
        return true;
    }
    if (field->shape == MISDEAL_PER_CARD) {
        return per_card_look_alike(both, part);
    }
    if (field->shape == MISDEAL_ONE) {
        const int64_t item =
            core_load_item(field, (const unsigned char *)both->left + place->offset);
        return scalars_look_alike(both, part, are_same, item == 0);
    }
    const uint32_t count = length_of(both, part, both->left);
    return (are_same || count == length_of(both, part, both->right)) &&
           items_look_alike(both, part, count, are_same) && members_look_alike(both, part, count);
}

static bool look_alike(const laws_parts *parts, const void *left, const void *right,
                       misdeal_seat viewer) {
    pair both; /* an initialiser would zero the values, which takes longer than all the rest */
    both.plugin = parts->plugin;
    both.left = left;
    both.right = right;
    both.viewer = viewer;
    const uint32_t seat_count = misdeal_seat_count(parts->plugin, left);
    bool alike = seat_count == misdeal_seat_count(parts->plugin, right);
    for (const laws_part *part = parts->first; alike && part < parts->end; part++) {
        if (part->owner <= seat_count) {
            alike = part->place.storage == MISDEAL_DERIVED ? derived_look_alike(&both, part)
                                                           : stored_look_alike(&both, part);
        }
    }
    return alike;
}

bool laws_first_difference(const laws_parts *parts, const void *left, const void *right,
                           misdeal_seat viewer, misdeal_path *path) {
    return !look_alike(parts, left, right, viewer) &&
           misdeal_first_difference(parts->plugin, left, right, viewer, path);
}
