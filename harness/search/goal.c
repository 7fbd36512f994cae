/* Reading conditions, and measuring how far a position is from them. */
#include "search/goal.h"
#include "replay/replay.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum {
    UNMET = 4,       /* for any condition that does not hold, beside its gap */
    UNMEASURED = 12, /* the gap of one that is simply true or false */
    EXACT_GAP_MAX = 64,
    STEPS_PER_DOUBLING = 32 /* of a gap beyond that */
};

typedef struct condition {
    char *typed;
    char *parts; /* what `line` points into */
    misdeal_line line;
    misdeal_path path;
    misdeal_value wanted;
} condition;

struct misdeal_goal {
    const misdeal_plugin *plugin;
    size_t count;
    condition conditions[];
};

static bool read_condition(const misdeal_plugin *plugin, const char *typed, condition *read,
                           misdeal_text *error) {
    misdeal_input_error why_not;
    read->typed = misdeal_copy_string(typed);
    read->parts = misdeal_text_normalise(typed, strlen(typed), &why_not);
    if (read->parts == NULL) {
        return misdeal_refuse(error, "%s", why_not.message);
    }
    misdeal_beat("parse");
    return misdeal_condition_parse(read->parts, &read->line, error) &&
           misdeal_path_parse(plugin, read->line.text, &read->path, error) &&
           (read->path.kind == MISDEAL_PATH_MOVE ||
            misdeal_value_parse(plugin, &read->path, read->line.value, &read->wanted, error));
}

misdeal_goal *misdeal_goal_new(const misdeal_plugin *plugin, const char *const *conditions,
                               size_t count, misdeal_text *error) {
    misdeal_goal *goal = misdeal_allocate(1, sizeof *goal + count * sizeof(condition));
    goal->plugin = plugin;
    goal->count = count;
    for (size_t index = 0; index < count; index++) {
        char bytes[MISDEAL_MESSAGE_MAX];
        misdeal_text reason = MISDEAL_TEXT(bytes);
        if (!read_condition(plugin, conditions[index], &goal->conditions[index], &reason)) {
            misdeal_text_format(error, "'%.200s': %s", conditions[index], reason.bytes);
            misdeal_goal_free(goal);
            return NULL;
        }
    }
    return goal;
}

void misdeal_goal_free(misdeal_goal *goal) {
    for (size_t index = 0; goal != NULL && index < goal->count; index++) {
        free(goal->conditions[index].typed);
        free(goal->conditions[index].parts);
    }
    free(goal);
}

/* Returns whether `text` has `name` as whole words, in any letter case and with `_` for a space. */
static bool mentions(const char *text, const char *name) {
    for (const char *start = text; *start != '\0'; start++) {
        size_t length = 0;
        while (name[length] != '\0' &&
               (misdeal_lower(start[length]) == misdeal_lower(name[length]) ||
                (start[length] == '_' && name[length] == ' '))) {
            length++;
        }
        if (name[length] == '\0' && !isalnum((unsigned char)start[length]) &&
            (start == text || !isalnum((unsigned char)start[-1]))) {
            return true;
        }
    }
    return false;
}

uint32_t misdeal_goal_wish(const misdeal_goal *goal, misdeal_wishes *wishes) {
    uint32_t highest_seat = 0;
    for (size_t index = 0; index < goal->count; index++) {
        const char *typed = goal->conditions[index].typed;
        for (uint32_t card = 1; card <= goal->plugin->card_count; card++) {
            if (mentions(typed, misdeal_card_name(goal->plugin, (misdeal_card_id)card))) {
                misdeal_wishes_add_card(wishes, (misdeal_card_id)card);
            }
        }
        for (uint32_t seat = highest_seat + 1; seat <= goal->plugin->game.seats_max; seat++) {
            const char name[] = {'p', (char)('0' + seat), '\0'};
            highest_seat = mentions(typed, name) ? seat : highest_seat;
        }
    }
    return highest_seat;
}

bool misdeal_goal_makes_sense(const misdeal_goal *goal, const misdeal_runner *runner,
                              misdeal_text *error) {
    for (size_t index = 0; index < goal->count; index++) {
        const condition *asked = &goal->conditions[index];
        char bytes[MISDEAL_MESSAGE_MAX];
        misdeal_text reason = MISDEAL_TEXT(bytes);
        /* What a seat cannot tell at the deal, it may be shown later. */
        misdeal_line line = asked->line;
        line.seat = line.seat <= misdeal_seat_count(goal->plugin, runner->state) ? MISDEAL_JUDGE
                                                                                 : line.seat;
        if (misdeal_condition_holds(runner, &line, &reason) == MISDEAL_MEANINGLESS) {
            return misdeal_refuse(error, "'%.200s': %s", asked->typed, reason.bytes);
        }
    }
    return true;
}

/* ---- Distance ---- */

/* Returns how many items of `wanted` are not in `actual`, counting copies. */
static uint64_t missing_count(const misdeal_value *actual, const misdeal_value *wanted) {
    uint64_t missing = 0;
    for (uint32_t index = 0; index < wanted->count; index++) {
        int64_t spare = 0;
        for (uint32_t other = 0; other < actual->count; other++) {
            spare += actual->items[other] == wanted->items[index];
        }
        for (uint32_t other = 0; other <= index; other++) {
            spare -= wanted->items[other] == wanted->items[index];
        }
        missing += spare < 0;
    }
    return missing;
}

static uint64_t list_gap(const condition *asked, const misdeal_value *actual) {
    uint64_t present = 0;
    switch (asked->line.comparison) {
    case MISDEAL_HAS:
        return 2 * missing_count(actual, &asked->wanted);
    case MISDEAL_EQUAL:
        return 2 * missing_count(actual, &asked->wanted) + missing_count(&asked->wanted, actual);
    case MISDEAL_LACKS:
        for (uint32_t index = 0; index < actual->count; index++) {
            for (uint32_t other = 0; other < asked->wanted.count; other++) {
                present += actual->items[index] == asked->wanted.items[other];
            }
        }
        return present;
    default:
        return UNMEASURED;
    }
}

static uint64_t number_gap(int64_t actual, int64_t wanted) {
    return actual < wanted ? (uint64_t)wanted - (uint64_t)actual
                           : (uint64_t)actual - (uint64_t)wanted;
}

static uint32_t distance_from(const condition *asked, const misdeal_runner *runner) {
    const misdeal_path *path = &asked->path;
    const uint32_t seat_count = misdeal_seat_count(runner->plugin, runner->state);
    if (path->owner > seat_count || asked->line.seat > seat_count) {
        return UINT16_MAX;
    }
    if (path->kind == MISDEAL_PATH_MOVE) {
        return misdeal_condition_holds(runner, &asked->line, NULL) == MISDEAL_TRUE
                   ? 0
                   : UNMET + UNMEASURED;
    }
    misdeal_value actual;
    misdeal_beat("get");
    misdeal_value_read(runner->plugin, runner->state, path, asked->line.seat, &actual);
    /* An engine's names are read in any letter case only once it has shown them. */
    const bool is_dynamic = misdeal_path_is_dynamic(path);
    if ((is_dynamic ? misdeal_condition_holds(runner, &asked->line, NULL)
                    : misdeal_value_compare(path, &actual, asked->line.comparison, &asked->wanted,
                                            NULL)) == MISDEAL_TRUE) {
        return 0;
    }
    const bool is_scalar = is_dynamic ? actual.count == 1 && asked->wanted.count == 1 &&
                                            asked->line.comparison < MISDEAL_HAS
                                      : !misdeal_path_is_list(path);
    uint64_t gap = UNMEASURED;
    if (!is_scalar) {
        gap = list_gap(asked, &actual);
    } else if (misdeal_item_is_number(path, actual.items[0]) &&
               misdeal_item_is_number(path, asked->wanted.items[0])) {
        gap = number_gap(actual.items[0], asked->wanted.items[0]);
    }
    /* One large number must not drown the other conditions. */
    if (gap > EXACT_GAP_MAX) {
        const double doublings = log2((double)gap / (double)EXACT_GAP_MAX);
        gap = EXACT_GAP_MAX + (uint64_t)((double)STEPS_PER_DOUBLING * doublings);
    }
    return UNMET + (uint32_t)gap;
}

misdeal_goal_progress misdeal_goal_measure(const misdeal_goal *goal, const misdeal_runner *runner) {
    misdeal_goal_progress progress = {.digest = 1};
    for (size_t index = 0; index < goal->count; index++) {
        const uint32_t distance = distance_from(&goal->conditions[index], runner);
        progress.distance += distance;
        progress.digest = misdeal_mix(progress.digest + distance);
        progress.present |=
            (uint64_t)misdeal_state_has_path(runner->state, &goal->conditions[index].path) << index;
        progress.held |= (uint64_t)(distance == 0) << index;
    }
    return progress;
}

void misdeal_goal_write(const misdeal_goal *goal, FILE *stream) {
    for (size_t index = 0; index < goal->count; index++) {
        misdeal_write_line(stream, &goal->conditions[index].line);
    }
}
