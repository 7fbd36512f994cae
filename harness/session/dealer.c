/* The child that holds a session's game. It notes each move to its parent before making it, so that
 * the parent has the trace whenever the plugin dies. */
#include "session/dealer.h"

#include <inttypes.h>
#include <stdlib.h>

static void remember(misdeal_dealer *dealer, misdeal_seat seat, const void *move) {
    const misdeal_table *table = dealer->table;
    if (dealer->recent_count == MISDEAL_RECENT_MAX) {
        free(dealer->recent[0].events);
        memmove(dealer->recent, dealer->recent + 1,
                --dealer->recent_count * sizeof *dealer->recent);
    }
    const uint32_t count =
        table->events.count < MISDEAL_EVENT_MAX ? table->events.count : MISDEAL_EVENT_MAX;
    misdeal_past_move *past = &dealer->recent[dealer->recent_count++];
    *past = (misdeal_past_move){.number = table->move_count,
                                .seat = seat,
                                .events = misdeal_allocate(count + 1, sizeof *past->events),
                                .event_count = count};
    memcpy(past->move.bytes, move, table->plugin->game.move_size);
    memcpy(past->events, table->events.items, count * sizeof *past->events);
    if (misdeal_seating_is_human(dealer->seating, seat)) {
        dealer->last_human = seat;
    }
}

static bool advance(misdeal_dealer *dealer, misdeal_seat seat, const void *move) {
    if (!misdeal_table_play(dealer->table, seat, move, &dealer->fault)) {
        return false;
    }
    remember(dealer, seat, move);
    return true;
}

bool misdeal_dealer_play(misdeal_dealer *dealer, misdeal_seat seat, const void *move,
                         bool automatic) {
    misdeal_move_note note;
    misdeal_note_move(&note, dealer->table->plugin, seat, move);
    note.automatic = automatic;
    misdeal_send_note(MISDEAL_DEALER_TRYING, &note);
    if (!advance(dealer, seat, move)) {
        return false;
    }
    note.hash = misdeal_table_hash(dealer->table);
    misdeal_send_note(MISDEAL_SHEET_MOVE, &note);
    return true;
}

bool misdeal_dealer_ask_bot(misdeal_dealer *dealer, misdeal_move *move) {
    misdeal_table *table = dealer->table;
    const misdeal_lineup *lineup = &dealer->seating->lineup;
    const misdeal_seat seat = misdeal_to_move(table->plugin, table->state);
    const misdeal_bot *bot =
        misdeal_lineup_bot(lineup, seat < lineup->count ? seat : (misdeal_seat)lineup->count);
    /* A stream for each move, so that after an undo the same move gets the same reply. */
    misdeal_stream random =
        misdeal_stream_open(table->opening->seed + misdeal_mix(table->move_count), "bots");
    if (misdeal_table_choose(table, bot, &random, move, &dealer->fault)) {
        return true;
    }
    if (dealer->fault.witness_seat != 0) {
        misdeal_move_note note;
        misdeal_note_move(&note, table->plugin, seat, move->bytes);
        note.automatic = true;
        misdeal_send_note(MISDEAL_DEALER_TRYING, &note);
    }
    return false;
}

static misdeal_outcome stand(const misdeal_table *table, uint64_t option_count) {
    const misdeal_standing standing = {.option_count = option_count,
                                       .seat_count =
                                           misdeal_seat_count(table->plugin, table->state),
                                       .over = option_count == 0};
    misdeal_send_to_parent(MISDEAL_DEALER_SETTLED, &standing, sizeof standing);
    return MISDEAL_DONE;
}

/* Lets the bots play until a human has a move to make, or the game is over. */
static misdeal_outcome settle(misdeal_dealer *dealer) {
    const misdeal_table *table = dealer->table;
    const misdeal_plugin *plugin = table->plugin;
    for (uint32_t made = 0;; made++) {
        misdeal_beat("fields");
        if (misdeal_is_over(plugin, table->state)) {
            return stand(table, 0);
        }
        const misdeal_seat seat = misdeal_to_move(plugin, table->state);
        misdeal_beat("list");
        const uint64_t option_count = misdeal_list(plugin, table->state, 0, NULL, 0);
        if (seat == 0 || seat > plugin->game.seats_max || option_count == 0) {
            misdeal_fault_set(&dealer->fault, MISDEAL_LAW_NO_DEADLOCK, "", "",
                              "the game is not over, but there is no move");
            return MISDEAL_FAULTED;
        }
        if (misdeal_seating_is_human(dealer->seating, seat) || made == MISDEAL_MAX_MOVES_DEFAULT) {
            return stand(table, option_count);
        }
        misdeal_move move;
        if (!misdeal_dealer_ask_bot(dealer, &move) ||
            !misdeal_dealer_play(dealer, seat, move.bytes, true)) {
            return MISDEAL_FAULTED;
        }
    }
}

static void send_hash(misdeal_dealer *dealer, uint32_t kind) {
    const uint64_t hash = misdeal_table_hash(dealer->table);
    misdeal_send_to_parent(kind, &hash, sizeof hash);
}

static misdeal_outcome deal(misdeal_dealer *dealer, const misdeal_opening *opening) {
    misdeal_table *table = dealer->table;
    misdeal_text message = MISDEAL_TEXT(dealer->refusal.message);
    misdeal_input_error error;
    if (!misdeal_table_open(table, opening, &error)) {
        misdeal_text_add(&message, error.message);
        return MISDEAL_REFUSED;
    }
    const uint32_t seat_count = misdeal_seat_count(table->plugin, table->state);
    if (dealer->seating->lineup.count > seat_count) {
        misdeal_text_format(&message, "%" PRIu32 " players for %" PRIu32 " seats",
                            dealer->seating->lineup.count, seat_count);
        return MISDEAL_REFUSED;
    }
    for (misdeal_seat seat = (misdeal_seat)seat_count; seat > 0; seat--) {
        dealer->last_human =
            misdeal_seating_is_human(dealer->seating, seat) ? seat : dealer->last_human;
    }
    misdeal_opening spelled = {0};
    misdeal_opening_copy(&spelled, opening);
    misdeal_opening_spell_out(&spelled, table->plugin);
    misdeal_send_opening(&spelled);
    misdeal_opening_clear(&spelled);
    send_hash(dealer, MISDEAL_DEALER_DEALT);
    return MISDEAL_DONE;
}

/* Makes a move that was legal in another process. */
static bool make_again(misdeal_dealer *dealer, const misdeal_sheet_move *made) {
    char buffer[MISDEAL_MESSAGE_MAX / 2];
    misdeal_text reason = MISDEAL_TEXT(buffer);
    misdeal_move move;
    if (!misdeal_table_parse(dealer->table, made->text, &move, &reason) ||
        !misdeal_table_validate(dealer->table, made->seat, move.bytes, &reason)) {
        return misdeal_fault_set(&dealer->fault, MISDEAL_LAW_ILLEGAL_MOVE, "", "",
                                 "`%.200s` was legal, but is refused when it is made again: %s",
                                 made->text, buffer);
    }
    if (!advance(dealer, made->seat, move.bytes)) {
        return false;
    }
    send_hash(dealer, MISDEAL_DEALER_REPLAYED);
    return true;
}

static misdeal_outcome start(misdeal_dealer *dealer, const misdeal_scoresheet *sheet) {
    misdeal_outcome outcome = deal(dealer, &sheet->opening);
    for (size_t index = 0; outcome == MISDEAL_DONE && index < sheet->count; index++) {
        outcome = make_again(dealer, &sheet->moves[index]) ? MISDEAL_DONE : MISDEAL_FAULTED;
    }
    return outcome;
}

static void finish_request(misdeal_dealer *dealer, misdeal_outcome outcome) {
    outcome = outcome == MISDEAL_DONE ? settle(dealer) : outcome;
    if (outcome == MISDEAL_DONE) {
        misdeal_send_to_parent(MISDEAL_DEALER_DONE, NULL, 0);
    } else if (outcome == MISDEAL_REFUSED) {
        misdeal_send_to_parent(MISDEAL_DEALER_REFUSED, &dealer->refusal, sizeof dealer->refusal);
    } else {
        misdeal_send_to_parent(MISDEAL_DEALER_FAULT, &dealer->fault, sizeof dealer->fault);
    }
}

static misdeal_scene current_scene(const misdeal_dealer *dealer) {
    const misdeal_table *table = dealer->table;
    misdeal_beat("fields");
    const misdeal_seat viewer = misdeal_is_over(table->plugin, table->state)
                                    ? dealer->last_human
                                    : misdeal_to_move(table->plugin, table->state);
    size_t first = dealer->recent_count;
    while (first > 0 && dealer->recent[--first].seat != viewer) {
    }
    return (misdeal_scene){.plugin = table->plugin,
                           .state = table->state,
                           .viewer = viewer,
                           .recent = dealer->recent + first,
                           .recent_count = dealer->recent_count - first};
}

static void describe(const misdeal_dealer *dealer, const misdeal_description_request *request) {
    const misdeal_scene scene = current_scene(dealer);
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    request->describe(&scene, request->request, stream);
    fclose(stream);
    misdeal_send_to_parent(MISDEAL_DEALER_DONE, bytes, length);
    free(bytes);
}

void misdeal_dealer_serve(const misdeal_session_settings *settings,
                          const misdeal_scoresheet *sheet) {
    misdeal_dealer dealer = {.seating = &settings->seating,
                             .table = misdeal_table_new(settings->plugin, NULL),
                             .last_human = 1};
    dealer.table->wants_events = true;
    finish_request(&dealer, start(&dealer, sheet));
    for (misdeal_message request; misdeal_receive_from_parent(&request);) {
        if (request.kind == MISDEAL_DEALER_DESCRIBE) {
            describe(&dealer, request.bytes);
        } else {
            finish_request(&dealer, misdeal_dealer_take_typed(&dealer, request.bytes));
        }
    }
    while (dealer.recent_count > 0) {
        free(dealer.recent[--dealer.recent_count].events);
    }
    misdeal_table_free(dealer.table);
}
