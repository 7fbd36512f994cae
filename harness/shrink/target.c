/* Finding out how a trace fails, and turning it into a script that ends at the failure. */
#include "base/symptoms.h"
#include "shrink/expectations.h"
#include "shrink/shrinker.h"

#include <stdlib.h>

/* A call that takes this long is taken for a hang while shrinking. */
static const double hang_timeout = 0.02;
/* The first replay is that of a long game, so it is given longer. */
static const double first_hang_timeout = 0.2;

enum { MOVE_MESSAGE = MISDEAL_OBSERVER_MESSAGE, WITNESS_MESSAGE };

/* The first replay of a trace. */
typedef struct survey {
    const char *text;
    size_t length;
    misdeal_verdict verdict;
    shrink_script script;    /* the moves that were made, with shorthands written out */
    uint64_t last_move_line; /* of those */
    char *witness;           /* the text of the fault's, or null */
} survey;

typedef struct move_message {
    uint64_t line;
    misdeal_seat seat;
    char text[MISDEAL_MOVE_TEXT_MAX];
} move_message;

bool shrink_is_target(const shrink_target *target, const misdeal_fault *fault) {
    return fault->law == target->fault.law && strcmp(fault->check, target->fault.check) == 0 &&
           strcmp(fault->subject, target->fault.subject) == 0 &&
           misdeal_symptoms_match(fault->symptoms, target->fault.symptoms);
}

static void send_move(uint32_t kind, const misdeal_runner *runner, uint64_t line, misdeal_seat seat,
                      const void *move) {
    static move_message message;
    message.line = line;
    message.seat = seat;
    misdeal_text text = MISDEAL_TEXT(message.text);
    misdeal_call_format(runner->plugin, move, &text);
    misdeal_pause_watchdog();
    misdeal_send_to_parent(kind, &message, offsetof(move_message, text) + text.length + 1);
}

static void tell_move(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                      const void *move, void *context) {
    (void)context;
    send_move(MOVE_MESSAGE, runner, line->number, seat, move);
}

static void tell_witness(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    (void)context;
    if (verdict->status == MISDEAL_FAILED && verdict->fault.witness_seat != 0) {
        send_move(WITNESS_MESSAGE, runner, 0, 0, verdict->fault.witness.bytes);
    }
}

static void note_move(const misdeal_message *message, void *context) {
    survey *found = context;
    const char *text = (const char *)message->bytes + offsetof(move_message, text);
    const move_message *move = message->bytes;
    if (message->kind == WITNESS_MESSAGE) {
        found->witness = misdeal_copy_string(text);
    } else {
        shrink_script_add_move(&found->script, move->seat, text);
        found->last_move_line = move->line;
    }
}

static void survey_clear(survey *found) {
    shrink_script_clear(&found->script);
    free(found->witness);
    found->witness = NULL;
    found->last_move_line = 0;
}

static void replay(survey *found, misdeal_replay_settings settings) {
    static const misdeal_observer observer = {
        .moving = tell_move, .closed = tell_witness, .receive = note_move};
    survey_clear(found);
    settings.observer = &observer;
    settings.context = found;
    misdeal_replay_text(found->text, found->length, &settings, &found->verdict);
}

static bool is_wanted(const survey *found, const misdeal_shrink_settings *wanted) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(&found->verdict.fault, &signature);
    return found->verdict.status == MISDEAL_FAILED && strcmp(bytes, wanted->signature) == 0 &&
           (wanted->symptoms == NULL ||
            misdeal_symptoms_explain(found->verdict.fault.symptoms, wanted->symptoms));
}

static bool failed_by(const survey *found, misdeal_law first, misdeal_law last) {
    const misdeal_law law = found->verdict.fault.law;
    return found->verdict.status == MISDEAL_FAILED && law >= first && law <= last;
}

/* Replays the trace in as many ways as it takes to find the failure that is meant. */
static void diagnose(shrinker *shrinking, survey *found) {
    const misdeal_shrink_settings *wanted = shrinking->settings;
    const bool hurries = shrinking->timeout > first_hang_timeout && !shrinking->waits_for_hangs;
    misdeal_replay_settings settings = {
        .plugin = wanted->plugin,
        .fallback = wanted->fallback,
        .ignore_hashes = wanted->ignore_hashes,
        .first_only = true,
        .partial = true,
        .skipped = wanted->skipped,
        .child = {.timeout = hurries ? first_hang_timeout : shrinking->timeout,
                  .quiet = true,
                  .impatient = hurries}};
    replay(found, settings);
    if (failed_by(found, MISDEAL_LAW_HASH, MISDEAL_LAW_HASH)) {
        /* A broken law says more than a changed hash. */
        settings.ignore_hashes = true;
        replay(found, settings);
        if (!failed_by(found, MISDEAL_LAW_LISTED_IS_VALID, MISDEAL_LAW_HANG)) {
            settings.ignore_hashes = false;
            replay(found, settings);
        }
    }
    shrinking->target.comes_first = wanted->signature == NULL || is_wanted(found, wanted);
    if (!shrinking->target.comes_first) {
        settings.only_signature = wanted->signature;
        settings.only_symptoms = wanted->symptoms;
        replay(found, settings);
    }
    if (failed_by(found, MISDEAL_LAW_HANG, MISDEAL_LAW_HANG) && !shrinking->waits_for_hangs &&
        shrinking->timeout > hang_timeout) {
        shrinking->timeout = hang_timeout;
    }
}

static misdeal_line *copy_line(const misdeal_line *line) {
    misdeal_line *copy = misdeal_allocate(1, sizeof *copy);
    *copy = *line;
    copy->text = misdeal_copy_string(line->text);
    copy->value = misdeal_copy_string(line->value);
    return copy;
}

/* Reads the trace's opening into the script. Returns a copy of the line at fault, or null if that
 * is a line of the opening. Writes the `saw` lines from there to the next move as `expect` lines,
 * unless `expectations` is null. */
static misdeal_line *read_line_at_fault(survey *found, const misdeal_opening *fallback,
                                        FILE *expectations) {
    FILE *stream = fmemopen((void *)found->text, found->length, "r");
    if (stream == NULL) {
        misdeal_fatal("cannot get memory");
    }
    misdeal_reader *reader = misdeal_reader_new(stream, fallback);
    misdeal_input_error error;
    misdeal_reader_next_trace(reader, &found->script.opening, &error);
    misdeal_line *copy = NULL;
    misdeal_line line;
    while (misdeal_reader_next_line(reader, &line, &error) == MISDEAL_READ_OK &&
           (copy == NULL || line.kind == MISDEAL_LINE_SAW)) {
        copy = line.number == found->verdict.line ? copy_line(&line) : copy;
        if (copy != NULL && expectations != NULL && line.kind == MISDEAL_LINE_SAW) {
            line.kind = MISDEAL_LINE_EXPECT;
            misdeal_write_line(expectations, &line);
        }
    }
    misdeal_reader_free(reader);
    fclose(stream);
    return copy;
}

static void free_line(misdeal_line *line) {
    if (line != NULL) {
        free((void *)line->text);
        free((void *)line->value);
        free(line);
    }
}

void shrink_target_clear(shrink_target *target) {
    free_line(target->check);
    target->check = NULL;
}

/* Ends the script with the move that shows a broken law. `line` is the one at fault, or null. */
static void end_at_law(survey *found, const misdeal_line *line) {
    const misdeal_fault *fault = &found->verdict.fault;
    misdeal_assignments *moves = &found->script.moves;
    if (fault->move_count < moves->count) {
        shrink_lines_remove(moves, (size_t)fault->move_count,
                            moves->count - (size_t)fault->move_count);
    }
    if (found->witness != NULL) {
        shrink_script_add_move(&found->script, fault->witness_seat, found->witness);
    } else if (line != NULL && line->number > found->last_move_line &&
               line->kind >= MISDEAL_LINE_MOVE && line->kind <= MISDEAL_LINE_REJECT) {
        /* The plugin died over this move before it was made. */
        shrink_script_add_move(&found->script, line->seat, line->text);
    }
}

static void take_target(shrinker *shrinking, survey *found) {
    shrink_target *target = &shrinking->target;
    target->fault = shrinking->best_fault = found->verdict.fault;
    misdeal_line *line = read_line_at_fault(found, shrinking->settings->fallback, NULL);
    if (target->fault.law <= MISDEAL_LAW_HANG) {
        end_at_law(found, line);
        free_line(line);
    } else {
        target->check = line;
        target->check->has_hash = false;
    }
    misdeal_text signature = MISDEAL_TEXT(target->signature);
    misdeal_fault_signature(&target->fault, &signature);
    shrinking->best = found->script;
    found->script = (shrink_script){0};
}

/* A hash or a `saw` line belongs to one whole game, so `expect` lines take its place. Returns the
 * trace with those, to free(). */
static char *restate(const misdeal_shrink_settings *settings, survey *found) {
    char *expectations = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&expectations, &length);
    misdeal_line *line = read_line_at_fault(found, settings->fallback, stream);
    if (line != NULL && line->has_hash) {
        shrink_write_expectations(settings, &found->script, line->hash, stream);
    }
    fclose(stream);
    char *moves = shrink_script_write(&found->script, NULL);
    char *text = misdeal_format_string("%s%s", moves, expectations);
    free(moves);
    free(expectations);
    free_line(line);
    return text;
}

static bool refuse(const survey *found, const char *wanted, misdeal_input_error *error) {
    misdeal_text message = MISDEAL_TEXT(error->message);
    error->line = found->verdict.status == MISDEAL_OK ? 0 : found->verdict.line;
    if (found->verdict.status == MISDEAL_ERROR ||
        found->verdict.fault.law == MISDEAL_LAW_NOT_REACHED) {
        return misdeal_refuse(&message, "%s", found->verdict.fault.message);
    }
    return misdeal_refuse(&message, "the trace does not fail%s%s, so there is nothing to shrink",
                          wanted != NULL ? " as " : "", wanted != NULL ? wanted : "");
}

bool shrink_find_target(shrinker *shrinking, const char *text, size_t length,
                        misdeal_input_error *error) {
    const char *wanted = shrinking->settings->signature;
    survey *found = misdeal_allocate(1, sizeof *found);
    found->text = text;
    found->length = length;
    diagnose(shrinking, found);
    char *restated = NULL;
    bool usable = wanted != NULL
                      ? is_wanted(found, shrinking->settings)
                      : failed_by(found, MISDEAL_LAW_LISTED_IS_VALID, MISDEAL_LAW_ILLEGAL_MOVE);
    if (!usable) {
        refuse(found, wanted, error);
    } else if (failed_by(found, MISDEAL_LAW_HASH, MISDEAL_LAW_HASH) ||
               failed_by(found, MISDEAL_LAW_SAW, MISDEAL_LAW_SAW)) {
        *error = (misdeal_input_error){
            found->verdict.line,
            "the hash differs, but nothing tells in which field, and a shorter game has no hash "
            "to compare; give the build that recorded it as --good"};
        found->text = restated = restate(shrinking->settings, found);
        found->length = strlen(restated);
        diagnose(shrinking, found);
        usable = failed_by(found, MISDEAL_LAW_EXPECT, MISDEAL_LAW_EXPECT);
    }
    if (usable) {
        take_target(shrinking, found);
    }
    survey_clear(found);
    free(found);
    free(restated);
    return usable;
}
