/* A session's parent side: it sends requests to the game's server, and keeps the trace. */
#include "tools/session/server.h"

#include <stdlib.h>

struct misdeal_session {
    misdeal_session_settings settings;
    misdeal_child *server; /* null before the start, and after a fault */
    /* Only moves: those made, with their hashes, and then any that a new server has yet to make
     * again, or the one that the plugin is busy with or died of. A line's number is 0 if nobody
     * typed it. */
    misdeal_trace trace;
    size_t made;
    bool is_dealt;
    uint64_t start_hash;
    misdeal_standing standing;
    bool has_fault;
    misdeal_fault fault;
    /* The request in hand. */
    size_t stored;       /* the lines before this one were there before it */
    const char *comment; /* for its first move */
    misdeal_outcome outcome;
    misdeal_refusal refusal;
    char *description;
};

misdeal_session *misdeal_session_new(const misdeal_session_settings *settings,
                                     misdeal_trace *trace) {
    misdeal_session *session = misdeal_allocate(1, sizeof *session);
    session->settings = *settings;
    session->trace = *trace;
    *trace = (misdeal_trace){0};
    return session;
}

static void end_server(misdeal_session *session) {
    misdeal_child_free(session->server);
    session->server = NULL;
}

void misdeal_session_free(misdeal_session *session) {
    if (session != NULL) {
        end_server(session);
        misdeal_trace_clear(&session->trace);
        free(session);
    }
}

/* ---- Requests ---- */

static void note_attempt(misdeal_session *session, misdeal_line line) {
    if (session->made >= session->stored) {
        line.comment = session->made == session->stored ? session->comment : NULL;
        misdeal_trace_remove(&session->trace, session->made, SIZE_MAX);
        misdeal_trace_add(&session->trace, &line);
    }
}

static void receive(const misdeal_message *message, void *context) {
    misdeal_session *session = context;
    switch (message->kind) {
    case SESSION_OPENING:
        misdeal_opening_unpack(message->bytes, message->length, &session->trace.opening);
        break;
    case SESSION_DEALT:
        memcpy(&session->start_hash, message->bytes, sizeof session->start_hash);
        session->is_dealt = true;
        break;
    case SESSION_TRYING:
        note_attempt(session, misdeal_line_unpack(message->bytes));
        break;
    case SESSION_MADE:
        memcpy(&session->trace.lines[session->made++].hash, message->bytes, sizeof(uint64_t));
        break;
    case SESSION_STANDING:
        memcpy(&session->standing, message->bytes, sizeof session->standing);
        break;
    case SESSION_DESCRIPTION:
        session->description = misdeal_copy_string(message->bytes);
        break;
    case SESSION_REFUSED:
        memcpy(&session->refusal, message->bytes, sizeof session->refusal);
        session->outcome = MISDEAL_REFUSED;
        break;
    default:
        memcpy(&session->fault, message->bytes, sizeof session->fault);
        session->outcome = MISDEAL_FAULTED;
    }
}

static void keep_waiting(void *context) {
    const misdeal_session *session = context;
    if (session->settings.waiting != NULL) {
        session->settings.waiting(session, session->settings.context);
    }
}

static misdeal_outcome ask(misdeal_session *session, uint32_t kind, const void *bytes,
                           size_t length, misdeal_refusal *refusal) {
    session->stored = session->trace.count;
    session->outcome = MISDEAL_DONE;
    misdeal_child_send(session->server, kind, bytes, length);
    if (misdeal_server_await(session->server, receive, session, &session->fault) !=
        MISDEAL_ISOLATION_FINISHED) {
        session->outcome = MISDEAL_FAULTED;
    }
    session->comment = NULL;
    /* After a fault, the move that led to it stays. */
    const bool is_faulted = session->outcome == MISDEAL_FAULTED;
    misdeal_trace_remove(&session->trace, session->made + (is_faulted && session->is_dealt),
                         SIZE_MAX);
    if (is_faulted) {
        session->has_fault = true;
        end_server(session);
        session->standing = (misdeal_standing){0};
    } else if (session->outcome == MISDEAL_REFUSED) {
        *refusal = session->refusal;
    }
    return session->outcome;
}

static misdeal_outcome refuse(misdeal_refusal *refusal, const char *message,
                              const char *suggestion) {
    snprintf(refusal->message, sizeof refusal->message, "%s", message);
    snprintf(refusal->suggestion, sizeof refusal->suggestion, "%s", suggestion);
    return MISDEAL_REFUSED;
}

/* Replaces the server by one that makes the trace's first `count` moves. */
static misdeal_outcome restart(misdeal_session *session, size_t count, misdeal_refusal *refusal) {
    /* An engine's log may well name every card. */
    const misdeal_child_settings child = {
        .timeout = session->settings.timeout,
        .quiet = session->settings.plugin->engine != NULL &&
                 misdeal_seating_keeps_secrets(&session->settings.seating),
        .outlasts_stop = true,
        .waiting = keep_waiting};
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    /* The child gets the shorter trace; ours is cut only once there is a child. */
    misdeal_trace shorter = session->trace;
    shorter.count = count;
    misdeal_child *server = session_server_start(&session->settings, &shorter, &child, &error);
    if (server == NULL) {
        return refuse(refusal, buffer, "");
    }
    end_server(session);
    misdeal_trace_remove(&session->trace, count, SIZE_MAX);
    session->server = server;
    session->is_dealt = false;
    session->made = 0;
    session->has_fault = false;
    return ask(session, SESSION_START, "", 0, refusal);
}

misdeal_outcome misdeal_session_start(misdeal_session *session, misdeal_refusal *refusal) {
    return restart(session, session->trace.count, refusal);
}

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
    if (session->server == NULL) {
        return MISDEAL_FAULTED;
    }
    if (session->standing.over) {
        return refuse(refusal, "the game is over", "");
    }
    char *line = clean_line(typed, refusal);
    if (line == NULL) {
        return MISDEAL_REFUSED;
    }
    session->comment = comment;
    const misdeal_outcome outcome = ask(session, SESSION_TYPED, line, strlen(line), refusal);
    free(line);
    return outcome;
}

misdeal_outcome misdeal_session_undo(misdeal_session *session, misdeal_refusal *refusal) {
    for (size_t count = session->trace.count; count-- > 0;) {
        const misdeal_line *line = &session->trace.lines[count];
        if (line->number != 0 && misdeal_seating_is_human(&session->settings.seating, line->seat)) {
            return restart(session, count, refusal);
        }
    }
    return refuse(refusal, "there is no move to undo", "");
}

char *misdeal_session_describe(misdeal_session *session, misdeal_describer *describe,
                               const void *request, size_t size) {
    if (session->server == NULL) {
        return NULL;
    }
    session_description_request *whole = misdeal_allocate(1, sizeof *whole + size);
    whole->describe = describe;
    if (size > 0) {
        memcpy(whole->request, request, size);
    }
    session->description = NULL;
    misdeal_refusal never;
    ask(session, SESSION_DESCRIBE, whole, sizeof *whole + size, &never);
    free(whole);
    return session->description;
}

/* ---- How the game stands ---- */

const misdeal_fault *misdeal_session_fault(const misdeal_session *session) {
    return session->has_fault ? &session->fault : NULL;
}

uint64_t misdeal_session_move_count(const misdeal_session *session) {
    return session->made;
}

misdeal_standing misdeal_session_standing(const misdeal_session *session) {
    return session->standing;
}

static void write_fault(FILE *stream, const misdeal_fault *fault) {
    char buffer[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(buffer);
    misdeal_fault_signature(fault, &signature);
    char *comment = misdeal_format_string("%s: %s\nmisdeal %s\n%s", buffer, fault->message,
                                          misdeal_version(), fault->detail);
    misdeal_write_comment(stream, comment);
    free(comment);
}

char *misdeal_session_trace(const misdeal_session *session) {
    const misdeal_trace *trace = &session->trace;
    const misdeal_fault *fault = misdeal_session_fault(session);
    /* An unfinished one is like a finding: the fix may change any hash, or forbid the last move. */
    const bool is_recording = session->is_dealt && session->made == trace->count && fault == NULL;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    if (fault != NULL && fault->law != MISDEAL_NO_LAW) {
        write_fault(stream, fault);
    }
    if (trace->comment != NULL) {
        misdeal_write_comment(stream, trace->comment);
    }
    misdeal_write_opening(stream, &trace->opening);
    if (is_recording) {
        misdeal_write_line(
            stream, &(misdeal_line){.kind = MISDEAL_LINE_START, .hash = session->start_hash});
    }
    for (size_t index = 0; index < trace->count; index++) {
        misdeal_line line = trace->lines[index];
        line.kind = is_recording || index + 1 < trace->count ? MISDEAL_LINE_MOVE : MISDEAL_LINE_TRY;
        line.has_hash = is_recording;
        if (line.comment != NULL) {
            misdeal_write_comment(stream, line.comment);
        }
        misdeal_write_line(stream, &line);
    }
    if (is_recording) {
        misdeal_write_line(stream, &(misdeal_line){.kind = MISDEAL_LINE_END});
    }
    fclose(stream);
    return text;
}
