/* Reading /proc/PID/stat. */
#include "process/proc.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The numbers that follow the state, from 0: see proc(5). */
enum { PARENT, GROUP, SESSION, FIRST_TIME = 10, NUMBER_COUNT = FIRST_TIME + 4 };

bool misdeal_process_look_up(pid_t process, misdeal_process_info *info) {
    char line[512];
    snprintf(line, sizeof line, "/proc/%ld/stat", (long)process);
    FILE *status = fopen(line, "re");
    if (status == NULL) {
        return false;
    }
    char *cursor = fgets(line, sizeof line, status) != NULL ? strrchr(line, ')') : NULL;
    fclose(status);
    if (cursor == NULL || strlen(cursor) < strlen(") R")) {
        return false;
    }
    *info = (misdeal_process_info){.process = process, .state = cursor[2]};
    cursor += strlen(") R");
    for (int index = 0; index < NUMBER_COUNT; index++) {
        const long number = strtol(cursor, &cursor, 10);
        info->parent = index == PARENT ? (pid_t)number : info->parent;
        info->group = index == GROUP ? (pid_t)number : info->group;
        info->session = index == SESSION ? (pid_t)number : info->session;
        info->cpu_seconds +=
            index >= FIRST_TIME ? (double)number / (double)sysconf(_SC_CLK_TCK) : 0;
    }
    return true;
}

void misdeal_each_process(void (*visit)(const misdeal_process_info *info, void *context),
                          void *context) {
    DIR *listing = opendir("/proc");
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        const pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        misdeal_process_info info;
        if (process > 0 && misdeal_process_look_up(process, &info)) {
            visit(&info, context);
        }
    }
    closedir(listing);
}
