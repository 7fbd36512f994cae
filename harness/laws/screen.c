/* A quick look at a move, which tells that it keeps `in-range` and `conserved`. It reads only the
 * stored integers that the move changed. Where it has doubts, those laws decide and say why.
 *
 * Every card and every group of amounts has a random weight. A move that keeps them all leaves the
 * sum of the weights as it was, and any other does so with a chance of about 1 in 2^64.
 *
 * For speed: without this, the two laws take longer than all the rest of a move in `fuzz`. */
#include "laws/checks.h"

#include <stdlib.h>

/* What a stored integer may be, and what it weighs. It is read with its sign bit flipped, which
 * keeps the order of signed and of unsigned ones. */
typedef struct rule {
    uint64_t sign, least, span;
    uint64_t weight;         /* of each unit of an amount */
    uint64_t least_weight;   /* of an item that is the least amount */
    const uint64_t *weights; /* or else by card: from `least` up, or for a set from its bit 0 up */
    uint32_t offset;
    uint8_t width;
    bool is_set;
} rule;

/* A run of the state that holds integers at fixed places. */
typedef struct chunk {
    uint64_t used; /* a bit for each byte that is in one */
    uint32_t offset;
    uint8_t rule_of_byte[CORE_CHUNK_SIZE];
    uint32_t rule_count;
    rule rules[CORE_CHUNK_SIZE];
} chunk;

/* A stored array. The offsets of its rules count from an element. */
typedef struct array {
    misdeal_place place;
    rule *rules;
    size_t rule_count, rule_capacity;
} array;

/* A field that is derived and conserved. */
typedef struct derived {
    const core_part *part;
    uint64_t weight; /* 0 for cards */
} derived;

struct laws_screen {
    const misdeal_plugin *plugin;
    uint32_t seat_count;
    uint32_t short_size; /* of a state that is less than a chunk, or else 0 */
    bool doubts_all;
    uint64_t *card_weights; /* by id, and 0 for as far past the last as a set reaches */
    chunk *chunks;
    array *arrays;
    derived *derived;
    size_t chunk_count, array_count, derived_count;
    size_t chunk_capacity, array_capacity, derived_capacity;
    /* The records' arrays, which are few and short: their rules are checked as an array's are. */
    struct inner_array {
        size_t outer; /* among `arrays` */
        array array;
    } * inner_arrays;
    size_t inner_count, inner_capacity;
};

/* ---- Looking at a move ---- */

typedef struct findings {
    uint64_t weight; /* gained by the move */
    bool is_in_doubt;
} findings;

static inline uint64_t read_by(const rule *given, const unsigned char *base) {
    return (core_load_bits(base + given->offset, given->width) ^ given->sign) - given->least;
}

static inline uint64_t weigh(const rule *given, uint64_t number) {
    if (given->weights == NULL) {
        return number * given->weight;
    }
    if (!given->is_set) {
        return number <= given->span ? given->weights[number] : 0;
    }
    uint64_t weight = 0;
    for (; number != 0; number &= number - 1) {
        weight += given->weights[__builtin_ctzll(number)];
    }
    return weight;
}

static inline void screen_chunk(const chunk *given, const unsigned char *before,
                                const unsigned char *after, findings *found) {
    if (core_same_chunk(before + given->offset, after + given->offset)) {
        return;
    }
    uint64_t changed = core_differing_bytes(before + given->offset, after + given->offset);
    for (changed &= given->used; changed != 0;) {
        const rule *next = &given->rules[given->rule_of_byte[__builtin_ctzll(changed)]];
        changed &= (UINT64_MAX - 1) << (next->offset + next->width - 1 - given->offset);
        const uint64_t old = read_by(next, before);
        const uint64_t now = read_by(next, after);
        found->is_in_doubt |= now > next->span;
        if (next->is_set) {
            found->weight += weigh(next, now & ~old) - weigh(next, old & ~now);
        } else {
            found->weight += weigh(next, now) - weigh(next, old);
        }
    }
}

/* Returns the weight of the elements from `first` to before `end`. */
static inline uint64_t weigh_elements(const array *given, const unsigned char *base, size_t first,
                                      size_t end, bool *is_in_doubt) {
    uint64_t weight = 0;
    for (size_t place = 0; first < end && place < given->rule_count; place++) {
        const rule *next = &given->rules[place];
        for (size_t index = first; index < end; index++) {
            const uint64_t number =
                read_by(next, base + given->place.offset + index * given->place.stride);
            *is_in_doubt |= number > next->span;
            weight += next->least_weight + weigh(next, number);
        }
    }
    return weight;
}

/* Returns how many elements are the same from the first on, of `count` at most. */
static inline size_t same_elements(const misdeal_place *place, const unsigned char *before,
                                   const unsigned char *after, size_t count) {
    before += place->offset;
    after += place->offset;
    if (count == 0 || memcmp(before, after, count * place->stride) == 0) {
        return count;
    }
    size_t offset = 0;
    while (before[offset] == after[offset]) {
        offset++;
    }
    return offset / place->stride;
}

static inline void screen_array(const array *given, const unsigned char *before,
                                const unsigned char *after, findings *found) {
    const misdeal_place *place = &given->place;
    const uint64_t old = core_load_at(before, place->length_offset, place->length_width);
    const uint64_t now = core_load_at(after, place->length_offset, place->length_width);
    if ((old | now) == 0) {
        return;
    }
    if (old > place->capacity || now > place->capacity) {
        found->is_in_doubt = true;
        return;
    }
    const size_t same = same_elements(place, before, after, old < now ? old : now);
    if (same < old || same < now) {
        found->weight += weigh_elements(given, after, same, now, &found->is_in_doubt) -
                         weigh_elements(given, before, same, old, &(bool){false});
    }
}

static uint64_t weigh_inner(const struct laws_screen *screen, const struct inner_array *inner,
                            const unsigned char *state, bool *is_in_doubt) {
    const misdeal_place *outer = &screen->arrays[inner->outer].place;
    const misdeal_place *place = &inner->array.place;
    uint64_t weight = 0;
    for (uint32_t index = 0; index < core_place_length(outer, state); index++) {
        const unsigned char *record = state + core_element_offset(outer, index);
        const uint32_t length = core_place_length(place, record);
        *is_in_doubt |= length != core_load_at(record, place->length_offset, place->length_width);
        weight += weigh_elements(&inner->array, record, 0, length, is_in_doubt);
    }
    return weight;
}

static uint64_t weigh_derived(const struct laws_screen *screen, const derived *given,
                              const void *state) {
    misdeal_value value;
    misdeal_beat("get");
    core_read_field(state, given->part->field, given->part->owner, MISDEAL_JUDGE, &value);
    uint64_t weight = 0;
    for (uint32_t index = 0; index < value.count; index++) {
        const uint64_t item =
            value.items[index] != MISDEAL_ABSENT ? (uint64_t)value.items[index] : 0;
        const bool is_card = given->weight == 0 && item <= screen->plugin->card_count;
        weight += is_card ? screen->card_weights[item] : item * given->weight;
    }
    return weight;
}

bool laws_screen_passes(const struct laws_screen *screen, const void *before, const void *after) {
    findings found = {.is_in_doubt = screen->doubts_all};
    unsigned char padded[2][CORE_CHUNK_SIZE];
    if (screen->short_size != 0) {
        memset(padded, 0, sizeof padded);
        memcpy(padded[0], before, screen->short_size);
        memcpy(padded[1], after, screen->short_size);
    }
    const unsigned char *old_bytes = screen->short_size != 0 ? padded[0] : before;
    const unsigned char *new_bytes = screen->short_size != 0 ? padded[1] : after;
    const chunk *next_chunk = screen->chunks;
    for (size_t left = screen->chunk_count; left > 0; left--) {
        screen_chunk(next_chunk++, old_bytes, new_bytes, &found);
    }
    const array *next_array = screen->arrays;
    for (size_t left = screen->array_count; left > 0; left--) {
        screen_array(next_array++, before, after, &found);
    }
    for (size_t index = 0; index < screen->inner_count; index++) {
        bool is_in_doubt = false;
        found.weight += weigh_inner(screen, &screen->inner_arrays[index], after, &is_in_doubt) -
                        weigh_inner(screen, &screen->inner_arrays[index], before, &(bool){false});
        found.is_in_doubt |= is_in_doubt;
    }
    /* A getter is not given a state that may be unsafe to read. */
    for (size_t index = 0; index < screen->derived_count && !found.is_in_doubt; index++) {
        found.weight += weigh_derived(screen, &screen->derived[index], after) -
                        weigh_derived(screen, &screen->derived[index], before);
    }
    return found.weight == 0 && !found.is_in_doubt;
}

/* ---- Making the rules ---- */

static uint64_t amount_weight(const misdeal_plugin *plugin, const misdeal_field *field) {
    const char *group = laws_conserved_group(plugin, field);
    return group == NULL || core_holds_cards(field) ? 0
                                                    : misdeal_hash_bytes(group, strlen(group)) | 1U;
}

/* Returns the rule for an integer that is in `range` once `bias` is added. Being too strict at the
 * ends of 64 bits would cost only time. */
static rule number_rule(const misdeal_place *place, uint32_t offset, laws_range range,
                        int32_t bias) {
    const uint64_t sign = (uint64_t)place->is_signed << (place->width * CHAR_BIT - 1U);
    return (rule){.sign = sign,
                  .least = (uint64_t)range.least - (uint64_t)bias + sign,
                  .span = (uint64_t)range.most - (uint64_t)range.least,
                  .offset = offset,
                  .width = place->width};
}

static rule item_rule(const struct laws_screen *screen, const misdeal_field *field,
                      uint32_t offset) {
    const laws_range range = laws_range_of(screen->plugin, field, screen->seat_count);
    rule made = number_rule(&field->place, offset, range, field->bias);
    made.weight = amount_weight(screen->plugin, field);
    made.least_weight = made.weight * (uint64_t)range.least;
    made.weights = core_holds_cards(field) ? screen->card_weights : NULL;
    return made;
}

static rule set_rule(const struct laws_screen *screen, const misdeal_field *field,
                     uint32_t offset) {
    const laws_range range = laws_range_of(screen->plugin, field, screen->seat_count);
    const int64_t most = range.least > 1 || range.most < 0 ? 0 : range.most;
    return (rule){.span = most < 64 ? (UINT64_C(1) << (uint64_t)most) - 1 : UINT64_MAX,
                  .weights = core_holds_cards(field) ? screen->card_weights + 1 : NULL,
                  .offset = offset,
                  .width = field->place.width,
                  .is_set = true};
}

static rule tally_rule(const struct laws_screen *screen, const misdeal_field *field,
                       laws_range range, int64_t item, uint32_t offset) {
    const bool is_card = item > 0 && item <= screen->plugin->card_count;
    uint64_t weight = amount_weight(screen->plugin, field);
    if (field->shape != MISDEAL_PER_CARD) {
        range = (laws_range){0, item >= range.least && item <= range.most ? MISDEAL_LIST_MAX : 0};
        weight *= (uint64_t)item;
    } else if (core_holds_cards(field) && range.least < 0) {
        range.least = 0;
    }
    rule made = number_rule(&field->place, offset, range, 0);
    made.weight = core_holds_cards(field) && is_card ? screen->card_weights[item] : weight;
    made.least_weight = made.weight * (uint64_t)range.least;
    return made;
}

static void add_to_chunk(struct laws_screen *screen, rule added) {
    const uint64_t bytes = (UINT64_C(1) << added.width) - 1;
    chunk *holder = NULL;
    for (size_t count = screen->chunk_count; count > 0 && holder == NULL; count--) {
        chunk *known = &screen->chunks[count - 1];
        const uint32_t byte = added.offset - known->offset;
        const bool fits = byte <= CORE_CHUNK_SIZE - (uint32_t)added.width;
        holder = fits && (known->used >> byte & bytes) == 0 ? known : NULL;
    }
    if (holder == NULL) {
        screen->chunks = misdeal_make_room(screen->chunks, screen->chunk_count,
                                           &screen->chunk_capacity, sizeof *holder);
        holder = &screen->chunks[screen->chunk_count++];
        const uint32_t last =
            screen->short_size != 0 ? 0 : screen->plugin->game.state_size - CORE_CHUNK_SIZE;
        holder->offset = added.offset < last ? added.offset : last;
        holder->used = holder->rule_count = 0;
    }
    holder->used |= bytes << (added.offset - holder->offset);
    memset(holder->rule_of_byte + (added.offset - holder->offset), (int)holder->rule_count,
           added.width);
    holder->rules[holder->rule_count++] = added;
}

/* Adds a rule for the elements of `list`, or for null one for a fixed place. */
static void add_rule(struct laws_screen *screen, array *list, rule added) {
    if (added.span == UINT64_MAX && added.weight == 0 && added.weights == NULL) {
        return;
    }
    if (list == NULL) {
        add_to_chunk(screen, added);
        return;
    }
    list->rules =
        misdeal_make_room(list->rules, list->rule_count, &list->rule_capacity, sizeof added);
    list->rules[list->rule_count++] = added;
}

/* Adds the rules of a stored field that is no array. */
static void add_fixed(struct laws_screen *screen, array *list, const misdeal_field *field,
                      const misdeal_place *place) {
    if (place->storage == MISDEAL_STORED_SCALAR) {
        add_rule(screen, list, item_rule(screen, field, place->offset));
    } else if (place->storage == MISDEAL_STORED_BITS) {
        add_rule(screen, list, set_rule(screen, field, place->offset));
        screen->doubts_all |= amount_weight(screen->plugin, field) != 0;
    }
    const laws_range range = laws_range_of(screen->plugin, field, screen->seat_count);
    for (uint32_t index = 0; place->storage == MISDEAL_STORED_TALLY && index < place->capacity;
         index++) {
        const int64_t item = (int64_t)index + field->bias;
        if (item != 0) {
            add_rule(screen, list,
                     tally_rule(screen, field, range, item,
                                (uint32_t)core_element_offset(place, index)));
        }
    }
}

static array new_array(struct laws_screen *screen, const misdeal_field *field,
                       const misdeal_place *place) {
    array made = {.place = *place};
    add_rule(screen, &made, item_rule(screen, field, place->item_offset));
    return made;
}

static void add_array(struct laws_screen *screen, const core_part *part) {
    array added = new_array(screen, part->field, &part->place);
    for (const misdeal_field *member = part->field->members; member != NULL && member->path != NULL;
         member++) {
        if (member->place.storage != MISDEAL_STORED_ARRAY) {
            add_fixed(screen, &added, member, &member->place);
            continue;
        }
        screen->inner_arrays =
            misdeal_make_room(screen->inner_arrays, screen->inner_count, &screen->inner_capacity,
                              sizeof *screen->inner_arrays);
        screen->inner_arrays[screen->inner_count++] =
            (struct inner_array){screen->array_count, new_array(screen, member, &member->place)};
    }
    screen->arrays = misdeal_make_room(screen->arrays, screen->array_count, &screen->array_capacity,
                                       sizeof added);
    screen->arrays[screen->array_count++] = added;
}

static void add_part(struct laws_screen *screen, const core_part *part) {
    if (part->place.storage == MISDEAL_STORED_ARRAY) {
        add_array(screen, part);
    } else if (part->place.storage != MISDEAL_DERIVED) {
        add_fixed(screen, NULL, part->field, &part->place);
    } else if ((part->field->flags & MISDEAL_CONSERVED) != 0) {
        screen->derived = misdeal_make_room(screen->derived, screen->derived_count,
                                            &screen->derived_capacity, sizeof *screen->derived);
        screen->derived[screen->derived_count++] =
            (derived){part, amount_weight(screen->plugin, part->field)};
    }
}

static int compare_offsets(const void *left, const void *right) {
    const uint32_t first = (*(const core_part *const *)left)->place.offset;
    const uint32_t second = (*(const core_part *const *)right)->place.offset;
    return (first > second) - (first < second);
}

/* In the order in which they lie, they fill the fewest chunks. */
static void add_parts(struct laws_screen *screen) {
    const core_part *first = core_first_part(screen->plugin);
    const core_part *end = core_parts_end(screen->plugin);
    const core_part **parts =
        (const core_part **)misdeal_allocate((size_t)(end - first), sizeof(void *));
    size_t count = 0;
    for (const core_part *part = first; part < end; part++) {
        parts[count] = part;
        count += part->owner <= screen->seat_count;
    }
    qsort((void *)parts, count, sizeof(void *), compare_offsets);
    for (size_t index = 0; index < count; index++) {
        add_part(screen, parts[index]);
    }
    free((void *)parts);
}

struct laws_screen *laws_screen_new(const misdeal_plugin *plugin, uint32_t seat_count) {
    struct laws_screen *screen = misdeal_allocate(1, sizeof *screen);
    screen->plugin = plugin;
    screen->seat_count = seat_count;
    if (plugin->engine != NULL) {
        screen->doubts_all = plugin->conserves || plugin->engine->declares_ranges;
        return screen;
    }
    screen->short_size = plugin->game.state_size < CORE_CHUNK_SIZE ? plugin->game.state_size : 0;
    screen->card_weights = misdeal_allocate(plugin->card_count + 1 + 64, sizeof(uint64_t));
    for (uint32_t card = 1; card <= plugin->card_count; card++) {
        screen->card_weights[card] =
            plugin->game.cards[card - 1]->is_token ? 0 : misdeal_mix(card) | 1U;
    }
    add_parts(screen);
    return screen;
}

void laws_screen_free(struct laws_screen *screen) {
    if (screen == NULL) {
        return;
    }
    for (size_t index = 0; index < screen->array_count; index++) {
        free(screen->arrays[index].rules);
    }
    for (size_t index = 0; index < screen->inner_count; index++) {
        free(screen->inner_arrays[index].array.rules);
    }
    free(screen->inner_arrays);
    free(screen->derived);
    free(screen->arrays);
    free(screen->chunks);
    free(screen->card_weights);
    free(screen);
}
