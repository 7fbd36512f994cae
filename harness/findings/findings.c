/* Adding a finding: confirming a trace, shrinking it, and keeping the best of each fault, beside
 * the files that earlier runs left. */
#include "base/causes.h"
#include "base/files.h"
#include "base/skips.h"
#include "base/symptoms.h"
#include "findings/collection.h"
#include "shrink/shrink.h"

#include <stdlib.h>

/* So many offsets on one side of a state are told apart. */
enum { STRAY_OFFSET_MAX = 8 };

/* ---- The files of earlier runs ---- */

/* What an earlier finding with the same signature is to a new one. */
typedef enum relation {
    OTHER_FAULT,
    FIXED,        /* it shows no fault any more, so it may be replaced */
    STILL_FAILING /* of the same fault */
} relation;

static bool is_in_use(const misdeal_findings *findings, const char *signature) {
    for (size_t index = 0; index < findings->count; index++) {
        if (strcmp(findings->items[index].signature, signature) == 0) {
            return true;
        }
    }
    return false;
}

/* A replay does not name the failure of a trace's own check as its header does, so there the
 * header's symptoms decide. A new test of the same ones is as good as the old, and may be smaller.
 */
static bool is_test_of_other_check(const misdeal_finding *earlier, const misdeal_finding *finding) {
    const char *before = earlier->fault.symptoms;
    const char *now = finding->fault.symptoms;
    return misdeal_law_is_of_trace(finding->fault.law) &&
           (!misdeal_symptoms_match(before, now) || (now[0] == '\0' && before[0] != '\0'));
}

/* If `earlier` still fails as `finding` does, gives it the whole fault. */
static relation relation_of(const misdeal_findings *findings, misdeal_finding *earlier,
                            const misdeal_finding *finding) {
    if (is_in_use(findings, earlier->signature)) {
        return OTHER_FAULT;
    }
    findings_fill_in_symptoms(findings, earlier);
    const bool is_crash = earlier->fault.law == MISDEAL_LAW_CRASH;
    /* The addresses of a crash change from build to build, so there the replay decides. */
    const bool reads_alike =
        is_crash || misdeal_symptoms_match(earlier->fault.symptoms, finding->fault.symptoms);
    if (!earlier->confirmed) {
        return !reads_alike ? OTHER_FAULT : finding->confirmed ? FIXED : STILL_FAILING;
    }
    char *trace = misdeal_file_read(earlier->file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
    misdeal_verdict verdict;
    const misdeal_status status =
        trace != NULL ? findings_replay(findings, trace, earlier, &verdict) : MISDEAL_ERROR;
    free(trace);
    if (status == MISDEAL_FAILED && is_test_of_other_check(earlier, finding)) {
        return OTHER_FAULT;
    }
    if (status == MISDEAL_FAILED && findings_has_signature(earlier, &verdict.fault)) {
        earlier->fault = verdict.fault;
        return reads_alike && findings_is_of(finding, &verdict.fault) ? STILL_FAILING : OTHER_FAULT;
    }
    /* After a signal a hang is not seen out, and the file gets the benefit of the doubt. */
    if (misdeal_stop_signal() != 0) {
        return reads_alike ? STILL_FAILING : OTHER_FAULT;
    }
    return FIXED;
}

static void take_name(misdeal_finding *finding, const misdeal_finding *earlier) {
    memcpy(finding->signature, earlier->signature, sizeof finding->signature);
    memcpy(finding->file, earlier->file, sizeof finding->file);
}

static void take_over(misdeal_finding *finding, const misdeal_finding *earlier) {
    take_name(finding, earlier);
    if (earlier->confirmed && misdeal_stop_signal() == 0) {
        finding->fault = earlier->fault;
    }
    finding->confirmed = earlier->confirmed;
    finding->is_from_earlier_run = true;
    finding->is_set = earlier->is_set;
    finding->move_count = earlier->move_count;
    finding->small_move_count = earlier->small_move_count;
    memcpy(finding->small_file, earlier->small_file, sizeof finding->small_file);
}

/* Gives a new finding its signature and its file. If an earlier run left one for the same fault,
 * takes that over, with its trace if it still fails. */
static bool assign_file(const misdeal_findings *findings, misdeal_finding *finding,
                        misdeal_text *error) {
    const char *folder = findings->settings.folder;
    size_t count = 0;
    misdeal_finding *earlier = misdeal_findings_read(folder, finding, &count);
    const misdeal_finding **others =
        misdeal_allocate(count + findings->count + 1, sizeof(misdeal_finding *));
    size_t other_count = 0;
    const misdeal_finding *same = NULL;
    const misdeal_finding *fixed = NULL;
    for (size_t index = 0; index < count && same == NULL; index++) {
        const relation related = relation_of(findings, &earlier[index], finding);
        if (related == STILL_FAILING) {
            same = &earlier[index];
        } else if (related == OTHER_FAULT) {
            others[other_count++] = &earlier[index];
        } else if (fixed == NULL && findings_may_replace(&earlier[index])) {
            fixed = &earlier[index];
        }
    }
    bool placed = true;
    if (same != NULL) {
        take_over(finding, same);
    } else if (fixed != NULL) {
        take_name(finding, fixed);
    } else {
        for (size_t index = 0; index < findings->count; index++) {
            others[other_count++] = &findings->items[index];
        }
        findings_distinguish(finding, others, other_count);
        placed = findings_name_file(finding, folder, error);
    }
    free(others);
    free(earlier);
    return placed;
}

/* ---- Keeping the best ---- */

/* A file that somebody has edited stays as it is, and so does one that an earlier run left among
 * this run's inputs. */
static bool may_write(const misdeal_finding *finding, const char *file) {
    return misdeal_may_replace(file, MISDEAL_OUTPUT_FINDING, NULL) ||
           (!finding->is_from_earlier_run && misdeal_file_is_of_kind(file, MISDEAL_OUTPUT_FINDING));
}

static bool is_better(const misdeal_finding *finding, findings_evidence shown) {
    if (shown.confirmed != finding->confirmed) {
        return shown.confirmed;
    }
    if (misdeal_trace_sets_position(shown.trace) != finding->is_set) {
        return finding->is_set;
    }
    /* A trace with a further symptom, however doubtful, might be of another fault. */
    if (!misdeal_symptoms_include(finding->fault.symptoms, shown.fault->symptoms)) {
        return false;
    }
    return shown.is_behind != finding->is_behind
               ? finding->is_behind
               : findings_count_moves(shown.trace, NULL) < finding->move_count;
}

static bool improves(const misdeal_finding *finding, findings_evidence shown) {
    return !finding->known && is_better(finding, shown) && may_write(finding, finding->file);
}

static bool write_file(const misdeal_findings *findings, const misdeal_finding *finding,
                       const char *file, findings_evidence shown, misdeal_text *error) {
    const misdeal_findings_settings *settings = &findings->settings;
    char *plain = misdeal_finding_text(settings, file, shown.trace, shown.fault, shown.confirmed);
    char *text = findings_text_with(plain, "signature", finding->signature);
    const misdeal_output_kind kind =
        may_write(finding, file) ? MISDEAL_OUTPUT_EDIT : MISDEAL_OUTPUT_FINDING;
    const bool written = misdeal_folder_make(settings->folder, error) &&
                         misdeal_file_write(file, kind, text, strlen(text), error);
    free(text);
    free(plain);
    return written;
}

static bool write_trace(const misdeal_findings *findings, misdeal_finding *finding,
                        findings_evidence shown, misdeal_text *error) {
    if (!write_file(findings, finding, finding->file, shown, error)) {
        return false;
    }
    finding->fault = *shown.fault;
    finding->move_count = findings_count_moves(shown.trace, NULL);
    findings_last_move(shown.trace, finding->last_move);
    finding->confirmed = shown.confirmed;
    finding->is_behind = shown.is_behind;
    finding->is_set = misdeal_trace_sets_position(shown.trace);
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
        const findings_evidence shown = {scenario->trace, &scenario->fault, .confirmed = true};
        written = write_file(findings, finding, file, shown, error);
        if (written) {
            snprintf(finding->small_file, sizeof finding->small_file, "%s", file);
            finding->small_move_count = scenario->move_count;
        }
    }
    free(file);
    return written;
}

/* The results keep the name that the failure of a trace's own check was given. */
static void shrink_check(misdeal_shrink_settings settings, const misdeal_plugin *good,
                         findings_evidence shown, misdeal_shrunk *from_deal,
                         misdeal_shrunk *scenario) {
    settings.signature = settings.symptoms = NULL;
    settings.good = good;
    misdeal_input_error why_not;
    if (settings.good == NULL || !misdeal_shrink(shown.trace, strlen(shown.trace), &settings,
                                                 from_deal, scenario, &why_not)) {
        *from_deal = (misdeal_shrunk){.trace = misdeal_copy_string(shown.trace),
                                      .move_count = findings_count_moves(shown.trace, NULL)};
        misdeal_shrink_in_place(shown.trace, shown.fault->law, &settings, scenario);
        from_deal->fault = scenario->fault = *shown.fault;
        return;
    }
    misdeal_shrunk *results[] = {from_deal, scenario};
    for (size_t index = 0; index < 2; index++) {
        misdeal_fault *fault = &results[index]->fault;
        fault->law = shown.fault->law;
        memcpy(fault->check, shown.fault->check, sizeof fault->check);
        memcpy(fault->subject, shown.fault->subject, sizeof fault->subject);
        memcpy(fault->symptoms, shown.fault->symptoms, sizeof fault->symptoms);
    }
}

misdeal_shrink_settings findings_shrinking(const misdeal_findings *findings,
                                           const misdeal_fault *fault,
                                           const misdeal_signature *signature) {
    /* A search waits for this, and a very slow engine could keep it waiting for an hour. */
    enum { TIMEOUTS_MAX = 6 };
    const misdeal_findings_settings *own = &findings->settings;
    return (misdeal_shrink_settings){
        .plugin = own->plugin,
        .signature = signature->text,
        .symptoms = fault->symptoms,
        .keeps_deal = own->keeps_deal,
        .skipped = own->skipped,
        .timeout = own->timeout,
        .seconds_max = TIMEOUTS_MAX * (own->timeout > 0 ? own->timeout : MISDEAL_TIMEOUT_DEFAULT)};
}

/* A trace that cannot be shrunk stays as it is: only a failed write is an error. */
static bool shrink(const misdeal_findings *findings, misdeal_finding *finding,
                   findings_evidence shown, misdeal_text *error) {
    const misdeal_signature signature = MISDEAL_SIGNATURE_OF(shown.fault);
    misdeal_shrink_settings settings = findings_shrinking(findings, shown.fault, &signature);
    settings.timeout = findings_timeout(findings, shown.fault->law);
    misdeal_shrunk from_deal = {0};
    misdeal_shrunk scenario = {0};
    misdeal_input_error why_not;
    if (misdeal_law_is_of_trace(shown.fault->law)) {
        shrink_check(settings, findings->settings.good, shown, &from_deal, &scenario);
    } else if (!misdeal_shrink(shown.trace, strlen(shown.trace), &settings, &from_deal, &scenario,
                               &why_not)) {
        return true;
    }
    bool written = true;
    const findings_evidence shorter = {from_deal.trace, &from_deal.fault, true,
                                       from_deal.is_behind};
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

static bool write_lists_to(const misdeal_finding *finding, const char *file, misdeal_text *error) {
    char *text = may_write(finding, file)
                     ? misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, NULL, NULL)
                     : NULL;
    for (size_t list = 0; text != NULL && list < MISDEAL_LIST_COUNT; list++) {
        if (finding->lists[list][0] != '\0') {
            char *longer =
                findings_text_with(text, misdeal_list_names[list].heading, finding->lists[list]);
            free(text);
            text = longer;
        }
    }
    const bool written =
        text == NULL || misdeal_file_write(file, MISDEAL_OUTPUT_EDIT, text, strlen(text), error);
    free(text);
    return written;
}

bool findings_write_lists(const misdeal_finding *finding, misdeal_text *error) {
    bool has_any = false;
    for (size_t list = 0; list < MISDEAL_LIST_COUNT; list++) {
        has_any |= finding->lists[list][0] != '\0';
    }
    return finding->known || !has_any ||
           (write_lists_to(finding, finding->file, error) &&
            (finding->small_file[0] == '\0' ||
             write_lists_to(finding, finding->small_file, error)));
}

/* Returns false, for use in `return`. */
static bool report_unwritten(const misdeal_findings *findings, findings_evidence shown) {
    if (findings->settings.unwritten != NULL) {
        findings->settings.unwritten(shown.trace, shown.fault, findings->settings.context);
    }
    return false;
}

/* One write with a wild index lands at any number of offsets. */
static bool is_wild_write(const misdeal_findings *findings, const misdeal_fault *fault) {
    size_t count = 0;
    for (size_t index = 0; index < findings->count; index++) {
        const misdeal_finding *finding = &findings->items[index];
        count += findings_has_signature(finding, fault) &&
                 misdeal_symptoms_share_side(finding->fault.symptoms, fault->symptoms);
    }
    return fault->law == MISDEAL_LAW_CRASH && count >= STRAY_OFFSET_MAX;
}

static bool is_listed_with(const misdeal_finding *known, const misdeal_fault *fault) {
    const misdeal_signature label = findings_label(fault);
    char *fields =
        misdeal_format_string("%s %s", known->lists[MISDEAL_ALSO_IN], known->fault.symptoms);
    fields[strlen(fields) - strlen(misdeal_symptoms_rank(fields))] = '\0';
    for (char *comma = fields; (comma = strchr(comma, ',')) != NULL;) {
        *comma = ' ';
    }
    const bool has_label = findings_list_has(known->lists[MISDEAL_ALSO_UNDER], label.text) ||
                           (known->lists[MISDEAL_ALSO_IN][0] != '\0' &&
                            strcmp(findings_label(&known->fault).text, label.text) == 0);
    const bool is_listed =
        has_label && findings_share_check(&known->fault, fault) &&
        (fault->law == MISDEAL_LAW_HANG || misdeal_symptoms_explain(fields, fault->symptoms));
    free(fields);
    return is_listed ||
           findings_list_has(known->lists[MISDEAL_ALSO_BREAKS], MISDEAL_SIGNATURE_OF(fault).text);
}

/* Returns whether a fault that has no finding is skipped, or is part of a known one or listed with
 * it, or is just several that have findings, in one move, or is one more offset of a wild write. */
static bool is_accounted_for(const misdeal_findings *findings, const misdeal_fault *fault) {
    char bytes[4 * MISDEAL_SYMPTOMS_MAX];
    misdeal_text together = MISDEAL_TEXT(bytes);
    for (size_t index = 0; index < findings->count; index++) {
        const misdeal_finding *finding = &findings->items[index];
        if (finding->known && is_listed_with(finding, fault)) {
            return true;
        }
        if (findings_has_signature(finding, fault) &&
            (finding->known ? misdeal_symptoms_overlap(fault->symptoms, finding->fault.symptoms)
                            : misdeal_symptoms_explain(fault->symptoms, finding->fault.symptoms))) {
            misdeal_symptoms_select(finding->fault.symptoms, "", false, &together);
        }
    }
    return (together.length > 0 && misdeal_symptoms_explain(bytes, fault->symptoms)) ||
           is_wild_write(findings, fault) || misdeal_fault_is_skipped(fault);
}

bool misdeal_findings_cover(misdeal_findings *findings, const misdeal_fault *fault) {
    return findings_find(findings, fault) != NULL || is_accounted_for(findings, fault);
}

bool misdeal_findings_resemble(const misdeal_findings *findings, const misdeal_fault *fault) {
    for (size_t index = 0; index < findings->count && findings_hold_back(findings); index++) {
        if (findings_may_fold(findings, &findings->items[index], fault)) {
            return true;
        }
    }
    return false;
}

bool findings_keep(misdeal_findings *findings, findings_evidence shown, misdeal_text *error) {
    misdeal_finding *finding = findings_find(findings, shown.fault);
    const bool is_new = finding == NULL;
    if (is_new ? is_accounted_for(findings, shown.fault) : !improves(finding, shown)) {
        return true;
    }
    if (is_new && misdeal_findings_resemble(findings, shown.fault)) {
        const misdeal_standing standing = shown.is_behind ? MISDEAL_AFTER_OTHERS : MISDEAL_ALONE;
        findings_hold(findings, shown.trace, shown.fault,
                      &(misdeal_circumstances){.standing = standing});
        return true;
    }
    if (is_new) {
        finding = findings_prepare(findings, shown.fault);
        finding->confirmed = shown.confirmed;
        if (!assign_file(findings, finding, error)) {
            return report_unwritten(findings, shown);
        }
    }
    /* The trace goes to disk as it is, so that a kill during the shrinking loses nothing. */
    if ((finding->move_count == UINT64_MAX || improves(finding, shown)) &&
        !write_trace(findings, finding, shown, error)) {
        return is_new && report_unwritten(findings, shown);
    }
    const bool written =
        !findings->settings.shrink || !shown.confirmed || shrink(findings, finding, shown, error);
    if (is_new) {
        findings_announce(findings);
    }
    return written;
}

/* ---- Confirming ---- */

/* Where a plugin is not deterministic, a broken law that does not repeat tells nothing new. A death
 * may: no replay calls a bot. */
static bool is_nondeterministic(const misdeal_findings *findings) {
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
    if (!misdeal_fault_is_fatal(seen) && is_nondeterministic(findings)) {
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
    return findings_keep(findings, (findings_evidence){.trace = trace, .fault = &fault}, error);
}

/* Keeps the fault of a replay that went past others, or holds it back if it may be their doing. */
static bool keep_behind(misdeal_findings *findings, const char *trace,
                        const misdeal_verdict *verdict, const misdeal_circumstances *circumstances,
                        misdeal_text *error) {
    misdeal_circumstances shown = {0};
    const misdeal_fault_brief *cause = findings_cause(findings, verdict, &shown.standing);
    if (cause == NULL || !findings_hold_back(findings) ||
        (shown.standing == MISDEAL_AFTER_DAMAGE && circumstances->has_common_damage &&
         !misdeal_adds_up_to(cause, &verdict->fault))) {
        return findings_keep(findings, (findings_evidence){trace, &verdict->fault, true, true},
                             error);
    }
    shown.restated = *cause;
    findings_hold(findings, trace, &verdict->fault, &shown);
    return true;
}

/* A plain replay stops at the first broken law, which may stand in front of the one that was seen.
 */
static bool look_behind(misdeal_findings *findings, const char *trace, const misdeal_fault *front,
                        const misdeal_fault *seen, const misdeal_circumstances *circumstances,
                        misdeal_text *error) {
    /* Two laws may name what one move did, but what happened later is another fault. */
    const bool comes_later = seen->move_count > front->move_count;
    const misdeal_finding *wanted = findings_prepare(findings, seen);
    if (findings_is_of(wanted, front) ||
        (misdeal_fault_is_fatal(front) && misdeal_fault_is_fatal(seen) && !comes_later)) {
        return true;
    }
    /* Where copies of a game disagree or disturb it, only what fails without them counts. */
    const misdeal_law_set skipped = findings->settings.skipped;
    if (front->law == MISDEAL_LAW_DETERMINISTIC) {
        findings->settings.skipped |= misdeal_law_bit(MISDEAL_LAW_DETERMINISTIC) |
                                      misdeal_law_bit(MISDEAL_LAW_SNAPSHOT) |
                                      misdeal_law_bit(MISDEAL_LAW_NO_LEAK);
    }
    misdeal_verdict verdict;
    bool written = true;
    if (findings_replay(findings, trace, wanted, &verdict) == MISDEAL_FAILED &&
        verdict.fault.law == seen->law &&
        (!misdeal_fault_is_fatal(front) || verdict.fault.move_count > front->move_count)) {
        written = keep_behind(findings, trace, &verdict, circumstances, error);
    } else if ((comes_later || misdeal_fault_is_fatal(seen)) && !circumstances->is_suspicion) {
        /* A bot, which no replay calls, may die of another fault. */
        verdict.fault = *seen;
        misdeal_circumstances shown = {0};
        const misdeal_fault_brief *cause =
            verdict.status == MISDEAL_OK && findings_hold_back(findings)
                ? findings_cause(findings, &verdict, &shown.standing)
                : NULL;
        if (cause != NULL) {
            shown.restated = *cause;
            findings_hold(findings, trace, seen, &shown);
        } else {
            written = keep_unconfirmed(findings, trace, seen, error);
        }
    }
    findings->settings.skipped = skipped;
    return written;
}

bool findings_confirm(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                      const misdeal_circumstances *circumstances, misdeal_text *error) {
    misdeal_verdict verdict;
    if (findings_replay(findings, trace, NULL, &verdict) != MISDEAL_FAILED) {
        return seen == NULL || circumstances->is_suspicion ||
               keep_unconfirmed(findings, trace, seen, error);
    }
    const findings_evidence front = {trace, &verdict.fault, .confirmed = true};
    const bool is_wanted = !findings->settings.keeps_only_seen || seen == NULL ||
                           findings_share_check(seen, front.fault);
    return (!is_wanted || findings_keep(findings, front, error)) &&
           (seen == NULL || look_behind(findings, trace, front.fault, seen, circumstances, error));
}

bool misdeal_findings_add_seen(misdeal_findings *findings, const char *trace,
                               const misdeal_fault *seen,
                               const misdeal_circumstances *circumstances, misdeal_text *error) {
    const misdeal_finding *finding = findings_find(findings, seen);
    const bool is_in_doubt = circumstances->standing >= MISDEAL_AFTER_DAMAGE;
    /* Each look at a hang takes a whole timeout, so a shorter trace is not worth one. */
    const findings_evidence hoped = {trace, seen, true, circumstances->standing != MISDEAL_ALONE};
    if (finding != NULL ? (seen->law == MISDEAL_LAW_HANG && !finding->is_set) ||
                              (is_in_doubt && finding->confirmed) || !improves(finding, hoped)
                        : is_accounted_for(findings, seen)) {
        return true;
    }
    const bool waits =
        is_in_doubt || misdeal_findings_resemble(findings, seen) ||
        (seen->law == MISDEAL_LAW_HANG && misdeal_findings_know_hang(findings, seen));
    if (finding == NULL && waits && findings_hold_back(findings)) {
        findings_hold(findings, trace, seen, circumstances);
        return true;
    }
    return findings_confirm(findings, trace, seen, circumstances, error);
}

bool misdeal_findings_add(misdeal_findings *findings, const char *trace, const misdeal_fault *seen,
                          misdeal_text *error) {
    const misdeal_circumstances unknown = {0};
    return seen != NULL ? misdeal_findings_add_seen(findings, trace, seen, &unknown, error)
                        : findings_confirm(findings, trace, NULL, &unknown, error);
}

bool misdeal_findings_add_confirmed(misdeal_findings *findings, const char *trace,
                                    const misdeal_fault *fault, misdeal_text *error) {
    return misdeal_findings_cover(findings, fault) ||
           findings_keep(findings, (findings_evidence){trace, fault, .confirmed = true}, error);
}
