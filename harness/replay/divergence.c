/* Gathers what a replay knows of a hash that differs, and has it explained. */
#include "replay/divergence.h"
#include "replay/divergence/divergence.h"

/* No move changes more paths than this. It keeps a file of endless `saw` lines out of memory. */
enum { SAW_LINE_MAX = 4096, SAW_BYTES_MAX = 1 << 20 };

/* Reads up to the next line that would change the position. */
static void read_saw_lines(misdeal_reader *reader, misdeal_assignments *saw) {
    misdeal_line line;
    misdeal_input_error error;
    size_t bytes = 0;
    misdeal_pause_watchdog();
    while (saw->count < SAW_LINE_MAX && bytes < SAW_BYTES_MAX &&
           misdeal_reader_next_line(reader, &line, &error) == MISDEAL_READ_OK &&
           line.kind != MISDEAL_LINE_MOVE && line.kind != MISDEAL_LINE_TRY) {
        if (line.kind == MISDEAL_LINE_SAW) {
            misdeal_assignments_add(saw, line.text, line.value, line.number);
            bytes += strlen(line.text) + strlen(line.value);
        }
    }
}

void misdeal_replay_explain(const misdeal_replayer *replayer, const misdeal_line *line,
                            misdeal_text *explanation) {
    misdeal_runner *runner = replayer->runner;
    const misdeal_divergence divergence = {
        .plugin = runner->plugin,
        .rules = runner->rules,
        .before = line->kind == MISDEAL_LINE_START ? NULL : replayer->before,
        .now = runner->state,
        .hash_now = misdeal_runner_hash(runner),
        .hash_recorded = line->hash};
    misdeal_assignments saw = {0};
    if (!replayer->settings->lenient) {
        read_saw_lines(replayer->reader, &saw);
    }
    misdeal_divergence_explain(&divergence, &saw, explanation);
    misdeal_assignments_clear(&saw);
}
