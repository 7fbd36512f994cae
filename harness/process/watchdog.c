/* Noticing that a child hangs. The measure is the child's CPU time, so that a busy machine makes no
 * false findings. Only a child that uses no CPU time at all is judged by the clock. */
#include "process/child.h"
#include "process/proc.h"

#include <math.h>
#include <time.h>

/* A longer gap between two looks means that the parent was not watching, or was suspended. */
static const double watched_gap_max = 0.1;
static const double idle_seconds_min = 2.0;
/* A sanitizer needs a while to symbolise its report. */
static const double dying_seconds_max = 30.0;
static const double hung_dying_seconds_max = 2.0;

double misdeal_child_cpu_seconds(const misdeal_child *child) {
    struct timespec used;
    if (child->reaped) {
        return child->final_cpu_seconds;
    }
    if (clock_gettime(child->cpu_clock, &used) != 0) {
        return child->watchdog.cpu;
    }
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void end_hang(misdeal_child *child, double seconds, bool idle) {
    child->watchdog.hung_for = seconds;
    child->watchdog.hung_idle = idle;
    kill(child->process, MISDEAL_HANG_SIGNAL);
    kill(child->process, SIGCONT); /* or one that has stopped itself could not say where */
}

enum { ASLEEP = 'S', STOPPED = 'T', HELD_BY_DEBUGGER = 't' };

/* Judges a child that has used no CPU time since the last look. */
static void look_at_idle(misdeal_child *child) {
    misdeal_watchdog *watchdog = &child->watchdog;
    const double timeout = child->settings.timeout;
    misdeal_process_info info = {0};
    misdeal_process_look_up(child->process, &info);
    const char state = info.state;
    /* A wait may yet end, but a stop does not. When a whole job is stopped, nobody is looking. */
    const double idle_max = fmax(state == STOPPED ? 0 : 2 * timeout, idle_seconds_min);
    if (state == HELD_BY_DEBUGGER) {
        watchdog->idle = 0;
    } else if (watchdog->idle > idle_max) {
        end_hang(child, idle_max, true);
    } else if (child->settings.impatient && watchdog->idle > 2 * timeout &&
               (state == ASLEEP || state == STOPPED)) {
        /* Any other is one that a busy machine has not run for a while. */
        end_hang(child, 2 * timeout, true);
    }
}

static void add_if_in_group(const misdeal_process_info *info, void *context) {
    misdeal_process_info *group = context;
    group->cpu_seconds += info->group == group->group ? info->cpu_seconds : 0;
}

/* Judges an engine that has not answered since the last look. It may be a script that waits for
 * another program, and a runtime has threads that tick while it sleeps, or compile while it runs.
 * So the time of all its processes counts, but never faster than the clock. */
static void look_at_engine(misdeal_child *child, double watched) {
    static const double stall_min = 0.05; /* before which /proc is not worth reading */
    static const double idle_share = 0.02;
    misdeal_watchdog *watchdog = &child->watchdog;
    const misdeal_engine_call call = child->record->call;
    const bool is_timed = watchdog->stalled >= stall_min;
    watchdog->stalled += watched;
    if (watchdog->stalled < stall_min || call.group <= 0) {
        return;
    }
    misdeal_process_info group = {.group = call.group};
    misdeal_each_process(add_if_in_group, &group);
    watchdog->cpu_at_beat = is_timed ? watchdog->cpu_at_beat : group.cpu_seconds;
    const double cpu = fmin(group.cpu_seconds - watchdog->cpu_at_beat, watchdog->stalled);
    const double timeout = child->settings.timeout;
    const double cpu_max = call.factor * fmax(timeout, call.cpu_seconds_min);
    const double idle_max = call.factor * fmax(fmax(2 * timeout, call.idle_seconds_min),
                                               child->settings.impatient ? 0 : idle_seconds_min);
    const bool is_idle = watchdog->stalled > idle_max && cpu < idle_share * watchdog->stalled;
    if ((cpu > cpu_max || is_idle) && child->record->heartbeat.beats == watchdog->beats) {
        end_hang(child, is_idle ? idle_max : cpu_max, is_idle);
        kill(-call.group, SIGKILL);
    }
}

int misdeal_watchdog_milliseconds(const misdeal_child *child) {
    return (int)ceil(fmin(child->settings.timeout * 1000 / 4, MISDEAL_WATCHDOG_MILLISECONDS));
}

void misdeal_watchdog_look(misdeal_child *child) {
    misdeal_watchdog *watchdog = &child->watchdog;
    const double now = misdeal_wall_seconds();
    const double look_interval = misdeal_watchdog_milliseconds(child) / 2000.0;
    if (child->reaped || now - watchdog->looked_at < look_interval) {
        return;
    }
    const double watched = fmin(now - watchdog->looked_at, watched_gap_max);
    watchdog->looked_at = now;

    const bool hung = watchdog->hung_for > 0;
    if (hung || child->record->crash.dying) {
        watchdog->dying_for += watched;
        if (watchdog->dying_for > (hung ? hung_dying_seconds_max : dying_seconds_max)) {
            kill(child->process, SIGKILL);
        }
        return;
    }

    const double cpu = misdeal_child_cpu_seconds(child);
    const misdeal_heartbeat *heartbeat = &child->record->heartbeat;
    const bool alive = heartbeat->activity == NULL || heartbeat->beats != watchdog->beats;
    watchdog->idle = alive || cpu > watchdog->cpu + watched / 100 ? 0 : watchdog->idle + watched;
    watchdog->cpu = cpu;
    if (alive) {
        watchdog->beats = heartbeat->beats;
        watchdog->cpu_at_beat = cpu;
        watchdog->stalled = 0;
        return;
    }
    if (child->record->call.group != 0) {
        look_at_engine(child, watched);
    } else if (cpu - watchdog->cpu_at_beat > child->settings.timeout) {
        end_hang(child, child->settings.timeout, false);
    } else if (watchdog->idle > 0) {
        look_at_idle(child);
    }
}
