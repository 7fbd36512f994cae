/* Playing a fuzzer's inputs: the feedback that they give, and what becomes of a broken law. */
#include "search/fuzzers/target.h"
#include "process/process.h"
#include "search/features.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

/* ---- Feedback ---- */

/* All cards share much of a rules engine's code, so its edges do not tell their fates apart. */
static void mark(misdeal_target *target, misdeal_feature_family family, uint64_t first,
                 uint64_t second) {
    target->feedback[misdeal_feature_of(family, first, second) % MISDEAL_TARGET_FEEDBACK_SIZE] = 1;
}

static void note_move(misdeal_move_class class, void *context) {
    misdeal_target *target = context;
    const misdeal_events *events = &target->player->runner->events;
    const misdeal_card_id card = class.source != 0 ? class.source : class.card;
    mark(target, MISDEAL_FEATURE_MOVE, misdeal_kind_of(class), 0);
    for (uint32_t index = 0; index < events->count; index++) {
        mark(target, MISDEAL_FEATURE_EVENT, events->items[index].kind, events->items[index].card);
        mark(target, MISDEAL_FEATURE_OUTCOME, events->items[index].kind, card);
    }
    if (card != 0) {
        mark(target, MISDEAL_FEATURE_MOVE_PAIR, target->last_card, card);
        target->last_card = card;
    }
    if (target->board != NULL) {
        misdeal_coverage_note_move(target->coverage, class, events);
    }
}

/* ---- With a board ---- */

/* A plugin that stops its process is let go on, by the campaign or by AFL++, which takes the stop
 * for the end of an input. The game is then looked into as one that stalled. */
static volatile sig_atomic_t was_stopped;

static void on_continue(int signal_number) {
    (void)signal_number;
    was_stopped = true;
}

/* Counts the move as offered, and one other: classifying them all would take too long. */
static void note_offers(misdeal_target *target, const misdeal_move *move,
                        misdeal_move_class class) {
    misdeal_player *player = target->player;
    const misdeal_runner *runner = player->runner;
    const size_t size = runner->plugin->game.move_size;
    misdeal_coverage_note_offer(target->coverage, class);
    if (player->page.count > 1) {
        const unsigned char *other =
            player->page.moves + runner->move_count % player->page.count * size;
        if (memcmp(other, move->bytes, size) != 0) {
            misdeal_coverage_note_offer(
                target->coverage, misdeal_classifier_ask(player->classifier, runner->state, other));
        }
    }
}

static bool dares(const misdeal_move *move, misdeal_move_class class, void *context) {
    misdeal_target *target = context;
    if (was_stopped) {
        return false;
    }
    const uint64_t hash = misdeal_hash_bytes(move->bytes, target->plugin->game.move_size);
    const uint32_t hazard = 1 + (uint32_t)(misdeal_mix(hash + misdeal_kind_of(class)) %
                                           (MISDEAL_BOARD_HAZARD_COUNT - 1));
    if (target->board->hazards[hazard].until > target->slot->started) {
        return false;
    }
    target->slot->hazard = hazard;
    target->slot->try_counter = misdeal_coverage_try_counter(target->coverage, class);
    /* The referee goes past a listed move that is refused, but that must not be made. */
    if ((target->ledger.broken & misdeal_law_bit(MISDEAL_LAW_LISTED_IS_VALID)) != 0) {
        misdeal_runner *runner = target->player->runner;
        if (!misdeal_runner_validate(runner, misdeal_to_move(runner->plugin, runner->state), move,
                                     NULL)) {
            return false;
        }
    }
    target->slot->moves++;
    target->ledger.moves++;
    note_offers(target, move, class);
    misdeal_coverage_note_try(target->coverage, class);
    return true;
}

static char *trace_of(const misdeal_target *target, const misdeal_fault *fault) {
    char *trace = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&trace, &length);
    misdeal_history_write(target->player->runner->history, target->player->runner->plugin, fault,
                          stream);
    fclose(stream);
    return trace;
}

/* A target that cannot post must not seem to have found nothing, nor the plugin to have crashed. */
static void give_up(misdeal_target *target, const char *error) {
    target->slot->playing = false;
    fprintf(target->log, "%s\n", error);
    target->board->broken = true;
    abort();
}

static void post_if_news(misdeal_target *target, const misdeal_fault *fault, bool ended_game) {
    misdeal_sighting sighting = misdeal_sighting_of(fault, 0, ended_game);
    sighting.is_behind = target->tolerated != 0;
    if (misdeal_ledger_enter(&target->ledger, &sighting) == MISDEAL_OLD_NEWS) {
        return;
    }
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(bytes);
    char *trace = trace_of(target, fault);
    if (!misdeal_board_post_fault(target->board, fault, trace, &error)) {
        give_up(target, bytes);
    }
    free(trace);
}

static bool tolerate(const misdeal_fault *fault, void *context) {
    misdeal_target *target = context;
    if (!misdeal_ledger_tolerates(&target->ledger, fault)) {
        return false;
    }
    /* For the ledger a check counts once a game, but a fault that it has not met is always news. */
    const misdeal_sighting sighting = misdeal_sighting_of(fault, 0, false);
    const uint64_t bit = UINT64_C(1) << sighting.check % 64;
    if ((target->tolerated & bit) == 0 || !misdeal_ledger_has(&target->ledger, &sighting)) {
        post_if_news(target, fault, false);
        target->tolerated |= bit;
    }
    return true;
}

static void count_time(misdeal_target *target) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    const double seconds = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    target->slot->cpu_seconds += seconds - target->cpu_seconds;
    target->cpu_seconds = seconds;
}

static void play_on_board(misdeal_target *target, const uint8_t *bytes, size_t size,
                          const misdeal_input *input) {
    misdeal_board *board = target->board;
    misdeal_slot *slot = target->slot;
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    /* AFL++ replaces a target that died, and tells nobody. */
    if (!misdeal_board_recover(board, slot, false, &error)) {
        give_up(target, buffer);
    }
    if (misdeal_board_is_deadly(board, bytes, size) || board->games_begun++ >= board->game_limit) {
        return;
    }
    memcpy(slot->input, bytes, size);
    slot->input_size = (uint32_t)size;
    slot->hazard = 0;
    slot->started = misdeal_wall_seconds();
    was_stopped = false;
    slot->playing = true;

    target->tolerated = 0;
    target->ledger.games++;
    misdeal_fault fault;
    if (!misdeal_player_play(target->player, input, &fault)) {
        post_if_news(target, &fault, true);
    }

    if (!was_stopped) {
        slot->playing = false;
        board->games++;
    } else if (!misdeal_board_recover(board, slot, true, &error)) {
        give_up(target, buffer);
    }
    misdeal_board_give_coverage(board, target->coverage);
    count_time(target);
}

/* ---- With a board or without ---- */

void misdeal_target_prepare(misdeal_target *target) {
    const bool has_board = target->board != NULL;
    target->player =
        misdeal_player_new(target->plugin, target->terms, has_board ? tolerate : NULL, target);
    target->player->moving = has_board ? dares : NULL;
    target->player->moved = note_move;
    misdeal_classifier_tell_words(target->player->classifier, target->coverage);
    if (has_board) {
        misdeal_heed_own_stop_signals();
        sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_continue, .sa_flags = SA_RESTART},
                  NULL);
    }
}

void misdeal_target_write_fault(const misdeal_fault *fault, const char *trace, FILE *stream) {
    char bytes[MISDEAL_SIGNATURE_MAX + MISDEAL_MESSAGE_MAX];
    misdeal_text comment = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(fault, &comment);
    misdeal_text_format(&comment, ": %s", fault->message);
    misdeal_write_comment(stream, comment.bytes);
    fputs(trace, stream);
    fflush(stream);
}

bool misdeal_target_play(misdeal_target *target, const uint8_t *bytes, size_t size,
                         uint8_t *feedback) {
    size = size < MISDEAL_INPUT_SIZE_MAX ? size : MISDEAL_INPUT_SIZE_MAX;
    const misdeal_input input = misdeal_input_split(bytes, size);
    target->feedback = feedback;
    target->last_card = 0;
    if (target->board != NULL) {
        play_on_board(target, bytes, size, &input);
        return true;
    }
    misdeal_fault fault;
    if (misdeal_player_play(target->player, &input, &fault)) {
        return true;
    }
    char *trace = trace_of(target, &fault);
    misdeal_target_write_fault(&fault, trace, target->log);
    free(trace);
    return false;
}
