/* What a dying child leaves in shared memory, and the fault that its parent makes of it. */
#ifndef MISDEAL_PROCESS_LAST_WORDS_H
#define MISDEAL_PROCESS_LAST_WORDS_H

#include <misdeal/harness/process.h>
#include <signal.h>

/* The parent sends this to a child that hangs, to learn where. */
enum { MISDEAL_HANG_SIGNAL = SIGXCPU };

enum { MISDEAL_FRAME_MAX = 16 };

typedef struct misdeal_last_words {
    volatile bool dying;
    bool called_exit;
    char sanitizer_kind[MISDEAL_FAULT_NAME_MAX]; /* such as "heap-buffer-overflow" */
    char hang_subject[MISDEAL_FAULT_NAME_MAX];
    /* The innermost frames that lie in a plugin, as offsets into its file. */
    char plugin_file[MISDEAL_FILE_PATH_MAX];
    uint32_t frame_count;
    uintptr_t frames[MISDEAL_FRAME_MAX];
} misdeal_last_words;

/* In a child: from now on, dying fills in `words`. If `hasty`, no sanitizer prints its report. */
void misdeal_last_words_arrange(misdeal_last_words *words, bool hasty);

/* All that the parent knows of a death. */
typedef struct misdeal_death {
    const misdeal_last_words *words;
    int wait_status;
    const char *activity; /* from the pulse; may be null */
    double hung_for;      /* seconds, or 0 if it did not hang */
    bool hung_idle;       /* it was waiting, not computing */
    const char *output;   /* a sanitizer's report, or else the last that the child printed */
} misdeal_death;

/* Describes a death as a `crash` or a `hang`. */
void misdeal_death_describe(const misdeal_death *death, misdeal_fault *fault);

#endif
