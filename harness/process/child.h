/* A child process, as the files of this folder share it. */
#ifndef MISDEAL_PROCESS_CHILD_H
#define MISDEAL_PROCESS_CHILD_H

#include "process/channel.h"
#include "process/crash_handler.h"

#include <sys/types.h>
#include <time.h>

/* The memory that both sides see. */
typedef struct misdeal_child_record {
    misdeal_heartbeat heartbeat;
    volatile bool finished;
    misdeal_engine_call call;
    misdeal_crash_report crash;
} misdeal_child_record;

/* What the child prints: passed on line by line, and the end of it kept for a crash's report. */
typedef struct misdeal_child_output {
    int pipe; /* -1 at its end */
    size_t line_length, kept_length;
    char line[4096];
    char kept[1024];
} misdeal_child_output;

typedef struct misdeal_watchdog {
    double looked_at;   /* wall time of the last look */
    uint64_t beats;     /* at the last look */
    double cpu_at_beat; /* at the first look after the last beat */
    double cpu;         /* at the last look */
    double idle;        /* seconds watched with neither a beat nor any CPU time used */
    double dying_for;   /* seconds watched since the child began to die, or was told to */
    double stalled;     /* seconds watched since the last beat, in a call of an engine */
    double hung_for;
    bool hung_idle;
} misdeal_watchdog;

struct misdeal_child {
    pid_t process;
    clockid_t cpu_clock;
    misdeal_child_settings settings;
    misdeal_child_record *record;
    misdeal_channel channel;
    misdeal_child_output output;
    misdeal_watchdog watchdog;
    bool reaped;
    int wait_status;
    double final_cpu_seconds;
    struct misdeal_child *next; /* in the list of this process's children */
};

/* In the new process: becomes the child that `child` describes, runs `work`, and exits. */
_Noreturn void misdeal_child_become(const misdeal_child *child, pid_t parent, int socket,
                                    int output, void (*work)(void *context), void *context);

/* Reads what the child has output, without waiting. Returns false if there was nothing. */
bool misdeal_child_output_read(misdeal_child_output *output, bool quiet);

/* Looks at the child's heartbeat, and ends the child if it hangs. Cheap to call often. */
void misdeal_watchdog_look(misdeal_child *child);

/* The longest that the parent may go without a look. */
enum { MISDEAL_WATCHDOG_MILLISECONDS = 20 };

/* Returns how long the parent may go without a look at this child: less if its timeout is short. */
int misdeal_watchdog_milliseconds(const misdeal_child *child);

#endif
