/* Laying out a plugin's fields, seat by seat. */
#include "laws/parts.h"

#include <misdeal/harness/support.h>

static bool has_callback(const misdeal_field *field) {
    bool found = field->applies != NULL || field->visible != NULL;
    for (const misdeal_field *member = field->members; member != NULL && member->path != NULL;
         member++) {
        found |= has_callback(member);
    }
    return found;
}

laws_parts laws_parts_find(const misdeal_plugin *plugin) {
    const uint32_t seats_max = plugin->game.seats_max;
    laws_part *first = misdeal_allocate((size_t)plugin->field_count * seats_max, sizeof *first);
    laws_part *end = first;
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        const bool per_seat = core_is_per_seat(field);
        laws_part part = {field, field->place, .owner = per_seat, has_callback(field)};
        do {
            *end++ = part;
            part.place.offset += field->seat_stride;
            part.place.length_offset +=
                field->length_stride != 0 ? field->length_stride : field->seat_stride;
        } while (per_seat && ++part.owner <= seats_max);
    }
    return (laws_parts){plugin, first, end};
}
