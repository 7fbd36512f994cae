/* Sampling: which of the expensive checks a position gets while fuzzing, and which of its moves.
 * The choice depends on the game alone.
 *
 * Each check comes round at a fixed period, at its own offset so that no position pays for all. On
 * top of that, a kind of decision that is new in this game may get an extra check: by the period
 * alone, a rare question would be checked rarely. */
#include "laws/checks.h"

enum {
    OFFSET_STEP = SCHEDULE_PERIOD / CHECK_COUNT,
    NEW_KIND_VISITS = 4 /* a kind of decision is new for its first so many visits */
};

/* A new kind draws one of these. The laws that are cheap and that differ most from one decision to
 * the next have the most entries, and half of the entries are empty. */
static const laws_check_set extra_checks[16] = {
    1U << CHECK_LISTED,      1U << CHECK_LISTED | 1U << CHECK_TEXT,
    1U << CHECK_NEAR_MISSES, 1U << CHECK_NEAR_MISSES,
    1U << CHECK_LEAKS,       1U << CHECK_DETERMINISTIC,
    1U << CHECK_PURE,        1U << CHECK_LISTED,
};

void laws_schedule_begin(laws_schedule *schedule, uint64_t key, bool only_periodic) {
    *schedule = (laws_schedule){.key = misdeal_mix(key), .only_periodic = only_periodic};
}

laws_check_set laws_schedule_draw(uint64_t bits) {
    /* Near misses are a sample themselves, so they gain most from being tried again. */
    static const laws_check draws[] = {CHECK_NEAR_MISSES,   CHECK_NEAR_MISSES,   CHECK_NEAR_MISSES,
                                       CHECK_LISTED,        CHECK_LISTED,        CHECK_TEXT,
                                       CHECK_DETERMINISTIC, CHECK_DETERMINISTIC, CHECK_PURE,
                                       CHECK_LEAKS,         CHECK_LEAKS,         CHECK_SNAPSHOT};
    return 1U << draws[bits % (sizeof draws / sizeof draws[0])];
}

laws_check_set laws_schedule_next(laws_schedule *schedule, uint64_t move_count,
                                  misdeal_move_class open, bool has_choice) {
    laws_check_set checks = 0;
    const uint32_t offset = (uint32_t)((schedule->key + move_count) % SCHEDULE_PERIOD);
    if (offset % OFFSET_STEP == 0 && offset / OFFSET_STEP < CHECK_COUNT) {
        checks = 1U << (offset / OFFSET_STEP);
    }
    const uint32_t kind = open.source * 37U + open.decision * 2U + has_choice;
    uint8_t *visits = &schedule->visits[kind % SCHEDULE_KIND_MAX];
    if (!schedule->only_periodic && *visits < NEW_KIND_VISITS) {
        ++*visits;
        checks |= extra_checks[misdeal_mix(schedule->key ^ move_count) %
                               (sizeof extra_checks / sizeof extra_checks[0])];
    }
    return checks;
}

laws_slots laws_slots_to_check(misdeal_referee *referee, uint32_t brief_count) {
    const uint32_t count = referee->listing.count;
    if (referee->thorough || count <= brief_count) {
        return (laws_slots){0, count};
    }
    misdeal_stream random = laws_stream(referee, "slots");
    const uint32_t slot = (uint32_t)misdeal_random_below(&random, count);
    const uint32_t first = slot - slot % brief_count;
    return first + brief_count <= count ? (laws_slots){first, first + brief_count}
                                        : (laws_slots){count - brief_count, count};
}

/* ---- An engine's allowance ----
 * To ask an engine about a move costs as much as to make one, and if it accepts, all the moves so
 * far must be made again. So its expensive checks get a number of requests for each move. */

enum {
    PARTS = 8, /* of a request, in which the allowance is counted */
    THOROUGH_START = 400 * PARTS,
    THOROUGH_SHARE = 6 * PARTS,
    SAMPLING_START = 100 * PARTS,
    SAMPLING_SHARE = 1
};

void laws_allowance_begin(misdeal_referee *referee) {
    if (!referee->settings.sampling) {
        referee->allowance = THOROUGH_START;
    } else if (!referee->has_begun) {
        referee->allowance = SAMPLING_START;
    }
    referee->has_begun = true;
}

void laws_allowance_grow(misdeal_referee *referee) {
    referee->allowance += referee->settings.sampling ? SAMPLING_SHARE : THOROUGH_SHARE;
}

bool laws_can_afford(misdeal_referee *referee, uint64_t work_before) {
    const bool can = referee->plugin->engine == NULL ||
                     referee->allowance > (int64_t)(laws_work(referee) - work_before) * PARTS;
    referee->was_spared |= !can;
    return can;
}

void laws_pay(misdeal_referee *referee, uint64_t work_before) {
    if (laws_work(referee) != work_before && !referee->over) {
        referee->plugin->engine->restore(referee->runner->state, false);
    }
    referee->allowance -= (int64_t)(laws_work(referee) - work_before) * PARTS;
}

misdeal_stream laws_stream(const misdeal_referee *referee, const char *name) {
    return misdeal_stream_open(referee->runner->opening->seed ^ misdeal_mix(referee->move_count),
                               name);
}
