/* What the files of the judge share. */
#ifndef MISDEAL_SPEC_JUDGING_H
#define MISDEAL_SPEC_JUDGING_H

#include "spec/judge.h"

enum { SPEC_MEMO_COUNT = 1024, SPEC_KIND_COUNT = 512 };

/* A move that was seen lately, with the blocks that are about it. */
typedef struct spec_memo {
    uint64_t hash; /* of the move's bytes and its source */
    uint32_t first_match, match_count;
    uint32_t kind;
    spec_move move;
    char text[MISDEAL_MOVE_TEXT_MAX]; /* which `move` points into */
} spec_memo;

struct spec_judge {
    const misdeal_spec *spec;
    spec_judge_settings settings;
    uint32_t seat_count;
    bool has_always, has_whole;
    uint32_t *matches; /* indices of blocks, in runs that the memos point to */
    size_t match_count, match_capacity;
    bool *listed_verbs; /* by block: whether some position has had a move with its verb */
    uint64_t applied;   /* as in spec_outcome, so far */
    uint64_t brief_count, judged_count;
    uint64_t judged_counts[SPEC_KIND_COUNT];

    /* The move that began the effect that is under way, if there is one. */
    void *start;
    misdeal_move start_move;
    misdeal_seat start_seat; /* 0 if there is none */
    uint64_t effect_move_count;
    bool is_asking; /* some card is, in the position that was last seen */

    spec_keys keys;
    spec_memo memos[SPEC_MEMO_COUNT];
};

/* ---- matches.c ---- */

/* Returns whether a block's first line fits the card that is asking, or fits a move. */
bool spec_is_for(const spec_block *block, int64_t source);
bool spec_is_about(const spec_block *block, const spec_move *move);

/* Returns what is known of a move that `source` asked for. It lasts until the next call. */
const spec_memo *spec_recall(spec_judge *judge, const void *move, int64_t source);

/* Returns one of the blocks that such a move falls under. */
static inline const spec_block *spec_match(const spec_judge *judge, const spec_memo *known,
                                           uint32_t index) {
    return &judge->spec->blocks[judge->matches[known->first_match + index]];
}

/* ---- Rules ---- */

/* Returns whether a rule has had something to say. */
static inline bool spec_was_used(const spec_judge *judge, const spec_rule *rule) {
    return judge->spec->uses[rule - judge->spec->rules] > 0;
}

/* Counts that it has. */
static inline void spec_count_use(const spec_judge *judge, const spec_rule *rule) {
    enum { USES_MAX = 1 << 20 };
    uint32_t *uses = &judge->spec->uses[rule - judge->spec->rules];
    /* Jobs share the count, and would slow each other if they went on writing it. */
    if (*uses < USES_MAX) {
        ++*uses;
    }
}

/* Moves `each` on to the next seat that a rule is about. It starts at 0. */
static inline bool spec_next_seat(const spec_rule *rule, spec_scope *scope) {
    scope->each = (misdeal_seat)(scope->each + 1 +
                                 (rule->each == SPEC_OTHERS && scope->each + 1 == scope->me));
    return scope->each <= (rule->each != SPEC_NOBODY ? scope->seat_count : 1);
}

/* Reports a breach, and returns whether to go on. */
static inline bool spec_report(const spec_judge *judge, const spec_breach *breach) {
    return judge->settings.report(breach, judge->settings.context);
}

#endif
