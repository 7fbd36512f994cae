/* Spreading the dear checks over a game. Each comes round at a fixed period, at its own offset so
 * that no position pays for all. On top of that, a kind of decision that is new in this game may
 * get a look of its own: by the period alone, a rare question would be checked rarely. */
#include "laws/schedule.h"

enum {
    OFFSET_STEP = SCHEDULE_PERIOD / LOOK_COUNT,
    NEW_KIND_VISITS = 4 /* a kind of decision is new for its first so many visits */
};

/* A new kind draws one of these. The laws that are cheap and that differ most from one decision to
 * the next have the most lots, and half of the lots are blank. */
static const laws_look_set lots[16] = {
    1U << LOOK_LISTED,      1U << LOOK_LISTED | 1U << LOOK_TEXT,
    1U << LOOK_NEAR_MISSES, 1U << LOOK_NEAR_MISSES,
    1U << LOOK_LEAKS,       1U << LOOK_DETERMINISTIC,
    1U << LOOK_PURE,        1U << LOOK_LISTED,
};

void laws_schedule_begin(laws_schedule *schedule, uint64_t key, bool only_periodic) {
    *schedule = (laws_schedule){.key = misdeal_mix(key), .only_periodic = only_periodic};
}

laws_look_set laws_schedule_draw(uint64_t lot) {
    /* Near misses are a sample themselves, so they gain most from being tried again. */
    static const laws_look draws[] = {LOOK_NEAR_MISSES,   LOOK_NEAR_MISSES,   LOOK_NEAR_MISSES,
                                      LOOK_LISTED,        LOOK_LISTED,        LOOK_TEXT,
                                      LOOK_DETERMINISTIC, LOOK_DETERMINISTIC, LOOK_PURE,
                                      LOOK_LEAKS,         LOOK_LEAKS,         LOOK_SNAPSHOT};
    return 1U << draws[lot % (sizeof draws / sizeof draws[0])];
}

laws_look_set laws_schedule_next(laws_schedule *schedule, uint64_t move_count,
                                 misdeal_move_class open, bool has_choice) {
    laws_look_set looks = 0;
    const uint32_t offset = (uint32_t)((schedule->key + move_count) % SCHEDULE_PERIOD);
    if (offset % OFFSET_STEP == 0 && offset / OFFSET_STEP < LOOK_COUNT) {
        looks = 1U << (offset / OFFSET_STEP);
    }
    const uint32_t kind = open.source * 37U + open.decision * 2U + has_choice;
    uint8_t *visits = &schedule->visits[kind % SCHEDULE_KIND_MAX];
    if (!schedule->only_periodic && *visits < NEW_KIND_VISITS) {
        ++*visits;
        looks |= lots[misdeal_mix(schedule->key ^ move_count) % (sizeof lots / sizeof lots[0])];
    }
    return looks;
}
