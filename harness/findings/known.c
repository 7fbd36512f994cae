/* Replaying the known findings, to tell those that still fail from those that are fixed. */
#include "findings/collection.h"
#include "shared/finding_file.h"

#include <inttypes.h>
#include <misdeal/harness/corpus.h>
#include <misdeal/harness/files.h>
#include <stdlib.h>

typedef struct known_walk {
    misdeal_findings *findings;
    void (*fixed)(const char *file, void *context);
    misdeal_text *error;
    bool usable;
} known_walk;

/* Replays a known finding, past whatever other faults stand in front of its own. */
static misdeal_status replay_known(const misdeal_findings *findings, const char *file,
                                   const char *trace, misdeal_verdict *verdict) {
    const misdeal_status status = findings_replay(findings, trace, NULL, verdict);
    misdeal_finding *described = misdeal_allocate(1, sizeof *described);
    misdeal_verdict own;
    if (status == MISDEAL_FAILED && !findings_is_fatal(&verdict->fault) &&
        misdeal_finding_read(file, described) &&
        !findings_has_signature(&verdict->fault, described->signature) &&
        findings_replay(findings, trace, described->signature, &own) == MISDEAL_FAILED) {
        *verdict = own;
    }
    free(described);
    return status;
}

static void judge_known(known_walk *walk, const char *file, const char *trace) {
    misdeal_findings *findings = walk->findings;
    char bytes[MISDEAL_GAME_NAME_MAX];
    misdeal_text game = MISDEAL_TEXT(bytes);
    const uint64_t move_count = misdeal_trace_measure(trace, &game);
    if (game.length > 0 && strcmp(game.bytes, findings->settings.plugin->game.name) != 0) {
        return;
    }
    misdeal_verdict verdict;
    const misdeal_status status = replay_known(findings, file, trace, &verdict);
    if (status == MISDEAL_ERROR && misdeal_stop_signal() == 0) {
        misdeal_text_add(walk->error, file);
        if (verdict.line > 0) {
            misdeal_text_format(walk->error, ":%" PRIu64, verdict.line);
        }
        walk->usable = misdeal_refuse(walk->error, ": %s", verdict.fault.message);
    } else if (status == MISDEAL_OK && walk->fixed != NULL) {
        walk->fixed(file, findings->settings.context);
    } else if (status == MISDEAL_FAILED && findings_find(findings, &verdict.fault) == NULL) {
        misdeal_finding *finding = findings_prepare(findings, &verdict.fault);
        finding->known = finding->confirmed = true;
        finding->move_count = move_count;
        snprintf(finding->file, sizeof finding->file, "%s", file);
        findings_announce(findings);
    }
}

static bool visit_known(const char *file, void *context) {
    known_walk *walk = context;
    /* A merged folder has its corpus inside, and those games never failed. */
    if (!misdeal_is_scenario(file) && !misdeal_is_corpus_file(file, NULL)) {
        char *trace = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, NULL, walk->error);
        walk->usable = trace != NULL;
        if (trace != NULL) {
            judge_known(walk, file, trace);
        }
        free(trace);
    }
    return walk->usable && misdeal_stop_signal() == 0;
}

bool misdeal_findings_add_known(misdeal_findings *findings, const char *folder,
                                void (*fixed)(const char *file, void *context),
                                misdeal_text *error) {
    known_walk walk = {.findings = findings, .fixed = fixed, .error = error, .usable = true};
    return misdeal_files_each(folder, ".trace", visit_known, &walk, error) && walk.usable;
}
