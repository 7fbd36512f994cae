/* Counting faults by signature, and the kinds of move that lead to them. */
#include "search/ledger.h"
#include "base/symptoms.h"

enum {
    /* What a failure costs, in the time of moves: a game cut short, a new worker, a timeout. */
    BROKEN_LAW_WASTE = 400,
    CRASH_WASTE = 4000,
    HANG_WASTE = 100000,
    GAME_WORTH = 16,      /* the time of a deal, likewise */
    WASTE_SHARE = 8,      /* one hazard may waste an eighth of the run */
    BLAMELESS_PLAYS = 64, /* a kind that fails less than once in so many plays is not the cause */
    HAZARD_PROBE_MAX = 8,
    MOVE_BIT_COUNT = 32, /* each may cost a failure to learn */
    /* Before this many games, shunning has had no chance to steer round a fault. */
    PERVASIVE_GAMES_MIN = 512
};

uint64_t misdeal_ledger_effort(const misdeal_ledger *ledger) {
    return ledger->moves + ledger->games * GAME_WORTH;
}

static uint64_t hash_check(const misdeal_fault *fault) {
    return misdeal_hash_bytes(fault->check, strlen(fault->check)) + (uint64_t)fault->law;
}

misdeal_sighting misdeal_sighting_of(const misdeal_fault *fault, uint64_t kind, bool ended_game) {
    const uint64_t check = hash_check(fault);
    const uint64_t subject = misdeal_hash_bytes(fault->subject, strlen(fault->subject));
    const uint64_t symptoms = misdeal_hash_bytes(fault->symptoms, strlen(fault->symptoms));
    return (misdeal_sighting){.signature = misdeal_mix(misdeal_mix(check) ^ subject) ^ symptoms,
                              .check = check,
                              .kind = kind,
                              .move_count = fault->move_count,
                              .law = fault->law,
                              .ended_game = ended_game};
}

/* Returns the place that a kind has or would take, or MISDEAL_HAZARD_COUNT if there is no room. */
static size_t hazard_place(const misdeal_ledger *ledger, uint64_t kind) {
    const uint64_t start = misdeal_mix(kind);
    for (uint64_t probe = 0; probe < HAZARD_PROBE_MAX; probe++) {
        const size_t place = (size_t)((start + probe) % MISDEAL_HAZARD_COUNT);
        if (ledger->hazards[place].failures == 0 || ledger->hazards[place].kind == kind) {
            return place;
        }
    }
    return MISDEAL_HAZARD_COUNT;
}

static void blame_kind(misdeal_ledger *ledger, const misdeal_sighting *sighting) {
    const size_t place = hazard_place(ledger, sighting->kind);
    if (place == MISDEAL_HAZARD_COUNT) {
        return;
    }
    const uint64_t waste = sighting->law == MISDEAL_LAW_HANG    ? HANG_WASTE
                           : sighting->law == MISDEAL_LAW_CRASH ? CRASH_WASTE
                                                                : BROKEN_LAW_WASTE;
    misdeal_hazard *hazard = &ledger->hazards[place];
    hazard->kind = sighting->kind;
    hazard->move_bits |= sighting->move_bit;
    if (hazard->failures == 0 || sighting->move_count < hazard->earliest) {
        hazard->earliest = sighting->move_count;
    }
    hazard->failures++;
    hazard->waste += waste;
    hazard->fatal = hazard->fatal || waste > BROKEN_LAW_WASTE;
}

misdeal_news misdeal_ledger_enter(misdeal_ledger *ledger, const misdeal_sighting *sighting) {
    ledger->broken |= misdeal_law_bit(sighting->law);
    if (sighting->ended_game && sighting->move_count > 0) {
        blame_kind(ledger, sighting);
    }
    for (size_t index = 0; index < ledger->entry_count; index++) {
        struct misdeal_ledger_entry *entry = &ledger->entries[index];
        if (entry->shortest.signature == sighting->signature) {
            entry->count++;
            if (sighting->is_behind != entry->shortest.is_behind
                    ? sighting->is_behind
                    : sighting->move_count >= entry->shortest.move_count) {
                return MISDEAL_OLD_NEWS;
            }
            entry->shortest = *sighting;
            return MISDEAL_SHORTER;
        }
    }
    /* What cannot be remembered is told every time. */
    if (ledger->entry_count == MISDEAL_LEDGER_ENTRY_MAX) {
        return MISDEAL_SHORTER;
    }
    ledger->entries[ledger->entry_count++] = (struct misdeal_ledger_entry){*sighting, 1};
    return MISDEAL_FIRST_SIGHT;
}

bool misdeal_ledger_has(const misdeal_ledger *ledger, const misdeal_sighting *sighting) {
    for (size_t index = 0; index < ledger->entry_count; index++) {
        if (ledger->entries[index].shortest.signature == sighting->signature) {
            return true;
        }
    }
    return false;
}

static bool is_pervasive(const misdeal_ledger *ledger, const misdeal_fault *fault) {
    const uint64_t check = hash_check(fault);
    uint64_t count = 0;
    for (size_t index = 0; index < ledger->entry_count; index++) {
        count += ledger->entries[index].shortest.check == check ? ledger->entries[index].count : 0;
    }
    return ledger->games >= PERVASIVE_GAMES_MIN && count > ledger->games / 2;
}

/* A move that is wrongly on offer stays so, or gets made, and all that follows is the same fault
 * under other names. */
static bool is_about_offers(const misdeal_fault *fault) {
    return misdeal_symptoms_include(fault->symptoms, "offered") ||
           misdeal_symptoms_include(fault->symptoms, "listed");
}

bool misdeal_ledger_tolerates(const misdeal_ledger *ledger, const misdeal_fault *fault) {
    switch (fault->law) {
    case MISDEAL_LAW_VALID_IS_LISTED:
    case MISDEAL_LAW_MOVE_TEXT:
    case MISDEAL_LAW_SNAPSHOT:
    case MISDEAL_LAW_NO_LEAK:
        return true;
    case MISDEAL_LAW_PROMISE:
        return !is_about_offers(fault) || is_pervasive(ledger, fault);
    case MISDEAL_LAW_LISTED_IS_VALID:
        /* From the second time on, workers validate the moves that they choose. */
        return (ledger->broken & misdeal_law_bit(fault->law)) != 0;
    case MISDEAL_LAW_PURE:
    case MISDEAL_LAW_DETERMINISTIC:
    case MISDEAL_LAW_INVARIANT:
        return is_pervasive(ledger, fault);
    default:
        return false;
    }
}

const misdeal_hazard *misdeal_ledger_hazard(const misdeal_ledger *ledger, uint64_t kind) {
    const size_t place = hazard_place(ledger, kind);
    if (place == MISDEAL_HAZARD_COUNT || ledger->hazards[place].failures == 0) {
        return NULL;
    }
    return &ledger->hazards[place];
}

bool misdeal_ledger_shuns(const misdeal_ledger *ledger, const misdeal_hazard *hazard) {
    return hazard->failures >= 2 && hazard->failures * BLAMELESS_PLAYS > hazard->plays &&
           hazard->waste * WASTE_SHARE > misdeal_ledger_effort(ledger);
}

uint64_t misdeal_move_bit(const void *move, size_t move_size) {
    return UINT64_C(1) << misdeal_hash_bytes(move, move_size) % MOVE_BIT_COUNT;
}

bool misdeal_hazard_has_met(const misdeal_hazard *hazard, uint64_t move_bit, uint64_t move_number) {
    return (hazard->move_bits & move_bit) != 0 && move_number >= hazard->earliest;
}
