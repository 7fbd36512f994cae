/* Catching a child's death, by whatever road, for long enough to note where the plugin was. */
#include "process/last_words.h"
#include "shared/hangs.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

enum { STACK_DEPTH_MAX = 64, HANDLER_STACK_SIZE = 1 << 16 };

/* Null unless the program runs under that sanitizer. */
const char *__asan_get_report_description(void) __attribute__((weak));
void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address)
    __attribute__((weak));

/* The sanitizers call these before they print a report. */
void __asan_on_error(void);
void __ubsan_on_report(void);

static misdeal_last_words *own_words;
static bool in_haste;
static misdeal_hang_blamer *hang_blamer;
static void *hang_context;

/* Any shared object but the system's own is taken for a plugin: asking it for its table would need
 * the dynamic loader's lock and the heap, which the crash may have ruined. */
static bool is_plugin(const Dl_info *module) {
    static const char *const system_libraries[] = {"libc.so",    "libm.so",    "libgcc_s",
                                                   "libasan",    "libubsan",   "ld-linux",
                                                   "linux-vdso", "libclang_rt"};
    Dl_info program;
    if (module->dli_fname == NULL ||
        (dladdr(&own_words, &program) != 0 && program.dli_fbase == module->dli_fbase)) {
        return false;
    }
    for (size_t index = 0; index < sizeof system_libraries / sizeof *system_libraries; index++) {
        if (strstr(module->dli_fname, system_libraries[index]) != NULL) {
            return false;
        }
    }
    return true;
}

typedef struct stack_walk {
    const void *plugin_base;
    uint32_t depth;
} stack_walk;

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *frame, void *context) {
    stack_walk *walk = context;
    int interrupted = 0;
    /* A return address lies after its call, and so in the next function if the call comes last. */
    uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
    address -= !interrupted;
    Dl_info module;
    if (dladdr((const void *)address, &module) != 0) {
        if (walk->plugin_base == NULL && is_plugin(&module)) {
            walk->plugin_base = module.dli_fbase;
            misdeal_text file = MISDEAL_TEXT(own_words->plugin_file);
            misdeal_text_add(&file, module.dli_fname);
        }
        if (module.dli_fbase == walk->plugin_base) {
            own_words->frames[own_words->frame_count++] = address - (uintptr_t)walk->plugin_base;
        }
    }
    const bool has_room = own_words->frame_count < MISDEAL_FRAME_MAX;
    return has_room && ++walk->depth < STACK_DEPTH_MAX ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void note_stack(void) {
    if (own_words != NULL && !own_words->dying) {
        own_words->dying = true;
        _Unwind_Backtrace(note_frame, &(stack_walk){0});
    }
}

void misdeal_blame_hangs_with(misdeal_hang_blamer *blamer, void *context) {
    hang_context = context;
    hang_blamer = blamer;
}

static void note_hang_subject(void) {
    /* The blamer's own calls of the plugin must not replace the activity that the parent reads. */
    static misdeal_pulse unwatched;
    const char *activity = misdeal_own_pulse->activity;
    misdeal_own_pulse = &unwatched;
    if (own_words != NULL && hang_blamer != NULL && activity != NULL) {
        misdeal_text subject = MISDEAL_TEXT(own_words->hang_subject);
        hang_blamer(activity, hang_context, &subject);
    }
}

static void on_signal(int signal_number) {
    note_stack();
    if (signal_number == MISDEAL_HANG_SIGNAL) {
        note_hang_subject();
        _exit(EXIT_FAILURE); /* its default action would dump core */
    }
    raise(signal_number); /* the handler has been reset, so this is fatal */
}

/* Leaves at once: the parent's exit handlers and stream buffers are not this process's to run. */
static void on_exit_call(void) {
    own_words->called_exit = true;
    note_stack();
    _exit(EXIT_FAILURE);
}

static void on_sanitizer_report(const char *kind) {
    if (own_words == NULL || own_words->dying) {
        return;
    }
    misdeal_text text = MISDEAL_TEXT(own_words->sanitizer_kind);
    misdeal_text_add(&text, kind);
    note_stack();
    if (in_haste) {
        _exit(EXIT_FAILURE);
    }
}

void __asan_on_error(void) {
    on_sanitizer_report(__asan_get_report_description());
}

void __ubsan_on_report(void) {
    const char *kind = "undefined-behavior";
    const char *message = NULL;
    const char *file = NULL;
    unsigned line = 0;
    unsigned column = 0;
    char *address = NULL;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    on_sanitizer_report(kind);
}

void misdeal_last_words_arrange(misdeal_last_words *words, bool hasty) {
    static const int signals[] = {SIGABRT, SIGILL,  SIGTRAP, SIGSYS, MISDEAL_HANG_SIGNAL,
                                  SIGBUS,  SIGSEGV, SIGFPE};
    /* A stack of its own lets the handler run when the plugin has used up the ordinary one. */
    static char handler_stack[HANDLER_STACK_SIZE];
    own_words = words;
    in_haste = hasty;
    hang_blamer = NULL;

    const bool sanitized = __asan_get_report_description != NULL;
    if (!sanitized) {
        sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    }
    const struct sigaction action = {.sa_handler = on_signal,
                                     .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER)};
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) {
        const int signal_number = signals[index];
        /* AddressSanitizer reports these with file and line, which is better than we can do. */
        const bool left_to_sanitizer =
            signal_number == SIGBUS || signal_number == SIGSEGV || signal_number == SIGFPE;
        if (!sanitized || !left_to_sanitizer) {
            sigaction(signal_number, &action, NULL);
        }
    }
    atexit(on_exit_call);
}
