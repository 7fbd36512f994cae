/* Watching a fuzzer's jobs, and reading what their targets post. */
#include "search/fuzzers/campaign.h"
#include "base/files.h"
#include "search/run.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POST_SIZE_MAX = 1 << 30,
    LAST_INQUEST_MAX =
        8, /* deaths that are still looked into once a run has failed or is stopped */
    LIBFUZZER_INTERRUPTED = 72 /* its exit status after SIGINT or SIGTERM */
};

static const double start_seconds_max = 120;
/* A game that has taken this long when the run ends may be one that hangs. */
static const double stall_seconds = 0.5;

static void add_target_arguments(const misdeal_campaign *campaign, misdeal_words *arguments) {
    misdeal_words_add(arguments, "--plugin=%s", campaign->parts.plugin);
    misdeal_words_add(arguments, "--board=%s", campaign->folder);
}

/* ---- Jobs ---- */

static char *log_of(const misdeal_campaign *campaign, uint32_t job) {
    return misdeal_format_string("%s/%" PRIu32 ".log", campaign->folder, job);
}

static bool start_job(misdeal_campaign *campaign, uint32_t job, misdeal_text *error) {
    const misdeal_launch launch = {
        .parts = &campaign->parts,
        .folder = campaign->folder,
        .job = job,
        .seed = 1 + (uint32_t)misdeal_random_below(&campaign->seeds, INT32_MAX),
        .timeout = campaign->board->terms.timeout};
    misdeal_command command = {0};
    campaign->fuzzer->command(&launch, &command);
    add_target_arguments(campaign, &command.arguments);
    misdeal_words_add(&command.arguments, "--job=%" PRIu32, job);
    char *log = log_of(campaign, job);
    const bool started = misdeal_program_start(&campaign->jobs[job], &command, log, error);
    free(log);
    return started;
}

/* Returns whether a job ended because of the plugin, and not for a reason of the fuzzer's own. */
static bool died_with_plugin(const misdeal_campaign *campaign, uint32_t job) {
    const int status = campaign->jobs[job].wait_status;
    const bool was_killed = WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL
                                                : WEXITSTATUS(status) == LIBFUZZER_INTERRUPTED;
    return campaign->fuzzer->program == NULL && campaign->board->slots[job].playing && !was_killed;
}

static bool keep_job_going(misdeal_campaign *campaign, uint32_t job, misdeal_text *error) {
    misdeal_board *board = campaign->board;
    if (board->slots[job].playing) {
        misdeal_program_resume(&campaign->jobs[job]);
    }
    /* A signal to all the processes of a batch job may reach the fuzzer first. */
    if (misdeal_program_runs(&campaign->jobs[job]) || misdeal_stop_signal() != 0) {
        return true;
    }
    if (died_with_plugin(campaign, job)) {
        return misdeal_board_recover(board, &board->slots[job], false, error) &&
               start_job(campaign, job, error);
    }
    misdeal_text_format(error, "%s died ", campaign->fuzzer->title);
    char *log = log_of(campaign, job);
    misdeal_program_describe_end(&campaign->jobs[job], log, error);
    free(log);
    return false;
}

static void take_totals(misdeal_campaign *campaign) {
    misdeal_board *board = campaign->board;
    double cpu_seconds = 0;
    uint64_t moves = 0;
    for (uint32_t job = 0; job < board->job_count; job++) {
        moves += board->slots[job].moves;
        cpu_seconds += misdeal_program_cpu_seconds(&campaign->jobs[job]);
        cpu_seconds += campaign->fuzzer->program != NULL ? board->slots[job].cpu_seconds : 0;
    }
    misdeal_run_count(campaign->run, atomic_exchange(&board->games, 0), moves - campaign->moves,
                      cpu_seconds - campaign->cpu_seconds);
    campaign->cpu_seconds = cpu_seconds;
    campaign->moves = moves;
    misdeal_board_take_coverage(board, misdeal_run_coverage(campaign->run));
}

/* ---- Posts ---- */

typedef struct reading {
    misdeal_campaign *campaign;
    misdeal_text *error;
    bool usable;
    bool is_last; /* of the run */
    unsigned inquests_left;
} reading;

static bool take_fault(const char *file, void *context) {
    reading *read = context;
    size_t size = 0;
    char *bytes = misdeal_file_read(file, POST_SIZE_MAX, &size, read->error);
    read->usable = bytes != NULL;
    if (read->usable && size >= sizeof(misdeal_fault)) {
        read->usable = misdeal_run_add_finding(read->campaign->run, bytes + sizeof(misdeal_fault),
                                               (const misdeal_fault *)bytes, read->error);
    }
    free(bytes);
    unlink(file);
    return read->usable && !misdeal_run_has_first(read->campaign->run);
}

/* Has a target play the input again and post how it ends. This process cannot: the death may be one
 * that only the instrumented game's sanitizers bring about. */
static bool hold_inquest(const char *file, void *context) {
    reading *read = context;
    const misdeal_campaign *campaign = read->campaign;
    /* A run must not pass over a death that nobody has looked into. */
    const bool must_look =
        read->is_last && campaign->run->result->totals.findings == 0 && misdeal_stop_signal() == 0;
    if ((read->inquests_left == 0 && !must_look) || !read->usable) {
        return false;
    }
    read->inquests_left -= read->inquests_left > 0;
    misdeal_command command = {0};
    misdeal_words_add(&command.arguments, "%s", campaign->parts.target);
    add_target_arguments(campaign, &command.arguments);
    misdeal_words_add(&command.arguments, "--trace=%s", file);
    misdeal_words_add(&command.environment, "ASAN_OPTIONS=detect_leaks=0");
    misdeal_program target = {0};
    char *log = misdeal_format_string("%s/inquest.log", campaign->folder);
    read->usable = misdeal_program_start(&target, &command, log, read->error);
    while (misdeal_program_runs(&target)) {
        misdeal_program_nap();
    }
    if (target.wait_status != 0 && misdeal_stop_signal() == 0) {
        misdeal_text_format(read->error, "the target for %s died ", campaign->fuzzer->title);
        misdeal_program_describe_end(&target, log, read->error);
        read->usable = false;
    }
    free(log);
    unlink(file);
    return read->usable;
}

/* Takes in every fault that is posted, and looks into one death, or at the end into the rest. */
static bool read_posts(misdeal_campaign *campaign, bool is_last, misdeal_text *error) {
    const char *inbox = campaign->board->inbox;
    reading read = {campaign, error, .usable = true, .is_last = is_last,
                    .inquests_left = is_last ? LAST_INQUEST_MAX : 1};
    if (misdeal_run_has_first(campaign->run)) {
        return true;
    }
    const bool listed = misdeal_files_each(inbox, MISDEAL_POST_CRASH, hold_inquest, &read, error) &&
                        misdeal_files_each(inbox, MISDEAL_POST_STALL, hold_inquest, &read, error);
    if (!listed || !read.usable ||
        !misdeal_files_each(inbox, MISDEAL_POST_FAULT, take_fault, &read, error)) {
        return false;
    }
    return read.usable && (!campaign->board->broken ||
                           misdeal_refuse(error, "cannot write a finding to %s", inbox));
}

/* ---- The whole campaign ---- */

static bool keep_jobs_going(misdeal_campaign *campaign, misdeal_text *error) {
    for (uint32_t job = 0; job < campaign->board->job_count; job++) {
        if (!keep_job_going(campaign, job, error)) {
            return false;
        }
    }
    return true;
}

/* The run's clock starts with the first game, so that a short run is not all spent on starting. */
static bool start(misdeal_campaign *campaign, misdeal_text *error) {
    for (uint32_t job = 0; job < campaign->board->job_count; job++) {
        if (!start_job(campaign, job, error)) {
            return false;
        }
    }
    const double deadline = misdeal_wall_seconds() + start_seconds_max;
    while (campaign->board->games_begun == 0 && misdeal_stop_signal() == 0) {
        if (!keep_jobs_going(campaign, error)) {
            return false;
        }
        if (misdeal_wall_seconds() > deadline) {
            return misdeal_refuse(error, "%s played no game in %g seconds", campaign->fuzzer->title,
                                  start_seconds_max);
        }
        misdeal_program_nap();
    }
    campaign->run->start = misdeal_wall_seconds();
    return true;
}

static bool stop(misdeal_campaign *campaign, misdeal_text *error) {
    misdeal_board *board = campaign->board;
    bool posted = true;
    for (uint32_t job = 0; job < board->job_count; job++) {
        misdeal_slot *slot = &board->slots[job];
        const double stopped = misdeal_wall_seconds();
        misdeal_program_stop(&campaign->jobs[job]);
        if (stopped - slot->started > stall_seconds && misdeal_stop_signal() == 0) {
            posted = posted && misdeal_board_recover(board, slot, true, error);
        }
    }
    take_totals(campaign);
    return posted;
}

bool misdeal_campaign_conduct(misdeal_campaign *campaign, misdeal_text *error) {
    bool sound = start(campaign, error);
    while (sound && misdeal_run_goes_on(campaign->run)) {
        misdeal_program_nap();
        sound = keep_jobs_going(campaign, error);
        take_totals(campaign);
        sound = sound && read_posts(campaign, false, error);
    }
    /* Even after an error, what has been found is kept. The first error is the one to tell. */
    sound = stop(campaign, sound ? error : NULL) && sound;
    return read_posts(campaign, true, sound ? error : NULL) && sound;
}
