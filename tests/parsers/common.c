#include "common.h"
#include "base/plugin_path.h"
#include "run/bots.h"
#include "run/options.h"

#include <stdlib.h>

misdeal_runner *tables[GAME_MAX];
size_t table_count;

void require(bool holds, const char *format, ...) {
    if (holds) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    fputs("broken property: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

static void load_game(const char *name, const char *file, void *context) {
    (void)context;
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    const misdeal_plugin *plugin = misdeal_plugin_open(file, &error);
    require(plugin != NULL && table_count < GAME_MAX, "cannot load %s: %s", name, buffer);
    tables[table_count++] = misdeal_runner_new(plugin, NULL);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    setenv("MISDEAL_PLUGIN_PATH", INSTRUMENTED_GAMES, true);
    misdeal_plugin_each(load_game, NULL);
    require(table_count > 0, "there is no game in %s", INSTRUMENTED_GAMES);
    return 0;
}

FILE *stream_over(const void *bytes, size_t size) {
    return size == 0 ? fopen("/dev/null", "r") : fmemopen((void *)bytes, size, "r");
}

char *text_of(const uint8_t *bytes, size_t size) {
    misdeal_input_error error = {0};
    char *text = misdeal_text_normalise((const char *)bytes, size, &error);
    require(text != NULL || error.message[0] != '\0', "bytes are refused without a reason");
    return text;
}

bool play_randomly(misdeal_runner *runner, misdeal_stream *random, int count) {
    misdeal_move move;
    misdeal_fault fault;
    for (; count > 0 && !misdeal_is_over(runner->plugin, runner->state) &&
           misdeal_bot_choose(runner, NULL, random, &move, &fault);
         count--) {
        const misdeal_seat seat = misdeal_to_move(runner->plugin, runner->state);
        require(misdeal_runner_play(runner, seat, &move, &fault), "%s", fault.message);
    }
    return count == 0;
}

/* Replaces `opening` by what is read from the header that a recording of it would have. */
static void pass_through_recording(misdeal_opening *opening, const misdeal_plugin *plugin) {
    misdeal_opening_spell_out(opening, plugin);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_opening(stream, opening);
    fclose(stream);

    stream = stream_over(text, length);
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    misdeal_input_error error;
    require(misdeal_reader_next_trace(reader, opening, &error) == MISDEAL_READ_OK,
            "a recording's header cannot be read: %s\n%s", error.message, text);
    misdeal_reader_free(reader);
    fclose(stream);
    free(text);
}

void check_options(misdeal_runner *runner, const misdeal_assignments *options) {
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, &(misdeal_opening){.seed = 1, .options = *options});
    misdeal_input_error error = {0};
    if (misdeal_runner_open(runner, &opening, &error)) {
        const misdeal_invariant *broken =
            misdeal_broken_invariant(runner->plugin, runner->state, NULL);
        require(broken == NULL, "the deal breaks %s", broken != NULL ? broken->name : "");
        const uint64_t hash = misdeal_runner_hash(runner);
        pass_through_recording(&opening, runner->plugin);
        require(misdeal_runner_open(runner, &opening, &error),
                "a recording's header is refused: %s", error.message);
        require(misdeal_runner_hash(runner) == hash, "a recording's header deals another game");
        misdeal_stream random = misdeal_stream_open(1, "moves");
        play_randomly(runner, &random, 4);
    } else {
        require(error.message[0] != '\0', "options are refused without a reason");
    }
    misdeal_opening_clear(&opening);
}
