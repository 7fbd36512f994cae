/* A worker, as its parts see it: starts.c opens each game, choices.c picks its moves, novelty.c
 * watches them for something new and climbs.c for a new height, and worker.c plays them under the
 * referee. */
#ifndef MISDEAL_SEARCH_WORKER_H
#define MISDEAL_SEARCH_WORKER_H

#include "search/attention.h"
#include "search/classifier.h"
#include "search/goal.h"
#include "search/policy.h"
#include "search/search.h"

enum { MISDEAL_TOLERATED_MAX = 64, MISDEAL_WAITING_MAX = 64 };

/* The game in progress. It is zeroed for each. */
typedef struct misdeal_playing {
    misdeal_stream random;
    uint64_t move_limit;
    uint64_t
        head_start; /* moves to allow on top, to catch up with the game that it is dealt like */
    uint64_t sound_move_count;     /* made without a fault that ends the game */
    misdeal_history_reader script; /* moves to follow while they are legal */
    bool from_start; /* of a deal, or of a trace that the user gave; not from the shelf */
    bool from_deal;
    bool is_climb; /* it follows a rung of a ladder */

    misdeal_policy policies[MISDEAL_SEAT_MAX + 1];
    uint64_t stretch_end; /* the move at which the policies change */

    misdeal_seat seat;      /* to move */
    misdeal_seat last_seat; /* that chose a move */
    uint64_t luck;          /* random bits for counting features, fresh at each move */
    uint64_t last_move;     /* the kind of the last move, in brief */
    uint64_t last_event;    /* likewise */
    uint64_t last_outline;  /* of the way to the goal */
    uint32_t distance;
    misdeal_interest interest;
    uint32_t mark_count; /* of those offered; `marks` is a sample of them */
    misdeal_mark marks[MISDEAL_MARK_MAX];
    misdeal_policy marked_policy;
    bool has_heights;
    misdeal_height heights[MISDEAL_LADDER_MAX]; /* with no moves until the game has risen */

    /* The faults that have been gone past, so that they count once a game. */
    uint64_t tolerated[MISDEAL_TOLERATED_MAX];
    size_t tolerated_count;
} misdeal_playing;

/* The kept position that the last few games went on from. */
typedef struct misdeal_resumption {
    void *state;
    uint64_t move_count;
    bool is_climb;
    misdeal_policy policies[MISDEAL_SEAT_MAX + 1]; /* that got there */
    unsigned games_left;
} misdeal_resumption;

/* A feature that was seen. */
typedef struct misdeal_sight {
    misdeal_feature feature;
    misdeal_rank rank;
} misdeal_sight;

/* Features of the position that are yet to be counted. Their counts are seldom in the processor's
 * cache, so they are fetched while other work is done. None waits beyond the next move. */
typedef struct misdeal_waiting {
    uint32_t count;
    misdeal_sight sights[MISDEAL_WAITING_MAX];
} misdeal_waiting;

/* A list to fill: where its lengths are, which are read at every move. */
typedef struct misdeal_aim {
    uint32_t capacity;
    uint32_t offset, seat_stride; /* of a length's two lowest bytes, or of its only one */
    uint8_t copies;               /* one for each seat, or just one */
    bool is_byte;
} misdeal_aim;

typedef struct misdeal_worker {
    /* The worker's own copy. What it learns there serves its later games, and dies with it. */
    misdeal_search *search;
    const misdeal_fuzz_settings *settings;
    const misdeal_plugin *plugin;
    misdeal_slate *slate;
    misdeal_coverage *coverage;

    misdeal_runner *runner;
    misdeal_referee *referee;
    misdeal_classifier *classifier;
    misdeal_goal *goal; /* may be null */
    misdeal_opening opening;
    misdeal_chooser chooser;
    misdeal_path *probes;
    size_t probe_count;
    misdeal_card_id *unreached_cards;
    size_t unreached_card_count;
    size_t ladder_count;
    /* If there is no goal: the lists to fill, and one of no copies for the aim of running out of
     * cards. */
    misdeal_aim aims[MISDEAL_LADDER_MAX];
    misdeal_path *holdings; /* the counts of the lists in which a seat has cards */
    size_t holding_count;
    misdeal_policy climbing_policies[MISDEAL_LADDER_MAX][MISDEAL_SEAT_MAX + 1]; /* at each height */

    misdeal_playing game;
    misdeal_waiting waiting;
    misdeal_resumption resumption;
    uint64_t move_capacity;
    uint64_t moves_from_starts;
    uint64_t moves_in_climbs;
    misdeal_attention attention;
    uint64_t next_fresh_process; /* after this many moves */
    bool has_news;               /* that the parent should hear at once */
    uint64_t last_warning;
} misdeal_worker;

/* worker.c: has the parent show a message, unless it has shown one on this topic. */
MISDEAL_PRINTF(3, 4)
void misdeal_worker_warn(misdeal_worker *worker, const char *topic, const char *format, ...);

/* starts.c: notes the cards that no game has played yet. */
void misdeal_starts_prepare(misdeal_worker *worker);

/* starts.c: puts a game on the table: a new deal or a kept position, or else `lesson`. Returns
 * false if there is none, with the fault if that is the reason. */
bool misdeal_start_game(misdeal_worker *worker, const misdeal_kept *lesson, misdeal_fault *fault);

/* choices.c: gives the seats `policies` for the rest of the game, now and then with some changes.
 */
void misdeal_take_policies(misdeal_worker *worker, const misdeal_policy *policies);

/* choices.c: picks the next move. Returns false if the game should end here. */
bool misdeal_choose(misdeal_worker *worker, misdeal_chosen_move *choice);

/* novelty.c: lists the paths whose values make features. */
void misdeal_novelty_prepare(misdeal_worker *worker);

/* novelty.c: counts the features of the position and of the move that is about to be made. */
void misdeal_notice_choice(misdeal_worker *worker, const misdeal_chosen_move *choice);

/* novelty.c: finds the features of what the move did, and leaves them waiting. */
void misdeal_notice_outcome(misdeal_worker *worker, const misdeal_chosen_move *choice);

/* novelty.c: counts the features that wait. Noticing the next choice does this too. */
void misdeal_notice_waiting(misdeal_worker *worker);

/* novelty.c: marks a position that is near the goal in a new way. Returns whether it is there. */
bool misdeal_notice_goal(misdeal_worker *worker);

/* novelty.c: keeps the game, for the parent too, if it has marks. */
void misdeal_keep_if_marked(misdeal_worker *worker);

/* climbs.c: sets the aims of the ladders. */
void misdeal_climbs_prepare(misdeal_worker *worker);

/* climbs.c: notes how near the position is to each aim. */
void misdeal_notice_heights(misdeal_worker *worker);

/* climbs.c: puts the game on each ladder that wants it, the parent's too. */
void misdeal_keep_if_high(misdeal_worker *worker);

#endif
