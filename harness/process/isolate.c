/* The two ways to have work done in a child: one piece to its end, or a server for many. */
#include "process/child.h"

#include <signal.h>

/* How soon a request to stop is noticed, if its signal arrives just before a wait. */
static const double stop_check_seconds = 0.2;

/* Kinds of message that no caller uses: the parent's question whether all is handled, and the
 * reply. */
enum { AWAITING = INT32_MAX, ANSWERED = INT32_MAX };

static volatile sig_atomic_t stop_signal;

/* One request may come as several signals: `timeout` sends one to its command and one to the whole
 * group. A signal counts as a second request only this long after the first. */
static const double same_request_seconds = 0.5;

static void on_stop_signal(int signal_number) {
    static double first_time;
    const double now = misdeal_wall_seconds(); /* clock_gettime is safe in a handler */
    if (stop_signal == 0) {
        first_time = now;
        stop_signal = signal_number;
    } else if (now - first_time >= same_request_seconds) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

void misdeal_catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGINT);
    sigaddset(&action.sa_mask, SIGTERM);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

int misdeal_stop_signal(void) {
    return stop_signal;
}

/* Passes on a child's messages until it has answered or ended, or this process is asked to stop. */
static misdeal_isolation follow(misdeal_child *child, misdeal_receiver *receive, void *context,
                                misdeal_fault *fault) {
    const misdeal_child_settings *settings = &child->settings;
    while (settings->outlasts_stop || stop_signal == 0) {
        size_t which = 0;
        misdeal_message message;
        switch (misdeal_children_wait(&child, 1, stop_check_seconds, &which, &message)) {
        case MISDEAL_CHILD_MESSAGE:
            if (message.kind == ANSWERED) {
                return MISDEAL_ISOLATION_FINISHED;
            }
            if (receive != NULL) {
                receive(&message, context);
            }
            break;
        case MISDEAL_CHILD_SILENT:
            if (settings->waiting != NULL) {
                settings->waiting(context);
            }
            break;
        case MISDEAL_CHILD_FINISHED:
            return MISDEAL_ISOLATION_FINISHED;
        case MISDEAL_CHILD_DIED:
            misdeal_child_fault(child, fault);
            return fault->law != MISDEAL_NO_LAW ? MISDEAL_ISOLATION_DIED
                                                : MISDEAL_ISOLATION_STOPPED;
        }
    }
    misdeal_fault_set(fault, MISDEAL_NO_LAW, "", "", "interrupted");
    return MISDEAL_ISOLATION_STOPPED;
}

misdeal_isolation misdeal_isolate(void (*work)(void *context), misdeal_receiver *receive,
                                  void *context, const misdeal_child_settings *settings,
                                  misdeal_fault *fault) {
    misdeal_fault_set(fault, MISDEAL_NO_LAW, "", "", "%s", "");
    misdeal_text error = MISDEAL_TEXT(fault->message);
    misdeal_child *child = misdeal_child_start(work, context, settings, &error);
    const misdeal_isolation isolation =
        child != NULL ? follow(child, receive, context, fault) : MISDEAL_ISOLATION_STOPPED;
    misdeal_child_free(child);
    return isolation;
}

/* ---- Servers ---- */

typedef struct server_job {
    misdeal_receiver *handle;
    void *context;
} server_job;

static void serve(void *context) {
    const server_job *job = context;
    for (misdeal_message request; misdeal_receive_from_parent(&request);) {
        if (request.kind == AWAITING) {
            misdeal_send_to_parent(ANSWERED, NULL, 0);
        } else {
            job->handle(&request, job->context);
        }
    }
}

misdeal_child *misdeal_server_start(misdeal_receiver *handle, void *context,
                                    const misdeal_child_settings *settings, misdeal_text *error) {
    /* The child runs on its own copy of this stack frame. */
    server_job job = {handle, context};
    return misdeal_child_start(serve, &job, settings, error);
}

misdeal_isolation misdeal_server_await(misdeal_child *server, misdeal_receiver *receive,
                                       void *context, misdeal_fault *fault) {
    misdeal_child_send(server, AWAITING, "", 0);
    return follow(server, receive, context, fault);
}
