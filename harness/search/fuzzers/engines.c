/* Before and after a campaign: its folder, the inputs that it starts from, and those it leaves. */
#include "search/fuzzers/engines.h"
#include "search/fuzzers/campaign.h"
#include "search/fuzzers/seeds.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>

enum { OPEN_FOLDER_MAX = 8 };

/* Returns the absolute path of a new folder, to free(), or null. */
static char *make_temporary_folder(misdeal_text *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
    char *pattern = misdeal_format_string("%s/misdeal-XXXXXX", parent);
    char *folder = mkdtemp(pattern) != NULL ? realpath(pattern, NULL) : NULL;
    if (folder == NULL) {
        misdeal_refuse(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    }
    free(pattern);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

/* The game's own traces are read as a corpus is: those that cannot be used, or that do not have the
 * options that the user fixed, are left out. */
static bool sow_own_traces(const misdeal_campaign *campaign, const char *inputs,
                           misdeal_text *error) {
    if (campaign->parts.corpus[0] == '\0') {
        return true;
    }
    misdeal_run reading = *campaign->run;
    reading.settings.from_count = 0;
    reading.settings.corpus = campaign->parts.corpus;
    misdeal_search *search = misdeal_search_new(&reading, false);
    const bool sown =
        misdeal_lessons_read(search, error) && misdeal_seeds_write(search, inputs, error);
    misdeal_search_free(search);
    return sown;
}

static bool sow(const misdeal_campaign *campaign, misdeal_search *search, misdeal_text *error) {
    char *inputs = misdeal_format_string("%s/inputs", campaign->folder);
    const bool sown = misdeal_lessons_read(search, error) &&
                      misdeal_seeds_write(search, inputs, error) &&
                      (search->start_count > 0 || sow_own_traces(campaign, inputs, error));
    free(inputs);

    /* The moves of the user's own traces do not count against the limit. */
    uint64_t longest = 0;
    for (size_t index = 0; index < search->start_count; index++) {
        const uint64_t move_count = misdeal_kept_history(search->lessons.games[index])->move_count;
        longest = move_count > longest ? move_count : longest;
    }
    campaign->board->terms.max_moves += longest;
    return sown;
}

static bool reap(const misdeal_campaign *campaign, misdeal_search *search, misdeal_text *error) {
    for (uint32_t job = 0; job < campaign->board->job_count; job++) {
        char *queue = campaign->fuzzer->queue(campaign->folder, job);
        if (queue != NULL) {
            misdeal_seeds_harvest(search, &campaign->board->terms, queue);
        }
        free(queue);
    }
    /* A fuzzer's queue starts with its seeds, so the old corpus is among what was harvested. */
    search->lessons_learned = search->lessons.count;
    return search->shelf.count == 0 || misdeal_corpus_write(search, error);
}

static bool fuzz_in_folder(misdeal_campaign *campaign, misdeal_text *error) {
    campaign->board = misdeal_board_make(campaign->folder, campaign->run, error);
    if (campaign->board == NULL) {
        return false;
    }
    misdeal_search *search = misdeal_search_new(campaign->run, false);
    const bool done = sow(campaign, search, error) && misdeal_campaign_conduct(campaign, error) &&
                      (campaign->run->settings.corpus == NULL || reap(campaign, search, error));
    misdeal_search_free(search);
    misdeal_board_close(campaign->board);
    return done;
}

static bool fuzz(misdeal_run *run, const misdeal_fuzzer *fuzzer, misdeal_text *error) {
    const misdeal_fuzz_settings *settings = misdeal_run_settings(run);
    misdeal_campaign *campaign = misdeal_allocate(1, sizeof *campaign);
    campaign->run = run;
    campaign->fuzzer = fuzzer;
    campaign->seeds =
        misdeal_stream_open(misdeal_mix(settings->opening->seed) + settings->shard, "fuzzer");
    if (misdeal_parts_find(fuzzer, settings->plugin, &campaign->parts, error)) {
        campaign->folder = make_temporary_folder(error);
    }
    const bool done = campaign->folder != NULL && fuzz_in_folder(campaign, error);
    if (campaign->folder != NULL) {
        nftw(campaign->folder, remove_entry, OPEN_FOLDER_MAX, FTW_DEPTH | FTW_PHYS);
    }
    free(campaign->folder);
    free(campaign);
    return done;
}

bool misdeal_fuzz_libfuzzer(misdeal_run *run, misdeal_text *error) {
    return fuzz(run, &misdeal_libfuzzer, error);
}

bool misdeal_fuzz_afl(misdeal_run *run, misdeal_text *error) {
    return fuzz(run, &misdeal_afl, error);
}
