/* Finding the paths in which two positions differ. Equal bytes spare the reading of values. */
#include "position/private.h"

typedef struct side {
    const void *state;
    uint32_t seat_count;
    misdeal_value field, member; /* `field` holds the keys while members are compared */
} side;

typedef struct contrast {
    const misdeal_plugin *plugin;
    misdeal_seat viewer;
    misdeal_path_visitor *visit;
    void *context;
    side left, right;
} contrast;

/* Returns whether a stored field's value depends on nothing but its own bytes. */
static bool reads_as_stored(const misdeal_field *field, misdeal_seat viewer) {
    return field->applies == NULL && (viewer == MISDEAL_JUDGE || field->visible == NULL);
}

static bool members_read_as_stored(const misdeal_field *field, misdeal_seat viewer) {
    for (const misdeal_field *member = field->members; member && member->path; member++) {
        if (!reads_as_stored(member, viewer)) {
            return false;
        }
    }
    return true;
}

static bool same_bytes(const misdeal_field *field, misdeal_seat owner, const unsigned char *left,
                       const unsigned char *right) {
    const misdeal_place *place = &field->place;
    uint32_t count = place->capacity;
    if (place->storage == MISDEAL_STORED_ARRAY) {
        count = core_length(field, left, owner);
        if (count != core_length(field, right, owner)) {
            return false;
        }
    } else if (place->storage != MISDEAL_STORED_TALLY) {
        return core_load_bits(left + place->offset, place->width) ==
               core_load_bits(right + place->offset, place->width);
    }
    return memcmp(left + place->offset, right + place->offset, (size_t)count * place->stride) == 0;
}

static bool surely_same(const contrast *work, const misdeal_path *path) {
    const misdeal_field *field = path->field;
    return field->place.storage != MISDEAL_DERIVED && reads_as_stored(field, work->viewer) &&
           path->owner <= work->left.seat_count && path->owner <= work->right.seat_count &&
           same_bytes(field, path->owner, core_base(field, work->left.state, path->owner),
                      core_base(field, work->right.state, path->owner)) &&
           members_read_as_stored(field, work->viewer);
}

static int64_t read_card(const side *one, const misdeal_path *path, misdeal_seat viewer) {
    return path->owner <= one->seat_count ? core_read_card(one->state, path, viewer) : 0;
}

/* Returns whether both sides store the same for a card, and `applies` reads it alike. */
static bool same_for_card(const contrast *work, const misdeal_path *path) {
    const misdeal_field *field = path->field;
    const misdeal_card_id card = (misdeal_card_id)path->key;
    uint32_t index = 0;
    if (!core_tally_index(field, card, &index)) {
        return true;
    }
    const size_t offset =
        core_seat_offset(field, path->owner) + core_element_offset(&field->place, index);
    const unsigned char *left = work->left.state;
    const unsigned char *right = work->right.state;
    const uint64_t number = core_load_bits(left + offset, field->place.width);
    return number == core_load_bits(right + offset, field->place.width) &&
           (number != 0 || field->applies == NULL ||
            field->applies(left, path->owner, card) == field->applies(right, path->owner, card));
}

static bool contrast_cards(const contrast *work, misdeal_path path) {
    const bool seen_alike = (work->viewer == MISDEAL_JUDGE || path.field->visible == NULL) &&
                            path.owner <= work->left.seat_count &&
                            path.owner <= work->right.seat_count;
    for (path.key = 1; path.key <= work->plugin->card_count; path.key++) {
        if (!(seen_alike && same_for_card(work, &path)) &&
            read_card(&work->left, &path, work->viewer) !=
                read_card(&work->right, &path, work->viewer) &&
            !work->visit(&path, work->context)) {
            return false;
        }
    }
    return true;
}

static bool contrast_member(const misdeal_path *path, void *context) {
    contrast *work = context;
    side *left = &work->left;
    side *right = &work->right;
    core_read_member(left->state, path, &left->field, work->viewer, &left->member);
    core_read_member(right->state, path, &right->field, work->viewer, &right->member);
    return misdeal_value_identical(&left->member, &right->member) ||
           work->visit(path, work->context);
}

/* Compares the members of the records on the left, and then of those that only the right has. */
static bool contrast_records(contrast *work, const misdeal_path *path) {
    const misdeal_value *left = &work->left.field;
    const misdeal_value *right = &work->right.field;
    const misdeal_place *place = &path->field->place;
    const bool bytes_decide = members_read_as_stored(path->field, work->viewer);
    uint32_t shared = 0;
    while (shared < left->count && shared < right->count &&
           left->items[shared] == right->items[shared]) {
        shared++;
    }
    for (uint32_t record = 0; record < left->count; record++) {
        const size_t offset =
            core_seat_offset(path->field, path->owner) + core_element_offset(place, record);
        const bool unchanged = record < shared && bytes_decide &&
                               memcmp((const char *)work->left.state + offset,
                                      (const char *)work->right.state + offset, place->stride) == 0;
        if (!unchanged && left->items[record] != MISDEAL_HIDDEN &&
            !misdeal_each_member(*path, left, record, contrast_member, work)) {
            return false;
        }
    }
    for (uint32_t record = shared; record < right->count; record++) {
        const misdeal_path named = {.key = right->items[record],
                                    .rank = core_record_rank(right, record)};
        if (named.key != MISDEAL_HIDDEN && core_find_record(left, &named) == CORE_NO_RECORD &&
            !misdeal_each_member(*path, right, record, contrast_member, work)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the viewer sees only the length of a stored list, and that is the same. */
static bool same_hidden_list(contrast *work, const misdeal_path *path) {
    const misdeal_field *field = path->field;
    if (work->viewer == MISDEAL_JUDGE || field->visible != NULL || !core_is_list(field) ||
        field->place.storage == MISDEAL_DERIVED ||
        misdeal_field_visible(field, work->left.state, path->owner, work->viewer, 0)) {
        return false;
    }
    misdeal_path length = *path;
    length.kind = MISDEAL_PATH_COUNT;
    misdeal_value_read(work->plugin, work->left.state, &length, work->viewer, &work->left.field);
    misdeal_value_read(work->plugin, work->right.state, &length, work->viewer, &work->right.field);
    return work->left.field.items[0] == work->right.field.items[0];
}

static bool contrast_field(contrast *work, const misdeal_path *path) {
    if (path->field->shape == MISDEAL_PER_CARD) {
        return contrast_cards(work, *path);
    }
    if (same_hidden_list(work, path)) {
        return true;
    }
    misdeal_value_read(work->plugin, work->left.state, path, work->viewer, &work->left.field);
    misdeal_value_read(work->plugin, work->right.state, path, work->viewer, &work->right.field);
    if (!misdeal_value_identical(&work->left.field, &work->right.field) &&
        !work->visit(path, work->context)) {
        return false;
    }
    return path->field->members == NULL || contrast_records(work, path);
}

bool misdeal_each_difference(const misdeal_plugin *plugin, const void *left, const void *right,
                             misdeal_seat viewer, misdeal_path_visitor *visit, void *context) {
    contrast work; /* an initialiser would zero the buffers, which is slow */
    work.plugin = plugin;
    work.viewer = viewer;
    work.visit = visit;
    work.context = context;
    work.left.state = left;
    work.left.seat_count = misdeal_seat_count(plugin, left);
    work.right.state = right;
    work.right.seat_count = misdeal_seat_count(plugin, right);
    const uint32_t seat_count =
        work.left.seat_count > work.right.seat_count ? work.left.seat_count : work.right.seat_count;
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        misdeal_path path = {.field = field, .owner = core_first_owner(field)};
        for (; path.owner <= core_last_owner(field, seat_count); path.owner++) {
            if (!surely_same(&work, &path) && !contrast_field(&work, &path)) {
                return false;
            }
        }
    }
    return true;
}

static bool keep_and_stop(const misdeal_path *path, void *kept) {
    *(misdeal_path *)kept = *path;
    return false;
}

bool misdeal_first_difference(const misdeal_plugin *plugin, const void *left, const void *right,
                              misdeal_seat viewer, misdeal_path *path) {
    return !misdeal_each_difference(plugin, left, right, viewer, keep_and_stop, path);
}
