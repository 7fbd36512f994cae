/* Laws, and what is known when one is broken. docs/laws.md says what each law demands. */
#ifndef MISDEAL_BASE_FAULT_H
#define MISDEAL_BASE_FAULT_H

#include "base/base.h"

#include <misdeal/core.h>

typedef enum misdeal_law {
    MISDEAL_NO_LAW,
    /* What every plugin owes. */
    MISDEAL_LAW_LISTED_IS_VALID,
    MISDEAL_LAW_VALID_IS_LISTED,
    MISDEAL_LAW_PURE,
    MISDEAL_LAW_MOVE_TEXT,
    MISDEAL_LAW_NO_DEADLOCK,
    MISDEAL_LAW_ENDS,
    MISDEAL_LAW_DETERMINISTIC,
    MISDEAL_LAW_SNAPSHOT,
    MISDEAL_LAW_NO_LEAK,
    MISDEAL_LAW_INVARIANT,
    MISDEAL_LAW_PROMISE,
    MISDEAL_LAW_CRASH,
    MISDEAL_LAW_HANG,
    /* What a trace demands. */
    MISDEAL_LAW_HASH,
    MISDEAL_LAW_EXPECT,
    MISDEAL_LAW_SAW,
    MISDEAL_LAW_REJECT,
    MISDEAL_LAW_ILLEGAL_MOVE,
    MISDEAL_LAW_CUT_SHORT,
    MISDEAL_LAW_NOT_REACHED,
    MISDEAL_LAW_COUNT
} misdeal_law;

/* A set of laws. */
typedef uint32_t misdeal_law_set;

/* The laws from `listed-is-valid` to `promise`. */
enum { MISDEAL_SKIPPABLE_LAWS = (2U << MISDEAL_LAW_PROMISE) - (1U << MISDEAL_LAW_LISTED_IS_VALID) };

/* Returns the set that holds `law` alone. */
static inline misdeal_law_set misdeal_law_bit(misdeal_law law) {
    return 1U << (unsigned)law;
}

/* Returns a law's name, such as "listed-is-valid". */
const char *misdeal_law_name(misdeal_law law);

/* Adds the law called `name` to `laws`. Only the laws up to `promise` can be skipped or waived. */
bool misdeal_law_set_add(misdeal_law_set *laws, const char *name, misdeal_text *error);

/* Writes the names of `laws`, with commas between. */
void misdeal_law_set_format(misdeal_law_set laws, misdeal_text *text);

/* Returns the laws that the plugin waives. misdeal_plugin_load has checked their names. */
misdeal_law_set misdeal_waived_laws(const misdeal_plugin *plugin);

/* What a run cannot vouch for. */
typedef struct misdeal_unchecked {
    misdeal_law_set laws;        /* skipped, waived or uncheckable */
    misdeal_law_set uncheckable; /* for want of a member of the plugin's table */
} misdeal_unchecked;

/* Returns what a run of `plugin` that skips these laws does not check. */
misdeal_unchecked misdeal_unchecked_laws(const misdeal_plugin *plugin, misdeal_law_set skipped);

/* Returns the optional member of a plugin's table that the law of this name needs, or null. */
const char *misdeal_law_needs(const char *name);

enum { MISDEAL_FAULT_NAME_MAX = 96, MISDEAL_SIGNATURE_MAX = 256, MISDEAL_DETAIL_MAX = 8192 };
enum { MISDEAL_SYMPTOMS_MAX = 512 };

/* One broken law. It is flat, so that it can be sent between processes. */
typedef struct misdeal_fault {
    misdeal_law law;
    /* The check within the law: an invariant's or promise's name, the kind of a crash, the path of
     * an `expect`. May be empty. */
    char check[MISDEAL_FAULT_NAME_MAX];
    /* The card or verb at fault; for a crash, the plugin's top function. May be empty. */
    char subject[MISDEAL_FAULT_NAME_MAX];
    char message[MISDEAL_MESSAGE_MAX]; /* one line */
    char detail[MISDEAL_DETAIL_MAX];   /* further lines, such as a sanitizer's stack */
    /* How many of the game's moves it takes to show the fault. */
    uint64_t move_count;
    /* Unless `witness_seat` is 0, one further move that shows it, such as a near miss. */
    misdeal_seat witness_seat;
    misdeal_move witness;
    /* What tells it from another fault with its signature, as words: the fields that its message
     * names, or the place of a crash. May be empty. */
    char symptoms[MISDEAL_SYMPTOMS_MAX];
} misdeal_fault;

/* Starts a fault afresh, with no detail, moves or witness. Returns false, for use in `return`. */
MISDEAL_PRINTF(5, 6)
bool misdeal_fault_set(misdeal_fault *fault, misdeal_law law, const char *check,
                       const char *subject, const char *format, ...);

/* Writes what tells this fault from others: `law/check/subject`, without the empty parts. */
void misdeal_fault_signature(const misdeal_fault *fault, misdeal_text *signature);

#endif
