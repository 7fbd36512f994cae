/* A slip in code that many cards share breaks one check under each of their names. */
#include "shared/similar.h"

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

static void add_subject(misdeal_finding *finding, const char *subject) {
    const size_t length = strlen(subject);
    for (const char *item = finding->similar; *item != '\0';) {
        const size_t item_length = strcspn(item, ",");
        if (item_length == length && memcmp(item, subject, length) == 0) {
            return;
        }
        item += item_length;
        item += strspn(item, ", ");
    }
    const size_t used = strlen(finding->similar);
    if (length > 0 && used + length + sizeof ", " <= sizeof finding->similar) {
        snprintf(finding->similar + used, sizeof finding->similar - used, "%s%s",
                 used > 0 ? ", " : "", subject);
    }
}

bool misdeal_fold_if_similar(misdeal_finding *findings, size_t count, const misdeal_fault *fault) {
    misdeal_finding *alike = NULL;
    misdeal_finding *of_check = NULL;
    size_t alike_count = 0;
    size_t check_count = 0;
    for (size_t index = 0; index < count; index++) {
        misdeal_finding *finding = &findings[index];
        if (finding->fault.law != fault->law || strcmp(finding->fault.check, fault->check) != 0) {
            continue;
        }
        /* A crash is worded by the system, whatever its cause. */
        if (fault->law != MISDEAL_LAW_CRASH &&
            wording(finding->fault.message) == wording(fault->message)) {
            alike = finding;
            alike_count++;
        }
        /* Known findings do not count here: they must not excuse a fault that reads differently. */
        if (!finding->known) {
            of_check = finding;
            check_count++;
        }
    }
    misdeal_finding *host = alike_count >= MISDEAL_ALIKE_FINDING_MAX   ? alike
                            : check_count >= MISDEAL_CHECK_FINDING_MAX ? of_check
                                                                       : NULL;
    if (host != NULL) {
        add_subject(host, fault->subject);
    }
    return host != NULL;
}
