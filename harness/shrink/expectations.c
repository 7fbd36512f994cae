/* Working out what a recorded position held, from its hash or from a fixed build. */
#include "shrink/expectations.h"
#include "replay/divergence/divergence.h"

#include <stdlib.h>

typedef struct inquiry {
    const misdeal_plugin *plugin;
    bool is_good; /* the plugin is the fixed build */
    const shrink_script *script;
    uint64_t recorded_hash;
    FILE *stream;
    /* In the child. */
    misdeal_runner *runner;
    void *before;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} inquiry;

static void expect_value(const misdeal_path *path, const misdeal_value *value, void *context) {
    inquiry *asked = context;
    char name_bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    misdeal_text text = MISDEAL_TEXT(asked->value_text);
    misdeal_path_format(asked->plugin, path, &name);
    misdeal_value_format(asked->plugin, path, value, &text);
    const misdeal_line line = {
        .kind = MISDEAL_LINE_EXPECT, .text = name.bytes, .value = text.bytes};
    misdeal_write_line(asked->stream, &line);
}

static bool expect_as_it_is(const misdeal_path *path, void *context) {
    const inquiry *asked = context;
    misdeal_value value;
    misdeal_value_read(asked->plugin, asked->runner->state, path, MISDEAL_JUDGE, &value);
    expect_value(path, &value, context);
    return true;
}

static bool play_script(inquiry *asked) {
    const shrink_script *script = asked->script;
    misdeal_runner *runner = asked->runner;
    misdeal_input_error error;
    misdeal_fault fault;
    bool played = misdeal_runner_open(runner, &script->opening, &error);
    for (size_t index = 0; played && index < script->moves.count; index++) {
        const misdeal_seat seat = shrink_script_seat(script, index);
        misdeal_move move;
        memcpy(asked->before, runner->state, asked->plugin->game.state_size);
        played =
            misdeal_call_parse(runner->plugin, script->moves.items[index].value, &move, NULL) &&
            misdeal_runner_validate(runner, seat, move.bytes, NULL) &&
            misdeal_runner_play(runner, seat, move.bytes, &fault);
    }
    return played;
}

static void inquire(void *context) {
    inquiry *asked = context;
    misdeal_runner *runner = asked->runner = misdeal_runner_new(asked->plugin, NULL);
    asked->before = misdeal_state_new(asked->plugin);
    if (!play_script(asked)) {
        return;
    }
    asked->stream = misdeal_stream_to_parent(0);
    if (asked->is_good) {
        misdeal_path_each(asked->plugin, runner->state, expect_as_it_is, asked);
    } else {
        const misdeal_divergence divergence = {.plugin = asked->plugin,
                                               .rules = runner->rules,
                                               .before =
                                                   runner->move_count > 0 ? asked->before : NULL,
                                               .now = runner->state,
                                               .hash_now = misdeal_runner_hash(runner),
                                               .hash_recorded = asked->recorded_hash};
        misdeal_pause_watchdog();
        misdeal_divergence_solve(&divergence, expect_value, asked);
    }
    fclose(asked->stream);
}

static void collect(const misdeal_message *message, void *context) {
    fwrite(message->bytes, 1, message->length, ((inquiry *)context)->stream);
}

void shrink_write_expectations(const misdeal_shrink_settings *settings, const shrink_script *script,
                               uint64_t recorded_hash, FILE *stream) {
    const misdeal_child_settings child = {.timeout = settings->timeout, .quiet = true};
    inquiry *asked = misdeal_allocate(1, sizeof *asked);
    asked->plugin = settings->plugin;
    asked->script = script;
    asked->recorded_hash = recorded_hash;
    asked->stream = stream;
    misdeal_fault death;
    misdeal_isolate(inquire, collect, asked, &child, &death);
    if (settings->good != NULL) {
        asked->plugin = settings->good;
        asked->is_good = true;
        misdeal_isolate(inquire, collect, asked, &child, &death);
    }
    free(asked);
}
