/* Runs each build over a script, and judges what comes of it. */
#include "tools/diff/comparison.h"
#include "run/options.h"

#include <stdlib.h>

misdeal_diff *misdeal_diff_new(const misdeal_diff_settings *settings, misdeal_text *error) {
    misdeal_diff *diff = misdeal_allocate(1, sizeof *diff);
    diff->settings = *settings;
    if (!diff_build_make(&diff->old_build, settings->old_build, settings->new_build, error) ||
        !diff_build_make(&diff->new_build, settings->new_build, settings->old_build, error)) {
        misdeal_diff_free(diff);
        return NULL;
    }
    return diff;
}

void misdeal_diff_free(misdeal_diff *diff) {
    diff_build_clear(&diff->old_build);
    diff_build_clear(&diff->new_build);
    diff_difference_clear(&diff->difference);
    free(diff);
}

const misdeal_difference *misdeal_diff_difference(const misdeal_diff *diff) {
    return diff->difference.trace != NULL ? &diff->difference : NULL;
}

misdeal_diff_totals misdeal_diff_progress(const misdeal_diff *diff) {
    return diff->totals;
}

bool misdeal_diff_has_compared_moves(const misdeal_diff *diff) {
    return diff->totals.moves + diff->probes > 0;
}

const char *misdeal_aspect_name(misdeal_aspect aspect) {
    static const char *const names[] = {"field",    "moves",    "view", "legality", "deal",
                                        "old-dies", "new-dies", "none", "events",   "seed"};
    return names[aspect];
}

uint32_t diff_common_rules(const misdeal_diff *diff) {
    const uint32_t old_rules = diff->old_build.plugin->game.revision;
    const uint32_t new_rules = diff->new_build.plugin->game.revision;
    return old_rules < new_rules ? old_rules : new_rules;
}

char *diff_write_opening(const misdeal_opening *opening) {
    misdeal_pause_watchdog();
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_opening(stream, opening);
    fclose(stream);
    return text;
}

char *diff_opening_text(const misdeal_diff *diff, misdeal_opening *opening) {
    opening->rules = opening->rules != 0 ? opening->rules : diff_common_rules(diff);
    misdeal_opening_spell_out(opening, diff->old_build.plugin);
    return diff_write_opening(opening);
}

/* ---- Passes ---- */

static void work_in_child(void *context) {
    const diff_pass *pass = context;
    diff_player *player = diff_player_new(pass->build, pass->script);
    pass->work(player, pass->context);
    diff_player_free(player);
}

static void pass_on(const misdeal_message *message, void *context) {
    const diff_pass *pass = context;
    if (pass->receive != NULL) {
        pass->receive(message, pass->context);
    }
}

misdeal_isolation diff_pass_run(const diff_pass *pass) {
    diff_script *script = pass->script;
    script->done = 0;
    script->aspect = MISDEAL_ASPECT_NONE;
    script->fault.law = MISDEAL_NO_LAW;
    misdeal_fault fault;
    const misdeal_isolation end =
        misdeal_isolate(work_in_child, pass_on, (void *)pass, &pass->child, &fault);
    if (end != MISDEAL_ISOLATION_FINISHED) {
        script->fault = fault;
        return end;
    }
    return script->fault.law == MISDEAL_NO_LAW ? end : MISDEAL_ISOLATION_DIED;
}

static void lead(diff_player *player, void *mends) {
    while (player->script->done < player->script->count &&
           diff_player_lead(player, *(const bool *)mends)) {
    }
}

misdeal_isolation diff_lead(const misdeal_diff *diff, diff_script *script, bool mends,
                            const misdeal_child_settings *child) {
    return diff_pass_run(&(diff_pass){&diff->old_build, script, *child, lead, NULL, &mends});
}

static void follow(diff_player *player, void *noted_count) {
    const diff_script *script = player->script;
    while (script->done < script->count &&
           diff_player_follow(player, script->done < *(const size_t *)noted_count)) {
    }
}

misdeal_aspect diff_follow(const misdeal_diff *diff, diff_script *script, misdeal_isolation led,
                           const misdeal_child_settings *child) {
    if (led == MISDEAL_ISOLATION_STOPPED) {
        return MISDEAL_ASPECT_NONE;
    }
    /* The step in which the old build died has no notes, but the new one may survive it. */
    size_t noted_count = script->done;
    const bool died_in_step = noted_count < script->count;
    script->count = noted_count + died_in_step;
    const misdeal_fault old_fault = script->fault;
    const misdeal_isolation followed =
        diff_pass_run(&(diff_pass){&diff->new_build, script, *child, follow, NULL, &noted_count});
    if (followed == MISDEAL_ISOLATION_STOPPED) {
        return MISDEAL_ASPECT_NONE;
    }
    if (script->done < noted_count) {
        script->count = script->done + 1;
        return followed == MISDEAL_ISOLATION_DIED ? MISDEAL_ASPECT_NEW_DIES : script->aspect;
    }
    script->fault = old_fault;
    return died_in_step && followed == MISDEAL_ISOLATION_FINISHED ? MISDEAL_ASPECT_OLD_DIES
                                                                  : MISDEAL_ASPECT_NONE;
}

/* ---- Judging ---- */

static void note_fault(misdeal_diff *diff, const diff_script *script) {
    if (diff->totals.faults++ > 0 || diff->settings.warn == NULL) {
        return;
    }
    char *message = misdeal_format_string(
        "a game was cut short by a fault that is no difference, and that `fuzz` can find: %s",
        script->fault.message);
    diff->settings.warn(message, diff->settings.context);
    free(message);
}

misdeal_status diff_judge(misdeal_diff *diff, diff_script *script, misdeal_isolation led) {
    const misdeal_child_settings child = {.timeout = diff->settings.timeout, .hasty = true};
    const misdeal_aspect aspect = diff_follow(diff, script, led, &child);
    const size_t compared = aspect != MISDEAL_ASPECT_NONE ? script->count : script->done;
    if (led != MISDEAL_ISOLATION_STOPPED) {
        diff->totals.games += diff_script_tally(script, 0, compared, DIFF_OPEN);
        diff->totals.moves += diff_script_tally(script, 0, compared, DIFF_MOVE);
        diff->probes += diff_script_tally(script, 0, compared, DIFF_PROBE);
    }
    if (aspect != MISDEAL_ASPECT_NONE) {
        diff_conclude(diff, script, aspect);
        return MISDEAL_FAILED;
    }
    if (script->fault.law != MISDEAL_NO_LAW) {
        note_fault(diff, script);
    } else if (led == MISDEAL_ISOLATION_STOPPED || script->done < script->count) {
        return MISDEAL_ERROR;
    }
    if (diff->settings.progress != NULL) {
        diff->settings.progress(&diff->totals, diff->settings.context);
    }
    return MISDEAL_OK;
}
