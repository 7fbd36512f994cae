/* A slip in code that many cards share breaks one check under each of their names. */
#include "findings/similar.h"
#include "findings/collection.h"

#include <math.h>

#define HASTY_TIMEOUT_SHARE 0.02
#define HASTY_TIMEOUT_MIN 0.2

/* Returns a hash of a message's plain lower-case words, which leaves out cards, numbers, seats and
 * paths. */
static uint64_t wording(const char *message) {
    uint64_t hash = 0;
    while (*message != '\0') {
        const size_t length = strcspn(message, " ,;:");
        if (length > 0 && strspn(message, "abcdefghijklmnopqrstuvwxyz") == length) {
            hash = misdeal_mix(hash ^ misdeal_hash_bytes(message, length));
        }
        message += length + (message[length] != '\0');
    }
    return hash;
}

/* Returns false if there is no room. */
static bool add_subject(misdeal_finding *finding, const char *subject) {
    const size_t used = strlen(finding->similar);
    const bool fits = used + strlen(subject) + sizeof ", " <= sizeof finding->similar;
    if (fits) {
        snprintf(finding->similar + used, sizeof finding->similar - used, "%s%s",
                 used > 0 ? ", " : "", subject);
    }
    return fits;
}

static bool is_new_of_check(const misdeal_finding *finding, const misdeal_fault *fault) {
    return !finding->known && finding->fault.law == fault->law &&
           strcmp(finding->fault.check, fault->check) == 0;
}

size_t findings_count_of_check(const misdeal_findings *findings, size_t count,
                               const misdeal_fault *fault) {
    size_t found = 0;
    for (size_t index = 0; index < count; index++) {
        found += is_new_of_check(&findings->items[index], fault);
    }
    return found;
}

void findings_group(misdeal_findings *findings, misdeal_finding *prepared) {
    const misdeal_fault *fault = &prepared->fault;
    /* A crash is worded by the system, whatever its cause. */
    if (prepared->known || fault->law == MISDEAL_LAW_CRASH || fault->subject[0] == '\0' ||
        strchr(prepared->signature, '#') != NULL) {
        return;
    }
    size_t alike_count = 0;
    for (size_t index = 0; index < findings->count; index++) {
        misdeal_finding *finding = &findings->items[index];
        if (is_new_of_check(finding, fault) &&
            wording(finding->fault.message) == wording(fault->message) &&
            ++alike_count == MISDEAL_ALIKE_FINDING_MAX) {
            prepared->is_similar = add_subject(finding, fault->subject);
            return;
        }
    }
}

double misdeal_hasty_timeout(double timeout) {
    return fmin(fmax(timeout * HASTY_TIMEOUT_SHARE, HASTY_TIMEOUT_MIN), timeout);
}

bool misdeal_findings_know_hang(const misdeal_findings *findings, const misdeal_fault *hang) {
    for (size_t index = 0; index < findings->count; index++) {
        if (findings_is_of(&findings->items[index], hang)) {
            return true;
        }
    }
    return findings_count_of_check(findings, findings->count, hang) >= MISDEAL_PATIENT_HANG_MAX;
}
