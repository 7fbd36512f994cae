/* Working out from the declared fields which bytes of a state they leave out. */
#include "laws/undeclared.h"

#include <misdeal/harness/support.h>
#include <stdlib.h>

/* A run of undeclared bytes. If it is in a record, it counts only while the list reaches there. */
typedef struct laws_gap {
    uint32_t offset, size;
    uint32_t length_offset;
    uint32_t record_index;
    uint8_t length_width; /* 0 outside a record */
} laws_gap;

typedef struct survey {
    bool *covered; /* for each byte of a state */
    laws_undeclared found;
    size_t capacity;
} survey;

static void cover(survey *bytes, size_t offset, size_t size) {
    memset(bytes->covered + offset, true, size);
}

/* Adds the uncovered runs of `range` as gaps, and covers them. */
static void add_gaps(survey *bytes, laws_gap range) {
    const uint32_t end = range.offset + range.size;
    for (uint32_t offset = range.offset; offset < end; offset++) {
        laws_gap gap = range;
        gap.offset = offset;
        while (offset < end && !bytes->covered[offset]) {
            bytes->covered[offset++] = true;
        }
        gap.size = offset - gap.offset;
        if (gap.size > 0) {
            laws_undeclared *found = &bytes->found;
            found->gaps =
                misdeal_make_room(found->gaps, found->count, &bytes->capacity, sizeof gap);
            found->gaps[found->count++] = gap;
        }
    }
}

/* Covers a field whose offsets count from `base`. */
static void cover_field(survey *bytes, const misdeal_place *place, const misdeal_field *members,
                        uint32_t base) {
    if (place->storage == MISDEAL_STORED_SCALAR || place->storage == MISDEAL_STORED_BITS) {
        cover(bytes, base + place->offset, place->width);
        return;
    }
    if (place->storage == MISDEAL_DERIVED) {
        return;
    }
    cover(bytes, base + place->length_offset, place->length_width);
    if (place->stride == place->width) {
        cover(bytes, base + place->offset, (size_t)place->capacity * place->stride);
        return;
    }
    for (uint32_t index = 0; index < place->capacity; index++) {
        const uint32_t element = base + place->offset + index * place->stride;
        cover(bytes, element + place->item_offset, place->width);
        for (const misdeal_field *member = members; member != NULL && member->path != NULL;
             member++) {
            cover_field(bytes, &member->place, NULL, element);
        }
    }
}

static void add_record_gaps(survey *bytes, const misdeal_place *place) {
    const bool has_records = place->storage == MISDEAL_STORED_ARRAY && place->stride > place->width;
    for (uint32_t index = 0; has_records && index < place->capacity; index++) {
        add_gaps(bytes, (laws_gap){.offset = place->offset + index * place->stride,
                                   .size = place->stride,
                                   .length_offset = place->length_offset,
                                   .record_index = index,
                                   .length_width = place->length_width});
    }
}

laws_undeclared laws_undeclared_find(const misdeal_plugin *plugin) {
    const uint32_t state_size = plugin->game.state_size;
    survey bytes = {.covered = misdeal_allocate(state_size, sizeof(bool))};
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        cover_field(&bytes, &part->place, part->field->members, 0);
    }
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        add_record_gaps(&bytes, &part->place);
    }
    add_gaps(&bytes, (laws_gap){.size = state_size});
    free(bytes.covered);
    return bytes.found;
}

static bool is_in_use(const laws_gap *gap, const void *state) {
    return gap->length_width == 0 ||
           gap->record_index < core_load_at(state, gap->length_offset, gap->length_width);
}

static bool differs_by_play(const unsigned char *played, const unsigned char *rebuilt,
                            const unsigned char *dealt, size_t size) {
    if (memcmp(played, rebuilt, size) == 0) {
        return false;
    }
    for (size_t index = 0; index < size; index++) {
        if (played[index] != rebuilt[index] && played[index] != dealt[index]) {
            return true;
        }
    }
    return false;
}

bool laws_undeclared_differ(const laws_undeclared *undeclared, const void *played,
                            const void *rebuilt, const void *dealt) {
    for (size_t index = 0; index < undeclared->count; index++) {
        const laws_gap *gap = &undeclared->gaps[index];
        if (is_in_use(gap, played) &&
            differs_by_play((const unsigned char *)played + gap->offset,
                            (const unsigned char *)rebuilt + gap->offset,
                            (const unsigned char *)dealt + gap->offset, gap->size)) {
            return true;
        }
    }
    return false;
}
