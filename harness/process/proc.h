/* What /proc tells of other processes. */
#ifndef MISDEAL_PROCESS_PROC_H
#define MISDEAL_PROCESS_PROC_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct misdeal_process_info {
    pid_t process, parent, group, session;
    char state;         /* such as 'R' for running, or 'S' for asleep */
    double cpu_seconds; /* with those of the children that it has waited for */
} misdeal_process_info;

/* Returns false if there is no such process. */
bool misdeal_process_look_up(pid_t process, misdeal_process_info *info);

/* Calls `visit` with every process that can be seen. */
void misdeal_each_process(void (*visit)(const misdeal_process_info *info, void *context),
                          void *context);

#endif
