/* Looking up and ordering names. */
#include "internal/names.h"

uint32_t core_names_slot_count(uint32_t name_count) {
    uint32_t slot_count = 1;
    while (slot_count <= 2 * name_count) {
        slot_count *= 2;
    }
    return slot_count;
}

bool core_spells(const char *text, size_t length, const char *name) {
    for (size_t index = 0; index < length; index++) {
        if (text[index] != name[index] && core_fold(text[index]) != core_fold(name[index])) {
            return false;
        }
    }
    return name[length] == '\0';
}

/* Returns the slot that holds the name, or the free one where it belongs. */
static core_name_slot *slot_of(const core_names *names, const char *text, size_t length) {
    uint32_t probe = 0;
    for (size_t index = 0; index < length; index++) {
        probe = probe * 33 + (unsigned char)core_fold(text[index]);
    }
    for (;; probe++) {
        core_name_slot *slot = &names->slots[probe & (names->slot_count - 1)];
        if (slot->name == NULL || core_spells(text, length, slot->name)) {
            return slot;
        }
    }
}

bool core_names_add(core_names *names, const char *name, uint32_t number) {
    core_name_slot *slot = slot_of(names, name, strlen(name));
    if (slot->name != NULL) {
        return false;
    }
    *slot = (core_name_slot){name, number};
    return true;
}

uint32_t core_names_find(const core_names *names, const char *text, size_t length) {
    return slot_of(names, text, length)->number;
}

int core_compare_names(const char *left, const char *right) {
    while (*left != '\0' && misdeal_lower(*left) == misdeal_lower(*right)) {
        left++;
        right++;
    }
    return (unsigned char)misdeal_lower(*left) - (unsigned char)misdeal_lower(*right);
}
