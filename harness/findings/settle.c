/* The end of a run: each fault that was held back is listed with a finding, or gets its own. */
#include "base/causes.h"
#include "base/skips.h"
#include "base/symptoms.h"
#include "findings/collection.h"
#include "shrink/shrink.h"

#include <stdlib.h>

/* Once shrinking has shown so many faults of one check to need another, the rest are believed to.
 */
enum { PROVEN_FOLLOWER_MAX = 3 };

static void list_with(misdeal_findings *findings, findings_held *held, misdeal_finding *host,
                      misdeal_finding_list list) {
    held->host = (size_t)(host - findings->items) + 1;
    const misdeal_signature name = list == MISDEAL_ALSO_UNDER ? findings_label(&held->fault)
                                                              : MISDEAL_SIGNATURE_OF(&held->fault);
    const misdeal_signature own = list == MISDEAL_ALSO_UNDER ? findings_label(&host->fault)
                                                             : MISDEAL_SIGNATURE_OF(&host->fault);
    if (strcmp(name.text, own.text) != 0) {
        findings_list_add(host->lists[list], name.text);
    }
    char bytes[MISDEAL_SYMPTOMS_MAX];
    misdeal_text further = MISDEAL_TEXT(bytes);
    if (list == MISDEAL_ALSO_UNDER && held->fault.law != MISDEAL_LAW_HANG &&
        misdeal_symptoms_name_fields(findings->settings.plugin, held->fault.symptoms)) {
        misdeal_symptoms_select(held->fault.symptoms, host->fault.symptoms, false, &further);
    }
    for (char *rest = bytes, *field; (field = strtok_r(rest, " ?", &rest)) != NULL;) {
        findings_list_add(host->lists[MISDEAL_ALSO_IN], field);
    }
}

static bool fails_as(misdeal_findings *findings, const char *trace, const misdeal_fault *fault,
                     misdeal_verdict *verdict) {
    const misdeal_finding *wanted = findings_prepare(findings, fault);
    return findings_replay(findings, trace, wanted, verdict) == MISDEAL_FAILED &&
           findings_is_of(wanted, &verdict->fault);
}

/* Shrinks the trace of a fault that comes after damage, and returns whether it can do without. If
 * so, `held` gets that trace. A set position counts where the damage is of a kind that `set` lines
 * cannot do, since they must keep the invariants. */
static bool can_do_without(misdeal_findings *findings, findings_held *held, misdeal_law damage) {
    const misdeal_signature signature = MISDEAL_SIGNATURE_OF(&held->fault);
    const misdeal_shrink_settings settings = findings_shrinking(findings, &held->fault, &signature);
    misdeal_shrunk shrunk[2] = {0};
    misdeal_input_error why_not;
    misdeal_shrink(held->trace, strlen(held->trace), &settings, &shrunk[0], &shrunk[1], &why_not);
    bool can = false;
    for (size_t stage = 0; stage < (damage == MISDEAL_LAW_INVARIANT ? 2U : 1U) && !can; stage++) {
        misdeal_verdict verdict;
        misdeal_standing standing = MISDEAL_ALONE;
        can = shrunk[stage].trace != NULL &&
              (!shrunk[stage].is_behind ||
               (fails_as(findings, shrunk[stage].trace, &held->fault, &verdict) &&
                findings_cause(findings, &verdict, &standing) == NULL));
    }
    if (can) {
        free(held->trace);
        held->trace = misdeal_copy_string(shrunk[0].trace);
        held->fault = shrunk[0].fault;
    }
    free(shrunk[0].trace);
    free(shrunk[1].trace);
    return can;
}

static size_t count_followers(const misdeal_findings *findings, const misdeal_fault *fault) {
    size_t count = 0;
    for (size_t index = 0; index < findings->held_count; index++) {
        const findings_held *held = &findings->held[index];
        count += held->host != 0 && held->circumstances.standing == MISDEAL_AFTER_DAMAGE &&
                 findings_share_check(&held->fault, fault);
    }
    return count;
}

/* Returns whether a fault that a replay has shown is owed to another, and if so lists it. */
static bool list_with_cause(misdeal_findings *findings, findings_held *held,
                            const misdeal_verdict *verdict) {
    misdeal_standing *standing = &held->circumstances.standing;
    const misdeal_fault_brief *cause = findings_cause(findings, verdict, standing);
    misdeal_finding *host = cause != NULL ? findings_host_of(findings, cause) : NULL;
    if (host == NULL && (cause == NULL || !misdeal_is_skipped(MISDEAL_SIGNATURE_OF(cause).text))) {
        return false;
    }
    if (*standing == MISDEAL_AFTER_DAMAGE) {
        /* What is not put to the test must not let the run pass. */
        const bool fails_anyway = host != NULL && !host->known;
        const bool was_seen_to_overflow = host != NULL && host->was_followed_by_overflow;
        const bool is_believed =
            count_followers(findings, &held->fault) >= PROVEN_FOLLOWER_MAX ||
            ((fails_anyway || was_seen_to_overflow) && misdeal_adds_up_to(cause, &held->fault));
        if (misdeal_stop_signal() != 0
                ? !fails_anyway
                : !is_believed && can_do_without(findings, held, cause->law)) {
            *standing = MISDEAL_AFTER_OTHERS;
            return false;
        }
        host = findings_host_of(findings, cause);
    }
    if (host != NULL) {
        list_with(findings, held, host,
                  *standing == MISDEAL_RESTATING ? MISDEAL_ALSO_BREAKS : MISDEAL_FOLLOWED_BY);
    }
    return true;
}

static bool has_broken(const misdeal_verdict *verdict, misdeal_law law) {
    for (size_t index = 0; index < verdict->passed_count; index++) {
        if (verdict->passed[index].law == law) {
            return true;
        }
    }
    return false;
}

static bool settle(misdeal_findings *findings, findings_held *held, misdeal_text *error) {
    if (misdeal_findings_cover(findings, &held->fault)) {
        return true;
    }
    const misdeal_fault_brief *restated = &held->circumstances.restated;
    const bool restates = held->circumstances.standing == MISDEAL_RESTATING &&
                          findings_is_restated(findings, restated, &held->fault);
    misdeal_finding_list list = MISDEAL_ALSO_BREAKS;
    misdeal_finding *host = restates ? findings_host_of(findings, restated) : NULL;
    host = host != NULL ? host : findings_fold(findings, held, &list);
    if (host != NULL) {
        list_with(findings, held, host, list);
        return true;
    }
    findings->cpu_seconds = held->cpu_seconds;
    if (misdeal_law_is_of_trace(held->fault.law)) {
        return misdeal_findings_add_confirmed(findings, held->trace, &held->fault, error);
    }
    misdeal_verdict verdict;
    const bool is_shown = fails_as(findings, held->trace, &held->fault, &verdict);
    if (is_shown) {
        held->fault = verdict.fault;
    } else {
        /* A bot, which no replay calls, may also die of another fault. */
        verdict.fault = held->fault;
    }
    if (verdict.status != MISDEAL_ERROR && list_with_cause(findings, held, &verdict)) {
        return true;
    }
    if (!is_shown || has_broken(&verdict, MISDEAL_LAW_DETERMINISTIC)) {
        return findings_confirm(findings, held->trace, &held->fault, &held->circumstances, error);
    }
    const findings_evidence shown = {held->trace, &held->fault, true, verdict.passed_count > 0};
    return findings_keep(findings, shown, error);
}

bool misdeal_findings_finish(misdeal_findings *findings, const misdeal_run_counts *counts,
                             misdeal_text *error) {
    findings->counts = counts;
    /* Those that stand best go first, as the others may be listed with them. */
    size_t *order = misdeal_allocate(findings->held_count + 1, sizeof *order);
    size_t count = 0;
    for (misdeal_standing standing = MISDEAL_ALONE; standing <= MISDEAL_RESTATING; standing++) {
        for (size_t index = 0; index < findings->held_count; index++) {
            if (findings->held[index].circumstances.standing == standing) {
                order[count++] = index;
            }
        }
    }
    bool written = true;
    for (size_t index = 0; index < count && written; index++) {
        written = settle(findings, &findings->held[order[index]], error);
    }
    for (size_t index = 0; index < findings->count && written; index++) {
        written = findings_write_lists(&findings->items[index], error);
    }
    free(order);
    findings->counts = NULL;
    return written;
}
