/* The board's file, and the posts in its inbox. */
#include "search/fuzzers/board.h"
#include "base/files.h"
#include "search/fuzzers/genes.h"
#include "search/run.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A move that kills again this soon after its pause gets one that is so many times as long. */
static const double relapse_seconds = 3;
static const double pause_growth = 4;

static size_t size_for(size_t job_count, size_t counter_count) {
    return sizeof(misdeal_board) + job_count * sizeof(misdeal_slot) +
           counter_count * sizeof(uint64_t);
}

static _Atomic uint64_t *counters_of(misdeal_board *board) {
    return (_Atomic uint64_t *)&board->slots[board->job_count];
}

/* Makes the file if `*size` is above 0, and otherwise stores its size. */
static misdeal_board *map(const char *folder, size_t *size, misdeal_text *error) {
    char *file = misdeal_format_string("%s/board", folder);
    const int descriptor = open(file, O_RDWR | O_CLOEXEC | (*size > 0 ? O_CREAT : 0), 0600);
    /* Claiming the room now turns a full disk into an error, and not into a signal later on. */
    if (descriptor >= 0) {
        errno = *size > 0 ? posix_fallocate(descriptor, 0, (off_t)*size) : 0;
    }
    struct stat status;
    void *memory = MAP_FAILED;
    if (descriptor >= 0 && errno == 0 && fstat(descriptor, &status) == 0) {
        *size = (size_t)status.st_size;
        memory = mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    }
    if (memory == MAP_FAILED) {
        misdeal_refuse(error, "%s: %s", file, strerror(errno));
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(file);
    return memory != MAP_FAILED ? memory : NULL;
}

static bool set_terms(misdeal_terms *terms, const misdeal_fuzz_settings *settings,
                      misdeal_text *error) {
    terms->skipped = settings->skipped;
    terms->wishes = settings->wishes;
    terms->max_moves = settings->max_moves;
    terms->timeout = settings->timeout;
    const bool fits = misdeal_opening_pack(settings->opening, NULL, 0) <= sizeof terms->opening;
    terms->opening_size =
        (uint32_t)misdeal_opening_pack(settings->opening, terms->opening, sizeof terms->opening);
    return fits ||
           misdeal_refuse(error, "the options are over %zu bytes long", sizeof terms->opening);
}

misdeal_board *misdeal_board_make(const char *folder, misdeal_run *run, misdeal_text *error) {
    const misdeal_fuzz_settings *settings = misdeal_run_settings(run);
    size_t counter_count = 0;
    misdeal_coverage_counters(misdeal_run_coverage(run), &counter_count);
    size_t size = size_for(settings->jobs, counter_count);
    misdeal_board *board = map(folder, &size, error);
    if (board == NULL) {
        return NULL;
    }
    snprintf(board->version, sizeof board->version, "%s", misdeal_version());
    snprintf(board->inbox, sizeof board->inbox, "%s/inbox", folder);
    board->size = size;
    board->job_count = settings->jobs;
    board->counter_count = (uint32_t)counter_count;
    board->game_limit = misdeal_run_game_limit(run);
    const misdeal_verb_words *words = misdeal_coverage_words(misdeal_run_coverage(run));
    if (words != NULL) {
        memcpy(&board->verb_words, words, sizeof *words);
    }
    if (!set_terms(&board->terms, settings, error) || !misdeal_folder_make(board->inbox, error)) {
        misdeal_board_close(board);
        return NULL;
    }
    return board;
}

misdeal_board *misdeal_board_join(const char *folder, misdeal_coverage *coverage,
                                  misdeal_text *error) {
    size_t size = 0;
    misdeal_board *board = map(folder, &size, error);
    size_t counter_count = 0;
    misdeal_coverage_counters(coverage, &counter_count);
    if (board != NULL && (size < sizeof *board || strcmp(board->version, misdeal_version()) != 0 ||
                          size != size_for(board->job_count, counter_count))) {
        misdeal_refuse(error,
                       "the fuzz target or the instrumented game is out of date: build again");
        munmap(board, size);
        return NULL;
    }
    if (board != NULL) {
        misdeal_coverage_use_words(coverage, &board->verb_words);
    }
    return board;
}

void misdeal_board_close(misdeal_board *board) {
    if (board != NULL) {
        munmap(board, board->size);
    }
}

void misdeal_board_give_coverage(misdeal_board *board, misdeal_coverage *coverage) {
    size_t count = 0;
    uint64_t *own = misdeal_coverage_counters(coverage, &count);
    _Atomic uint64_t *shared = counters_of(board);
    for (size_t index = 0; index < count; index++) {
        if (own[index] != 0) {
            shared[index] += own[index];
            own[index] = 0;
        }
    }
}

void misdeal_board_take_coverage(misdeal_board *board, misdeal_coverage *coverage) {
    size_t count = 0;
    uint64_t *own = misdeal_coverage_counters(coverage, &count);
    _Atomic uint64_t *shared = counters_of(board);
    for (size_t index = 0; index < count; index++) {
        if (shared[index] != 0) {
            own[index] += atomic_exchange(&shared[index], 0);
        }
    }
    misdeal_verb_words *words = misdeal_coverage_words(coverage);
    if (words != NULL) {
        memcpy(words, &board->verb_words, sizeof *words);
    }
}

/* ---- Posts ---- */

/* Starts a file whose name sorts after those of all earlier posts. */
static bool begin_post(misdeal_board *board, const char *ending, misdeal_output *output,
                       misdeal_text *error) {
    const uint64_t number = board->post_count++;
    char *file = misdeal_format_string("%s/%016" PRIx64 "%s", board->inbox, number, ending);
    const bool begun = misdeal_output_open(output, file, MISDEAL_OUTPUT_NEW, error);
    free(file);
    return begun;
}

bool misdeal_board_post_fault(misdeal_board *board, const misdeal_fault *fault, const char *trace,
                              misdeal_text *error) {
    misdeal_output output;
    if (!begin_post(board, MISDEAL_POST_FAULT, &output, error)) {
        return false;
    }
    fwrite(fault, sizeof *fault, 1, output.stream);
    fputs(trace, output.stream);
    return misdeal_output_commit(&output, error);
}

bool misdeal_board_is_deadly(const misdeal_board *board, const uint8_t *bytes, size_t size) {
    const uint64_t hash = misdeal_hash_bytes(bytes, size);
    return board->deadly_inputs[hash % MISDEAL_BOARD_DEADLY_COUNT] == hash;
}

/* Returns how often the slot's last move has now killed a target. */
static uint64_t note_death(misdeal_board *board, const misdeal_slot *slot) {
    const uint64_t hash = misdeal_hash_bytes(slot->input, slot->input_size);
    board->deadly_inputs[hash % MISDEAL_BOARD_DEADLY_COUNT] = hash;

    misdeal_board_hazard *hazard = &board->hazards[slot->hazard % MISDEAL_BOARD_HAZARD_COUNT];
    const double now = misdeal_wall_seconds();
    const bool relapse = hazard->deaths > 0 && slot->started < hazard->until + relapse_seconds;
    hazard->pause = relapse ? hazard->pause * pause_growth : 1 + (now - slot->started);
    hazard->until = now + hazard->pause;
    return ++hazard->deaths;
}

bool misdeal_board_recover(misdeal_board *board, misdeal_slot *slot, bool stalled,
                           misdeal_text *error) {
    if (!slot->playing) {
        return true;
    }
    slot->playing = false;
    board->games++;
    if (slot->hazard != 0 && slot->try_counter < board->counter_count) {
        counters_of(board)[slot->try_counter]++;
    }
    /* The target could not count the time of its last game. */
    const double seconds = misdeal_wall_seconds() - slot->started;
    stalled = stalled || seconds >= board->terms.timeout;
    slot->cpu_seconds += stalled ? fmin(seconds, board->terms.timeout) : 0;
    /* Looking into a death takes a process, so only the 1st, 2nd, 4th... of a move is posted. */
    const uint64_t deaths = note_death(board, slot);
    if ((deaths & (deaths - 1)) != 0) {
        return true;
    }
    misdeal_output output;
    if (!begin_post(board, stalled ? MISDEAL_POST_STALL : MISDEAL_POST_CRASH, &output, error)) {
        return false;
    }
    fwrite(slot->input, 1, slot->input_size, output.stream);
    return misdeal_output_commit(&output, error);
}
