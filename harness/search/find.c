/* `find`: a search with a goal, and then the shortening of the game that reached it. */
#include "search/find.h"
#include "search/search.h"
#include "search/shorten.h"

#include <stdlib.h>

enum { MESSAGE_ERROR, MESSAGE_WISHES, MESSAGE_TRACE };

typedef struct quest {
    misdeal_fuzz_settings settings;
    const char *const *conditions;
    size_t condition_count;
    const misdeal_kept *arrival;
    misdeal_goal *goal; /* in a child */
    misdeal_text *error;
    bool usable;
} quest;

/* ---- Reading the conditions ---- */

/* Deals a game that has all that the goal names, to see whether its conditions make sense there. */
static bool try_goal(const quest *asked, misdeal_opening *opening, misdeal_text *error) {
    const misdeal_plugin *plugin = asked->settings.plugin;
    misdeal_runner *runner = misdeal_runner_new(plugin, NULL);
    misdeal_input_error bad_option;
    const uint32_t highest_seat = misdeal_goal_wish(asked->goal, &opening->wishes);
    bool dealt = misdeal_runner_open(runner, opening, &bad_option);
    if (dealt && misdeal_seat_count(plugin, runner->state) < highest_seat) {
        opening->wishes.seats = highest_seat;
        dealt = misdeal_runner_open(runner, opening, &bad_option);
    }
    /* A bad option is for the run to report. */
    const bool makes_sense = !dealt || misdeal_goal_makes_sense(asked->goal, runner, error);
    misdeal_runner_free(runner);
    return makes_sense;
}

static void read_goal(void *context) {
    quest *asked = context;
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(bytes);
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, asked->settings.opening);
    opening.wishes = asked->settings.wishes;
    asked->goal =
        misdeal_goal_new(asked->settings.plugin, asked->conditions, asked->condition_count, &error);
    if (asked->goal != NULL && try_goal(asked, &opening, &error)) {
        misdeal_send_to_parent(MESSAGE_WISHES, &opening.wishes, sizeof opening.wishes);
    } else {
        misdeal_send_to_parent(MESSAGE_ERROR, error.bytes, error.length);
    }
    misdeal_goal_free(asked->goal);
    misdeal_opening_clear(&opening);
}

static void hear_goal(const misdeal_message *message, void *context) {
    quest *asked = context;
    if (message->kind == MESSAGE_WISHES) {
        memcpy(&asked->settings.wishes, message->bytes, sizeof asked->settings.wishes);
    } else {
        asked->usable = misdeal_refuse(asked->error, "%s", (const char *)message->bytes);
    }
}

/* ---- Writing the game ---- */

static void send_trace(const misdeal_kept *game, void *context) {
    const quest *asked = context;
    const uint64_t move_count = misdeal_kept_history(game)->move_count;
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    fwrite(&move_count, sizeof move_count, 1, stream);
    misdeal_history_write(misdeal_kept_history(game), asked->settings.plugin, NULL, stream);
    misdeal_goal_write(asked->goal, stream);
    fclose(stream);
    misdeal_send_to_parent(MESSAGE_TRACE, bytes, length);
    free(bytes);
}

static void write_and_shorten(void *context) {
    quest *asked = context;
    const misdeal_plugin *plugin = asked->settings.plugin;
    asked->goal = misdeal_goal_new(plugin, asked->conditions, asked->condition_count, NULL);
    if (asked->goal != NULL) {
        send_trace(asked->arrival, asked);
        misdeal_shorten(plugin, asked->goal, asked->arrival, send_trace, asked);
    }
    misdeal_goal_free(asked->goal);
}

/* Takes the last game that the child sends, even if it then dies, or a signal has arrived. */
static bool fetch_trace(quest *asked, misdeal_found *found) {
    const misdeal_child_settings quietly = {
        .timeout = asked->settings.timeout, .quiet = true, .hasty = true};
    misdeal_child *child = misdeal_child_start(write_and_shorten, asked, &quietly, asked->error);
    if (child == NULL) {
        return false;
    }
    misdeal_child_news news = MISDEAL_CHILD_SILENT;
    while (news == MISDEAL_CHILD_SILENT || news == MISDEAL_CHILD_MESSAGE) {
        size_t which = 0;
        misdeal_message message;
        news = misdeal_children_wait(&child, 1, -1, &which, &message);
        if (news == MISDEAL_CHILD_MESSAGE) {
            free(found->trace);
            memcpy(&found->move_count, message.bytes, sizeof found->move_count);
            found->trace =
                misdeal_copy_string((const char *)message.bytes + sizeof found->move_count);
        }
    }
    misdeal_child_free(child);
    return true;
}

misdeal_status misdeal_find(const misdeal_fuzz_settings *settings, const char *const *conditions,
                            size_t condition_count, misdeal_fuzz_result *result,
                            misdeal_found *found, misdeal_text *error) {
    *result = (misdeal_fuzz_result){0};
    *found = (misdeal_found){0};
    if (condition_count == 0 || condition_count > MISDEAL_CONDITION_MAX) {
        misdeal_text_format(error, "a search takes 1 to %d conditions", MISDEAL_CONDITION_MAX);
        return MISDEAL_ERROR;
    }
    quest asked = {.settings = *settings,
                   .conditions = conditions,
                   .condition_count = condition_count,
                   .error = error,
                   .usable = true};
    const misdeal_child_settings quietly = {
        .timeout = settings->timeout, .quiet = true, .hasty = true};
    misdeal_fault left_to_the_search;
    misdeal_isolate(read_goal, hear_goal, &asked, &quietly, &left_to_the_search);
    misdeal_run run;
    if (!asked.usable || !misdeal_run_begin(&run, &asked.settings, result, error)) {
        return MISDEAL_ERROR;
    }
    misdeal_search *search = misdeal_search_new(&run, true);
    search->conditions = conditions;
    search->condition_count = condition_count;
    bool done = misdeal_search_play(search, error);
    asked.arrival = search->arrival;
    found->ever_held = search->ever_held;
    done = done && (asked.arrival == NULL || fetch_trace(&asked, found));
    /* The shortened game has not been before the referee. If it breaks a law, that is a finding. */
    done =
        done && (found->trace == NULL || misdeal_run_add_finding(&run, found->trace, NULL, error));
    misdeal_search_free(search);
    misdeal_run_end(&run);
    if (!done) {
        return MISDEAL_ERROR;
    }
    return found->trace != NULL && result->totals.findings == 0 ? MISDEAL_OK : MISDEAL_FAILED;
}
