/* An engine: a game that runs as a program of its own. harness/bridge/ presents it as a plugin, and
 * this is how it differs from one that is a shared object.
 *
 * Its state is still one flat block, but of varying size. The block holds the moves that lead to
 * the position, by which the program is brought back there, and the fields that the program last
 * gave: see dynamic.h. The plugin's `list`, `validate`, `reduce`, `parse` and `format` work as
 * usual. What needs more than those callbacks are told is in the table here. */
#ifndef MISDEAL_CORE_ENGINE_H
#define MISDEAL_CORE_ENGINE_H

#include <misdeal/plugin.h>

/* An option or a `set`, as text. */
typedef struct misdeal_assignment {
    const char *name;
    const char *value;
} misdeal_assignment;

/* The start of an engine's state. Both are 0 until it is dealt. */
typedef struct misdeal_engine_state {
    uint32_t size;     /* of the part that is in use */
    uint32_t document; /* the offset of its misdeal_document */
} misdeal_engine_state;

/* The ways to bring an engine's program to a position, or to go on from it. */
typedef enum misdeal_engine_way {
    MISDEAL_WAY_PLAIN, /* `new`, and `apply` for each move */
    MISDEAL_WAY_UNKNOWN_KEYS,
    MISDEAL_WAY_APPLY_ALL,
    MISDEAL_WAY_SET,
    MISDEAL_WAY_VIEW, /* with a `view` for each seat before the next move */
    MISDEAL_ENGINE_WAY_COUNT
} misdeal_engine_way;

/* What `hello` says of a path, for the laws `conserved` and `in-range`. */
typedef struct misdeal_path_rules {
    const char *conserved; /* "cards", or the first path of its group of amounts; or null */
    bool holds_cards;
    bool counts_copies; /* a number there counts the card that the path ends in */
    bool has_range;
    int64_t minimum, maximum;
} misdeal_path_rules;

struct misdeal_fault;

/* Any of these functions that asks the program ends the calling child with the fault if the
 * program dies, throws, hangs, or does not reach the same position by the same moves. */
typedef struct misdeal_engine {
    /* What the program offers beside the three requests that all know. */
    bool takes_batches, can_set, has_views;
    bool declares_secrets; /* if not, a seat is shown no list or text but its own */
    bool declares_ranges;

    /* The requests that this process has sent, where several moves in one count for more. Laws
     * keep to an allowance of them, since one costs as much as a whole move. */
    uint64_t work;

    bool has_refused_bare; /* this process has had a refusal that lacks the position */

    /* Returns one of the values that are declared for the plugin's option, or null past the last.
     */
    const char *(*option_value)(const struct misdeal_engine *engine, size_t option, size_t index);
    /* Returns one of the paths that `hello` names and stores its key, or null past the last. */
    const char *(*declared_path)(const struct misdeal_engine *engine, size_t index,
                                 const char **key);
    /* Sets the flag at that index for each of those paths that the position has. */
    void (*match_declared)(const void *state, bool *matched);
    /* Returns whether a way, if the program offers it, gives what the plain one did. The state must
     * be of a game with no `set` lines. */
    bool (*way_agrees)(const void *state, misdeal_engine_way way, misdeal_text *difference);

    /* Return the shape of the list at a dynamic path, and the rules of any path. It is given as in
     * misdeal_path_name. */
    misdeal_shape (*shape_of)(const struct misdeal_engine *engine, const char *name);
    misdeal_path_rules (*rules_of)(const struct misdeal_engine *engine, const char *name);

    /* As misdeal_deal and misdeal_set. */
    bool (*deal)(struct misdeal_engine *engine, void *state, uint64_t seed,
                 const misdeal_assignment *options, size_t count, misdeal_text *error);
    bool (*set)(void *state, const misdeal_assignment *sets, size_t count, size_t *culprit,
                misdeal_text *error);
    /* In place of the `draw` of the plugin's option at `index`, and of an invariant's `holds`. */
    void (*draw)(const struct misdeal_engine *engine, size_t index, misdeal_stream *random,
                 misdeal_text *value);
    bool (*holds)(const void *state, const char *invariant, misdeal_text *reason);

    /* Returns whether the move is listed for `seat`. Does not ask the program. */
    bool (*lists)(const void *state, misdeal_seat seat, const void *move);
    /* Likewise, but one that is listed but for letter case and spacing gets the listed spelling. */
    bool (*find_listed)(const void *state, misdeal_seat seat, void *move);
    /* As `validate`, but an exception, or a refusal that changes the position, is a refusal that
     * sets `fault`. Otherwise its law is MISDEAL_NO_LAW. */
    bool (*attempt)(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason,
                    struct misdeal_fault *fault);
    /* Returns false and sets `fault` if one of the refusals that have just come without the
     * position changes what the next move does. */
    bool (*refusals_are_pure)(const void *state, struct misdeal_fault *fault);
    /* Returns whether a move that is accepted is a listed one with more or fewer words at its end,
     * or with its words in another order or letter case, and has the same result. */
    bool (*is_synonym)(const void *state, misdeal_seat seat, const void *move);
    /* Adds a move that is known to be accepted to a state's moves, without asking the program. The
     * state is then fit only for more of that, and for `restore`, which gives it its position. */
    void (*add_move)(void *state, misdeal_seat seat, const void *move);
    /* Brings the program to the position, unless it is there and not `again`. */
    void (*restore)(void *state, bool again);
    /* Writes to `view` a state that has the fields which the program shows to `seat`. */
    void (*view)(const void *state, misdeal_seat seat, void *view);

    /* Lets other children use the program's process, until this one needs it again. With
     * `is_tainted`, no process that has played so far is used again. */
    void (*release)(struct misdeal_engine *engine, bool is_tainted);
    /* Returns the seconds that the whole run has spent on starting processes, and on those that it
     * had to end. */
    double (*seconds_lost)(const struct misdeal_engine *engine);
    /* Returns the CPU seconds of every engine's processes so far. It takes a millisecond or so. */
    double (*cpu_seconds)(void);
    void (*close)(struct misdeal_engine *engine);
} misdeal_engine;

#endif
