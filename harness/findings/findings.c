/* The collection of findings: confirming a trace, shrinking it, and keeping the best of each
 * signature. */
#include "findings/collection.h"
#include "shared/finding_file.h"
#include "shared/similar.h"

#include <misdeal/harness/files.h>
#include <misdeal/harness/shrink.h>
#include <stdlib.h>

#define STOPPING_TIMEOUT 0.25

misdeal_findings *misdeal_findings_new(const misdeal_findings_settings *settings) {
    misdeal_findings *findings = misdeal_allocate(1, sizeof *findings);
    findings->settings = *settings;
    return findings;
}

void misdeal_findings_free(misdeal_findings *findings) {
    if (findings != NULL) {
        free(findings->items);
        free(findings);
    }
}

void misdeal_findings_stamp(misdeal_findings *findings, double cpu_seconds) {
    findings->cpu_seconds = cpu_seconds;
}

size_t misdeal_findings_count(const misdeal_findings *findings) {
    return findings->count;
}

const misdeal_finding *misdeal_findings_at(const misdeal_findings *findings, size_t index) {
    return &findings->items[index];
}

misdeal_finding *findings_find(misdeal_findings *findings, const misdeal_fault *fault) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(fault, &signature);
    for (size_t index = 0; index < findings->count; index++) {
        if (strcmp(findings->items[index].signature, signature.bytes) == 0) {
            return &findings->items[index];
        }
    }
    return NULL;
}

misdeal_finding *findings_prepare(misdeal_findings *findings, const misdeal_fault *fault) {
    findings->items = misdeal_make_room(findings->items, findings->count, &findings->capacity,
                                        sizeof *findings->items);
    misdeal_finding *finding = &findings->items[findings->count];
    memset(finding, 0, sizeof *finding);
    finding->fault = *fault;
    finding->move_count = UINT64_MAX;
    finding->cpu_seconds = findings->cpu_seconds;
    snprintf(finding->game, sizeof finding->game, "%s", findings->settings.plugin->game.name);
    misdeal_text signature = MISDEAL_TEXT(finding->signature);
    misdeal_fault_signature(fault, &signature);
    return finding;
}

void findings_announce(misdeal_findings *findings) {
    const misdeal_finding *finding = &findings->items[findings->count++];
    if (findings->settings.report != NULL) {
        findings->settings.report(finding, findings->settings.context);
    }
}

misdeal_status findings_replay(const misdeal_findings *findings, const char *trace,
                               const char *signature, misdeal_verdict *verdict) {
    /* What was found before a signal is still confirmed, but nobody is kept waiting for a hang. */
    const bool is_stopping = misdeal_stop_signal() != 0;
    const misdeal_replay_settings settings = {
        .plugin = findings->settings.plugin,
        .first_only = true,
        .skipped = findings->settings.skipped,
        .only_signature = signature,
        .child = {.timeout = is_stopping ? STOPPING_TIMEOUT : findings->settings.timeout,
                  .quiet = true,
                  .outlasts_stop = is_stopping}};
    const misdeal_status status = misdeal_replay_text(trace, strlen(trace), &settings, verdict);
    if (!is_stopping && status == MISDEAL_ERROR && misdeal_stop_signal() != 0) {
        return findings_replay(findings, trace, signature, verdict);
    }
    return is_stopping && verdict->fault.law == MISDEAL_LAW_HANG ? MISDEAL_ERROR : status;
}

bool findings_has_signature(const misdeal_fault *fault, const char *wanted) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(fault, &signature);
    return strcmp(signature.bytes, wanted) == 0;
}

bool findings_is_fatal(const misdeal_fault *fault) {
    return fault->law == MISDEAL_LAW_CRASH || fault->law == MISDEAL_LAW_HANG;
}

/* ---- Keeping the best ---- */

static bool improves(const misdeal_finding *finding, uint64_t move_count, bool confirmed) {
    if (finding->known) {
        return false;
    }
    return confirmed == finding->confirmed ? move_count < finding->move_count : confirmed;
}

/* Takes over what an earlier run left in the finding's file, if that still fails in the same way.
 */
static void adopt_file(const misdeal_findings *findings, misdeal_finding *finding) {
    char *trace = misdeal_file_read(finding->file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
    misdeal_finding *earlier = misdeal_allocate(1, sizeof *earlier);
    misdeal_verdict verdict;
    if (trace != NULL && misdeal_finding_read(finding->file, earlier) && earlier->confirmed) {
        const bool fails =
            findings_replay(findings, trace, finding->signature, &verdict) == MISDEAL_FAILED &&
            findings_has_signature(&verdict.fault, finding->signature);
        if (fails) {
            finding->fault = verdict.fault;
        }
        /* After a signal a hang is not seen out, and the file gets the benefit of the doubt. */
        if (fails || misdeal_stop_signal() != 0) {
            finding->confirmed = true;
            finding->move_count = earlier->move_count;
            finding->small_move_count = earlier->small_move_count;
            memcpy(finding->small_file, earlier->small_file, sizeof finding->small_file);
        }
    }
    free(earlier);
    free(trace);
}

static bool write_trace(const misdeal_findings *findings, misdeal_finding *finding,
                        const char *trace, const misdeal_fault *fault, bool confirmed,
                        misdeal_text *error) {
    if (!misdeal_finding_write(&findings->settings, finding->file, trace, fault, confirmed,
                               error)) {
        return false;
    }
    finding->fault = *fault;
    finding->move_count = misdeal_trace_measure(trace, NULL);
    finding->confirmed = confirmed;
    if (finding->small_file[0] == '\0') {
        /* A scenario here is left from a fault that has since been fixed. */
        char *stale = misdeal_scenario_path(finding->file);
        misdeal_file_remove(stale, MISDEAL_OUTPUT_FINDING);
        free(stale);
    }
    return true;
}

static bool write_scenario(const misdeal_findings *findings, misdeal_finding *finding,
                           const misdeal_shrunk *scenario, misdeal_text *error) {
    char *file = misdeal_scenario_path(finding->file);
    const bool written = misdeal_finding_write(&findings->settings, file, scenario->trace,
                                               &scenario->fault, true, error);
    if (written) {
        snprintf(finding->small_file, sizeof finding->small_file, "%s", file);
        finding->small_move_count = scenario->move_count;
    }
    free(file);
    return written;
}

/* A trace that cannot be shrunk stays as it is: only a failed write is an error. */
static bool shrink(const misdeal_findings *findings, misdeal_finding *finding, const char *trace,
                   misdeal_text *error) {
    const misdeal_shrink_settings settings = {.plugin = findings->settings.plugin,
                                              .signature = finding->signature,
                                              .skipped = findings->settings.skipped,
                                              .timeout = findings->settings.timeout};
    misdeal_shrunk from_deal = {0};
    misdeal_shrunk scenario = {0};
    misdeal_input_error why_not;
    if (!misdeal_shrink(trace, strlen(trace), &settings, &from_deal, &scenario, &why_not)) {
        return true;
    }
    bool written = true;
    if (from_deal.move_count <= finding->move_count) {
        written = write_trace(findings, finding, from_deal.trace, &from_deal.fault, true, error);
    }
    if (written && scenario.trace != NULL &&
        (finding->small_file[0] == '\0' || scenario.move_count < finding->small_move_count)) {
        written = write_scenario(findings, finding, &scenario, error);
    }
    free(from_deal.trace);
    free(scenario.trace);
    return written;
}

/* Returns false, for use in `return`. */
static bool hand_over(const misdeal_findings *findings, const char *trace,
                      const misdeal_fault *fault) {
    if (findings->settings.unwritten != NULL) {
        findings->settings.unwritten(trace, fault, findings->settings.context);
    }
    return false;
}

static bool keep(misdeal_findings *findings, const char *trace, const misdeal_fault *fault,
                 bool confirmed, misdeal_text *error) {
    const uint64_t move_count = misdeal_trace_measure(trace, NULL);
    misdeal_finding *finding = findings_find(findings, fault);
    const bool is_new = finding == NULL;
    if (is_new) {
        if (misdeal_fold_if_similar(findings->items, findings->count, fault)) {
            return true;
        }
        finding = findings_prepare(findings, fault);
        if (!misdeal_finding_name(finding, findings->settings.folder, error)) {
            return hand_over(findings, trace, fault);
        }
        adopt_file(findings, finding);
    } else if (!improves(finding, move_count, confirmed)) {
        return true;
    }
    /* The trace goes to disk as it is, so that a kill during the shrinking loses nothing. */
    if (improves(finding, move_count, confirmed) &&
        !write_trace(findings, finding, trace, fault, confirmed, error)) {
        return is_new && hand_over(findings, trace, fault);
    }
    const bool written =
        !confirmed || !findings->settings.shrink || shrink(findings, finding, trace, error);
    if (is_new) {
        findings_announce(findings);
    }
    return written;
}

/* Once a plugin is known to be erratic, a fault that does not repeat tells nothing new. */
static bool is_erratic(const misdeal_findings *findings) {
    for (size_t index = 0; index < findings->count; index++) {
        const misdeal_finding *finding = &findings->items[index];
        if (finding->confirmed && (finding->fault.law == MISDEAL_LAW_DETERMINISTIC ||
                                   finding->fault.law == MISDEAL_LAW_PURE)) {
            return true;
        }
    }
    return false;
}

/* Returns whether a fault adds nothing, so that it need not even be confirmed. */
static bool is_old_news(misdeal_findings *findings, const char *trace, const misdeal_fault *seen) {
    const misdeal_finding *finding = findings_find(findings, seen);
    if (finding == NULL) {
        return misdeal_fold_if_similar(findings->items, findings->count, seen);
    }
    return !improves(finding, misdeal_trace_measure(trace, NULL), true);
}

/* A replay stops at the first broken law, which may stand in front of the one that was seen. */
static bool look_behind(misdeal_findings *findings, const char *trace, const misdeal_fault *front,
                        const misdeal_fault *seen, misdeal_text *error) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(seen, &signature);
    if (findings_is_fatal(front) || findings_has_signature(front, signature.bytes)) {
        return true;
    }
    /* Where copies of a game disagree or disturb it, only what fails without them is news. */
    const misdeal_law_set skipped = findings->settings.skipped;
    if (front->law == MISDEAL_LAW_DETERMINISTIC) {
        findings->settings.skipped |= misdeal_law_bit(MISDEAL_LAW_DETERMINISTIC) |
                                      misdeal_law_bit(MISDEAL_LAW_SNAPSHOT) |
                                      misdeal_law_bit(MISDEAL_LAW_NO_LEAK);
    }
    misdeal_verdict verdict;
    const bool written =
        findings_replay(findings, trace, signature.bytes, &verdict) != MISDEAL_FAILED ||
        verdict.fault.law != seen->law || keep(findings, trace, &verdict.fault, true, error);
    findings->settings.skipped = skipped;
    return written;
}

bool misdeal_findings_add(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                          misdeal_text *error) {
    if (seen != NULL && is_old_news(findings, trace, seen)) {
        return true;
    }
    misdeal_verdict verdict;
    if (findings_replay(findings, trace, NULL, &verdict) != MISDEAL_FAILED) {
        return seen == NULL || is_erratic(findings) || keep(findings, trace, seen, false, error);
    }
    return keep(findings, trace, &verdict.fault, true, error) &&
           (seen == NULL || look_behind(findings, trace, &verdict.fault, seen, error));
}
