/* Games played by bots: recording one, and simulating many. They check no law, so that a faulty
 * build can be recorded too, but a crash, a hang or a deadlock still gives a fault. */
#ifndef MISDEAL_TOOLS_MATCH_H
#define MISDEAL_TOOLS_MATCH_H

#include "replay/replay.h"
#include "run/bots.h"

enum { MISDEAL_MEASURE_MAX = 16 };

typedef struct misdeal_match {
    const misdeal_plugin *plugin;
    const misdeal_opening *opening;
    misdeal_lineup lineup;
    uint64_t max_moves;       /* a game stops here, unfinished */
    misdeal_history *history; /* with room for `max_moves`; holds the game after a fault */
    double timeout;
} misdeal_match;

/* Plays the opening and writes the recording, with `saw` lines if `changes`. Unless the status is
 * MISDEAL_OK, the recording is incomplete and `fault` says why. Isolated. */
misdeal_status misdeal_record(const misdeal_match *match, bool changes, FILE *trace,
                              misdeal_fault *fault);

/* Enough of a series of numbers for its mean and its spread. */
typedef struct misdeal_series {
    double sum;
    double sum_of_squares;
} misdeal_series;

typedef struct misdeal_sim_totals {
    uint64_t games;
    uint64_t moves;
    uint32_t seat_count;
    uint64_t wins[MISDEAL_SEAT_MAX]; /* sole wins, from p1 on */
    uint64_t shared;                 /* games with several winners */
    uint64_t drawn;                  /* games that ended with none */
    uint64_t unfinished;
    misdeal_series lengths;
    misdeal_series measures[MISDEAL_MEASURE_MAX];
    bool was_measured[MISDEAL_MEASURE_MAX]; /* some game has ended with the path */
    double cpu_seconds;
} misdeal_sim_totals;

typedef struct misdeal_sim_settings {
    uint64_t games; /* from the opening's seed and those that follow it */
    /* Paths of numbers to read at the end of each game. */
    misdeal_path measures[MISDEAL_MEASURE_MAX];
    uint32_t measure_count;
    /* Optional. Called a few times a second. */
    void (*progress)(const misdeal_sim_totals *totals, void *context);
    void *context;
} misdeal_sim_settings;

/* Plays many games, stopping at the first fault, or early but in good order if this process is
 * asked to stop. Isolated. */
misdeal_status misdeal_simulate(const misdeal_match *match, const misdeal_sim_settings *settings,
                                misdeal_sim_totals *totals, misdeal_fault *fault);

#endif
