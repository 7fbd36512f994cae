/* Running one piece of work in a child to its end, unless this process is asked to stop. */
#include <misdeal/harness/process.h>
#include <signal.h>

/* How soon a request to stop is noticed, if its signal arrives just before a wait. */
static const double stop_check_seconds = 0.2;

static volatile sig_atomic_t stop_signal;

static void on_stop_signal(int signal_number) {
    stop_signal = signal_number;
}

void misdeal_catch_stop_signals(void) {
    const struct sigaction action = {.sa_handler = on_stop_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

int misdeal_stop_signal(void) {
    return stop_signal;
}

misdeal_isolation misdeal_isolate(void (*work)(void *context),
                                  void (*receive)(const misdeal_message *message, void *context),
                                  void *context, const misdeal_child_settings *settings,
                                  misdeal_fault *fault) {
    misdeal_fault_set(fault, MISDEAL_NO_LAW, "", "", "%s", "");
    misdeal_text error = MISDEAL_TEXT(fault->message);
    misdeal_child *child = misdeal_child_start(work, context, settings, &error);
    if (child == NULL) {
        return MISDEAL_ISOLATION_STOPPED;
    }
    const bool stoppable = settings == NULL || !settings->outlasts_stop;
    misdeal_child_news news = MISDEAL_CHILD_SILENT;
    while (news != MISDEAL_CHILD_FINISHED && news != MISDEAL_CHILD_DIED) {
        if (stoppable && stop_signal != 0) {
            misdeal_text_add(&error, "interrupted");
            misdeal_child_free(child);
            return MISDEAL_ISOLATION_STOPPED;
        }
        size_t which = 0;
        misdeal_message message;
        news = misdeal_children_wait(&child, 1, stop_check_seconds, &which, &message);
        if (news == MISDEAL_CHILD_MESSAGE && receive != NULL) {
            receive(&message, context);
        }
    }
    if (news == MISDEAL_CHILD_DIED) {
        misdeal_child_fault(child, fault);
    }
    misdeal_child_free(child);
    return news == MISDEAL_CHILD_DIED ? MISDEAL_ISOLATION_DIED : MISDEAL_ISOLATION_FINISHED;
}
