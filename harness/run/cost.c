/* Measuring one move: the median time from choosing it to having made it, in a short random game.
 * A median is not moved by page faults, nor by the moments in which another process ran. */
#include "run/cost.h"
#include "process/process.h"
#include "run/bots.h"

#include <stdlib.h>

enum { SAMPLE_MAX = 31, FULL_BUDGET_MICROSECONDS = 16, STEP = 4, PLUGIN_MAX = 8 };
enum { ENGINE_MICROSECONDS = 64, SLOW_ENGINE_MICROSECONDS = 1024 };

typedef struct measurement {
    misdeal_players players;
    const misdeal_plugin *plugin;
    double chosen_at;
    size_t count;
    double seconds[SAMPLE_MAX];
} measurement;

static bool choose(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                   misdeal_fault *fault) {
    measurement *timing = context;
    if (!misdeal_next_by_players(&timing->players, runner, next, fault)) {
        return false;
    }
    timing->chosen_at = misdeal_wall_seconds();
    return misdeal_runner_validate(runner, next->seat, next->move.bytes, NULL);
}

static bool note_time(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                      bool held) {
    (void)runner, (void)made, (void)held;
    measurement *timing = context;
    timing->seconds[timing->count++] = misdeal_wall_seconds() - timing->chosen_at;
    return true;
}

static void play(void *context) {
    measurement *timing = context;
    misdeal_runner *runner = misdeal_runner_new(timing->plugin, NULL);
    const misdeal_opening opening = {.seed = 1};
    misdeal_players_seat(&timing->players, timing->plugin, &(misdeal_lineup){0}, opening.seed);
    misdeal_input_error error;
    misdeal_fault fault;
    if (misdeal_runner_open(runner, &opening, &error)) {
        misdeal_runner_run(runner, &(misdeal_move_source){choose, note_time, timing}, SAMPLE_MAX,
                           &fault);
    }
    misdeal_runner_free(runner);
}

static int compare_seconds(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static uint64_t measure_divisor(const misdeal_plugin *plugin) {
    /* A plugin that dies or hangs here is judged by the moves before that, and the run that follows
     * reports it. */
    static const misdeal_child_settings child = {
        .timeout = 0.25, .quiet = true, .skips_report = true, .impatient = true};
    measurement *timing = misdeal_share(sizeof *timing);
    timing->plugin = plugin;
    misdeal_fault fault;
    misdeal_isolate(play, NULL, timing, &child, &fault);
    const size_t count = timing->count <= SAMPLE_MAX ? timing->count : 0;
    qsort(timing->seconds, count, sizeof *timing->seconds, compare_seconds);
    /* On a busy machine, most of an engine's moves may wait for their process to be scheduled. */
    const size_t typical = plugin->engine != NULL ? count / 4 : count / 2;
    /* Of very few moves, the first one's cold start could be the median. */
    const double microseconds = count >= 5 ? 1e6 * timing->seconds[typical] : 0;
    misdeal_unshare(timing, sizeof *timing);
    /* An engine's first moves are several times slower than its later ones, and vary as much. So
     * all that are not very slow get one share, and their results do not depend on the machine. */
    uint64_t divisor = plugin->engine != NULL ? ENGINE_MICROSECONDS : 1;
    for (uint64_t next = plugin->engine != NULL ? SLOW_ENGINE_MICROSECONDS
                                                : FULL_BUDGET_MICROSECONDS;
         (double)next <= microseconds; next *= STEP) {
        divisor = next;
    }
    return divisor;
}

uint64_t misdeal_budget(const misdeal_plugin *plugin, uint64_t moves) {
    /* A shared object stays loaded, so its `reduce` or `attempt` stands for it as long as the
     * process lives. All engines have the same one. */
    const uint64_t key = plugin->engine != NULL
                             ? misdeal_hash_bytes(plugin->file, strlen(plugin->file))
                             : (uintptr_t)plugin->game.reduce + (uintptr_t)plugin->game.attempt;
    static struct { uint64_t key, divisor; } known[PLUGIN_MAX];
    size_t place = 0;
    while (place + 1 < PLUGIN_MAX && known[place].key != 0 && known[place].key != key) {
        place++;
    }
    if (known[place].key != key) {
        known[place].key = key;
        known[place].divisor = measure_divisor(plugin);
    }
    return moves > known[place].divisor ? moves / known[place].divisor : 1;
}
