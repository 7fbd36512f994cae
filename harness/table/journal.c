/* The journal's shared memory, and the trace that is made from it. */
#include "shared/journal_layout.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/trace.h>
#include <stdlib.h>

misdeal_journal *misdeal_journal_new(const misdeal_plugin *plugin, uint64_t move_capacity) {
    const size_t entry_size = ((size_t)plugin->game.move_size / 8 + 1) * 8;
    const size_t size =
        sizeof(misdeal_journal) + (size_t)move_capacity * entry_size + sizeof(misdeal_move);
    misdeal_journal *journal = misdeal_share(size);
    journal->plugin = plugin;
    journal->size = size;
    journal->move_size = plugin->game.move_size;
    journal->entry_size = entry_size;
    journal->capacity = move_capacity;
    return journal;
}

void misdeal_journal_free(misdeal_journal *journal) {
    if (journal != NULL) {
        misdeal_unshare(journal, journal->size);
    }
}

/* Returns how many of the assignments fitted. */
static size_t flatten(const misdeal_assignments *list, misdeal_text *text) {
    for (size_t index = 0; index < list->count; index++) {
        const misdeal_assignment *item = &list->items[index];
        misdeal_text_add_bytes(text, item->name, strlen(item->name) + 1);
        misdeal_text_add_bytes(text, item->value, strlen(item->value) + 1);
        if (text->truncated) {
            return index;
        }
    }
    return list->count;
}

static const char *unflatten(const char *text, size_t count, misdeal_assignments *list) {
    for (; count > 0; count--) {
        const char *value = text + strlen(text) + 1;
        misdeal_assignments_add(list, text, value, 0);
        text = value + strlen(value) + 1;
    }
    return text;
}

void misdeal_journal_begin(misdeal_journal *journal, const misdeal_opening *opening) {
    flat_opening *flat = &journal->opening;
    flat->seed = opening->seed;
    flat->rules = opening->rules;
    flat->exact = opening->exact;
    flat->wishes = opening->wishes;
    misdeal_text text = MISDEAL_TEXT(flat->text);
    flat->option_count = flatten(&opening->options, &text);
    flat->set_count = flatten(&opening->sets, &text);
    misdeal_journal_cut(journal, 0);
}

void misdeal_journal_opening(const misdeal_journal *journal, misdeal_opening *opening) {
    const flat_opening *flat = &journal->opening;
    misdeal_opening_clear(opening);
    snprintf(opening->game, sizeof opening->game, "%s", journal->plugin->game.name);
    opening->seed = flat->seed;
    opening->rules = flat->rules;
    opening->exact = flat->exact;
    opening->wishes = flat->wishes;
    const char *sets = unflatten(flat->text, flat->option_count, &opening->options);
    unflatten(sets, flat->set_count, &opening->sets);
}

void misdeal_journal_add(misdeal_journal *journal, misdeal_seat seat, const void *move) {
    journal_add(journal, seat, move);
}

void misdeal_journal_cut(misdeal_journal *journal, uint64_t move_count) {
    if (move_count < journal->length) {
        journal->length = move_count;
    }
    journal->witness_seat = 0;
}

void misdeal_journal_consider(misdeal_journal *journal, misdeal_seat seat, const void *move) {
    journal_consider(journal, seat, move);
}

uint64_t misdeal_journal_length(const misdeal_journal *journal) {
    return journal->length;
}

const void *misdeal_journal_move(const misdeal_journal *journal, uint64_t index,
                                 misdeal_seat *seat) {
    const unsigned char *entry = journal->entries + index * journal->entry_size;
    *seat = entry[journal->move_size];
    return entry;
}

void misdeal_journal_blame(const misdeal_journal *journal, misdeal_fault *fault) {
    fault->move_count = journal->length;
    fault->witness_seat = journal->witness_seat;
    fault->witness = (misdeal_move){0};
    memcpy(fault->witness.bytes, journal_next(journal), journal->move_size);
}

static void write_move(const misdeal_plugin *plugin, misdeal_line_kind kind, misdeal_seat seat,
                       const void *move, FILE *stream) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_beat("format");
    plugin->game.format(move, &text);
    misdeal_write_line(stream, &(misdeal_line){.kind = kind, .seat = seat, .text = buffer});
}

void misdeal_journal_write(const misdeal_journal *journal, const misdeal_fault *fault,
                           FILE *stream) {
    misdeal_opening opening = {0};
    misdeal_journal_opening(journal, &opening);
    misdeal_opening_spell_out(&opening, journal->plugin);
    misdeal_write_opening(stream, &opening);
    misdeal_opening_clear(&opening);

    const bool cut = fault != NULL && fault->move_count < journal->length;
    const uint64_t length = cut ? fault->move_count : journal->length;
    const bool witnessed = fault != NULL && fault->witness_seat != 0;
    for (uint64_t index = 0; index < length; index++) {
        const bool tried = fault != NULL && !witnessed && index + 1 == length;
        misdeal_seat seat = 0;
        const void *move = misdeal_journal_move(journal, index, &seat);
        write_move(journal->plugin, tried ? MISDEAL_LINE_TRY : MISDEAL_LINE_MOVE, seat, move,
                   stream);
    }
    if (witnessed) {
        write_move(journal->plugin, MISDEAL_LINE_TRY, fault->witness_seat, fault->witness.bytes,
                   stream);
    }
}

typedef struct trace_job {
    const misdeal_journal *journal;
    const misdeal_fault *fault;
    FILE *trace;
} trace_job;

static void write_in_child(void *context) {
    const trace_job *job = context;
    FILE *stream = misdeal_stream_to_parent(0);
    /* Line by line, so that all that came before a crash arrives. */
    setvbuf(stream, NULL, _IOLBF, BUFSIZ);
    misdeal_journal_write(job->journal, job->fault, stream);
    fclose(stream);
}

static void collect(const misdeal_message *message, void *context) {
    const trace_job *job = context;
    fwrite(message->bytes, 1, message->length, job->trace);
}

char *misdeal_journal_trace(const misdeal_journal *journal, const misdeal_fault *fault) {
    /* A plugin that hangs here has done so once already, and needs no second full timeout. */
    static const misdeal_child_settings settings = {
        .timeout = 1.0, .quiet = true, .hasty = true, .outlasts_stop = true};
    char *trace = NULL;
    size_t length = 0;
    trace_job job = {journal, fault, misdeal_memory_stream(&trace, &length)};
    misdeal_fault death;
    misdeal_isolate(write_in_child, collect, &job, &settings, &death);
    if (ftell(job.trace) == 0) {
        /* The deal itself is what dies, so the options stay as they were given. */
        misdeal_opening opening = {0};
        misdeal_journal_opening(journal, &opening);
        misdeal_write_opening(job.trace, &opening);
        misdeal_opening_clear(&opening);
    }
    fclose(job.trace);
    return trace;
}
