/* Compares what a seed deals with the options left out, under each revision that both builds have.
 * Every other comparison gives the new build the old one's options, and so cannot see that a
 * default, or the draw behind one, has changed. */
#include "run/options.h"
#include "tools/diff/comparison.h"

#include <stdlib.h>

enum { SEED_COUNT = 100, TEXT_BYTES = 8 << 20 };

/* It is shared with the child. */
typedef struct dealing {
    const misdeal_diff *diff;
    uint32_t rules;
    size_t text_length;
    char texts[TEXT_BYTES]; /* of the script's steps */
} dealing;

/* Moves a text to where the other build can read it. Returns null if there is no room. */
static const char *share_text(dealing *work, char *text) {
    const size_t size = strlen(text) + 1;
    const char *shared = NULL;
    if (size <= TEXT_BYTES - work->text_length) {
        shared = memcpy(work->texts + work->text_length, text, size);
        work->text_length += size;
    }
    free(text);
    return shared;
}

static void deal_seeds(diff_player *player, void *context) {
    dealing *work = context;
    diff_script *script = player->script;
    bool goes_on = true;
    for (uint64_t seed = 1; seed <= SEED_COUNT && goes_on; seed++) {
        misdeal_opening opening = {0};
        misdeal_opening_copy(&opening, work->diff->settings.opening);
        snprintf(opening.game, sizeof opening.game, "%s", player->build->plugin->game.name);
        opening.rules = work->rules;
        opening.seed = seed;
        diff_step step = {.kind = DIFF_OPEN,
                          .text = share_text(work, diff_write_opening(&opening))};
        step.spelled_out = share_text(work, diff_opening_text(work->diff, &opening));
        misdeal_opening_clear(&opening);
        goes_on = step.text != NULL && step.spelled_out != NULL;
        if (goes_on) {
            script->steps[script->count++] = step;
            goes_on = diff_player_lead(player, false);
        }
    }
}

static misdeal_status compare_revision(misdeal_diff *diff, uint32_t rules, misdeal_text *error) {
    dealing *work = misdeal_share(sizeof *work);
    work->diff = diff;
    work->rules = rules;
    diff_script *script = diff_script_new(SEED_COUNT);
    const diff_pass pass = {.build = &diff->old_build,
                            .script = script,
                            .child = {.timeout = diff->settings.timeout, .hasty = true},
                            .work = deal_seeds,
                            .context = work};
    /* Games are counted for the user's `--games`, which these are no part of. */
    const uint64_t games = diff->totals.games;
    misdeal_status status = diff_judge(diff, script, diff_pass_run(&pass));
    diff->totals.games = games;
    if (status != MISDEAL_FAILED && script->fault.law != MISDEAL_NO_LAW) {
        status = MISDEAL_ERROR;
    }
    if (status == MISDEAL_ERROR) {
        misdeal_text_format(error, "the deals of revision %u were not all compared: %s",
                            (unsigned)rules, script->fault.message);
    }
    diff_script_free(script);
    misdeal_unshare(work, sizeof *work);
    return status;
}

misdeal_status misdeal_diff_deals(misdeal_diff *diff, misdeal_text *error) {
    const uint32_t fixed = diff->settings.opening->rules;
    if (fixed != 0) {
        return compare_revision(diff, fixed, error);
    }
    misdeal_status status = MISDEAL_OK;
    for (uint32_t rules = 1; rules != 0 && status == MISDEAL_OK;
         rules = misdeal_next_revision(rules, diff_common_rules(diff))) {
        status = compare_revision(diff, rules, error);
    }
    return status;
}
