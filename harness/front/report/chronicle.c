/* The replay's child describes the game and sends each record as it is made, so that the page has
 * all that happened before a crash. */
#include "front/report/chronicle.h"
#include "front/report/page.h"
#include "front/report/records.h"

#include <stdlib.h>

enum { RECORD_MESSAGE = MISDEAL_OBSERVER_MESSAGE, WARNING_MESSAGE };

typedef struct file_chronicle {
    const report_chronicle *chronicle;
    const char *file;
    const char *name;
    misdeal_status status;
    /* In the parent: the game whose block is open. */
    bool in_block;
    json_t *first_failure;
    /* In the child. */
    report_dictionary dictionary;
    void *before;
} file_chronicle;

/* ---- In the child ---- */

static void send_record(file_chronicle *self, json_t *record) {
    misdeal_rest();
    report_dictionary_flush(&self->dictionary, record);
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    report_write_record(stream, record);
    fclose(stream);
    misdeal_send_to_parent(RECORD_MESSAGE, bytes, length);
    free(bytes);
}

static bool opened(misdeal_table *table, void *context) {
    file_chronicle *self = context;
    self->dictionary = report_dictionary_new();
    self->before = misdeal_state_new(table->plugin);
    send_record(self, report_opening_record(&self->dictionary, table));
    send_record(self, report_decision_record(&self->dictionary, table));
    return true;
}

static void moving(misdeal_table *table, const misdeal_line *line, misdeal_seat seat,
                   const void *move, void *context) {
    (void)line;
    (void)seat;
    (void)move;
    const file_chronicle *self = context;
    memcpy(self->before, table->state, table->plugin->game.state_size);
}

static bool moved(misdeal_table *table, const misdeal_line *line, misdeal_seat seat,
                  const void *move, void *context) {
    file_chronicle *self = context;
    report_dictionary *dictionary = &self->dictionary;
    send_record(self,
                report_move_record(dictionary, table, self->before, line->number, seat, move));
    send_record(self, report_decision_record(dictionary, table));
    return true;
}

static void line_done(misdeal_table *table, const misdeal_line *line, void *context) {
    (void)table;
    if (line->kind == MISDEAL_LINE_EXPECT || line->kind == MISDEAL_LINE_REJECT) {
        send_record(context, report_check_record(line));
    }
}

static void warned(misdeal_table *table, const misdeal_verdict *verdict, void *context) {
    (void)table;
    (void)context;
    misdeal_send_to_parent(WARNING_MESSAGE, verdict, sizeof *verdict);
}

static void closed(misdeal_table *table, const misdeal_verdict *verdict, void *context) {
    (void)verdict;
    file_chronicle *self = context;
    if (table != NULL) {
        report_dictionary_clear(&self->dictionary);
        misdeal_state_free(table->plugin, self->before);
    }
}

/* ---- In the parent ---- */

static json_t *failure_record(const misdeal_verdict *verdict) {
    const misdeal_fault *fault = &verdict->fault;
    char buffer[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(buffer);
    if (verdict->status == MISDEAL_ERROR) {
        misdeal_text_add(&signature, "unusable line");
    } else {
        misdeal_fault_signature(fault, &signature);
    }
    const uint64_t step = verdict->move_number > 0 ? verdict->move_number : verdict->move_count;
    return json_pack("{s:s, s:I, s:I, s:o, s:o, s:o, s:o}", "kind", "failure", "step",
                     (json_int_t)step, "line", (json_int_t)verdict->line, "move",
                     front_json_text(verdict->move), "signature", front_json_text(buffer),
                     "message", front_json_text(fault->message), "detail",
                     front_json_text(fault->detail));
}

static void add_failure(file_chronicle *self, const misdeal_verdict *verdict) {
    self->chronicle->tell(self->file, verdict);
    self->status = verdict->status > self->status ? verdict->status : self->status;
    if (!self->in_block) {
        return;
    }
    json_t *record = failure_record(verdict);
    if (self->first_failure == NULL) {
        self->first_failure = json_incref(record);
    }
    report_write_record(self->chronicle->page, record);
}

static void receive(const misdeal_message *message, void *context) {
    file_chronicle *self = context;
    if (message->kind == WARNING_MESSAGE) {
        add_failure(self, message->bytes);
        return;
    }
    if (!self->in_block) {
        report_block_begin(self->chronicle->page, "game");
        self->in_block = true;
    }
    fwrite(message->bytes, 1, message->length, self->chronicle->page);
}

static void end_game(const misdeal_verdict *verdict, void *context) {
    file_chronicle *self = context;
    if (verdict->status != MISDEAL_OK) {
        add_failure(self, verdict);
    }
    if (!self->in_block) {
        return;
    }
    report_block_end(self->chronicle->page);
    json_array_append_new(self->chronicle->index,
                          json_pack("{s:o, s:I, s:o, s:o?}", "name", front_json_text(self->name),
                                    "moves", (json_int_t)verdict->move_count, "unchecked",
                                    front_json_laws(verdict->unchecked.laws), "failure",
                                    self->first_failure));
    self->in_block = false;
    self->first_failure = NULL;
}

misdeal_status report_chronicle_add(const report_chronicle *chronicle, const char *file,
                                    const char *name) {
    static const misdeal_observer observer = {.opened = opened,
                                              .moving = moving,
                                              .moved = moved,
                                              .line_done = line_done,
                                              .warned = warned,
                                              .closed = closed,
                                              .receive = receive};
    file_chronicle self = {.chronicle = chronicle, .file = file, .name = name};
    misdeal_replay_settings settings = chronicle->settings;
    settings.lenient = true;
    settings.wants_events = true;
    settings.observer = &observer;
    settings.report = end_game;
    settings.context = &self;
    misdeal_replay_file(file, &settings);
    return self.status;
}
