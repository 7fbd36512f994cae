/* The collection of findings: confirming a trace, shrinking it, and keeping the best of each
 * fault. */
#include "base/files.h"
#include "base/symptoms.h"
#include "findings/collection.h"
#include "findings/file.h"
#include "findings/similar.h"
#include "shrink/shrink.h"

#include <stdlib.h>

#define STOPPING_TIMEOUT 0.25

misdeal_findings *misdeal_findings_new(const misdeal_findings_settings *settings) {
    misdeal_findings *findings = misdeal_allocate(1, sizeof *findings);
    findings->settings = *settings;
    return findings;
}

void misdeal_findings_free(misdeal_findings *findings) {
    if (findings != NULL) {
        free(findings->unconfirmed_known);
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

bool findings_has_signature(const misdeal_finding *finding, const misdeal_fault *fault) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(fault, &signature);
    return strncmp(finding->signature, bytes, signature.length) == 0 &&
           (finding->signature[signature.length] == '\0' ||
            finding->signature[signature.length] == '#');
}

bool findings_is_of(const misdeal_finding *finding, const misdeal_fault *fault) {
    /* Only a replay gives a crash the addresses of this build, so one without has fewer. */
    const bool is_partial = !finding->confirmed && finding->fault.law == MISDEAL_LAW_CRASH;
    return finding->fault.law == fault->law && findings_has_signature(finding, fault) &&
           misdeal_symptoms_explain(fault->symptoms, finding->fault.symptoms) &&
           (is_partial || misdeal_symptoms_explain(finding->fault.symptoms, fault->symptoms));
}

misdeal_finding *findings_find(misdeal_findings *findings, const misdeal_fault *fault) {
    for (size_t index = 0; index < findings->count; index++) {
        if (findings_is_of(&findings->items[index], fault)) {
            return &findings->items[index];
        }
    }
    return NULL;
}

/* Returns whether a fault that has no finding is part of a known one, or is just several that have
 * findings, in one move. */
static bool is_accounted_for(const misdeal_findings *findings, const misdeal_fault *fault) {
    char bytes[4 * MISDEAL_SYMPTOMS_MAX];
    misdeal_text together = MISDEAL_TEXT(bytes);
    for (size_t index = 0; index < findings->count; index++) {
        const misdeal_finding *finding = &findings->items[index];
        if (findings_has_signature(finding, fault) &&
            (finding->known ||
             misdeal_symptoms_explain(fault->symptoms, finding->fault.symptoms))) {
            misdeal_symptoms_select(finding->fault.symptoms, "", false, &together);
        }
    }
    return together.length > 0 && misdeal_symptoms_explain(bytes, fault->symptoms);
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
    misdeal_finding *finding = &findings->items[findings->count];
    findings_group(findings, finding);
    findings->count++;
    if (findings->settings.report != NULL) {
        findings->settings.report(finding, findings->settings.context);
    }
}

static double timeout_of(const misdeal_findings *findings) {
    const double timeout = findings->settings.timeout;
    return !findings->hurries
               ? timeout
               : misdeal_hasty_timeout(timeout > 0 ? timeout : MISDEAL_TIMEOUT_DEFAULT);
}

/* Returns the signature that a replay gives a finding's fault, to free(). */
static char *plain_signature(const misdeal_finding *finding) {
    return misdeal_format_string("%.*s", (int)misdeal_signature_length(finding->signature),
                                 finding->signature);
}

misdeal_status findings_replay(const misdeal_findings *findings, const char *trace,
                               const misdeal_finding *wanted, misdeal_verdict *verdict) {
    /* What was found before a signal is still confirmed, but nobody is kept waiting for a hang. */
    const bool is_stopping = misdeal_stop_signal() != 0;
    char *signature = wanted != NULL ? plain_signature(wanted) : NULL;
    const misdeal_replay_settings settings = {
        .plugin = findings->settings.plugin,
        .first_only = true,
        .skipped = findings->settings.skipped,
        .only_signature = signature,
        .only_symptoms = wanted != NULL ? wanted->fault.symptoms : NULL,
        .child = {.timeout = is_stopping ? STOPPING_TIMEOUT : timeout_of(findings),
                  .quiet = true,
                  .outlasts_stop = is_stopping}};
    const misdeal_status status = misdeal_replay_text(trace, strlen(trace), &settings, verdict);
    free(signature);
    if (!is_stopping && status == MISDEAL_ERROR && misdeal_stop_signal() != 0) {
        return findings_replay(findings, trace, wanted, verdict);
    }
    return is_stopping && verdict->fault.law == MISDEAL_LAW_HANG ? MISDEAL_ERROR : status;
}

bool findings_is_fatal(const misdeal_fault *fault) {
    return fault->law == MISDEAL_LAW_CRASH || fault->law == MISDEAL_LAW_HANG;
}

/* ---- Keeping the best ---- */

/* A trace that fails, and how. */
typedef struct evidence {
    const char *trace;
    const misdeal_fault *fault;
    bool confirmed;
    bool is_behind; /* a replay stops at another broken law first */
} evidence;

/* A file that somebody has edited stays as it is, and so does one that an earlier run left among
 * this run's inputs. */
static bool may_write(const misdeal_finding *finding, const char *file) {
    return misdeal_may_replace(file, MISDEAL_OUTPUT_FINDING, NULL) ||
           (!finding->is_from_earlier_run && misdeal_file_is_of_kind(file, MISDEAL_OUTPUT_FINDING));
}

static bool is_better(const misdeal_finding *finding, evidence shown) {
    if (shown.confirmed != finding->confirmed) {
        return shown.confirmed;
    }
    /* A trace with a further symptom, however doubtful, might be of another fault. */
    if (!misdeal_symptoms_include(finding->fault.symptoms, shown.fault->symptoms)) {
        return false;
    }
    return shown.is_behind != finding->is_behind
               ? finding->is_behind
               : misdeal_trace_measure(shown.trace, NULL) < finding->move_count;
}

static bool improves(const misdeal_finding *finding, evidence shown) {
    return !finding->known && is_better(finding, shown) && may_write(finding, finding->file);
}

static bool write_file(const misdeal_findings *findings, const misdeal_finding *finding,
                       const char *file, evidence shown, misdeal_text *error) {
    const misdeal_findings_settings *settings = &findings->settings;
    char *plain = misdeal_finding_text(settings, file, shown.trace, shown.fault, shown.confirmed);
    char *text = misdeal_finding_text_signed(plain, finding->signature);
    const misdeal_output_kind kind =
        may_write(finding, file) ? MISDEAL_OUTPUT_EDIT : MISDEAL_OUTPUT_FINDING;
    const bool written = misdeal_folder_make(settings->folder, error) &&
                         misdeal_file_write(file, kind, text, strlen(text), error);
    free(text);
    free(plain);
    return written;
}

static bool write_trace(const misdeal_findings *findings, misdeal_finding *finding, evidence shown,
                        misdeal_text *error) {
    if (!write_file(findings, finding, finding->file, shown, error)) {
        return false;
    }
    finding->fault = *shown.fault;
    finding->move_count = misdeal_trace_measure(shown.trace, NULL);
    finding->confirmed = shown.confirmed;
    finding->is_behind = shown.is_behind;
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
    bool written = true;
    if (may_write(finding, file)) {
        const evidence shown = {scenario->trace, &scenario->fault, .confirmed = true};
        written = write_file(findings, finding, file, shown, error);
        if (written) {
            snprintf(finding->small_file, sizeof finding->small_file, "%s", file);
            finding->small_move_count = scenario->move_count;
        }
    }
    free(file);
    return written;
}

/* A trace that cannot be shrunk stays as it is: only a failed write is an error. */
static bool shrink(const misdeal_findings *findings, misdeal_finding *finding, evidence shown,
                   misdeal_text *error) {
    char bytes[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(bytes);
    misdeal_fault_signature(shown.fault, &signature);
    const misdeal_shrink_settings settings = {.plugin = findings->settings.plugin,
                                              .signature = bytes,
                                              .symptoms = shown.fault->symptoms,
                                              .skipped = findings->settings.skipped,
                                              .timeout = findings->settings.timeout};
    misdeal_shrunk from_deal = {0};
    misdeal_shrunk scenario = {0};
    misdeal_input_error why_not;
    if (!misdeal_shrink(shown.trace, strlen(shown.trace), &settings, &from_deal, &scenario,
                        &why_not)) {
        return true;
    }
    bool written = true;
    misdeal_verdict front;
    const evidence shorter = {
        from_deal.trace, &from_deal.fault, true,
        .is_behind = shown.is_behind &&
                     findings_replay(findings, from_deal.trace, NULL, &front) == MISDEAL_FAILED &&
                     !findings_is_of(finding, &front.fault)};
    if ((shorter.is_behind != finding->is_behind ? finding->is_behind
                                                 : from_deal.move_count <= finding->move_count) &&
        may_write(finding, finding->file)) {
        written = write_trace(findings, finding, shorter, error);
    }
    if (written && scenario.trace != NULL &&
        (finding->small_file[0] == '\0' || scenario.move_count < finding->small_move_count)) {
        written = write_scenario(findings, finding, &scenario, error);
    }
    free(from_deal.trace);
    free(scenario.trace);
    return written;
}

/* Shrinking is what takes the time when one fault is met through every card. */
static bool is_worth_shrinking(const misdeal_findings *findings, const misdeal_finding *finding,
                               evidence shown) {
    return findings->settings.shrink && shown.confirmed && !findings->hurries &&
           findings_count_of_check(findings, (size_t)(finding - findings->items), shown.fault) <
               MISDEAL_SHRUNK_FINDING_MAX;
}

bool misdeal_findings_finish(misdeal_findings *findings, misdeal_text *error) {
    bool written = true;
    for (size_t index = 0; index < findings->count && written && findings->settings.shrink;
         index++) {
        misdeal_finding *finding = &findings->items[index];
        const misdeal_fault fault = finding->fault;
        evidence shown = {.fault = &fault, .confirmed = true, .is_behind = true};
        if (!finding->is_behind || is_worth_shrinking(findings, finding, shown) ||
            misdeal_stop_signal() != 0) {
            continue;
        }
        char *text = misdeal_file_read(finding->file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
        shown.trace = text;
        written = text == NULL || shrink(findings, finding, shown, error);
        free(text);
    }
    return written;
}

/* Returns false, for use in `return`. */
static bool hand_over(const misdeal_findings *findings, evidence shown) {
    if (findings->settings.unwritten != NULL) {
        findings->settings.unwritten(shown.trace, shown.fault, findings->settings.context);
    }
    return false;
}

static bool keep(misdeal_findings *findings, evidence shown, misdeal_text *error) {
    misdeal_finding *finding = findings_find(findings, shown.fault);
    const bool is_new = finding == NULL;
    if (is_new ? is_accounted_for(findings, shown.fault) : !improves(finding, shown)) {
        return true;
    }
    if (is_new) {
        finding = findings_prepare(findings, shown.fault);
        finding->confirmed = shown.confirmed;
        if (!findings_place(findings, finding, error)) {
            return hand_over(findings, shown);
        }
    }
    /* The trace goes to disk as it is, so that a kill during the shrinking loses nothing. */
    if ((finding->move_count == UINT64_MAX || improves(finding, shown)) &&
        !write_trace(findings, finding, shown, error)) {
        return is_new && hand_over(findings, shown);
    }
    const bool written =
        !is_worth_shrinking(findings, finding, shown) || shrink(findings, finding, shown, error);
    if (is_new) {
        findings_announce(findings);
    }
    return written;
}

/* ---- Confirming ---- */

/* Where a plugin is erratic, a broken law that does not repeat tells nothing new. A death may: no
 * replay calls a bot. */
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

static bool keep_unconfirmed(misdeal_findings *findings, const char *trace,
                             const misdeal_fault *seen, misdeal_text *error) {
    if (findings->hurries || (!findings_is_fatal(seen) && is_erratic(findings))) {
        return true;
    }
    misdeal_fault fault = *seen;
    if (fault.law == MISDEAL_LAW_CRASH) {
        fault.symptoms[misdeal_crash_site_length(fault.symptoms)] = '\0';
    }
    for (size_t index = 0; index < findings->unconfirmed_known_count; index++) {
        if (findings_is_of(&findings->unconfirmed_known[index], &fault)) {
            findings_add_known(findings, &findings->unconfirmed_known[index]);
            return true;
        }
    }
    return keep(findings, (evidence){.trace = trace, .fault = &fault}, error);
}

/* Returns whether a fault adds nothing, so that it need not even be confirmed. Each look at a hang
 * takes a whole timeout, so a shorter trace is not worth one. */
static bool is_old_news(misdeal_findings *findings, const char *trace, const misdeal_fault *seen) {
    const misdeal_finding *finding = findings_find(findings, seen);
    if (finding == NULL) {
        return is_accounted_for(findings, seen);
    }
    return seen->law == MISDEAL_LAW_HANG ||
           !improves(finding, (evidence){trace, seen, .confirmed = true});
}

/* A replay stops at the first broken law, which may stand in front of the one that was seen. */
static bool look_behind(misdeal_findings *findings, const char *trace, const misdeal_fault *front,
                        const misdeal_fault *seen, misdeal_text *error) {
    /* Two laws may name what one move did, but what happened later is another fault. */
    const bool comes_later = seen->move_count > front->move_count;
    const misdeal_finding *wanted = findings_prepare(findings, seen);
    if (findings_is_fatal(front)) {
        return !comes_later || findings_is_of(wanted, front) ||
               keep_unconfirmed(findings, trace, seen, error);
    }
    if (findings_is_of(wanted, front)) {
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
    bool written = true;
    if (findings_replay(findings, trace, wanted, &verdict) == MISDEAL_FAILED &&
        verdict.fault.law == seen->law) {
        written = keep(findings, (evidence){trace, &verdict.fault, true, .is_behind = true}, error);
    } else if (comes_later || findings_is_fatal(seen)) {
        written = keep_unconfirmed(findings, trace, seen, error);
    }
    findings->settings.skipped = skipped;
    return written;
}

static bool confirm(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                    misdeal_text *error) {
    misdeal_verdict verdict;
    if (findings_replay(findings, trace, NULL, &verdict) != MISDEAL_FAILED) {
        return seen == NULL || keep_unconfirmed(findings, trace, seen, error);
    }
    return keep(findings, (evidence){trace, &verdict.fault, .confirmed = true}, error) &&
           (seen == NULL || look_behind(findings, trace, &verdict.fault, seen, error));
}

bool misdeal_findings_add(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                          misdeal_text *error) {
    if (seen != NULL && is_old_news(findings, trace, seen)) {
        return true;
    }
    findings->hurries =
        seen != NULL && seen->law == MISDEAL_LAW_HANG && misdeal_findings_know_hang(findings, seen);
    const bool added = confirm(findings, trace, seen, error);
    findings->hurries = false;
    return added;
}
