/* A session's trace. It is written from the scoresheet alone, whatever became of the plugin. */
#include "session/private.h"

#include <stdlib.h>

static void write_fault(FILE *stream, const misdeal_fault *fault) {
    char buffer[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(buffer);
    misdeal_fault_signature(fault, &signature);
    char *comment = misdeal_format_string("%s: %s\nmisdeal %s\n%s", buffer, fault->message,
                                          misdeal_version(), fault->detail);
    misdeal_write_comment(stream, comment);
    free(comment);
}

static void write_move(FILE *stream, misdeal_line_kind kind, const misdeal_sheet_move *move,
                       bool has_hash) {
    if (move->comment != NULL) {
        misdeal_write_comment(stream, move->comment);
    }
    misdeal_write_line(stream, &(misdeal_line){.kind = kind,
                                               .seat = move->seat,
                                               .text = move->text,
                                               .has_hash = has_hash,
                                               .hash = move->hash});
}

static void write_recording(FILE *stream, const misdeal_scoresheet *sheet) {
    misdeal_write_line(
        stream,
        &(misdeal_line){.kind = MISDEAL_LINE_START, .has_hash = true, .hash = sheet->start_hash});
    for (size_t index = 0; index < sheet->count; index++) {
        write_move(stream, MISDEAL_LINE_MOVE, &sheet->moves[index], true);
    }
    misdeal_write_line(stream, &(misdeal_line){.kind = MISDEAL_LINE_END});
}

/* As in a finding, there is no hash and the last move is tried: the fix may change either. */
static void write_unfinished(FILE *stream, const misdeal_session *session) {
    const misdeal_scoresheet *sheet = &session->sheet;
    const bool attempted = session->attempt.text != NULL;
    for (size_t index = 0; index < sheet->count; index++) {
        const bool last = !attempted && index + 1 == sheet->count;
        write_move(stream, last ? MISDEAL_LINE_TRY : MISDEAL_LINE_MOVE, &sheet->moves[index],
                   false);
    }
    if (attempted) {
        write_move(stream, MISDEAL_LINE_TRY, &session->attempt, false);
    }
}

char *misdeal_session_trace(const misdeal_session *session) {
    const misdeal_scoresheet *sheet = &session->sheet;
    const misdeal_fault *fault = misdeal_session_fault(session);
    char *trace = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&trace, &length);
    if (fault != NULL) {
        write_fault(stream, fault);
    }
    if (sheet->comment != NULL) {
        misdeal_write_comment(stream, sheet->comment);
    }
    misdeal_write_opening(stream, &sheet->opening);
    const bool settled =
        session->dealt && session->made == sheet->count && session->attempt.text == NULL;
    if (settled && fault == NULL) {
        write_recording(stream, sheet);
    } else {
        write_unfinished(stream, session);
    }
    fclose(stream);
    return trace;
}
