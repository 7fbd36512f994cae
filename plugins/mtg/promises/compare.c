/* Holding a position against its forecast, and saying where they differ. */
#include "promises/forecast.h"

/* What is being compared, for the message. */
typedef struct comparison {
    misdeal_seat seat; /* of a `pN.` path, or 0 */
    misdeal_text *reason;
} comparison;

static void name_path(const comparison *part, const char *path) {
    if (part->seat != 0) {
        misdeal_text_format(part->reason, "p%u.", part->seat);
    }
    misdeal_text_add(part->reason, path);
}

static bool same_number(const comparison *part, const char *path, int64_t actual,
                        int64_t foreseen) {
    if (actual == foreseen) {
        return true;
    }
    name_path(part, path);
    return misdeal_refuse(part->reason, " is %lld, but by the rules %lld", (long long)actual,
                          (long long)foreseen);
}

static bool same_word(const comparison *part, const char *path, const char *const *words,
                      uint32_t actual, uint32_t foreseen) {
    if (actual == foreseen) {
        return true;
    }
    name_path(part, path);
    return misdeal_refuse(part->reason, " is %s, but by the rules %s",
                          actual > 0 ? words[actual - 1] : "none",
                          foreseen > 0 ? words[foreseen - 1] : "none");
}

static bool same_seat(const comparison *part, const char *path, uint32_t actual,
                      uint32_t foreseen) {
    static const char *const seats[] = {"p1", "p2"};
    return same_word(part, path, seats, actual, foreseen);
}

static bool same_tally(const comparison *part, const char *path, const card_tally actual,
                       const card_tally foreseen) {
    if (memcmp(actual, foreseen, sizeof(card_tally)) == 0) {
        return true;
    }
    uint32_t card = CARD_SLOTS - 1;
    while (card > 1 && actual[card] == foreseen[card]) {
        card--;
    }
    name_path(part, path);
    return misdeal_refuse(part->reason, " has %u %s, but by the rules %u", actual[card],
                          name_of((card_id)card), foreseen[card]);
}

/* ---- Ordered lists ---- */

typedef struct sequence {
    const void *items;
    uint32_t count;
} sequence;

typedef struct item_kind {
    size_t size;
    void (*write)(const void *item, misdeal_text *text);
} item_kind;

static void write_card(const void *item, misdeal_text *text) {
    write_reference(*(const card_id *)item, text);
}

static void write_seat(const void *item, misdeal_text *text) {
    write_reference(seat_reference(*(const misdeal_seat *)item), text);
}

static void write_pick(const void *item, misdeal_text *text) {
    write_reference(*(const reference *)item, text);
}

static void write_permanent(const void *item, misdeal_text *text) {
    const permanent *object = item;
    write_reference(object->card, text);
    for (uint32_t bit = 0; status_words[bit] != NULL; bit++) {
        if ((object->status & 1U << bit) != 0) {
            misdeal_text_format(text, " (%s)", status_words[bit]);
        }
    }
    if (object->damage != 0 || object->share != 0) {
        misdeal_text_format(text, " (damage %u, share %u)", object->damage, object->share);
    }
    if (object->blocking != 0) {
        refuse_about(text, " (blocking ", object->blocking, ")");
    }
}

static void write_object(const void *item, misdeal_text *text) {
    const stack_object *object = item;
    write_reference(object->name, text);
    misdeal_text_format(text, " of p%u%s", object->controller,
                        object->flashback ? " (flashback)" : "");
    if (object->target != 0) {
        refuse_about(text, " (at ", object->target, ")");
    }
    if (object->mode != 0 || object->earlier_spells != 0) {
        misdeal_text_format(text, " (mode %u, after %u spells)", object->mode,
                            object->earlier_spells);
    }
}

static const item_kind cards = {sizeof(card_id), write_card};
static const item_kind seats = {sizeof(misdeal_seat), write_seat};
static const item_kind picks = {sizeof(reference), write_pick};
static const item_kind permanents = {sizeof(permanent), write_permanent};
static const item_kind objects = {sizeof(stack_object), write_object};
_Static_assert(sizeof(permanent) == 6 && sizeof(stack_object) == 12, "no padding is compared");

static const char *item_at(sequence list, const item_kind *kind, uint32_t index) {
    return (const char *)list.items + index * kind->size;
}

static void write_item(sequence list, const item_kind *kind, uint32_t index, misdeal_text *text) {
    if (index < list.count) {
        kind->write(item_at(list, kind, index), text);
    } else {
        misdeal_text_add(text, "nothing");
    }
}

static bool same_sequence(const comparison *part, const char *path, const item_kind *kind,
                          sequence actual, sequence foreseen) {
    if (actual.count == foreseen.count &&
        (actual.count == 0 ||
         memcmp(actual.items, foreseen.items, actual.count * kind->size) == 0)) {
        return true;
    }
    uint32_t index = 0;
    while (index < actual.count && index < foreseen.count &&
           memcmp(item_at(actual, kind, index), item_at(foreseen, kind, index), kind->size) == 0) {
        index++;
    }
    name_path(part, path);
    misdeal_text_add(part->reason, " has ");
    write_item(actual, kind, index, part->reason);
    misdeal_text_format(part->reason, " in place %u from the %s, but by the rules ", index + 1,
                        kind == &cards ? "bottom" : "oldest");
    write_item(foreseen, kind, index, part->reason);
    return false;
}

#define SAME_SEQUENCE(path, kind, array, count)                                                    \
    same_sequence(part, path, kind, (sequence){actual->array, actual->count},                      \
                  (sequence){foreseen->array, foreseen->count})

/* The rules order waiting triggers only among those of one name and seat. */
static bool same_waiting(const comparison *part, const mtg_state *actual,
                         const mtg_state *foreseen) {
    bool is_same = actual->waiting_count == foreseen->waiting_count;
    for (uint32_t index = 0; is_same && index < foreseen->waiting_count; index++) {
        const stack_object *owed = &foreseen->waiting[index];
        const int found = find_waiting(actual, owed->controller, waiting_name(foreseen, index));
        is_same = found != NOT_FOUND && memcmp(&actual->waiting[found], owed, sizeof *owed) == 0;
    }
    return is_same || SAME_SEQUENCE("waiting", &objects, waiting, waiting_count);
}

/* ---- Positions ---- */

static bool same_pool(const comparison *part, const uint8_t *actual, const uint8_t *foreseen) {
    for (uint32_t kind = WHITE; kind <= COLORLESS; kind++) {
        if (actual[kind] != foreseen[kind]) {
            name_path(part, "pool");
            return misdeal_refuse(part->reason, " has %u %s, but by the rules %u", actual[kind],
                                  mana_words[kind - 1], foreseen[kind]);
        }
    }
    return true;
}

/* Most moves leave a seat alone, and comparing its bytes shows that soonest. */
static bool has_same_bytes(const seat_state *actual, const seat_state *foreseen) {
    const size_t used =
        offsetof(seat_state, battlefield) + actual->permanent_count * sizeof(permanent);
    return actual->permanent_count == foreseen->permanent_count &&
           memcmp((const char *)actual, (const char *)foreseen, used) == 0;
}

static bool same_zones(const comparison *part, const seat_state *actual,
                       const seat_state *foreseen) {
    if (has_same_bytes(actual, foreseen)) {
        return true;
    }
    return SAME_SEQUENCE("battlefield", &permanents, battlefield, permanent_count) &&
           same_tally(part, "hand", actual->hand, foreseen->hand) &&
           same_tally(part, "graveyard", actual->graveyard, foreseen->graveyard) &&
           same_tally(part, "exile", actual->exile, foreseen->exile) &&
           same_number(part, "shuffle_draws", (int64_t)actual->shuffles.used,
                       (int64_t)foreseen->shuffles.used) &&
           SAME_SEQUENCE("library", &cards, library, library_count) &&
           same_number(part, "life", actual->life, foreseen->life) &&
           same_pool(part, actual->pool, foreseen->pool) &&
           same_number(part, "lands_played", actual->lands_played, foreseen->lands_played) &&
           same_number(part, "drew_from_empty", actual->drew_from_empty,
                       foreseen->drew_from_empty) &&
           same_number(part, "mulligans", actual->mulligans, foreseen->mulligans) &&
           same_number(part, "opening", actual->opening, foreseen->opening) &&
           same_tally(part, "cards", actual->owned, foreseen->owned);
}

static bool same_time(const comparison *part, const mtg_state *actual, const mtg_state *foreseen) {
    return same_number(part, "turn", actual->turn, foreseen->turn) &&
           same_seat(part, "active", actual->active, foreseen->active) &&
           same_word(part, "step", step_words, actual->step, foreseen->step);
}

static bool same_decision(const comparison *part, const mtg_state *actual,
                          const mtg_state *foreseen) {
    return same_word(part, "decision", decision_words, actual->decision, foreseen->decision) &&
           same_seat(part, "to_move", actual->to_move, foreseen->to_move) &&
           same_seat(part, "winners", actual->winners, foreseen->winners);
}

static bool same_work(const comparison *part, const mtg_state *actual, const mtg_state *foreseen) {
    return SAME_SEQUENCE("stack", &objects, stack, stack_count) &&
           same_waiting(part, actual, foreseen) &&
           SAME_SEQUENCE("delayed", &objects, delayed, delayed_count) &&
           SAME_SEQUENCE("picked", &picks, picks, pick_count) &&
           SAME_SEQUENCE("extra_turns", &seats, extra_turns, extra_turn_count) &&
           same_tally(part, "revealed", actual->revealed, foreseen->revealed) &&
           same_number(part, "spells_cast", actual->spells_cast, foreseen->spells_cast) &&
           same_number(part, "passed", actual->passed, foreseen->passed) &&
           same_number(part, "attacked", actual->attacked, foreseen->attacked) &&
           same_number(part, "resolving", actual->resolving != 0, foreseen->resolving != 0) &&
           same_seat(part, "next_priority", actual->next_priority, foreseen->next_priority);
}

static void count_triggers(const mtg_state *state, card_tally triggers) {
    for (uint32_t index = 0; index < state->waiting_count; index++) {
        triggers[card_of(state->waiting[index].name)]++;
    }
    for (uint32_t index = 0; index < state->stack_count; index++) {
        if (form_of(state->stack[index].name) >= FORM_TRIGGER) {
            triggers[card_of(state->stack[index].name)]++;
        }
    }
}

/* A trigger that is missing, too many or out of order is the fault of its own card, whatever set it
 * off. */
static void blame_trigger(const mtg_state *actual, const mtg_state *foreseen,
                          misdeal_breach *breach) {
    if (foreseen->waiting_count > 0 && !same_waiting(&(comparison){0}, actual, foreseen)) {
        breach->card = card_of(foreseen->waiting[0].name);
    }
    card_tally seen = {0};
    card_tally owed = {0};
    count_triggers(actual, seen);
    count_triggers(foreseen, owed);
    for (uint32_t card = 1; card < CARD_SLOTS; card++) {
        breach->card = seen[card] != owed[card] ? (card_id)card : breach->card;
    }
}

bool is_as_foreseen(const mtg_state *actual, const mtg_state *foreseen, misdeal_breach *breach) {
    misdeal_text *reason = breach->reason;
    const comparison whole = {.reason = reason};
    if (!same_time(&whole, actual, foreseen) ||
        !same_zones(&(comparison){1, reason}, seat_of(actual, 1), seat_of(foreseen, 1)) ||
        !same_zones(&(comparison){2, reason}, seat_of(actual, 2), seat_of(foreseen, 2))) {
        return false;
    }
    if (same_decision(&whole, actual, foreseen) && same_work(&whole, actual, foreseen)) {
        return true;
    }
    blame_trigger(actual, foreseen, breach);
    return false;
}
