/* A session's parent side: it sends requests to the dealer, and keeps the scoresheet. */
#include "session/dealer.h"
#include "session/private.h"

#include <stdlib.h>

/* A plugin that has said nothing for this long may never answer. */
static const double patience_seconds = 0.2;

misdeal_session *misdeal_session_new(const misdeal_session_settings *settings,
                                     misdeal_scoresheet *sheet) {
    misdeal_session *session = misdeal_allocate(1, sizeof *session);
    session->settings = *settings;
    session->sheet = *sheet;
    *sheet = (misdeal_scoresheet){0};
    return session;
}

static void forget_attempt(misdeal_session *session) {
    free(session->attempt.text);
    free(session->attempt.comment);
    session->attempt = (misdeal_sheet_move){0};
}

static void dismiss_dealer(misdeal_session *session) {
    misdeal_child_free(session->dealer);
    session->dealer = NULL;
}

void misdeal_session_free(misdeal_session *session) {
    if (session == NULL) {
        return;
    }
    dismiss_dealer(session);
    forget_attempt(session);
    misdeal_scoresheet_clear(&session->sheet);
    free(session);
}

static void take_note(misdeal_session *session, const misdeal_message *message) {
    misdeal_scoresheet *sheet = &session->sheet;
    /* A comment waits in the attempt until its move has been made. */
    char *comment = session->attempt.comment;
    switch (message->kind) {
    case MISDEAL_DEALER_DEALT:
        sheet->start_hash = *(const uint64_t *)message->bytes;
        session->dealt = true;
        break;
    case MISDEAL_DEALER_REPLAYED:
        sheet->moves[session->made++].hash = *(const uint64_t *)message->bytes;
        break;
    case MISDEAL_DEALER_TRYING:
        free(session->attempt.text);
        session->attempt = misdeal_noted_move(message);
        session->attempt.comment = comment;
        break;
    case MISDEAL_SHEET_MOVE:
        misdeal_scoresheet_receive(sheet, message);
        sheet->moves[session->made++].comment = comment;
        session->attempt.comment = NULL;
        forget_attempt(session);
        break;
    case MISDEAL_DEALER_SETTLED:
        memcpy(&session->standing, message->bytes, sizeof session->standing);
        break;
    default:
        misdeal_scoresheet_receive(sheet, message);
    }
}

static misdeal_outcome end_with_fault(misdeal_session *session) {
    misdeal_scoresheet *sheet = &session->sheet;
    dismiss_dealer(session);
    if (session->dealt && session->made < sheet->count) {
        misdeal_scoresheet_cut(sheet, session->made + 1);
        session->attempt = sheet->moves[--sheet->count];
    }
    misdeal_scoresheet_cut(sheet, session->made);
    session->standing = (misdeal_standing){0};
    return MISDEAL_FAULTED;
}

/* Follows the dealer to the end of its answer, which is left in `message`. */
static misdeal_outcome await(misdeal_session *session, misdeal_message *message) {
    for (;;) {
        size_t which = 0;
        const misdeal_child_news news =
            misdeal_children_wait(&session->dealer, 1, patience_seconds, &which, message);
        if (news == MISDEAL_CHILD_SILENT) {
            if (session->settings.waiting != NULL) {
                session->settings.waiting(session, session->settings.context);
            }
        } else if (news != MISDEAL_CHILD_MESSAGE) {
            misdeal_child_fault(session->dealer, &session->fault);
            return end_with_fault(session);
        } else if (message->kind == MISDEAL_DEALER_FAULT) {
            memcpy(&session->fault, message->bytes, sizeof session->fault);
            return end_with_fault(session);
        } else if (message->kind < MISDEAL_DEALER_DONE) {
            take_note(session, message);
        } else {
            forget_attempt(session);
            return message->kind == MISDEAL_DEALER_DONE ? MISDEAL_DONE : MISDEAL_REFUSED;
        }
    }
}

static misdeal_outcome await_outcome(misdeal_session *session, misdeal_refusal *refusal) {
    misdeal_message message;
    const misdeal_outcome outcome = await(session, &message);
    if (outcome == MISDEAL_REFUSED) {
        memcpy(refusal, message.bytes, sizeof *refusal);
    }
    return outcome;
}

static misdeal_outcome refuse(misdeal_refusal *refusal, const char *message,
                              const char *suggestion) {
    snprintf(refusal->message, sizeof refusal->message, "%s", message);
    snprintf(refusal->suggestion, sizeof refusal->suggestion, "%s", suggestion);
    return MISDEAL_REFUSED;
}

static void serve(void *context) {
    const misdeal_session *session = context;
    misdeal_dealer_serve(&session->settings, &session->sheet);
}

/* Replaces the dealer by one that makes the sheet's first `count` moves. */
static misdeal_outcome restart(misdeal_session *session, size_t count, misdeal_refusal *refusal) {
    const misdeal_child_settings settings = {.timeout = session->settings.timeout};
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    /* The child gets a copy of the shorter sheet; ours is cut only once there is a child. */
    const size_t whole_count = session->sheet.count;
    session->sheet.count = count;
    misdeal_child *dealer = misdeal_child_start(serve, session, &settings, &error);
    session->sheet.count = whole_count;
    if (dealer == NULL) {
        return refuse(refusal, buffer, "");
    }
    dismiss_dealer(session);
    forget_attempt(session);
    misdeal_scoresheet_cut(&session->sheet, count);
    session->dealer = dealer;
    session->dealt = false;
    session->made = 0;
    session->fault.law = MISDEAL_NO_LAW;
    return await_outcome(session, refusal);
}

misdeal_outcome misdeal_session_start(misdeal_session *session, misdeal_refusal *refusal) {
    return restart(session, session->sheet.count, refusal);
}

/* Returns the one line of a typed move, to free(), as plugins expect it; or null. */
static char *clean_line(const char *typed, misdeal_refusal *refusal) {
    static const char advice[] = "Give one option's number, or one move command.";
    if (strlen(typed) >= MISDEAL_MOVE_TEXT_MAX) {
        refuse(refusal, "the move is longer than the limit of 16 KiB", advice);
        return NULL;
    }
    misdeal_input_error error;
    char *line = misdeal_typed_text(typed, strlen(typed), &error);
    if (line == NULL) {
        refuse(refusal, error.message, advice);
        return NULL;
    }
    if (line[0] == '\0' || strchr(line, '\n') != NULL) {
        refuse(refusal, line[0] == '\0' ? "the move is empty" : "a move is one line", advice);
        free(line);
        return NULL;
    }
    return line;
}

misdeal_outcome misdeal_session_move(misdeal_session *session, const char *typed,
                                     const char *comment, misdeal_refusal *refusal) {
    if (session->dealer == NULL) {
        return MISDEAL_FAULTED;
    }
    if (session->standing.over) {
        return refuse(refusal, "the game is over", "");
    }
    char *line = clean_line(typed, refusal);
    if (line == NULL) {
        return MISDEAL_REFUSED;
    }
    session->attempt.comment = comment != NULL ? misdeal_copy_string(comment) : NULL;
    misdeal_child_send(session->dealer, MISDEAL_DEALER_MOVE, line, strlen(line));
    free(line);
    return await_outcome(session, refusal);
}

static bool was_typed(const misdeal_session *session, const misdeal_sheet_move *move) {
    return move->text != NULL && !move->automatic &&
           misdeal_seating_is_human(&session->settings.seating, move->seat);
}

misdeal_outcome misdeal_session_undo(misdeal_session *session, misdeal_refusal *refusal) {
    size_t count = session->sheet.count;
    bool found = was_typed(session, &session->attempt);
    while (!found && count > 0) {
        found = was_typed(session, &session->sheet.moves[--count]);
    }
    return found ? restart(session, count, refusal)
                 : refuse(refusal, "there is no move to undo", "");
}

char *misdeal_session_describe(misdeal_session *session, misdeal_describer *describe,
                               const void *request, size_t size) {
    if (session->dealer == NULL) {
        return NULL;
    }
    misdeal_description_request *whole = misdeal_allocate(1, sizeof *whole + size);
    whole->describe = describe;
    if (size > 0) {
        memcpy(whole->request, request, size);
    }
    misdeal_child_send(session->dealer, MISDEAL_DEALER_DESCRIBE, whole, sizeof *whole + size);
    free(whole);
    misdeal_message message;
    return await(session, &message) == MISDEAL_DONE ? misdeal_copy_string(message.bytes) : NULL;
}

const misdeal_fault *misdeal_session_fault(const misdeal_session *session) {
    return session->fault.law != MISDEAL_NO_LAW ? &session->fault : NULL;
}

uint64_t misdeal_session_move_count(const misdeal_session *session) {
    return session->sheet.count;
}

misdeal_standing misdeal_session_standing(const misdeal_session *session) {
    return session->standing;
}
