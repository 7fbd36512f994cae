/* Walking the paths of a state: all of them, those to describe it, and those that differ. */
#include "private.h"

static bool each_card(const misdeal_plugin *plugin, const void *state, misdeal_path path,
                      misdeal_path_visitor *visit, void *context) {
    for (path.key = 1; path.key <= plugin->card_count; path.key++) {
        if (core_read_card(state, &path, MISDEAL_JUDGE) != MISDEAL_ABSENT &&
            !visit(&path, context)) {
            return false;
        }
    }
    return true;
}

/* Visits the members of one record of the list at `path`. */
static bool each_member(misdeal_path path, const misdeal_value *keys, uint32_t record,
                        misdeal_path_visitor *visit, void *context) {
    path.key = keys->items[record];
    path.rank = core_record_rank(keys, record);
    for (path.member = path.field->members; path.member->path != NULL; path.member++) {
        if (!visit(&path, context)) {
            return false;
        }
    }
    return true;
}

/* Visits the paths of one field of one owner. Members are visited with their list in `keys`. */
static bool each_path_of(const misdeal_plugin *plugin, const void *state, const misdeal_path *path,
                         misdeal_value *keys, misdeal_path_visitor *visit, void *context) {
    if (path->field->shape == MISDEAL_PER_CARD) {
        return each_card(plugin, state, *path, visit, context);
    }
    if (!visit(path, context)) {
        return false;
    }
    keys->count = 0;
    if (path->field->members != NULL) {
        core_read_field(state, path->field, path->owner, MISDEAL_JUDGE, keys);
    }
    for (uint32_t record = 0; record < keys->count; record++) {
        if (!each_member(*path, keys, record, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool each_path(const misdeal_plugin *plugin, const void *state, misdeal_value *keys,
                      misdeal_path_visitor *visit, void *context) {
    const uint32_t seat_count = misdeal_seat_count(plugin, state);
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        misdeal_path path = {.field = field, .owner = core_first_owner(field)};
        for (; path.owner <= core_last_owner(field, seat_count); path.owner++) {
            if (!each_path_of(plugin, state, &path, keys, visit, context)) {
                return false;
            }
        }
    }
    return true;
}

bool misdeal_path_each(const misdeal_plugin *plugin, const void *state, misdeal_path_visitor *visit,
                       void *context) {
    misdeal_value keys;
    return each_path(plugin, state, &keys, visit, context);
}

/* ---- Describing ---- */

typedef struct description {
    const misdeal_plugin *plugin;
    const void *state;
    void (*visit)(const misdeal_assignment *set, void *context);
    void *context;
    misdeal_value keys, value;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} description;

static bool describe_path(const misdeal_path *path, void *context) {
    description *work = context;
    misdeal_value *value = &work->value;
    if (path->field->place.storage == MISDEAL_DERIVED) {
        return true;
    }
    if (path->member != NULL) {
        core_read_member(work->state, path, &work->keys, MISDEAL_JUDGE, value);
    } else {
        misdeal_value_read(work->plugin, work->state, path, MISDEAL_JUDGE, value);
    }
    if (value->count == 0 || (!misdeal_path_is_list(path) &&
                              (value->items[0] == 0 || value->items[0] == MISDEAL_ABSENT))) {
        return true;
    }
    char name_bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    misdeal_text text = MISDEAL_TEXT(work->value_text);
    misdeal_path_format(work->plugin, path, &name);
    core_value_format_in_place(work->plugin, path, value, &text);
    work->visit(&(misdeal_assignment){name.bytes, text.bytes}, work->context);
    return true;
}

void misdeal_describe(const misdeal_plugin *plugin, const void *state,
                      void (*visit)(const misdeal_assignment *set, void *context), void *context) {
    /* An initialiser would zero the buffers, which takes longer than all the rest. */
    description work;
    work.plugin = plugin;
    work.state = state;
    work.visit = visit;
    work.context = context;
    each_path(plugin, state, &work.keys, describe_path, &work);
}

/* ---- Differences ---- */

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
            !each_member(*path, left, record, contrast_member, work)) {
            return false;
        }
    }
    for (uint32_t record = shared; record < right->count; record++) {
        const misdeal_path named = {.key = right->items[record],
                                    .rank = core_record_rank(right, record)};
        if (named.key != MISDEAL_HIDDEN && core_find_record(left, &named) == CORE_NO_RECORD &&
            !each_member(*path, right, record, contrast_member, work)) {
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
    contrast work; /* not initialised, for the same reason as a description */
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
