/* The bytes of a fact, and their hash. This file is the definition; docs/hash.md spells it out. */
#include "internal/dynamic.h"
#include "internal/fields.h"

enum { LENGTH_SIZE = 4, NUMBER_SIZE = 8 };

/* Up to three parts, each after its length: the path, the place and the item. */
typedef struct fact {
    size_t size;
    char bytes[3 * LENGTH_SIZE + MISDEAL_PATH_TEXT_MAX + NUMBER_SIZE + CORE_ITEM_TEXT_MAX];
} fact;

static void add_little_endian(fact *parts, uint64_t number, size_t size) {
    unsigned char *bytes = (unsigned char *)parts->bytes + parts->size;
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (unsigned char)(number >> (index * CHAR_BIT));
    }
    parts->size += size;
}

static void add_number(fact *parts, uint64_t number) {
    add_little_endian(parts, NUMBER_SIZE, LENGTH_SIZE);
    add_little_endian(parts, number, NUMBER_SIZE);
}

/* Returns a text that writes the next part in place. End it with close_text. */
static misdeal_text open_text(fact *parts, size_t capacity) {
    return misdeal_text_over(parts->bytes + parts->size + LENGTH_SIZE, capacity);
}

static void close_text(fact *parts, const misdeal_text *text) {
    add_little_endian(parts, text->length, LENGTH_SIZE);
    parts->size += text->length;
}

static bool covers_field(uint32_t rules, const misdeal_field *field) {
    return (field->flags & MISDEAL_UNHASHED) == 0 && field->since <= rules;
}

/* An id that is no card is covered: it is a fault, and should show. */
static bool covers_card(const misdeal_plugin *plugin, uint32_t rules, int64_t card) {
    return card < 1 || card > plugin->card_count || plugin->game.cards[card - 1]->since <= rules;
}

bool misdeal_path_is_hashed(const misdeal_plugin *plugin, uint32_t rules,
                            const misdeal_path *path) {
    if (path->kind != MISDEAL_PATH_FIELD || !covers_field(rules, path->field) ||
        (path->member != NULL && !covers_field(rules, path->member))) {
        return false;
    }
    const bool key_is_card = path->field->shape == MISDEAL_PER_CARD ||
                             (path->member != NULL && path->field->type == MISDEAL_CARD);
    return !key_is_card || covers_card(plugin, rules, path->key);
}

uint64_t misdeal_fact_hash(const misdeal_plugin *plugin, uint32_t rules, const misdeal_path *path,
                           uint32_t place, int64_t item) {
    const misdeal_field *field = core_declaration(path);
    /* A dynamic path may hold 0 at one time and null at another, or a scalar and then a list. */
    const bool is_dynamic = core_is_dynamic(field);
    if (!misdeal_path_is_hashed(plugin, rules, path) ||
        (!core_is_list(field) && ((item == 0 && !is_dynamic) || item == MISDEAL_ABSENT)) ||
        (field->type == MISDEAL_CARD && !covers_card(plugin, rules, item))) {
        return 0;
    }
    fact parts;
    parts.size = 0;
    misdeal_text text = open_text(&parts, MISDEAL_PATH_TEXT_MAX);
    misdeal_path_format(plugin, path, &text);
    close_text(&parts, &text);
    if (core_is_ordered(field) || is_dynamic) {
        add_number(&parts, core_is_ordered(field) ? place : 0);
    }
    if (field->type == MISDEAL_NUMBER && !is_dynamic) {
        add_number(&parts, (uint64_t)item);
    } else {
        text = open_text(&parts, CORE_ITEM_TEXT_MAX);
        core_item_format(plugin, field, item, &text);
        close_text(&parts, &text);
    }
    return misdeal_hash_bytes(parts.bytes, parts.size);
}
