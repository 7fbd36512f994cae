/* Turns a script whose last step shows a difference into words and a trace. */
#include "shrink/shrink.h"
#include "tools/diff/comparison.h"

#include <stdlib.h>

enum {
    EXPECT_LINE_MAX = 8,   /* at the end of a trace */
    POLISHED_MOVES_MIN = 8 /* a trace with no more than these is short enough */
};

/* What one build makes of the last step. */
typedef struct testimony {
    misdeal_aspect aspect;
    misdeal_assignments sights;
} testimony;

/* ---- Asking the builds ---- */

static void testify(diff_player *player, void *context) {
    testimony *told = context;
    bool is_accepted = false;
    while (player->script->done < player->script->count) {
        is_accepted = diff_player_take(player);
    }
    if (diff_has_digest(told->aspect)) {
        diff_spell_out(player, told->aspect, &told->sights);
    } else {
        char *answer = misdeal_format_string("refuses it: %s", player->refusal);
        misdeal_assignments_add(&told->sights,
                                told->aspect == MISDEAL_ASPECT_DEAL ? "the deal" : "the move",
                                is_accepted ? "accepts it" : answer, 0);
        free(answer);
    }
    misdeal_pause_watchdog();
    for (size_t index = 0; index < told->sights.count; index++) {
        const misdeal_assignment *sight = &told->sights.items[index];
        char *line = misdeal_format_string("%s=%s", sight->name, sight->value);
        misdeal_send_to_parent(0, line, strlen(line));
        free(line);
    }
    misdeal_assignments_clear(&told->sights);
}

static void hear(const misdeal_message *message, void *context) {
    char *name = misdeal_copy_string(message->bytes);
    char *mark = strchr(name, '=');
    if (mark != NULL) {
        *mark = '\0';
        misdeal_assignments_add(&((testimony *)context)->sights, name, mark + 1, 0);
    }
    free(name);
}

static misdeal_child_settings quiet_child(const misdeal_diff *diff) {
    return (misdeal_child_settings){
        .timeout = diff->settings.timeout, .quiet = true, .outlasts_stop = true};
}

static misdeal_assignments ask(const misdeal_diff *diff, const diff_build *build,
                               diff_script *script, misdeal_aspect aspect) {
    testimony told = {.aspect = aspect};
    diff_pass_run(&(diff_pass){build, script, quiet_child(diff), testify, hear, &told});
    return told.sights;
}

/* ---- Contrasts ---- */

static void add_contrast(misdeal_difference *difference, const char *name, const char *old_value,
                         const char *new_value) {
    difference->contrasts = misdeal_reallocate(
        difference->contrasts, difference->contrast_count + 1, sizeof *difference->contrasts);
    difference->contrasts[difference->contrast_count++] = (misdeal_contrast){
        misdeal_copy_string(name), misdeal_copy_string(old_value), misdeal_copy_string(new_value)};
}

static const char *value_of(const misdeal_assignments *sights, const char *name) {
    for (size_t index = 0; index < sights->count; index++) {
        if (strcmp(sights->items[index].name, name) == 0) {
            return sights->items[index].value;
        }
    }
    return NULL;
}

/* A path that only one position has, such as a member of a record, reads `none` in the other. */
static void contrast_paths(misdeal_difference *difference, const misdeal_assignments *old_sights,
                           const misdeal_assignments *new_sights) {
    for (size_t index = 0; index < old_sights->count; index++) {
        const misdeal_assignment *sight = &old_sights->items[index];
        const char *new_value = value_of(new_sights, sight->name);
        if (strcmp(sight->value, new_value != NULL ? new_value : "none") != 0) {
            add_contrast(difference, sight->name, sight->value, new_value ? new_value : "none");
        }
    }
    for (size_t index = 0; index < new_sights->count; index++) {
        const misdeal_assignment *sight = &new_sights->items[index];
        if (value_of(old_sights, sight->name) == NULL && strcmp(sight->value, "none") != 0) {
            add_contrast(difference, sight->name, "none", sight->value);
        }
    }
}

/* One move or event more or fewer shifts all that follow, so the count and the first to differ
 * will do. */
static void contrast_lists(misdeal_difference *difference, const misdeal_assignments *old_sights,
                           const misdeal_assignments *new_sights) {
    const bool are_moves = difference->aspect == MISDEAL_ASPECT_MOVES;
    const char *count_name = are_moves ? "moves.count" : "events.count";
    const char *old_count = value_of(old_sights, count_name);
    const char *new_count = value_of(new_sights, count_name);
    if (old_count == NULL || new_count == NULL) {
        return;
    }
    if (strcmp(old_count, new_count) != 0) {
        add_contrast(difference, count_name, old_count, new_count);
    }
    /* The count comes last. Lists of different lengths are sampled at different places. */
    for (size_t index = 0; index + 1 < old_sights->count || index + 1 < new_sights->count;
         index++) {
        const bool old_has = index + 1 < old_sights->count;
        const bool new_has = index + 1 < new_sights->count;
        const char *name = (old_has ? old_sights : new_sights)->items[index].name;
        if (are_moves && index >= DIFF_PAGE_MAX && strcmp(old_count, new_count) != 0) {
            return;
        }
        const char *old_item = old_has ? old_sights->items[index].value : "none";
        const char *new_item = new_has ? new_sights->items[index].value : "none";
        if (strcmp(old_item, new_item) != 0) {
            add_contrast(difference, name, old_item, new_item);
            return;
        }
    }
}

static bool is_death(misdeal_aspect aspect) {
    return aspect == MISDEAL_ASPECT_OLD_DIES || aspect == MISDEAL_ASPECT_NEW_DIES;
}

/* Describes the script's last step. If a build died, the script has its fault. */
static misdeal_difference describe(const misdeal_diff *diff, diff_script *script,
                                   misdeal_aspect aspect) {
    const size_t last = script->count - 1;
    const diff_step *step = &script->steps[last];
    misdeal_difference difference = {.aspect = aspect, .line = step->line};
    if (step->kind != DIFF_OPEN) {
        const size_t start = diff_script_game_start(script, last);
        difference.move_number = diff_script_tally(script, start, last, DIFF_MOVE) + 1;
        difference.move = misdeal_format_string("p%u %s", (unsigned)step->seat, step->text);
    }
    if (is_death(aspect)) {
        const bool is_old = aspect == MISDEAL_ASPECT_OLD_DIES;
        const char *death = script->fault.message;
        add_contrast(&difference, misdeal_law_name(script->fault.law), is_old ? death : "none",
                     is_old ? "none" : death);
        return difference;
    }
    misdeal_assignments old_sights = ask(diff, &diff->old_build, script, aspect);
    misdeal_assignments new_sights = ask(diff, &diff->new_build, script, aspect);
    if (aspect == MISDEAL_ASPECT_MOVES || aspect == MISDEAL_ASPECT_EVENTS) {
        contrast_lists(&difference, &old_sights, &new_sights);
    } else if (old_sights.count > 0 && new_sights.count > 0) {
        contrast_paths(&difference, &old_sights, &new_sights);
    }
    misdeal_assignments_clear(&old_sights);
    misdeal_assignments_clear(&new_sights);
    return difference;
}

void diff_difference_clear(misdeal_difference *difference) {
    for (size_t index = 0; index < difference->contrast_count; index++) {
        free(difference->contrasts[index].name);
        free(difference->contrasts[index].old_value);
        free(difference->contrasts[index].new_value);
    }
    free(difference->contrasts);
    free(difference->move);
    free(difference->trace);
    *difference = (misdeal_difference){0};
}

/* ---- The trace ---- */

static void write_step(FILE *trace, const diff_step *step, bool is_last, misdeal_aspect aspect) {
    misdeal_line line = {.kind = MISDEAL_LINE_MOVE, .seat = step->seat, .text = step->text};
    if (step->kind == DIFF_OPEN) {
        fputs(step->text, trace);
        return;
    }
    if (is_last && aspect == MISDEAL_ASPECT_OLD_DIES) {
        line.kind = MISDEAL_LINE_TRY;
    } else if (!step->is_accepted) {
        line.kind = MISDEAL_LINE_REJECT;
    } else if (step->kind == DIFF_PROBE && !is_last) {
        return; /* a trace has no line for a move that is legal and not made */
    }
    misdeal_write_line(trace, &line);
}

/* Returns whether an `expect` line can say what a contrast is about. */
static bool is_expectable(const misdeal_difference *difference, const misdeal_contrast *contrast) {
    return diff_has_digest(difference->aspect) && difference->aspect != MISDEAL_ASPECT_EVENTS &&
           strncmp(contrast->name, DIFF_OPTION_PREFIX, strlen(DIFF_OPTION_PREFIX)) != 0;
}

/* Returns whether a replay of the difference's trace is meant to tell the builds apart. */
static bool shows_in_replay(const misdeal_difference *difference) {
    bool shows =
        difference->aspect != MISDEAL_ASPECT_EVENTS && difference->aspect != MISDEAL_ASPECT_SEED;
    for (size_t index = 0; index < difference->contrast_count; index++) {
        shows |= is_expectable(difference, &difference->contrasts[index]);
    }
    return shows;
}

static void write_expectations(FILE *trace, const misdeal_diff *diff,
                               const misdeal_difference *difference) {
    size_t line_count = 0;
    for (size_t index = 0; index < difference->contrast_count && line_count < EXPECT_LINE_MAX;
         index++) {
        const misdeal_contrast *contrast = &difference->contrasts[index];
        char *condition = misdeal_format_string("%s = %s", contrast->name, contrast->old_value);
        misdeal_line line;
        misdeal_path path;
        /* The path may name a card that the old build lacks. */
        if (is_expectable(difference, contrast) &&
            misdeal_condition_parse(condition, &line, NULL) &&
            (difference->aspect == MISDEAL_ASPECT_MOVES || strcmp(line.value, "none") != 0 ||
             strchr(line.text, '.') != strrchr(line.text, '.') ||
             misdeal_path_parse(diff->old_build.plugin, line.text, &path, NULL))) {
            misdeal_write_line(trace, &line);
            line_count++;
        }
        free(condition);
    }
}

static char *write_trace(const misdeal_diff *diff, const diff_script *script,
                         const misdeal_difference *difference) {
    char *text = NULL;
    size_t length = 0;
    FILE *trace = misdeal_memory_stream(&text, &length);
    for (size_t index = 0; index < script->count; index++) {
        write_step(trace, &script->steps[index], index + 1 == script->count, difference->aspect);
    }
    write_expectations(trace, diff, difference);
    fclose(trace);
    return text;
}

static bool passes(const misdeal_diff *diff, const diff_build *build, const char *trace) {
    const misdeal_replay_settings settings = {
        .plugin = build->plugin, .no_laws = true, .child = quiet_child(diff)};
    return misdeal_replay_text(trace, strlen(trace), &settings, NULL) == MISDEAL_OK;
}

/* Shortens the script, unless the result shows nothing when given the full time. Returns whether
 * the script was seen to show the difference again. */
static bool shorten(const misdeal_diff *diff, diff_script *script, misdeal_aspect aspect,
                    bool needs_fresh_processes) {
    diff_script *copy = diff_script_new(script->count);
    diff_script_append(copy, script, 0, script->count);
    copy->fault = script->fault;
    diff_shorten(diff, copy, aspect, needs_fresh_processes);
    const misdeal_child_settings child = quiet_child(diff);
    const bool shows =
        diff_follow(diff, copy, diff_lead(diff, copy, false, &child), &child) == aspect;
    const size_t count = shows ? copy->count : script->count;
    script->count = 0;
    diff_script_append(script, shows ? copy : script, 0, count);
    if (shows) {
        script->fault = copy->fault;
    }
    diff_script_free(copy);
    return shows;
}

/* Leaving out steps cannot bring a card up from deep in a pile, but `shrink` can. What it gives is
 * compared afresh, so that the trace still ends at the first difference, and the words fit it. */
static void polish(misdeal_diff *diff, bool keeps_words) {
    misdeal_difference *result = &diff->difference;
    const misdeal_shrink_settings settings = {.plugin = diff->new_build.plugin,
                                              .good = diff->old_build.plugin,
                                              .timeout = diff->settings.timeout};
    misdeal_diff again = {.settings = {.timeout = diff->settings.timeout},
                          .old_build = diff->old_build,
                          .new_build = diff->new_build,
                          .is_polishing = true};
    misdeal_shrunk from_deal = {0}, scenario = {0};
    misdeal_input_error error;
    if (misdeal_shrink(result->trace, strlen(result->trace), &settings, &from_deal, &scenario,
                       &error) &&
        from_deal.move_count < result->trace_moves) {
        diff_compare_text(&again, from_deal.trace);
    }
    free(from_deal.trace);
    free(scenario.trace);
    misdeal_difference *better = &again.difference;
    if (better->is_confirmed && better->aspect == result->aspect) {
        const misdeal_difference rough = *result;
        if (keeps_words) {
            result->trace = better->trace;
            result->trace_moves = better->trace_moves;
            better->trace = rough.trace;
        } else {
            *result = *better;
            result->line = 0;
            *better = rough;
        }
    }
    diff_difference_clear(better);
}

void diff_conclude(misdeal_diff *diff, diff_script *script, misdeal_aspect aspect) {
    misdeal_difference *result = &diff->difference;
    const bool is_given = script->steps[0].line != 0;
    if (is_given) {
        *result = describe(diff, script, aspect);
    }
    const bool shows_again =
        shorten(diff, script, aspect, false) || shorten(diff, script, aspect, true);
    misdeal_difference shortened = describe(diff, script, aspect);
    char *trace = write_trace(diff, script, &shortened);
    const bool is_replayable = shows_in_replay(&shortened);
    if (is_given) {
        diff_difference_clear(&shortened);
    } else {
        *result = shortened;
    }
    result->trace = trace;
    result->trace_moves = diff_script_tally(script, 0, script->count, DIFF_MOVE);
    result->is_confirmed =
        shows_again &&
        (is_death(aspect) || !is_replayable ||
         (passes(diff, &diff->old_build, trace) && !passes(diff, &diff->new_build, trace)));
    const bool is_one_game = diff_script_game_start(script, script->count - 1) == 0;
    if (result->is_confirmed && is_replayable && is_one_game && !diff->is_polishing &&
        result->trace_moves > POLISHED_MOVES_MIN && aspect != MISDEAL_ASPECT_OLD_DIES &&
        script->fault.law != MISDEAL_LAW_HANG) {
        polish(diff, is_given);
    }
}
