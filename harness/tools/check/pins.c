/* The part of the check `seeds` that looks back: a seed still deals the game that it dealt when its
 * revision was pinned. One build cannot know that, and nor can a recording, which does not say
 * whether its options were given or drawn. So the cases' folder has a file of deals. It is written
 * as traces, each with the options that its seed drew and the hash of its first position. */
#include "base/files.h"
#include "run/options.h"
#include "tools/check/checker.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { PINNED_SEEDS = 8, FILE_SIZE_MAX = 64 << 20 };

typedef struct pin {
    misdeal_opening opening;
    uint64_t hash;
} pin;

typedef struct pin_file {
    char *path;
    char *text; /* empty if there is no file */
    pin *pins;
    size_t count, capacity;
} pin_file;

/* ---- Reading ---- */

static bool read_pin(misdeal_reader *reader, pin *result, misdeal_input_error *error) {
    misdeal_line line;
    const misdeal_reading reading = misdeal_reader_next_line(reader, &line, error);
    if (reading == MISDEAL_READ_ERROR) {
        return false;
    }
    if (reading != MISDEAL_READ_OK || line.kind != MISDEAL_LINE_START ||
        result->opening.rules == 0) {
        error->line = result->opening.first_line;
        snprintf(error->message, sizeof error->message, "a pinned deal needs `rules` and `start`");
        return false;
    }
    result->hash = line.hash;
    return true;
}

static bool read_pins(pin_file *file, misdeal_text *message) {
    if (access(file->path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
        file->text = misdeal_copy_string("");
        return true;
    }
    size_t length = 0;
    file->text = misdeal_file_read(file->path, FILE_SIZE_MAX, &length, message);
    FILE *stream = file->text != NULL ? fmemopen(file->text, length, "r") : NULL;
    if (stream == NULL) {
        return file->text != NULL && misdeal_refuse(message, "%s cannot be read", file->path);
    }
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    misdeal_input_error error;
    misdeal_reading reading;
    do {
        file->pins = misdeal_make_room(file->pins, file->count, &file->capacity, sizeof(pin));
        pin *next = &file->pins[file->count];
        *next = (pin){0};
        reading = misdeal_reader_next_trace(reader, &next->opening, &error);
        if (reading == MISDEAL_READ_OK && read_pin(reader, next, &error)) {
            file->count++;
        } else {
            reading = reading == MISDEAL_READ_OK ? MISDEAL_READ_ERROR : reading;
            misdeal_opening_clear(&next->opening);
        }
    } while (reading == MISDEAL_READ_OK);
    misdeal_reader_free(reader);
    fclose(stream);
    return reading == MISDEAL_READ_FINISHED ||
           misdeal_refuse(message, "%s:%" PRIu64 ": %s", file->path, error.line, error.message);
}

static bool is_pinned(const pin_file *file, uint32_t rules) {
    for (size_t index = 0; index < file->count; index++) {
        if (file->pins[index].opening.rules == rules) {
            return true;
        }
    }
    return false;
}

/* ---- Holding the plugin to them, in a child ---- */

static void report_options(const misdeal_opening *then, const misdeal_opening *now) {
    for (size_t index = 0; index < now->options.count; index++) {
        const misdeal_assignment *option = &now->options.items[index];
        const char *was = misdeal_assignments_find(&then->options, option->name);
        if (was == NULL || strcmp(was, option->value) != 0) {
            check_problem("  %s was %s", option->name, was != NULL ? was : "left out");
            check_problem("  %s is now %s", option->name, option->value);
        }
    }
}

static bool still_deals(misdeal_runner *runner, const pin *pinned) {
    misdeal_opening now = {.rules = pinned->opening.rules, .seed = pinned->opening.seed};
    misdeal_input_error error;
    if (!misdeal_runner_open(runner, &now, &error)) {
        check_problem("seed %" PRIu64 " of revision %" PRIu32 " can no longer be dealt: %s",
                      now.seed, now.rules, error.message);
        return false;
    }
    const bool starts_alike = misdeal_runner_hash(runner) == pinned->hash;
    /* Both are written by this build, which may spell a value differently. */
    misdeal_opening then = {0};
    misdeal_opening_copy(&then, &pinned->opening);
    misdeal_opening_spell_out(&then, runner->plugin);
    misdeal_opening_spell_out(&now, runner->plugin);
    const bool is_alike = starts_alike && misdeal_same_options(&then, &now);
    if (!is_alike) {
        check_problem("seed %" PRIu64 " of revision %" PRIu32 " now deals another game", now.seed,
                      now.rules);
        report_options(&then, &now);
    }
    misdeal_opening_clear(&then);
    misdeal_opening_clear(&now);
    return is_alike;
}

static void deal_pins(check_checker *checker, void *context) {
    const pin_file *file = context;
    misdeal_runner *runner = misdeal_runner_new(checker->plugin, NULL);
    for (size_t index = 0; index < file->count && still_deals(runner, &file->pins[index]);) {
        index++;
    }
    misdeal_runner_free(runner);
}

/* ---- Adding to them ---- */

static void write_pin(FILE *stream, misdeal_runner *runner, uint32_t rules, uint64_t seed) {
    misdeal_opening opening = {.rules = rules, .seed = seed};
    misdeal_input_error error;
    /* A game need not support all its old revisions. */
    if (misdeal_runner_open(runner, &opening, &error)) {
        const misdeal_line start = {
            .kind = MISDEAL_LINE_START, .has_hash = true, .hash = misdeal_runner_hash(runner)};
        misdeal_opening_spell_out(&opening, runner->plugin);
        misdeal_pause_watchdog();
        fputs("\n", stream);
        misdeal_write_opening(stream, &opening);
        misdeal_write_line(stream, &start);
        misdeal_write_line(stream, &(misdeal_line){.kind = MISDEAL_LINE_END});
    }
    misdeal_opening_clear(&opening);
}

static void add_pins(check_checker *checker, void *context) {
    const pin_file *file = context;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    fputs(file->count > 0 ? file->text
                          : "# What seeds deal with the options left out. `misdeal check` holds "
                            "the game to it,\n# and with --pin adds each new revision.\n",
          stream);
    misdeal_runner *runner = misdeal_runner_new(checker->plugin, NULL);
    for (uint32_t rules = 1; rules != 0;
         rules = misdeal_next_revision(rules, checker->plugin->game.revision)) {
        for (uint64_t seed = 1; seed <= PINNED_SEEDS && !is_pinned(file, rules); seed++) {
            write_pin(stream, runner, rules, seed);
        }
    }
    misdeal_runner_free(runner);
    fclose(stream);
    misdeal_pause_watchdog();
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    const misdeal_output_kind kind = file->count > 0 ? MISDEAL_OUTPUT_EDIT : MISDEAL_OUTPUT_NEW;
    if (!misdeal_file_write(file->path, kind, text, length, &error)) {
        check_problem("%s", error.bytes);
    }
    free(text);
}

/* ---- The check ---- */

static misdeal_status judge_pins(check_checker *checker, pin_file *file) {
    const misdeal_status status =
        file->count > 0 ? check_isolate(checker, deal_pins, file) : MISDEAL_OK;
    const bool is_engine = checker->plugin->engine != NULL;
    if (status != MISDEAL_OK) {
        fprintf(
            checker->detail,
            is_engine
                ? "If that is meant, remove %s and run `check --pin`.\n"
                : "Raise the revision, and give what you added that number as its `since`. If old\n"
                  "seeds are meant to change, remove %s and run `check --pin`.\n",
            file->path);
        return check_say(checker, status, "a pinned seed no longer deals its game");
    }
    const uint32_t revision = checker->plugin->game.revision;
    /* An engine's recordings leave its defaults out, and so pin them. */
    if (is_pinned(file, revision) || (is_engine && !checker->settings->pins)) {
        return MISDEAL_OK;
    }
    if (!checker->settings->pins) {
        fprintf(checker->detail,
                "What the seeds of revision %" PRIu32 " deal is not pinned; --pin does that.\n",
                revision);
        return MISDEAL_OK;
    }
    if (check_isolate(checker, add_pins, file) != MISDEAL_OK) {
        return check_say(checker, MISDEAL_ERROR, "the seeds could not be pinned");
    }
    fprintf(checker->detail, "Pinned revision %" PRIu32 " in %s\n", revision, file->path);
    return MISDEAL_OK;
}

misdeal_status check_pins(check_checker *checker) {
    if (checker->settings->cases == NULL) {
        return MISDEAL_OK; /* The check `cases` tells of that. */
    }
    pin_file file = {.path = misdeal_format_string("%s/seeds.txt", checker->settings->cases)};
    const misdeal_status status =
        read_pins(&file, &checker->message) ? judge_pins(checker, &file) : MISDEAL_ERROR;
    for (size_t index = 0; index < file.count; index++) {
        misdeal_opening_clear(&file.pins[index].opening);
    }
    free(file.pins);
    free(file.text);
    free(file.path);
    return status;
}
