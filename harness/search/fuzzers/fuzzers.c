/* The command lines of libFuzzer and AFL++. */
#include "search/fuzzers/fuzzers.h"

#include "fuzz/input.h"
#include <inttypes.h>
#include <math.h>

/* A fuzzer's timeout is for a whole game, on the wall clock. Whether one call of the plugin took
 * too long is decided afterwards. */
static unsigned whole_seconds(const misdeal_launch *launch) {
    const double day = 24 * 60 * 60;
    return (unsigned)ceil(fmin(launch->timeout, day));
}

/* A report is made once, when a death is looked into, so here it only has to be quick. */
static void add_sanitizer_options(misdeal_words *environment) {
    misdeal_words_add(environment, "ASAN_OPTIONS=abort_on_error=1:symbolize=0:detect_leaks=0:"
                                   "malloc_context_size=0:quarantine_size_mb=8");
    misdeal_words_add(environment, "UBSAN_OPTIONS=abort_on_error=1:symbolize=0:halt_on_error=1");
}

/* ---- libFuzzer ---- */

/* All jobs share one folder, and each reads what the others add. */
static char *libfuzzer_queue(const char *folder, uint32_t job) {
    return job == 0 ? misdeal_format_string("%s/inputs", folder) : NULL;
}

static void libfuzzer_command(const misdeal_launch *launch, misdeal_command *command) {
    misdeal_words *arguments = &command->arguments;
    misdeal_words_add(arguments, "%s", launch->parts->target);
    misdeal_words_add(arguments, "%s/inputs", launch->folder);
    misdeal_words_add(arguments, "-seed=%" PRIu32, launch->seed);
    misdeal_words_add(arguments, "-max_len=%d", MISDEAL_INPUT_SIZE_MAX);
    misdeal_words_add(arguments, "-timeout=%u", whole_seconds(launch));
    misdeal_words_add(arguments, "-exact_artifact_path=/dev/null");
    /* The mutator stacks its changes itself. */
    misdeal_words_add(arguments, "-mutate_depth=1");
    /* How often a whole game takes an edge says little but how long the game was. */
    misdeal_words_add(arguments, "-use_counters=0");
    misdeal_words_add(arguments, "-detect_leaks=0");
    misdeal_words_add(arguments, "-close_fd_mask=3");
    misdeal_words_add(arguments, "-verbosity=0");
    misdeal_words_add(arguments, "-print_funcs=0");
    add_sanitizer_options(&command->environment);
}

const misdeal_fuzzer misdeal_libfuzzer = {.title = "libFuzzer",
                                          .packages = "clang libclang-rt-dev",
                                          .target = "misdeal-libfuzzer",
                                          .command = libfuzzer_command,
                                          .queue = libfuzzer_queue};

/* ---- AFL++ ---- */

static char *afl_queue(const char *folder, uint32_t job) {
    return misdeal_format_string("%s/afl/%" PRIu32 "/queue", folder, job);
}

static void afl_command(const misdeal_launch *launch, misdeal_command *command) {
    static const char *const switches[] = {
        "AFL_NO_UI", "AFL_QUIET", "AFL_FAST_CAL",
        /* Changing and trimming bytes would cut moves in half. */
        "AFL_CUSTOM_MUTATOR_ONLY", "AFL_DISABLE_TRIM",
        /* Without these it refuses to run on a machine that is not tuned for it. */
        "AFL_NO_AFFINITY", "AFL_SKIP_CPUFREQ", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
    for (size_t index = 0; index < sizeof switches / sizeof *switches; index++) {
        misdeal_words_add(&command->environment, "%s=1", switches[index]);
    }
    misdeal_words_add(&command->environment, "AFL_CUSTOM_MUTATOR_LIBRARY=%s",
                      launch->parts->mutator);
    add_sanitizer_options(&command->environment);

    misdeal_words *arguments = &command->arguments;
    misdeal_words_add(arguments, "%s", launch->parts->program);
    misdeal_words_add(arguments, "-i%s/inputs", launch->folder);
    misdeal_words_add(arguments, "-o%s/afl", launch->folder);
    misdeal_words_add(arguments, "-%c%" PRIu32, launch->job == 0 ? 'M' : 'S', launch->job);
    misdeal_words_add(arguments, "-s%" PRIu32, launch->seed);
    misdeal_words_add(arguments, "-t%u", whole_seconds(launch) * 1000);
    misdeal_words_add(arguments, "--");
    misdeal_words_add(arguments, "%s", launch->parts->target);
}

const misdeal_fuzzer misdeal_afl = {.title = "AFL++",
                                    .packages = "clang libclang-rt-dev afl++",
                                    .target = "misdeal-afl",
                                    .program = "afl-fuzz",
                                    .mutator = "misdeal-afl.mutator.so",
                                    .command = afl_command,
                                    .queue = afl_queue};
