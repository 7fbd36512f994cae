/* A judge holds the moves and positions of games to a spec. All but making and freeing one calls
 * the plugin. A function that returns false does so because `report` did. */
#ifndef MISDEAL_SPEC_JUDGE_H
#define MISDEAL_SPEC_JUDGE_H

#include "spec/values.h"

/* A rule that was broken. It lasts until `report` returns. */
typedef struct spec_breach {
    const spec_rule *rule;
    spec_scope scope;    /* before the move, or of the position */
    const void *after;   /* the position that it led to, or the same one */
    int64_t source;      /* the key of the card that asked for the move */
    uint64_t move_count; /* between the two */
    /* Under `nothing else changes` or `conserve`: a path that did change. */
    misdeal_path path;
    bool is_offered; /* under `offer` or `forbid`: whether the scope's move is */
} spec_breach;

/* What a move, or a card's whole effect, has done. It lasts until `watch` returns. */
typedef struct spec_outcome {
    spec_scope scope;
    const void *after;
    const void *move;
    int64_t source;
    bool ends_game;
    bool is_whole; /* it is the move together with the answers to the questions that it led to */
    bool can_be_whole; /* no card was asking before it, and none is now */
    bool was_asking;   /* some card was, before the move */
    uint64_t applied;  /* a hash of the rules whose conditions it met */
} spec_outcome;

typedef struct spec_judge_settings {
    /* Returns false to stop. */
    bool (*report)(const spec_breach *breach, void *context);
    /* Optional. Sees each outcome, after its breaches. */
    void (*watch)(const spec_outcome *outcome, void *context);
    /* For a game that lists candidates: returns whether one of the seat to move is legal. */
    bool (*accepts)(const void *move, void *context);
    void *context;
    bool trusts_conserved; /* that law is checked, so a `conserve` that repeats it need not be */
    /* Each kind of move is judged in up to one of `kind_share` brief steps. Further moves are while
     * fewer than one in `total_share` have been, unless that is 0. */
    uint32_t kind_share, total_share;
} spec_judge_settings;

typedef struct spec_judge spec_judge;

/* Returns a judge. `spec` must outlive it. */
spec_judge *spec_judge_new(const misdeal_spec *spec, const spec_judge_settings *settings);

/* Accepts null. */
void spec_judge_free(spec_judge *judge);

/* Returns whether all that must always hold does so in a position. Reports nothing. */
bool spec_judge_admits(spec_judge *judge, const void *state);

/* Takes up a game at `state`. If that `is_first`, judges what must always hold. */
bool spec_judge_begin(spec_judge *judge, const void *state, bool is_first);

/* Judges the game's next move, and the position that it led to. If the step is `brief`, a move of
 * a kind that has had its share of the time may pass unseen. */
bool spec_judge_move(spec_judge *judge, const misdeal_step *step);

/* Some of the moves that a position lists, `move_size` bytes apart. */
typedef struct spec_listing {
    const unsigned char *moves;
    uint32_t count;
    bool is_whole; /* there are no others */
} spec_listing;

/* Judges what is offered in a position that is not over. */
bool spec_judge_offers(spec_judge *judge, const void *state, spec_listing listing);

/* Returns what rules can know of a move. It lasts until the judge is next called. */
const spec_move *spec_judge_know(spec_judge *judge, const void *move);

/* Returns a scope in which the seat to move is `me`. */
spec_scope spec_judge_scope(spec_judge *judge, const void *state);

/* ---- conserve.c ---- */

/* Returns whether a move keeps the total of a block's zones. If not, stores a path that changed,
 * and writes what was lost or made. `message` may be null. */
bool spec_conserves(const spec_block *block, const spec_scope *before, const void *after,
                    misdeal_path *changed, misdeal_text *message);

/* ---- message.c ---- */

/* Writes the file, the line and both values. */
void spec_describe_breach(const spec_breach *breach, misdeal_text *message);

/* Writes the short name of what a rule is about, which does not depend on its line. */
void spec_name_check(const spec_breach *breach, misdeal_text *check);

#endif
