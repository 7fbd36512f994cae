/* The items of dynamic fields, and the table from names back to their texts. */
#include "internal/dynamic.h"
#include "internal/fields.h"

#include <errno.h>
#include <stdlib.h>

typedef struct known_name {
    int64_t name; /* 0 while the slot is free */
    char *text;
    bool is_item; /* of a state, and not only a path or what somebody has typed */
} known_name;

/* It only grows, so a text lasts. A search forks its workers anew, which keeps it small there. */
static struct {
    known_name *slots;
    size_t slot_count, count;
} known;

int64_t misdeal_name(const char *text, size_t length) {
    return (int64_t)(misdeal_hash_bytes(text, length) >> 2U) + MISDEAL_NAME_MIN;
}

static known_name *slot_of(known_name *slots, size_t slot_count, int64_t name) {
    for (size_t probe = (size_t)name;; probe++) {
        known_name *slot = &slots[probe & (slot_count - 1)];
        if (slot->name == name || slot->name == 0) {
            return slot;
        }
    }
}

const char *misdeal_name_text(int64_t name) {
    return known.count == 0 ? NULL : slot_of(known.slots, known.slot_count, name)->text;
}

static bool grow_table(void) {
    const size_t slot_count = known.slot_count == 0 ? 256 : 2 * known.slot_count;
    known_name *slots = calloc(slot_count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    for (size_t index = 0; index < known.slot_count; index++) {
        if (known.slots[index].name != 0) {
            *slot_of(slots, slot_count, known.slots[index].name) = known.slots[index];
        }
    }
    free(known.slots);
    known.slots = slots;
    known.slot_count = slot_count;
    return true;
}

void core_learn_name(int64_t name, const char *text) {
    if (misdeal_name_text(name) != NULL || (2 * known.count >= known.slot_count && !grow_table())) {
        return;
    }
    *slot_of(known.slots, known.slot_count, name) = (known_name){name, strdup(text), false};
    known.count++;
}

static bool is_item(int64_t name) {
    return known.count > 0 && slot_of(known.slots, known.slot_count, name)->is_item;
}

void core_learn_item(int64_t name, const char *text) {
    if (!is_item(name)) {
        core_learn_name(name, text);
        if (misdeal_name_text(name) != NULL) {
            slot_of(known.slots, known.slot_count, name)->is_item = true;
        }
    }
}

void core_dynamic_item_format(int64_t item, misdeal_text *text) {
    const char *name = misdeal_name_text(item);
    if (name != NULL) {
        misdeal_text_add(text, name);
    } else {
        misdeal_text_format(text, item < MISDEAL_NAME_MIN ? "%lld" : "(invalid %lld)",
                            (long long)item);
    }
}

/* ---- Reading ---- */

/* Returns the length of the item at `text`, which is quoted or else ends at a separator. */
static size_t item_length(const char *text) {
    size_t length = 0;
    if (text[0] == '"') {
        for (length = 1; text[length] != '\0' && text[length] != '"'; length++) {
            length += text[length] == '\\' && text[length + 1] != '\0';
        }
    }
    length += strcspn(text + length, ",;");
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return length;
}

static bool is_number(const char *text, int64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return errno == 0 && *end == '\0' && *number > -MISDEAL_NAME_MIN && *number < MISDEAL_NAME_MIN;
}

/* Returns a name that has been read and is `typed` but for letter case, or 0. One of several words
 * may lack its quotes; one of a single word has them to tell it from a number or a flag. */
static int64_t known_name_like(const char *typed) {
    char quoted[CORE_ITEM_TEXT_MAX + 2];
    const size_t length = (size_t)snprintf(quoted, sizeof quoted, "\"%s\"", typed);
    for (size_t index = 0; index < known.slot_count; index++) {
        const char *text = known.slots[index].text;
        if (text != NULL && known.slots[index].is_item &&
            (core_spells(typed, length - 2, text) ||
             (strchr(typed, ' ') != NULL && core_spells(quoted, length, text)))) {
            return known.slots[index].name;
        }
    }
    return 0;
}

bool core_take_dynamic_item(const char **cursor, bool only_known, int64_t *item) {
    const char *start = misdeal_skip_spaces(*cursor);
    const size_t length = item_length(start);
    char typed[CORE_ITEM_TEXT_MAX];
    if (length == 0 || length >= sizeof typed) {
        return false;
    }
    memcpy(typed, start, length);
    typed[length] = '\0';
    if (!is_number(typed, item)) {
        *item = misdeal_name(typed, length);
        const int64_t alike = is_item(*item) ? *item : known_name_like(typed);
        if (alike == 0 && only_known && misdeal_name_text(*item) == NULL) {
            return false;
        }
        *item = alike != 0 ? alike : *item;
        core_learn_name(*item, typed);
    }
    *cursor = start + length;
    return true;
}
