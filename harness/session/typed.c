/* Making sense of what a player typed: an option's number, a shorthand or a move. */
#include "session/dealer.h"

#include <inttypes.h>
#include <stdlib.h>

char *misdeal_typed_text(const char *bytes, size_t length, misdeal_input_error *error) {
    char *text = misdeal_text_normalise(bytes, length, error);
    if (text == NULL) {
        return NULL;
    }
    const char *start = text + strspn(text, " \n");
    for (length = strlen(start); length > 0 && strchr(" \n", start[length - 1]) != NULL;) {
        length--;
    }
    memmove(text, start, length);
    text[length] = '\0';
    return text;
}

static uint64_t count_options(const misdeal_table *table) {
    misdeal_beat("list");
    return misdeal_list(table->plugin, table->state, 0, NULL, 0);
}

/* Completes a refusal whose message has been written. */
static misdeal_outcome refuse(misdeal_dealer *dealer) {
    misdeal_refusal *refusal = &dealer->refusal;
    if (refusal->message[0] == '\0') {
        snprintf(refusal->message, sizeof refusal->message, "the game refuses this move");
    }
    snprintf(refusal->suggestion, sizeof refusal->suggestion,
             "Choose a number between 1 and %" PRIu64 ", or use a move command.",
             count_options(dealer->table));
    return MISDEAL_REFUSED;
}

/* Tells the parent what the plugin is about to read, in case it dies of it. */
static void announce(misdeal_seat seat, const char *text) {
    misdeal_move_note note = {.seat = seat};
    snprintf(note.text, sizeof note.text, "%s", text);
    misdeal_send_note(MISDEAL_DEALER_TRYING, &note);
}

static misdeal_outcome make_if_valid(misdeal_dealer *dealer, misdeal_seat seat,
                                     const misdeal_move *move) {
    misdeal_text reason = MISDEAL_TEXT(dealer->refusal.message);
    if (!misdeal_table_validate(dealer->table, seat, move->bytes, &reason)) {
        return refuse(dealer);
    }
    return misdeal_dealer_play(dealer, seat, move->bytes, false) ? MISDEAL_DONE : MISDEAL_FAULTED;
}

/* Returns the number in `2`, `[2]` or `select 2`, as typed; or null for anything else. */
static const char *selection_in(const char *typed) {
    misdeal_take_word(&typed, "select");
    misdeal_take_mark(&typed, '[');
    const char *number = misdeal_skip_spaces(typed);
    const char *digits = number + (*number == '-');
    const char *rest = digits + strspn(digits, "0123456789.");
    misdeal_take_mark(&rest, ']');
    return misdeal_is_digit(*digits) && misdeal_at_end(rest) ? number : NULL;
}

static misdeal_outcome take_selection(misdeal_dealer *dealer, misdeal_seat seat,
                                      const char *selection) {
    const misdeal_table *table = dealer->table;
    const uint64_t count = count_options(table);
    const int length = (int)strcspn(selection, " ]");
    const char *rest = selection;
    int64_t number = 0;
    if (!misdeal_take_number(&rest, &number) || rest != selection + length || number < 1 ||
        (uint64_t)number > count) {
        snprintf(dealer->refusal.message, sizeof dealer->refusal.message,
                 "Invalid selection: %.*s. Valid range is 1-%" PRIu64 ".",
                 length < 40 ? length : 40, selection, count);
        return refuse(dealer);
    }
    misdeal_move move = {0};
    misdeal_beat("list");
    misdeal_list(table->plugin, table->state, (uint64_t)number - 1, move.bytes, 1);
    misdeal_move_note note;
    misdeal_note_move(&note, table->plugin, seat, move.bytes);
    announce(seat, note.text);
    return make_if_valid(dealer, seat, &move);
}

/* Makes a shorthand's moves, for as long as each bot would make its own of its own accord. */
static misdeal_outcome follow(misdeal_dealer *dealer, const misdeal_seated_moves *plan) {
    const size_t move_size = dealer->table->plugin->game.move_size;
    for (size_t index = 0; index < plan->count; index++) {
        const misdeal_seated_move *next = &plan->moves[index];
        misdeal_move move = next->move;
        if (index > 0 && !misdeal_seating_is_human(dealer->seating, next->seat) &&
            !misdeal_dealer_ask_bot(dealer, &move)) {
            return MISDEAL_FAULTED;
        }
        if (memcmp(move.bytes, next->move.bytes, move_size) != 0) {
            break;
        }
        if (!misdeal_dealer_play(dealer, next->seat, move.bytes, index > 0)) {
            return MISDEAL_FAULTED;
        }
    }
    return MISDEAL_DONE;
}

static misdeal_outcome take_shorthand(misdeal_dealer *dealer, misdeal_seat seat,
                                      const misdeal_shorthand *shorthand, const char *argument) {
    const misdeal_plugin *plugin = dealer->table->plugin;
    misdeal_text reason = MISDEAL_TEXT(dealer->refusal.message);
    misdeal_seated_moves plan = {0};
    void *scratch = misdeal_state_new(plugin);
    const misdeal_expansion expansion =
        misdeal_table_expand(dealer->table, shorthand, seat, argument, scratch, &plan, &reason);
    misdeal_state_free(plugin, scratch);
    const misdeal_outcome outcome =
        expansion == MISDEAL_EXPANSION_DONE ? follow(dealer, &plan) : refuse(dealer);
    free(plan.moves);
    return outcome;
}

misdeal_outcome misdeal_dealer_take_typed(misdeal_dealer *dealer, const char *typed) {
    const misdeal_plugin *plugin = dealer->table->plugin;
    misdeal_text reason = MISDEAL_TEXT(dealer->refusal.message);
    misdeal_beat("fields");
    const misdeal_seat seat = misdeal_to_move(plugin, dealer->table->state);
    const misdeal_seat named = misdeal_take_seat(&typed);
    if (named != 0 && named != seat) {
        /* The plugin's reason might tell what that seat holds. */
        misdeal_refuse(&reason, "p%u is to move, not p%u", (unsigned)seat, (unsigned)named);
        return refuse(dealer);
    }
    typed = misdeal_skip_spaces(typed);
    const char *selection = selection_in(typed);
    if (selection != NULL) {
        return take_selection(dealer, seat, selection);
    }
    announce(seat, typed);
    const char *argument = typed;
    const misdeal_shorthand *shorthand = misdeal_take_shorthand(plugin, &argument);
    if (shorthand != NULL) {
        return take_shorthand(dealer, seat, shorthand, argument);
    }
    misdeal_move move;
    return misdeal_table_parse(dealer->table, typed, &move, &reason)
               ? make_if_valid(dealer, seat, &move)
               : refuse(dealer);
}
