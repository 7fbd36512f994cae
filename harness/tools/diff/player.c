/* Takes the steps of a script. */
#include "tools/diff/player.h"

#include <stdlib.h>

typedef enum reception { ACCEPTED, REFUSED, NOT_UNDERSTOOD } reception;

diff_player *diff_player_new(const diff_build *build, diff_script *script) {
    diff_player *player = misdeal_allocate(1, sizeof *player);
    player->build = build;
    player->script = script;
    player->runner = misdeal_runner_new(build->shared, NULL);
    player->runner->wants_events = true;
    player->moves = misdeal_move_cache_new(player->runner);
    player->page = misdeal_allocate(DIFF_PAGE_MAX, build->shared->game.move_size);
    return player;
}

void diff_player_free(diff_player *player) {
    misdeal_pause_watchdog();
    misdeal_move_cache_free(player->moves);
    misdeal_runner_free(player->runner);
    misdeal_opening_clear(&player->opening);
    free(player->page);
    free(player);
}

bool diff_read_opening(const char *text, misdeal_opening *opening, misdeal_input_error *error) {
    misdeal_pause_watchdog();
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    if (stream == NULL) {
        misdeal_fatal("cannot get memory");
    }
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    const bool is_read = misdeal_reader_next_trace(reader, opening, error) == MISDEAL_READ_OK;
    misdeal_reader_free(reader);
    fclose(stream);
    return is_read;
}

static reception open_game(diff_player *player, const char *opening) {
    misdeal_input_error error;
    player->is_open = diff_read_opening(opening, &player->opening, &error) &&
                      misdeal_runner_open(player->runner, &player->opening, &error);
    if (!player->is_open) {
        snprintf(player->refusal, sizeof player->refusal, "%s", error.message);
    }
    return player->is_open ? ACCEPTED : NOT_UNDERSTOOD;
}

/* `subject` may be null. A write past the state is left in the script's fault. */
static reception take(diff_player *player, const diff_step *step, misdeal_card_id *subject) {
    player->step = step;
    if (step->kind == DIFF_OPEN) {
        return open_game(player, step->text);
    }
    misdeal_runner *runner = player->runner;
    misdeal_text reason = MISDEAL_TEXT(player->refusal);
    const void *move =
        player->is_open ? misdeal_move_cache_parse(player->moves, step->text, &reason) : NULL;
    if (move == NULL) {
        return NOT_UNDERSTOOD;
    }
    if (!misdeal_runner_validate(runner, step->seat, move, &reason)) {
        return REFUSED;
    }
    if (step->kind == DIFF_MOVE) {
        if (subject != NULL) {
            const misdeal_move_class class = misdeal_classify(runner->plugin, runner->state, move);
            *subject = class.source != 0 ? class.source : class.card;
        }
        misdeal_runner_play(runner, step->seat, move, &player->script->fault);
    }
    return ACCEPTED;
}

/* A probe should change nothing, and the fields alone show if it does. */
static bool is_compared(const diff_step *step, misdeal_aspect aspect) {
    switch (aspect) {
    case MISDEAL_ASPECT_SEED:
        return step->kind == DIFF_OPEN && step->spelled_out != NULL;
    case MISDEAL_ASPECT_FIELD:
        return step->kind != DIFF_VOID;
    case MISDEAL_ASPECT_EVENTS:
        return step->kind == DIFF_MOVE;
    default:
        return step->kind == DIFF_OPEN || step->kind == DIFF_MOVE;
    }
}

static bool has_overrun(const diff_script *script) {
    return script->fault.law != MISDEAL_NO_LAW;
}

bool diff_player_lead(diff_player *player, bool mends) {
    diff_script *script = player->script;
    diff_step *step = &script->steps[script->done];
    if (mends && step->kind == DIFF_MOVE && player->is_open) {
        misdeal_beat("fields");
        step->seat = misdeal_to_move(player->runner->plugin, player->runner->state);
    }
    step->subject = 0;
    const reception result = take(player, step, &step->subject);
    if (has_overrun(script)) {
        return false;
    }
    step->is_accepted = result == ACCEPTED;
    if (result == NOT_UNDERSTOOD) {
        step->kind = DIFF_VOID;
    } else if (result == REFUSED && step->kind == DIFF_MOVE) {
        step->kind = mends ? DIFF_VOID : DIFF_PROBE;
    }
    for (size_t index = 0; index < DIFF_DIGEST_COUNT; index++) {
        if (is_compared(step, diff_digested[index])) {
            step->digests[index] = diff_digest(player, diff_digested[index]);
        }
    }
    script->done++;
    return true;
}

static misdeal_aspect check_step(diff_player *player, const diff_step *step, bool compares) {
    const bool is_accepted = take(player, step, NULL) == ACCEPTED;
    if (compares && is_accepted != step->is_accepted) {
        return step->kind == DIFF_OPEN ? MISDEAL_ASPECT_DEAL : MISDEAL_ASPECT_LEGALITY;
    }
    const bool is_readable = player->is_open && !has_overrun(player->script);
    for (size_t index = 0; is_readable && index < DIFF_DIGEST_COUNT; index++) {
        const misdeal_aspect aspect = diff_digested[index];
        if (is_compared(step, aspect) && diff_digest(player, aspect) != step->digests[index] &&
            compares) {
            return aspect;
        }
    }
    return MISDEAL_ASPECT_NONE;
}

bool diff_player_follow(diff_player *player, bool compares) {
    diff_script *script = player->script;
    const diff_step *step = &script->steps[script->done];
    if (step->kind != DIFF_VOID) {
        script->aspect = check_step(player, step, compares);
    }
    const bool agrees = script->aspect == MISDEAL_ASPECT_NONE && !has_overrun(script);
    script->done += agrees;
    return agrees;
}

bool diff_player_take(diff_player *player) {
    diff_script *script = player->script;
    const diff_step *step = &script->steps[script->done++];
    return step->kind != DIFF_VOID && take(player, step, NULL) == ACCEPTED;
}
