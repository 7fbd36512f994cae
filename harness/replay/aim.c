/* Telling the fault that a replay aims at from the others that it meets. */
#include "replay/aim.h"
#include "base/causes.h"
#include "base/skips.h"
#include "base/symptoms.h"

#include <stdlib.h>

void misdeal_aim_take(misdeal_aim *aim, const misdeal_replay_settings *settings,
                      const misdeal_heading *heading) {
    aim->law = MISDEAL_NO_LAW;
    aim->is_at_try = false;
    aim->is_stored = settings->only_signature == NULL;
    if (aim->is_stored && (heading == NULL || heading->signature[0] == '\0')) {
        return;
    }
    const char *signature = aim->is_stored ? heading->signature : settings->only_signature;
    const char *symptoms = aim->is_stored ? heading->symptoms : settings->only_symptoms;
    snprintf(aim->wanted.signature, sizeof aim->wanted.signature, "%s", signature);
    snprintf(aim->wanted.symptoms, sizeof aim->wanted.symptoms, "%s",
             symptoms != NULL ? symptoms : "");
    aim->law = misdeal_law_of(signature);
    if (aim->is_stored) {
        aim->wanted.signature[misdeal_signature_length(signature)] = '\0';
        /* What a trace's own check shows, it shows only in a game that keeps the laws. */
        aim->law = aim->law <= MISDEAL_LAW_HANG ? aim->law : MISDEAL_NO_LAW;
    }
}

static bool has_check(const char *signature, const misdeal_fault *fault) {
    const misdeal_signature check = misdeal_signature_from(fault->law, fault->check, "");
    const size_t length = strlen(check.text);
    return strncmp(signature, check.text, length) == 0 && strchr("/", signature[length]) != NULL;
}

bool misdeal_aim_hits(const misdeal_aim *aim, const misdeal_fault *fault) {
    if (misdeal_fault_is_skipped(fault)) {
        return false;
    }
    if (aim->law == MISDEAL_NO_LAW) {
        return true;
    }
    const misdeal_heading *wanted = &aim->wanted;
    /* The addresses of a crash change from build to build. */
    const bool may_have_moved = aim->is_stored && fault->law == MISDEAL_LAW_CRASH;
    if (strcmp(MISDEAL_SIGNATURE_OF(fault).text, wanted->signature) == 0 &&
        (may_have_moved || misdeal_symptoms_explain(fault->symptoms, wanted->symptoms))) {
        return true;
    }
    /* A fault that is half mended, or is blamed on another name, still fails at its own move. */
    return aim->is_stored && aim->is_at_try && has_check(wanted->signature, fault) &&
           (may_have_moved || wanted->symptoms[0] == '\0' || fault->symptoms[0] == '\0' ||
            misdeal_symptoms_overlap(fault->symptoms, wanted->symptoms));
}

bool misdeal_is_regression_test(const char *path) {
    char *whole = realpath(path, NULL);
    const bool is_test = strncmp(path, "corpus/", strlen("corpus/")) == 0 ||
                         (whole != NULL && strstr(whole, "/corpus/") != NULL);
    free(whole);
    return is_test;
}

void misdeal_verdict_pass(misdeal_verdict *verdict, const misdeal_fault *fault) {
    size_t place = 0;
    for (; place < verdict->passed_count; place++) {
        misdeal_fault_brief *known = &verdict->passed[place];
        if (known->law == fault->law && strcmp(known->check, fault->check) == 0 &&
            strcmp(known->subject, fault->subject) == 0 &&
            misdeal_symptoms_match(known->symptoms, fault->symptoms)) {
            known->move_count = fault->move_count;
            return;
        }
    }
    /* What may be the cause of a later fault is worth most: damage, and what has just happened. */
    for (size_t index = 0; index < verdict->passed_count && place == MISDEAL_PASSED_MAX; index++) {
        const misdeal_fault_brief *known = &verdict->passed[MISDEAL_PASSED_MAX - 1 - index];
        if (known->move_count < fault->move_count &&
            (index >= MISDEAL_PASSED_MAX / 2 || !misdeal_law_does_damage(known->law))) {
            place = MISDEAL_PASSED_MAX - 1 - index;
            verdict->passed_count--;
            memmove(&verdict->passed[place], &verdict->passed[place + 1], index * sizeof *known);
        }
    }
    if (verdict->passed_count < MISDEAL_PASSED_MAX) {
        verdict->passed[verdict->passed_count] = misdeal_brief_of(fault);
        verdict->passed[verdict->passed_count++].line = verdict->line;
    }
}
