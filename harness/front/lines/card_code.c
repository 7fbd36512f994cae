/* Which functions are a card's. A game says nothing of that, but most keep a card's handlers in the
 * struct that starts with its misdeal_card, or name them after it. */
#include "front/lines/lines.h"
#include "process/debug_info.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef struct handler {
    uintptr_t address;
    misdeal_card_id card;
    char *name; /* null unless a function is there */
} handler;

struct front_card_code {
    const misdeal_plugin *plugin;
    const misdeal_wishes *wishes;
    uintptr_t base; /* of the shared object */
    handler *handlers;
    size_t count, capacity;
};

/* Takes every word of a card's definition for a handler. That ends with the object that has it, or
 * where the next card of an array begins. */
static void note_definitions(const misdeal_symbol *symbol, void *context) {
    front_card_code *code = context;
    const misdeal_card *const *cards = code->plugin->game.cards;
    const uintptr_t start = code->base + (uintptr_t)symbol->offset;
    for (size_t card = 0; !symbol->is_function && !symbol->is_import && cards[card] != NULL;
         card++) {
        const uintptr_t place = (uintptr_t)cards[card];
        if (place - start >= symbol->size) {
            continue;
        }
        uintptr_t end = start + (uintptr_t)symbol->size;
        for (size_t other = 0; cards[other] != NULL; other++) {
            const uintptr_t next = (uintptr_t)cards[other];
            end = next > place && next < end ? next : end;
        }
        for (size_t offset = 0; place + offset + sizeof(uintptr_t) <= end;
             offset += sizeof(uintptr_t)) {
            handler word = {.card = (misdeal_card_id)(card + 1)};
            memcpy(&word.address, (const char *)cards[card] + offset, sizeof word.address);
            if (word.address > code->base) {
                code->handlers =
                    misdeal_make_room(code->handlers, code->count, &code->capacity, sizeof word);
                code->handlers[code->count++] = word;
            }
        }
    }
}

static void name_handlers(const misdeal_symbol *symbol, void *context) {
    const front_card_code *code = context;
    for (size_t index = 0; symbol->is_function && index < code->count; index++) {
        handler *each = &code->handlers[index];
        if (each->name == NULL && each->address == code->base + symbol->offset) {
            each->name = misdeal_copy_string(symbol->name);
        }
    }
}

front_card_code *front_card_code_new(const misdeal_plugin *plugin, const misdeal_wishes *wishes) {
    front_card_code *code = misdeal_allocate(1, sizeof *code);
    *code = (front_card_code){.plugin = plugin, .wishes = wishes};
    Dl_info module;
    if (plugin->card_count > 0 && dladdr(plugin->game.cards[0], &module) != 0) {
        code->base = (uintptr_t)module.dli_fbase;
        misdeal_symbols_each(module.dli_fname, MISDEAL_ALL_SYMBOLS, note_definitions, code);
        misdeal_symbols_each(module.dli_fname, MISDEAL_ALL_SYMBOLS, name_handlers, code);
    }
    return code;
}

void front_card_code_free(front_card_code *code) {
    for (size_t index = 0; index < code->count; index++) {
        free(code->handlers[index].name);
    }
    free(code->handlers);
    free(code);
}

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_letter(char character) {
    return is_small(misdeal_lower(character));
}

/* Returns whether `function` has the name as whole words, as `play_council_room` and
 * `playCouncilRoom` have Council Room. */
static bool is_named_after(const char *function, const char *card) {
    for (const char *start = function; *start != '\0'; start++) {
        if (start > function && is_letter(start[-1]) && is_small(*start)) {
            continue;
        }
        const char *own = start;
        const char *wanted = card;
        for (; *wanted != '\0'; wanted++) {
            if (!is_letter(*wanted) && !misdeal_is_digit(*wanted)) {
                continue;
            }
            own += own > start && *own == '_';
            if (misdeal_lower(*own++) != misdeal_lower(*wanted)) {
                break;
            }
        }
        if (*wanted == '\0' && own > start && !is_small(*own)) {
            return true;
        }
    }
    return false;
}

static void add_owner(front_owners *owners, const misdeal_wishes *wishes, misdeal_card_id card) {
    const bool is_wished = misdeal_wishes_allow(wishes, card);
    owners->is_wished |= is_wished;
    owners->is_others |= !is_wished;
}

front_owners front_owners_of(const front_card_code *code, const char *function) {
    front_owners owners = {false, false};
    for (size_t index = 0; index < code->count; index++) {
        const handler *each = &code->handlers[index];
        if (each->name != NULL && strcmp(each->name, function) == 0) {
            add_owner(&owners, code->wishes, each->card);
        }
    }
    for (misdeal_card_id card = 1; card <= code->plugin->card_count; card++) {
        if (is_named_after(function, misdeal_card_name(code->plugin, card))) {
            add_owner(&owners, code->wishes, card);
        }
    }
    return owners;
}
