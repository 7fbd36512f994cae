/* Reading the dynamic fields of an engine's state. */
#include "internal/dynamic.h"
#include "internal/fields.h"

static const char count_suffix[] = ".count";

const misdeal_field *core_dynamic_field(misdeal_shape shape, bool is_numeric) {
#define SHAPED(kind, form) [form] = { "", kind, form, .flags = MISDEAL_SETTABLE }
#define TYPED(kind)                                                                                \
    {                                                                                              \
        SHAPED(kind, MISDEAL_ONE), SHAPED(kind, MISDEAL_UNORDERED),                                \
            SHAPED(kind, MISDEAL_TOP_FIRST), SHAPED(kind, MISDEAL_OLDEST_FIRST)                    \
    }
    static const misdeal_field fields[2][MISDEAL_OLDEST_FIRST + 1] = {TYPED(MISDEAL_SPELLED),
                                                                      TYPED(MISDEAL_NUMBER)};
    return &fields[is_numeric][shape];
}

bool misdeal_item_is_number(const misdeal_path *path, int64_t item) {
    if (misdeal_path_is_dynamic(path)) {
        return item > -MISDEAL_NAME_MIN && item < MISDEAL_NAME_MIN;
    }
    return core_declaration(path)->type == MISDEAL_NUMBER && item > MISDEAL_ABSENT;
}

const char *misdeal_path_name(const misdeal_path *path) {
    const char *name = misdeal_path_is_dynamic(path) ? misdeal_name_text(path->key) : NULL;
    return name != NULL ? name : path->field->path;
}

misdeal_document_parts misdeal_document_of(const void *state) {
    static const struct {
        _Alignas(misdeal_entry) misdeal_document head;
        uint32_t slots[1];
    } empty = {.head.slot_count = 1};
    const misdeal_engine_state *head = state;
    const misdeal_document *document =
        head->document != 0 ? (const void *)((const char *)state + head->document) : &empty;
    misdeal_document_parts parts = {.entries = (const void *)(document + 1), .counts = *document};
    parts.items = (const void *)(parts.entries + document->entry_count);
    parts.item_texts = (const void *)(parts.items + document->item_count);
    parts.slots = parts.item_texts + document->item_count;
    parts.texts = (const char *)(parts.slots + document->slot_count);
    return parts;
}

uint32_t misdeal_document_slot(const misdeal_document_parts *document, int64_t name,
                               misdeal_seat owner) {
    for (uint32_t probe = (uint32_t)name + owner;; probe++) {
        const uint32_t slot = probe & (document->counts.slot_count - 1);
        const uint32_t number = document->slots[slot];
        if (number == 0 || (document->entries[number - 1].name == name &&
                            document->entries[number - 1].owner == owner)) {
            return slot;
        }
    }
}

const misdeal_entry *misdeal_document_find(const misdeal_document_parts *document,
                                           const misdeal_path *path) {
    const uint32_t number =
        document->slots[misdeal_document_slot(document, path->key, path->owner)];
    return number == 0 ? NULL : &document->entries[number - 1];
}

misdeal_path misdeal_entry_path(const misdeal_document_parts *document,
                                const misdeal_entry *entry) {
    core_learn_name(entry->name, document->texts + entry->text);
    return (misdeal_path){.field = core_dynamic_field(entry->shape, entry->is_numeric),
                          .key = entry->name,
                          .owner = entry->owner};
}

/* Returns the length of a path's name without a closing `.count`. */
static size_t length_of_stem(const char *name) {
    const size_t length = strlen(name);
    const size_t suffix = strlen(count_suffix);
    return length > suffix && strcmp(name + length - suffix, count_suffix) == 0 ? length - suffix
                                                                                : length;
}

bool misdeal_state_has_path(const void *state, const misdeal_path *path) {
    if (!misdeal_path_is_dynamic(path)) {
        return true;
    }
    const misdeal_document_parts document = misdeal_document_of(state);
    const char *name = misdeal_path_name(path);
    const misdeal_path list = {.key = misdeal_name(name, length_of_stem(name)),
                               .owner = path->owner};
    return misdeal_document_find(&document, path) != NULL ||
           misdeal_document_find(&document, &list) != NULL;
}

/* A key may be called `count`, so that is the length of a list only where the state lacks it. */
static void read_missing(const misdeal_document_parts *document, const misdeal_path *path,
                         misdeal_seat viewer, misdeal_value *value) {
    const char *name = misdeal_path_name(path);
    const size_t stem = length_of_stem(name);
    value->count = name[stem] != '\0' || path->kind == MISDEAL_PATH_COUNT;
    value->items[0] = 0;
    const misdeal_path list = {.key = misdeal_name(name, stem), .owner = path->owner};
    const misdeal_entry *entry = value->count > 0 ? misdeal_document_find(document, &list) : NULL;
    if (entry != NULL) {
        value->items[0] = misdeal_entry_is_known(entry, viewer) ? entry->length : MISDEAL_HIDDEN;
    }
}

void core_read_dynamic(const void *state, const misdeal_path *path, misdeal_seat viewer,
                       misdeal_value *value) {
    const misdeal_document_parts document = misdeal_document_of(state);
    const misdeal_entry *entry =
        path->kind == MISDEAL_PATH_COUNT ? NULL : misdeal_document_find(&document, path);
    if (entry == NULL) {
        read_missing(&document, path, viewer, value);
    } else if (viewer != MISDEAL_JUDGE && (entry->seen_by & misdeal_only(viewer)) == 0) {
        const bool tells_length =
            entry->shape != MISDEAL_ONE && misdeal_entry_is_known(entry, viewer);
        value->count = tells_length ? entry->count : 1;
        for (uint32_t index = 0; index < value->count; index++) {
            value->items[index] = MISDEAL_HIDDEN;
        }
    } else {
        value->count = entry->count;
        for (uint32_t index = 0; index < entry->count; index++) {
            const int64_t item = value->items[index] = document.items[entry->first + index];
            if (item >= MISDEAL_NAME_MIN) {
                core_learn_item(item, document.texts + document.item_texts[entry->first + index]);
            }
        }
    }
    if (value->count == 0 && !core_is_list(core_declaration(path))) {
        value->items[value->count++] = MISDEAL_ABSENT;
    }
}

/* ---- Typing errors ---- */

/* Keys that are numbered or are cards' names often differ by as little as a typing error does. */
static bool is_slip_for(const char *typed, size_t length, const misdeal_nearest *nearest) {
    enum { WORD_MIN = 4 };
    const char *dot = memchr(typed, '.', length);
    const bool of_seat = typed[0] == 'p' && typed[1] == 'N';
    const size_t own_length = of_seat ? length - strlen("pN.") : length;
    const bool is_nested = memchr(of_seat ? dot + 1 : typed, '.', own_length) != NULL;
    return nearest->distance > 0 && nearest->distance <= (is_nested ? 1U : 2U) &&
           own_length >= WORD_MIN && nearest->distance * 2 <= own_length &&
           strcspn(typed, "0123456789") >= length;
}

bool misdeal_path_is_plausible(const void *state, const misdeal_path *path, misdeal_text *error) {
    if (!misdeal_path_is_dynamic(path)) {
        return true;
    }
    const misdeal_document_parts document = misdeal_document_of(state);
    const char *name = misdeal_path_name(path);
    if (misdeal_document_find(&document, path) != NULL) {
        return true;
    }
    const size_t length = length_of_stem(name);
    misdeal_nearest nearest = misdeal_nearest_to(name, length);
    for (uint32_t index = 0; index < document.counts.entry_count; index++) {
        misdeal_nearest_offer(&nearest, document.texts + document.entries[index].text);
    }
    return nearest.name[0] == '\0' || !is_slip_for(name, length, &nearest) ||
           misdeal_refuse_unknown(error, "path", &nearest);
}
