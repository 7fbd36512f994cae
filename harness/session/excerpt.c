/* Reading the beginning of a trace into a scoresheet, by following its replay. */
#include "session/sheet_messages.h"

#include <inttypes.h>

enum { WARNING_MESSAGE = MISDEAL_SHEET_MESSAGE_END };

typedef struct excerpt_reader {
    const misdeal_excerpt *excerpt;
    misdeal_scoresheet *sheet;
    misdeal_verdict *verdict;
} excerpt_reader;

static bool opened(misdeal_table *table, void *context) {
    const excerpt_reader *reader = context;
    misdeal_send_opening(table->opening);
    return reader->excerpt->at > 0;
}

static bool moved(misdeal_table *table, const misdeal_line *line, misdeal_seat seat,
                  const void *move, void *context) {
    (void)line;
    const excerpt_reader *reader = context;
    misdeal_move_note note;
    misdeal_note_move(&note, table->plugin, seat, move);
    misdeal_send_note(MISDEAL_SHEET_MOVE, &note);
    return table->move_count < reader->excerpt->at;
}

static void warned(misdeal_table *table, const misdeal_verdict *verdict, void *context) {
    (void)table;
    (void)context;
    misdeal_send_to_parent(WARNING_MESSAGE, verdict, sizeof *verdict);
}

static void receive(const misdeal_message *message, void *context) {
    const excerpt_reader *reader = context;
    if (message->kind == WARNING_MESSAGE) {
        reader->excerpt->warn(message->bytes, reader->excerpt->context);
    } else {
        misdeal_scoresheet_receive(reader->sheet, message);
    }
}

static void report(const misdeal_verdict *verdict, void *context) {
    const excerpt_reader *reader = context;
    *reader->verdict = *verdict;
}

bool misdeal_scoresheet_read(misdeal_scoresheet *sheet, const misdeal_excerpt *excerpt,
                             const misdeal_replay_settings *settings, misdeal_verdict *problem) {
    static const misdeal_observer observer = {
        .opened = opened, .moved = moved, .warned = warned, .receive = receive};
    excerpt_reader reader = {excerpt, sheet, problem};
    const misdeal_replay_settings following = {.plugin = settings->plugin,
                                               .fallback = settings->fallback,
                                               .ignore_hashes = settings->ignore_hashes,
                                               .no_laws = true,
                                               .lenient = true,
                                               .first_only = true,
                                               .child = settings->child,
                                               .observer = &observer,
                                               .report = report,
                                               .context = &reader};
    const misdeal_status status =
        excerpt->path != NULL
            ? misdeal_replay_file(excerpt->path, &following)
            : misdeal_replay_text(excerpt->text, excerpt->length, &following, NULL);
    if (status == MISDEAL_ERROR || sheet->opening.game[0] == '\0') {
        return false;
    }
    if (status == MISDEAL_FAILED) {
        excerpt->warn(problem, excerpt->context);
    } else if (excerpt->at != MISDEAL_AT_END && sheet->count < excerpt->at) {
        *problem = (misdeal_verdict){.status = MISDEAL_ERROR};
        return misdeal_fault_set(&problem->fault, MISDEAL_NO_LAW, "", "",
                                 "there is no move %" PRIu64 ": the trace has %zu", excerpt->at,
                                 sheet->count);
    }
    return true;
}
