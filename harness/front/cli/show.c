/* `misdeal show`. The replay's child does the writing, and sends it here to be printed: in
 * whole pieces, so that no character is cut in two. */
#include "front/cli/commands.h"
#include "front/cli/verdicts.h"
#include "front/output/terminal.h"
#include "position/present.h"
#include "replay/transcript.h"
#include "run/options.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TEXT_MESSAGE = MISDEAL_OBSERVER_MESSAGE, WARNING_MESSAGE, NOTE_MESSAGE, ERROR_MESSAGE };

/* Beside MISDEAL_AT_END, the value of `at` that is no move number. */
#define NARRATE (MISDEAL_AT_END - 1)

typedef struct show_run {
    const cli_arguments *arguments;
    uint64_t at;
    misdeal_seat viewer;
    bool scenario;
    misdeal_status status;
    bool has_noted;
    bool stopped; /* in the child */
} show_run;

/* ---- A position ---- */

static void write_decision(const misdeal_runner *runner, misdeal_seat viewer, FILE *out) {
    const misdeal_plugin *plugin = runner->plugin;
    const bool over = misdeal_is_over(plugin, runner->state);
    if (!over && viewer != MISDEAL_JUDGE && viewer != misdeal_to_move(plugin, runner->state)) {
        return;
    }
    misdeal_menu menu;
    misdeal_menu_open(&menu, plugin, runner->state, 1);
    fprintf(out, "\n%s\n", menu.prompt);
    for (uint32_t index = 0; index < menu.count; index++) {
        fprintf(out, "  [%u] %s\n", (unsigned)index + 1, menu.choices[index].command);
    }
    if (menu.total > menu.count) {
        fprintf(out, "  ... and %" PRIu64 " more\n", menu.total - menu.count);
    }
    misdeal_menu_close(&menu);
}

static void write_scenario(const misdeal_runner *runner, FILE *out) {
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, runner->opening);
    misdeal_opening_spell_out(&opening, runner->plugin);
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    misdeal_text_add(&error, "`set` lines cannot give this position: ");
    if (runner->plugin->engine == NULL) {
        misdeal_opening_jump_to(&opening, runner->plugin, runner->state);
    }
    if (runner->plugin->engine == NULL ||
        misdeal_opening_set_to(&opening, runner->plugin, runner->dealt, runner->state, &error)) {
        fprintf(out, "# The position after move %" PRIu64 ".\n", runner->move_count);
        misdeal_write_opening(out, &opening);
    } else {
        misdeal_send_to_parent(ERROR_MESSAGE, error.bytes, error.length);
    }
    misdeal_opening_clear(&opening);
}

static void send_position(show_run *run, const misdeal_runner *runner) {
    FILE *out = misdeal_message_to_parent(TEXT_MESSAGE);
    if (run->scenario) {
        write_scenario(runner, out);
    } else if (run->arguments->json) {
        front_json_write(out, front_json_position(runner->plugin, runner->state, run->viewer));
    } else {
        misdeal_present_position(runner->plugin, runner->state, run->viewer, out);
        write_decision(runner, run->viewer, out);
    }
    fclose(out);
    run->stopped = true;
}

/* ---- Narration ---- */

static void write_move(const misdeal_plugin *plugin, const misdeal_past_move *made,
                       misdeal_seat viewer, FILE *out) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_present_move(plugin, made->seat, made->move.bytes, viewer, &text);
    fprintf(out, "%4" PRIu64 ". p%u %s\n", made->number, (unsigned)made->seat, buffer);
    for (uint32_t index = 0; index < made->event_count; index++) {
        misdeal_text_clear(&text);
        misdeal_present_event(plugin, &made->events[index], viewer, &text);
        fprintf(out, "        %s\n", buffer);
    }
}

static void send_move(const show_run *run, misdeal_runner *runner, misdeal_seat seat,
                      const void *move) {
    misdeal_past_move made = {.number = runner->move_count,
                              .seat = seat,
                              .events = runner->events.items,
                              .event_count = runner->events.count};
    memcpy(made.move.bytes, move, runner->plugin->game.move_size);
    FILE *out = misdeal_message_to_parent(TEXT_MESSAGE);
    if (run->arguments->json) {
        front_json_write(out, front_json_move(runner->plugin, &made, run->viewer));
    } else {
        write_move(runner->plugin, &made, run->viewer, out);
    }
    fclose(out);
}

static void send_heading(const show_run *run, const misdeal_runner *runner) {
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, runner->opening);
    misdeal_opening_spell_out(&opening, runner->plugin);
    FILE *out = misdeal_message_to_parent(TEXT_MESSAGE);
    /* The seed gives every card away, and an option may be a stacked deck or another seat's list.
     */
    if (run->viewer == MISDEAL_JUDGE) {
        fprintf(out, "%s, seed %" PRIu64 "\n", opening.game, opening.seed);
    } else {
        fprintf(out, "%s, as p%u sees it\n", opening.game, (unsigned)run->viewer);
    }
    for (size_t index = 0; run->viewer == MISDEAL_JUDGE && index < opening.options.count; index++) {
        const misdeal_assignment *option = &opening.options.items[index];
        fprintf(out, "  %s: %s\n", option->name, option->value);
    }
    fputc('\n', out);
    fclose(out);
    misdeal_opening_clear(&opening);
}

static void send_ending(const misdeal_runner *runner) {
    FILE *out = misdeal_message_to_parent(TEXT_MESSAGE);
    if (misdeal_is_over(runner->plugin, runner->state)) {
        char buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text result = MISDEAL_TEXT(buffer);
        misdeal_present_prompt(runner->plugin, runner->state, &result);
        fprintf(out, "\n%s\n", buffer);
    } else {
        fprintf(out, "\nThe trace ends with p%u to move.\n",
                (unsigned)misdeal_to_move(runner->plugin, runner->state));
    }
    fclose(out);
}

/* ---- Following the replay ---- */

static bool opened(misdeal_runner *runner, void *context) {
    show_run *run = context;
    const char *note = misdeal_present_secrecy_note(runner->plugin);
    if (run->viewer != MISDEAL_JUDGE && note != NULL) {
        misdeal_send_to_parent(NOTE_MESSAGE, note, strlen(note));
    }
    if (run->viewer > misdeal_seat_count(runner->plugin, runner->state)) {
        FILE *out = misdeal_message_to_parent(ERROR_MESSAGE);
        fprintf(out, "this game has no seat p%u", (unsigned)run->viewer);
        fclose(out);
        run->stopped = true;
    } else if (run->at == 0) {
        send_position(run, runner);
    } else if (run->at == NARRATE && !run->arguments->json) {
        send_heading(run, runner);
    }
    return !run->stopped;
}

static bool moved(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                  const void *move, void *context) {
    (void)line;
    show_run *run = context;
    if (run->at == NARRATE) {
        send_move(run, runner, seat, move);
    } else if (run->at == runner->move_count) {
        send_position(run, runner);
    }
    return !run->stopped;
}

static void warned(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    (void)runner;
    (void)context;
    misdeal_send_to_parent(WARNING_MESSAGE, verdict, sizeof *verdict);
}

static void closed(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    show_run *run = context;
    if (runner == NULL || run->stopped || verdict->status == MISDEAL_ERROR) {
        return;
    }
    if (run->at == MISDEAL_AT_END) {
        send_position(run, runner);
    } else if (run->at != NARRATE && verdict->status == MISDEAL_OK) {
        FILE *out = misdeal_message_to_parent(ERROR_MESSAGE);
        fprintf(out, "there is no move %" PRIu64 ": the trace has %" PRIu64, run->at,
                runner->move_count);
        fclose(out);
    } else if (run->at == NARRATE && verdict->status == MISDEAL_OK && !run->arguments->json) {
        send_ending(runner);
    }
}

static void tell(const show_run *run, const char *prefix, const misdeal_verdict *verdict) {
    const misdeal_verdict seen = front_verdict_seen_by(verdict, run->viewer);
    cli_note_verdict(prefix, run->arguments->operands[0], &seen);
}

static void receive(const misdeal_message *message, void *context) {
    show_run *run = context;
    const char *file = run->arguments->operands[0];
    if (message->kind == TEXT_MESSAGE) {
        cli_print("%s", (const char *)message->bytes);
    } else if (message->kind == WARNING_MESSAGE) {
        tell(run, "warning: ", message->bytes);
    } else if (message->kind == NOTE_MESSAGE) {
        if (!run->has_noted) {
            cli_note("%s", (const char *)message->bytes);
        }
        run->has_noted = true;
    } else {
        run->status = cli_input_error(file, 0, message->bytes);
    }
}

static void report(const misdeal_verdict *verdict, void *context) {
    const show_run *run = context;
    if (verdict->status != MISDEAL_OK) {
        tell(run, "", verdict);
    }
}

static bool read_choices(show_run *run, const char *at, const char *viewer, misdeal_text *error) {
    run->at = run->scenario ? MISDEAL_AT_END : NARRATE;
    if (at != NULL && !cli_read_at(at, &run->at, error)) {
        return false;
    }
    if (!cli_read_viewer(viewer, &run->viewer, error)) {
        return false;
    }
    if (run->scenario && (viewer != NULL || run->arguments->json)) {
        return misdeal_refuse(error, "--scenario writes the whole position as a trace, so it goes "
                                     "with neither --as nor --json");
    }
    return true;
}

static misdeal_status run_show(const cli_command *command, cli_arguments *arguments) {
    show_run run = {.arguments = arguments};
    const char *at = NULL;
    const char *viewer = NULL;
    const cli_flag flags[] = {
        {"at", "N", "print the position after move N (0 is the start, `end` the last)",
         .text = &at},
        {"as", "pN", "show only what this seat sees", .text = &viewer},
        {"scenario", NULL, "print the position as a trace of `set` lines", .on = &run.scenario},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (!read_choices(&run, at, viewer, &error)) {
        return cli_fail(&error);
    }
    static const misdeal_observer observer = {
        .opened = opened, .moved = moved, .warned = warned, .closed = closed, .receive = receive};
    misdeal_replay_settings settings = cli_replay_settings(arguments);
    settings.no_laws = true;
    settings.lenient = true;
    settings.child.quiet |= run.viewer != MISDEAL_JUDGE; /* a log may name any card */
    settings.first_only = run.at != NARRATE;
    settings.wants_events = run.at == NARRATE;
    settings.observer = &observer;
    settings.report = report;
    settings.context = &run;
    status = misdeal_replay_file(arguments->operands[0], &settings);
    return cli_worse(status, run.status);
}

const cli_command cli_show_command = {
    .name = "show",
    .operands = "FILE",
    .summary = "Narrate a trace, or print one of its positions",
    .description =
        "Narrates a trace move by move, or prints the position after a move. A hash or a\n"
        "check that fails is a warning: the game goes on as far as its moves are legal.",
    .examples = "misdeal show game.trace\n"
                "misdeal show game.trace --at 47 --as p2\n"
                "misdeal show game.trace --at 46 --scenario > case.trace",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_READS | CLI_TIMEOUT | CLI_JSON,
    .run = run_show,
};
