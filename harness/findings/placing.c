/* Fitting a new finding in among those of this run, and those that earlier runs left. */
#include "base/files.h"
#include "base/symptoms.h"
#include "findings/collection.h"
#include "findings/file.h"

#include <stdlib.h>

/* What an earlier finding with the same signature is to a new one. */
typedef enum kinship {
    OTHER_FAULT,
    FIXED,        /* it shows no fault any more, so it may give way */
    STILL_FAILING /* of the same fault */
} kinship;

void findings_fill_in_symptoms(const misdeal_findings *findings, misdeal_finding *read) {
    if (read->fault.symptoms[0] == '\0' && misdeal_law_has_symptoms(read->fault.law)) {
        misdeal_text symptoms = MISDEAL_TEXT(read->fault.symptoms);
        misdeal_symptoms_of(findings->settings.plugin, read->fault.message, NULL, NULL, &symptoms);
    }
}

static bool is_in_use(const misdeal_findings *findings, const char *signature) {
    for (size_t index = 0; index < findings->count; index++) {
        if (strcmp(findings->items[index].signature, signature) == 0) {
            return true;
        }
    }
    return false;
}

/* If `earlier` still fails as `finding` does, gives it the whole fault. */
static kinship kinship_of(const misdeal_findings *findings, misdeal_finding *earlier,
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
    finding->move_count = earlier->move_count;
    finding->small_move_count = earlier->small_move_count;
    memcpy(finding->small_file, earlier->small_file, sizeof finding->small_file);
}

bool findings_place(const misdeal_findings *findings, misdeal_finding *finding,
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
        const kinship kin = kinship_of(findings, &earlier[index], finding);
        if (kin == STILL_FAILING) {
            same = &earlier[index];
        } else if (kin == OTHER_FAULT) {
            others[other_count++] = &earlier[index];
        } else if (fixed == NULL && misdeal_finding_may_give_way(&earlier[index])) {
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
        misdeal_finding_distinguish(finding, others, other_count);
        placed = misdeal_finding_name(finding, folder, error);
    }
    free(others);
    free(earlier);
    return placed;
}
