/* The search behind `swarm`, `uniform` and `find`.
 *
 * Games are played in batches. Each batch is played by a worker of its own, forked from the parent,
 * so it starts from a frozen copy of all that the search knows, and from a plugin that has never
 * run. What the worker learns comes back on the batch's slate and as messages, and the parent takes
 * it in, batch by batch, in the order in which they were started. */
#ifndef MISDEAL_SEARCH_SEARCH_H
#define MISDEAL_SEARCH_SEARCH_H

#include "search/ladder.h"
#include "search/ledger.h"
#include "search/run.h"

/* What a search knows. */
typedef struct misdeal_search {
    misdeal_run *run;
    bool guided; /* false for uniform play */
    bool learns; /* whether features are counted and games kept */
    misdeal_levels levels;
    misdeal_ledger ledger;
    misdeal_shelf shelf;
    misdeal_ladder ladders[MISDEAL_LADDER_MAX];
    misdeal_stream shelving; /* the parent's chance, for dropping games from the shelf */
    /* Games from files, each of which is played once before any other. The first `start_count` are
     * those of `from`, which later games start from too; the rest are the corpus. */
    misdeal_shelf lessons;
    size_t start_count;
    size_t lessons_learned;
    char **corpus_files; /* those that lessons came from */
    size_t corpus_file_count, corpus_file_capacity;
    const char *const *conditions; /* of the goal, if there is one */
    size_t condition_count;
    uint64_t ever_held;         /* as in misdeal_found */
    misdeal_kept *arrival;      /* the shortest game that has reached the goal, or null */
    uint64_t effort_at_arrival; /* of the whole search, when that game was found */
} misdeal_search;

/* Returns a search that knows nothing yet. */
misdeal_search *misdeal_search_new(misdeal_run *run, bool guided);

/* Accepts null. */
void misdeal_search_free(misdeal_search *search);

/* Plays batches until the run ends. Fails if no worker can start or a finding cannot be written. */
bool misdeal_search_play(misdeal_search *search, misdeal_text *error);

/* ---- Batches ---- */

enum { MISDEAL_SIGHTING_MAX = 4096, MISDEAL_SLATE_KEPT_MAX = 1 << 20 };

/* Some games, or lessons, by their numbers. A game's number is all that its chance comes from. */
typedef struct misdeal_span {
    uint64_t first;
    uint64_t count;
    bool lessons;
} misdeal_span;

/* Shared with the worker, so that it is still there if the worker dies. */
typedef struct misdeal_slate {
    volatile bool stop; /* the parent's to set */
    uint64_t games;     /* begun; a worker may stop short of its span */
    uint64_t moves;
    uint64_t last_kind;
    uint64_t last_move_bit; /* kept only once a law has been broken */
    uint64_t ever_held;
    uint32_t sighting_count;
    uint32_t hazard_plays[MISDEAL_HAZARD_COUNT];
    misdeal_sighting sightings[MISDEAL_SIGHTING_MAX];
    misdeal_raises raises;
    /* The games to keep, one after another. As messages, each would wake the parent. */
    size_t kept_size;
    _Alignas(misdeal_kept) unsigned char kept[MISDEAL_SLATE_KEPT_MAX];
} misdeal_slate;

/* What a worker is given. */
typedef struct misdeal_task {
    misdeal_search *search;
    misdeal_span span;
    misdeal_slate *slate;
    misdeal_coverage *coverage;
    misdeal_history *history;
} misdeal_task;

/* What a worker sends. */
typedef enum misdeal_worker_message {
    MISDEAL_WORKER_RUNG,    /* a misdeal_rung */
    MISDEAL_WORKER_ARRIVAL, /* a misdeal_kept that reaches the goal */
    MISDEAL_WORKER_FAULT,   /* a misdeal_fault, then its trace */
    MISDEAL_WORKER_WARNING  /* a topic, a line feed, and a message that is shown once per topic */
} misdeal_worker_message;

/* Returns the most moves that a game of this search can have. */
uint64_t misdeal_search_move_capacity(const misdeal_search *search);

/* In a child: plays the games of a misdeal_task. */
void misdeal_work(void *task);

#endif
