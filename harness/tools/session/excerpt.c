/* The beginning of a trace, for a session to start from. */
#include "tools/session/session.h"

#include <inttypes.h>

typedef struct excerpt_job {
    const misdeal_excerpt *excerpt;
    misdeal_trace *trace;
    misdeal_verdict *verdict;
} excerpt_job;

static void warn(const misdeal_verdict *verdict, void *context) {
    const excerpt_job *job = context;
    job->excerpt->warn(verdict, job->excerpt->context);
}

/* Keeps the moves that were made, which leaves out one that the plugin died of. */
static void take(misdeal_trace *trace, const misdeal_verdict *verdict, void *context) {
    const excerpt_job *job = context;
    *job->verdict = *verdict;
    misdeal_opening_copy(&job->trace->opening, &trace->opening);
    const uint64_t count = verdict->status == MISDEAL_FAILED && verdict->move_number > 0
                               ? verdict->move_number - 1
                               : UINT64_MAX;
    for (size_t index = 0; index < trace->count && job->trace->count < count; index++) {
        if (trace->lines[index].kind == MISDEAL_LINE_MOVE) {
            misdeal_trace_add(job->trace, &trace->lines[index]);
        }
    }
}

bool misdeal_excerpt_read(misdeal_trace *trace, const misdeal_excerpt *excerpt,
                          const misdeal_replay_settings *settings, misdeal_verdict *problem) {
    excerpt_job job = {excerpt, trace, problem};
    const misdeal_transcription transcription = {.path = excerpt->path,
                                                 .text = excerpt->text,
                                                 .length = excerpt->length,
                                                 .move_limit = excerpt->at,
                                                 .warn = warn,
                                                 .take = take,
                                                 .context = &job};
    misdeal_replay_settings lenient = *settings;
    lenient.no_laws = lenient.lenient = lenient.first_only = true;
    const misdeal_status status = misdeal_transcribe(&transcription, &lenient);
    if (status == MISDEAL_ERROR || trace->opening.game[0] == '\0') {
        return false;
    }
    if (status == MISDEAL_FAILED) {
        excerpt->warn(problem, excerpt->context);
    } else if (excerpt->at != MISDEAL_AT_END && trace->count < excerpt->at) {
        *problem = (misdeal_verdict){.status = MISDEAL_ERROR};
        return misdeal_fault_set(&problem->fault, MISDEAL_NO_LAW, "", "",
                                 "there is no move %" PRIu64 ": the trace has %zu", excerpt->at,
                                 trace->count);
    }
    return true;
}
