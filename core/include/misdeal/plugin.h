/* The plugin interface: all that a game includes, in C or C++.
 *
 * A plugin is a shared object that exports one constant table, and needs no symbol from the host:
 *
 *     MISDEAL_EXPORT const misdeal_game misdeal_game_table = {MISDEAL_ABI, .name = "whist", ...};
 *
 * A state is one flat block without pointers, so a snapshot is a copy. A plugin has no mutable
 * globals, allocates nothing, and reads no clock and no other generator than misdeal_stream.
 * The host owns every buffer that it passes, and no pointer outlives the call.
 * Any `reason` may be null. Text from the host is UTF-8 with plain spaces and apostrophes.
 *
 * Every struct that a plugin fills in grows only at its end, where zero means "absent". */
#ifndef MISDEAL_PLUGIN_H
#define MISDEAL_PLUGIN_H

#include <misdeal/plugin/aliases.h>
#include <misdeal/plugin/cards.h>
#include <misdeal/plugin/fields.h>
#include <misdeal/plugin/moves.h>
#include <misdeal/plugin/random.h>
#include <misdeal/plugin/scan.h>
#include <misdeal/plugin/text.h>

/* A table leaves out the members that it has no use for. In C++, -Wextra would warn of each. */
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

enum { MISDEAL_ABI_VERSION = 1, MISDEAL_STATE_SIZE_MAX = 1 << 20, MISDEAL_OPTION_MAX = 32 };

/* What a game is dealt from, beside its options. */
typedef struct misdeal_setup {
    uint64_t seed;
    /* The revision to play. Cards added after it must not be drawn. */
    uint32_t rules;
    /* Wishes, to be met by options that were left out, where they can be: the number of seats
     * (0 for no wish), and cards that a bot or a fuzzer needs in the game. */
    uint32_t wanted_seats;
    const misdeal_card_id *wanted_cards;
    uint32_t wanted_card_count;
} misdeal_setup;

/* An `option` of a trace. A table of them ends with {0}. */
typedef struct misdeal_option {
    const char *name; /* lower case, with `_` */
    const char *help; /* one line: the values it takes, and the default */
    /* Stores the option in the state. Called for every option, in the order of the table, on a
     * zeroed state and before `deal`. `value` is null if the option was left out, and may have
     * several lines if it came from a file. */
    bool (*read)(void *state, const char *value, const misdeal_setup *setup, misdeal_text *reason);
    /* Optional. Writes, on one line, the value that a freshly dealt state has, so that reading it
     * gives the same deal with no wishes and whatever the defaults become. If nothing is written,
     * recordings leave the option out. Without this function they repeat what was given. */
    void (*write)(const void *dealt, misdeal_text *value);
    /* Optional. Writes a valid value for a fuzzer to try, meeting the wishes of `setup`; or
     * nothing, for the default. Variety pays: small and lopsided games reach rare positions. */
    void (*draw)(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value);
} misdeal_option;

/* Something that is true of every state. A table of them ends with {0}.
 * They also judge positions made by `set` lines. They are checked in order, so put first those that
 * make the state safe to read: a crash in a later one is then put down to the one that failed. */
typedef struct misdeal_invariant {
    const char *name; /* lower case, with `-` */
    bool (*holds)(const void *state, misdeal_text *reason);
} misdeal_invariant;

/* One move, with the states on both sides of it. The invariants hold in both, unless the game has
 * gone past one that was reported. */
typedef struct misdeal_step {
    const void *before;
    const void *after;
    const void *move;
    misdeal_seat seat;
    /* Whether an expensive promise may pass this move unseen. It is false at every move of a
     * replay, and at one move in 64 or more of a fuzz run. */
    bool brief;
    const misdeal_events *events; /* what the move reported; null if nobody listened */
} misdeal_step;

/* How a promise was broken. */
typedef struct misdeal_breach {
    misdeal_text *reason;
    misdeal_card_id card; /* optional: the card at fault, if not the move's own */
    /* Optional, in place of any card or verb: a constant name for what is at fault, such as a path.
     * A fault that shows after many kinds of move is then one finding. */
    const char *subject;
} misdeal_breach;

/* Something that is true of every move: what it must do, and what must be offered after it.
 * Write it from the rules, sharing no code with the effect. A table of them ends with {0}. */
typedef struct misdeal_promise {
    const char *name; /* lower case, with `-` */
    bool (*kept)(const misdeal_step *step, misdeal_breach *breach);
} misdeal_promise;

/* A player. A table of them ends with {0}. The host adds `random` to every game. */
typedef struct misdeal_bot {
    const char *name; /* lower case, with `_` */
    const char *help;
    /* Writes a legal move for the seat to move, in any position that is not over. */
    void (*choose)(const void *state, misdeal_stream *random, void *move);
    misdeal_card_id wanted_card; /* optional: a card that the bot is pointless without */
} misdeal_bot;

typedef enum misdeal_expansion {
    MISDEAL_EXPANSION_MOVE,     /* `move` is the next one, for the seat to move */
    MISDEAL_EXPANSION_DONE,     /* the shorthand has run its course */
    MISDEAL_EXPANSION_REFUSED,  /* it cannot be played here; the host takes back its moves */
    MISDEAL_EXPANSION_MALFORMED /* its argument means nothing in this game */
} misdeal_expansion;

/* A verb of typed tests that stands for several moves. A table of them ends with {0}. */
typedef struct misdeal_shorthand {
    const char *verb;
    const char *help;
    /* Called until it gives no more moves. `start` is the state in which `seat` wrote the
     * shorthand, and `now` the state after the `moves_made` moves that it has given so far. */
    misdeal_expansion (*next)(const void *start, const void *now, uint32_t moves_made,
                              misdeal_seat seat, const char *argument, void *move,
                              misdeal_text *reason);
} misdeal_shorthand;

/* The sizes that the plugin was compiled with, which let a later host read its tables. */
typedef struct misdeal_abi {
    uint32_t version;
    uint32_t game_size;
    uint16_t card_size, field_size, option_size, invariant_size, promise_size, bot_size;
    uint16_t shorthand_size, event_kind_size, alias_size;
    uint16_t reserved[7];
} misdeal_abi;

typedef struct misdeal_game {
    misdeal_abi abi; /* MISDEAL_ABI */

    /* ---- Required ---- */

    const char *name;   /* of a-z 0-9 _ -; the shared object is NAME.so */
    uint32_t revision;  /* from 1; raise it when a card or a hashed field is added */
    uint32_t seats_max; /* up to MISDEAL_SEAT_MAX */
    uint32_t state_size;
    /* A move is a flat value without padding, and equal moves have equal bytes. */
    uint32_t move_size;
    /* Must include `to_move` (a seat), `over` (a flag), `winners` (seats) and `pN.score`. */
    const misdeal_field *fields;

    /* Deals into a state that is zero but for what the options stored. Fails if they conflict. */
    bool (*deal)(void *state, const misdeal_setup *setup, misdeal_text *reason);
    /* Lists the legal moves of the seat to move, in the order that players see them numbered. */
    void (*list)(const void *state, misdeal_page *page);
    /* Decides from the rules, not by searching the list: the two check each other.
     * Gets any seat from 1 to `seats_max`, and any move that `parse` or `list` can give. */
    misdeal_validate_function *validate;
    /* Makes a valid move, and every automatic step up to the next decision. */
    void (*reduce)(void *state, misdeal_seat seat, const void *move, misdeal_events *events);
    /* Reads a move, without its seat, into zeroed bytes. Fails only for text that means nothing in
     * any position, such as an unknown verb or card; the rest is for `validate` to refuse. */
    bool (*parse)(const char *text, void *move, misdeal_text *reason);
    /* Writes the one spelling of a move: a verb, then its arguments. */
    void (*format)(const void *move, misdeal_text *text);

    /* ---- Optional ---- */

    const char *title;                /* one line for `misdeal games` */
    const misdeal_card *const *cards; /* ends with a null pointer */
    const misdeal_option *options;
    /* The number of seats in this game, where it is not always `seats_max`. */
    uint32_t (*seat_count)(const void *state);
    /* Called once all `set` lines are in place, before the invariants are checked. Works out again
     * whatever is not a declared field. Unless `exact`, also applies the game's conveniences.
     * With `exact`, the state may be from any point of a game. */
    bool (*after_set)(void *state, bool exact, misdeal_text *reason);

    const misdeal_invariant *invariants;
    const misdeal_promise *promises;
    /* Whether the promises cover `card`; `misdeal check` wants that of every card. */
    bool (*has_promise)(misdeal_card_id card);
    /* The most moves that the game can still take from `start`, a dealt or set position. */
    uint64_t (*move_bound)(const void *start);
    /* Rearranges the cards that `viewer` cannot see, keeping the invariants and all that the seat
     * is shown. */
    void (*redeal)(void *state, misdeal_seat viewer, misdeal_stream *random);
    const char *const *waived_laws; /* names of laws; ends with a null pointer */

    /* Write the open question, and what a legal move would do, for the seat to move. */
    void (*prompt)(const void *state, misdeal_text *text);
    void (*label)(const void *state, const void *move, misdeal_text *text);

    const misdeal_event_kind *event_kinds;
    const char *const *verbs;     /* every first word of a move; ends with a null pointer */
    const char *const *decisions; /* every kind of decision; ends with a null pointer */
    /* Fills in a zeroed `result` for a legal move; for a null move, just `decision` and `source`.
     */
    void (*classify)(const void *state, const void *move, misdeal_move_class *result);

    const misdeal_bot *bots;
    const misdeal_shorthand *shorthands;
    const misdeal_alias *aliases;

    /* Waivers for `misdeal check`, which reports them. */
    const char *const *allowed_imports; /* functions, such as "malloc"; ends with a null pointer */
    bool without_chance;                /* the same options give the same game from every seed */

    /* The verbs whose arguments every seat learns, such as "buy"; ends with a null pointer. Of any
     * other move, the other seats are shown the verb alone. */
    const char *const *public_verbs;

    /* ---- For an engine with no list of legal moves, in place of list, validate and reduce ---- */

    /* As `list`, for moves that may be legal. All that are must be among them. It is not called
     * once the game is over. */
    void (*candidates)(const void *state, misdeal_page *page);
    /* Makes the move as `reduce` does, or returns false to refuse it. The host tries moves on
     * copies, and a refusal must leave the declared fields as they were. It gets any move that
     * `parse` or `candidates` can give, but only from the seat to move, until the game is over. */
    bool (*attempt)(void *state, misdeal_seat seat, const void *move, misdeal_events *events,
                    misdeal_text *reason);

    /* ---- Optional ---- */

    /* The names of the options that take a deck list, each of which needs `write`; ends with a null
     * pointer. The host reads XML and CSV for them. Such a file keeps its lines, where each card
     * becomes a tab and `main 4 Ponder`, with `side` for the sideboard and `other` for what is in
     * neither. If their `read` succeeds, whatever it has written to `reason` is a warning. */
    const char *const *deck_options;
} misdeal_game;

/* The first initialiser of every game table. */
#define MISDEAL_ABI                                                                                \
    .abi = {.version = MISDEAL_ABI_VERSION,                                                        \
            .game_size = sizeof(misdeal_game),                                                     \
            .card_size = sizeof(misdeal_card),                                                     \
            .field_size = sizeof(misdeal_field),                                                   \
            .option_size = sizeof(misdeal_option),                                                 \
            .invariant_size = sizeof(misdeal_invariant),                                           \
            .promise_size = sizeof(misdeal_promise),                                               \
            .bot_size = sizeof(misdeal_bot),                                                       \
            .shorthand_size = sizeof(misdeal_shorthand),                                           \
            .event_kind_size = sizeof(misdeal_event_kind),                                         \
            .alias_size = sizeof(misdeal_alias)}

/* The one symbol that a plugin defines, with MISDEAL_EXPORT before it. */
#ifndef __cplusplus
#define MISDEAL_EXPORT __attribute__((visibility("default")))
MISDEAL_EXPORT extern const misdeal_game misdeal_game_table;
#else
/* The definition inherits this linkage and visibility. g++ warns if it repeats the attribute. */
#define MISDEAL_EXPORT
extern "C" __attribute__((visibility("default"))) const misdeal_game misdeal_game_table;
#endif

#endif
