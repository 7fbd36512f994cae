/* Replaying the known findings, to tell those that still fail from those that are fixed.
 *
 * What is known is what a file says, and not whatever its trace does today: that may be a new
 * fault. */
#include "base/causes.h"
#include "base/files.h"
#include "base/skips.h"
#include "base/symptoms.h"
#include "findings/collection.h"
#include "findings/corpus_files.h"
#include "process/crash_handler.h"

#include <inttypes.h>
#include <stdlib.h>

/* So many known hangs get the whole timeout. */
enum { PATIENT_HANG_MAX = 4 };

typedef struct known_walk {
    misdeal_findings *findings;
    void (*fixed)(const char *file, void *context);
    misdeal_text *error;
    bool usable;
    size_t hang_count;
    /* The traces that show some other fault than their own, which is new unless a later file has
     * it. */
    char **suspects;
    size_t suspect_count, suspect_capacity;
} known_walk;

static void take_signature(misdeal_finding *read, const misdeal_fault *fault) {
    misdeal_text signature = MISDEAL_TEXT(read->signature);
    misdeal_fault_signature(fault, &signature);
}

/* A crash is named after the compiler's functions and the system's signals, so another build may
 * name it otherwise. It must still come at the last move, and in the function that the file names.
 */
static bool is_same_crash(const misdeal_finding *read, const misdeal_fault *fault) {
    char *ending =
        misdeal_format_string("/%s", fault->subject[0] != '\0' ? fault->subject : fault->check);
    char *signature = misdeal_plain_signature(read->signature);
    /* Whether a stray write is a segmentation fault depends on what lies around the state. */
    const bool is_renamed = strcmp(fault->check, MISDEAL_PAST_STATE) == 0 &&
                            strstr(signature, "/segmentation-fault/") != NULL;
    const bool is_same =
        (is_renamed || (fault->subject[0] != '\0' ? misdeal_has_suffix(signature, ending)
                                                  : strstr(signature, ending) != NULL)) &&
        fault->move_count + 1 >= read->move_count &&
        (misdeal_crash_site_length(read->fault.symptoms) == 0 ||
         findings_have_same_site(&read->fault, fault));
    free(signature);
    free(ending);
    return is_same;
}

/* A message that ends in "and 3 more" may since have learnt to name those. */
static bool is_spelled_out_by(const char *recorded, const char *message) {
    return misdeal_has_suffix(recorded, " more") &&
           strncmp(recorded, message, strlen(recorded)) == 0;
}

/* Another release, or a card that has since gained a summary, may put another name on the same
 * failure of the same move. */
static bool is_blamed_otherwise(const misdeal_finding *read, const misdeal_fault *fault) {
    const misdeal_signature check = misdeal_signature_from(fault->law, fault->check, "");
    const size_t length = strlen(check.text);
    return strncmp(read->signature, check.text, length) == 0 && read->signature[length] == '/' &&
           fault->move_count == read->move_count &&
           (fault->law == MISDEAL_LAW_HANG ||
            misdeal_symptoms_match(read->fault.symptoms, fault->symptoms));
}

/* If `fault` is the one that the file tells of, gives it to `read`, with only those symptoms that
 * both have. */
static bool take_if_own(misdeal_finding *read, const misdeal_fault *fault) {
    if (fault->law == MISDEAL_LAW_CRASH && read->fault.law == MISDEAL_LAW_CRASH) {
        const bool is_own = is_same_crash(read, fault);
        if (is_own && !findings_has_signature(read, fault)) {
            take_signature(read, fault);
        }
        read->fault = is_own ? *fault : read->fault;
        return is_own;
    }
    if (!findings_has_signature(read, fault)) {
        if (!is_blamed_otherwise(read, fault)) {
            return false;
        }
        take_signature(read, fault);
        read->fault = *fault;
        return true;
    }
    /* Where the file names no card, only its last move can tell which one hung. */
    if (fault->law == MISDEAL_LAW_HANG && read->fault.symptoms[0] == '\0' &&
        fault->symptoms[0] != '\0' && fault->move_count < read->move_count) {
        return false;
    }
    if (misdeal_symptoms_match(read->fault.symptoms, fault->symptoms) ||
        is_spelled_out_by(read->fault.message, fault->message)) {
        read->fault = *fault;
        return true;
    }
    char bytes[MISDEAL_SYMPTOMS_MAX];
    misdeal_text shared = MISDEAL_TEXT(bytes);
    misdeal_symptoms_select(read->fault.symptoms, fault->symptoms, true, &shared);
    if (shared.length > 0) {
        memcpy(read->fault.symptoms, bytes, shared.length + 1);
    }
    return shared.length > 0;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* Leaves out what is only about the known fault: its comment, and whatever follows a death. */
static void add_suspect(known_walk *walk, const char *trace, const misdeal_verdict *verdict) {
    const char *end = trace + strlen(trace);
    if (misdeal_fault_is_fatal(&verdict->fault) && verdict->fault.move_count > 0 &&
        verdict->line > 0) {
        end = trace;
        for (uint64_t line = 0; line < verdict->line; line++) {
            end = next_line(end);
        }
    }
    while (trace < end && *trace == '#') {
        trace = next_line(trace);
    }
    walk->suspects = misdeal_make_room(walk->suspects, walk->suspect_count, &walk->suspect_capacity,
                                       sizeof *walk->suspects);
    walk->suspects[walk->suspect_count++] =
        misdeal_format_string("%.*s", (int)(end - trace), trace);
}

/* Returns whether the fault that `read` tells of is still there, given how its trace fails first.
 */
static bool still_fails(known_walk *walk, misdeal_finding *read, const char *trace,
                        const misdeal_verdict *verdict) {
    const misdeal_fault *front = &verdict->fault;
    if (front->law > MISDEAL_LAW_HANG || read->fault.law == MISDEAL_NO_LAW) {
        /* It is no finding, or the rules have changed under it. */
        read->fault = *front;
        take_signature(read, front);
        return true;
    }
    if (misdeal_fault_is_fatal(front)) {
        if (take_if_own(read, front)) {
            return true;
        }
        add_suspect(walk, trace, verdict);
        /* Nothing can be seen behind a death, so there the file is believed. But one without
         * symptoms would then excuse that very death, if it has its signature. */
        const bool would_excuse = read->fault.symptoms[0] == '\0' && front->symptoms[0] != '\0' &&
                                  findings_has_signature(read, front);
        return front->move_count < read->move_count && !would_excuse;
    }
    if ((findings_is_of(read, front) || is_blamed_otherwise(read, front)) &&
        take_if_own(read, front)) {
        return true;
    }
    misdeal_verdict behind;
    if (findings_replay(walk->findings, trace, read, &behind) != MISDEAL_FAILED ||
        !take_if_own(read, &behind.fault)) {
        add_suspect(walk, trace, verdict);
        return take_if_own(read, front);
    }
    /* A law that has learnt to see the same fault first has found nothing new. */
    const misdeal_fault_brief first = misdeal_brief_of(front);
    const misdeal_fault_brief own = misdeal_brief_of(&behind.fault);
    if (first.law != own.law && strcmp(first.subject, own.subject) == 0 &&
        misdeal_fault_restates(walk->findings->settings.plugin, &first, &own)) {
        findings_list_add(read->lists[MISDEAL_ALSO_BREAKS], MISDEAL_SIGNATURE_OF(front).text);
    } else {
        add_suspect(walk, trace, verdict);
    }
    return true;
}

static void remember_unconfirmed(misdeal_findings *findings, const misdeal_finding *read) {
    findings->unconfirmed_known =
        misdeal_make_room(findings->unconfirmed_known, findings->unconfirmed_known_count,
                          &findings->unconfirmed_known_capacity, sizeof *read);
    findings->unconfirmed_known[findings->unconfirmed_known_count++] = *read;
}

static void judge_known(known_walk *walk, misdeal_finding *read, const char *trace) {
    misdeal_findings *findings = walk->findings;
    findings_fill_in_symptoms(findings, read);
    read->was_followed_by_overflow = strstr(read->lists[MISDEAL_FOLLOWED_BY], "in-range/") != NULL;
    /* What only restated or followed the fault then is a new one if it is now seen by itself. */
    read->lists[MISDEAL_ALSO_BREAKS][0] = read->lists[MISDEAL_FOLLOWED_BY][0] = '\0';
    findings->uses_short_timeout =
        read->fault.law == MISDEAL_LAW_HANG && walk->hang_count++ >= PATIENT_HANG_MAX;
    misdeal_verdict verdict;
    const misdeal_status status = findings_replay(findings, trace, NULL, &verdict);
    if (status == MISDEAL_ERROR) {
        if (misdeal_stop_signal() == 0) {
            misdeal_text_add(walk->error, read->file);
            if (verdict.line > 0) {
                misdeal_text_format(walk->error, ":%" PRIu64, verdict.line);
            }
            walk->usable = misdeal_refuse(walk->error, ": %s", verdict.fault.message);
        }
    } else if (status == MISDEAL_FAILED && still_fails(walk, read, trace, &verdict)) {
        read->confirmed = true;
        findings_add_known(findings, read);
    } else if (read->fault.law != MISDEAL_NO_LAW && !read->confirmed) {
        remember_unconfirmed(findings, read);
    } else if (status == MISDEAL_OK && walk->fixed != NULL &&
               !misdeal_is_skipped(read->signature) &&
               (findings->settings.skipped & misdeal_law_bit(read->fault.law)) == 0) {
        walk->fixed(read->file, findings->settings.context);
    }
    findings->uses_short_timeout = false;
}

static void read_known(known_walk *walk, const char *file, const char *trace) {
    misdeal_finding *read = misdeal_allocate(1, sizeof *read);
    if (!misdeal_finding_read(file, read)) {
        memset(read, 0, sizeof *read);
        misdeal_text game = MISDEAL_TEXT(read->game);
        read->move_count = findings_count_moves(trace, &game);
        snprintf(read->file, sizeof read->file, "%s", file);
    }
    if (read->game[0] == '\0' ||
        strcmp(read->game, walk->findings->settings.plugin->game.name) == 0) {
        judge_known(walk, read, trace);
    }
    free(read);
}

static bool visit_known(const char *file, void *context) {
    known_walk *walk = context;
    /* A merged folder has its corpus inside, and those games never failed. */
    if (!misdeal_is_scenario(file) && !misdeal_is_corpus_file(file, NULL)) {
        char *trace = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, NULL, walk->error);
        walk->usable = trace != NULL;
        if (trace != NULL) {
            read_known(walk, file, trace);
        }
        free(trace);
    }
    return walk->usable && misdeal_stop_signal() == 0;
}

bool misdeal_findings_add_known(misdeal_findings *findings, const char *folder,
                                void (*fixed)(const char *file, void *context),
                                misdeal_text *error) {
    known_walk walk = {.findings = findings, .fixed = fixed, .error = error, .usable = true};
    bool usable = misdeal_files_each(folder, ".trace", visit_known, &walk, error) && walk.usable;
    for (size_t index = 0; index < walk.suspect_count; index++) {
        usable = usable && misdeal_findings_add(findings, walk.suspects[index], NULL, error);
        free(walk.suspects[index]);
    }
    free(walk.suspects);
    return usable;
}
