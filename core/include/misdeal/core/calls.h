/* Every call into a game, and every copy of its state, goes through here; the callbacks of fields
 * go through values.h. So this is the one place to know how a game is reached, and each call is
 * named to the watchdog that times it. plugin.h has the contracts of the callbacks. */
#ifndef MISDEAL_CORE_CALLS_H
#define MISDEAL_CORE_CALLS_H

#include <misdeal/core/loader.h>

/* ---- The heartbeat ---- */

/* Memory that a child shares with the parent that watches it. */
typedef struct misdeal_heartbeat {
    volatile uint64_t beats;
    const char *volatile activity;
} misdeal_heartbeat;

/* This process's heartbeat. Outside a child, nobody watches it. */
extern misdeal_heartbeat *misdeal_own_heartbeat;

/* Says that a call of the plugin begins. `activity` is a string literal, usually the callback's
 * name, and ends up in the signature of a hang: a child that uses up its timeout between two beats.
 */
static inline void misdeal_beat(const char *activity) {
    misdeal_own_heartbeat->activity = activity;
    misdeal_own_heartbeat->beats++;
}

/* Says that long work of the harness's own begins. The watchdog sleeps until the next beat. */
static inline void misdeal_pause_watchdog(void) {
    misdeal_beat(NULL);
}

/* ---- States ---- */

/* Returns how many of a state's bytes are in use. */
static inline size_t misdeal_state_size(const misdeal_plugin *plugin, const void *state) {
    return plugin->engine != NULL ? ((const misdeal_engine_state *)state)->size
                                  : plugin->game.state_size;
}

/* Makes `copy`, which may be `state` itself, the same position as `state`. Returns `copy`. */
static inline void *misdeal_state_copy(const misdeal_plugin *plugin, void *copy,
                                       const void *state) {
    return memmove(copy, state, misdeal_state_size(plugin, state));
}

/* Returns whether two states are the same byte for byte, undeclared members and padding too. */
static inline bool misdeal_state_equal(const misdeal_plugin *plugin, const void *left,
                                       const void *right) {
    return memcmp(left, right, misdeal_state_size(plugin, left)) == 0;
}

/* ---- Setting up ---- */

/* Stores an option's value, or its default for null, in a state that is yet to be dealt. */
static inline bool misdeal_call_read_option(const misdeal_option *option, void *state,
                                            const char *value, const misdeal_setup *setup,
                                            misdeal_text *reason) {
    misdeal_beat("deal");
    return option->read(state, value, setup, reason);
}

/* Writes the value that an option has in a dealt state. The option must have `write`. */
static inline void misdeal_call_write_option(const misdeal_option *option, const void *dealt,
                                             misdeal_text *value) {
    misdeal_beat("write");
    option->write(dealt, value);
}

/* Writes a value of one of the plugin's options for a fuzzer to try, or nothing. */
static inline void misdeal_call_draw_option(const misdeal_plugin *plugin,
                                            const misdeal_option *option, misdeal_stream *random,
                                            const misdeal_setup *setup, misdeal_text *value) {
    misdeal_beat("draw");
    if (plugin->engine != NULL) {
        plugin->engine->draw(plugin->engine, (size_t)(option - plugin->game.options), random,
                             value);
    } else {
        option->draw(random, setup, value);
    }
}

/* Deals into a state that holds the options. */
static inline bool misdeal_call_deal(const misdeal_plugin *plugin, void *state,
                                     const misdeal_setup *setup, misdeal_text *reason) {
    misdeal_beat("deal");
    return plugin->game.deal(state, setup, reason);
}

/* Has an engine deal, with options that it has not seen yet. */
static inline bool misdeal_call_engine_deal(const misdeal_plugin *plugin, void *state,
                                            uint64_t seed, const misdeal_assignment *options,
                                            size_t count, misdeal_text *reason) {
    return plugin->engine->deal(plugin->engine, state, seed, options, count, reason);
}

/* Lets the game bring a state up to date after `set` lines. A game without the callback agrees. */
static inline bool misdeal_call_after_set(const misdeal_plugin *plugin, void *state, bool exact,
                                          misdeal_text *reason) {
    misdeal_beat("after_set");
    return plugin->game.after_set == NULL || plugin->game.after_set(state, exact, reason);
}

/* ---- Games that give candidates. The calls for moves, below, cover these too. ---- */

/* Returns whether a game only gives moves that may be legal, so that each must be tried. */
static inline bool misdeal_has_candidates(const misdeal_plugin *plugin) {
    return plugin->game.list == NULL;
}

/* As misdeal_call_candidates, for such a game. */
uint64_t misdeal_list_candidates(const misdeal_plugin *plugin, const void *state, uint64_t first,
                                 void *moves, uint32_t capacity);

/* Returns whether a seat may make a move. */
typedef bool misdeal_move_judge(misdeal_seat seat, const void *move, void *context);

/* Fills a page with the candidates that `accepts` does, or for null `validate`. Returns their
 * count.
 */
uint64_t misdeal_list_accepted(const misdeal_plugin *plugin, const void *state, misdeal_page page,
                               misdeal_move_judge *accepts, void *context);

/* Makes `result`, which may be `state`, what the game's `attempt` leaves of the position. Returns
 * whether that made the move. A refusal always has a reason. */
bool misdeal_call_attempt(const misdeal_plugin *plugin, const void *state, void *result,
                          misdeal_seat seat, const void *move, misdeal_events *events,
                          misdeal_text *reason);

/* What that was last asked, to blame a hang on. It is valid only while the call lasts. */
typedef struct misdeal_attempt {
    const misdeal_plugin *plugin;
    const void *state, *move;
} misdeal_attempt;

extern misdeal_attempt misdeal_last_attempt;

/* ---- Moves ---- */

/* Writes up to `capacity` legal moves from index `first` on, `move_size` bytes apart, and returns
 * the length of the whole list. */
static inline uint64_t misdeal_call_list(const misdeal_plugin *plugin, const void *state,
                                         uint64_t first, void *moves, uint32_t capacity) {
    misdeal_page page = {.first = first, .capacity = capacity, .moves = moves};
    if (misdeal_has_candidates(plugin)) {
        return misdeal_list_accepted(plugin, state, page, NULL, NULL);
    }
    misdeal_beat("list");
    plugin->game.list(state, &page);
    return page.total;
}

/* As misdeal_call_list, but a game's candidates are not tried. Whoever needs just one move tries
 * only that, so a candidate that hangs or crashes costs nothing until it is chosen. */
static inline uint64_t misdeal_call_candidates(const misdeal_plugin *plugin, const void *state,
                                               uint64_t first, void *moves, uint32_t capacity) {
    return misdeal_has_candidates(plugin)
               ? misdeal_list_candidates(plugin, state, first, moves, capacity)
               : misdeal_call_list(plugin, state, first, moves, capacity);
}

/* Returns whether `seat`, from 1 to the plugin's `seats_max`, may make `move`. */
static inline bool misdeal_call_validate(const misdeal_plugin *plugin, const void *state,
                                         misdeal_seat seat, const void *move,
                                         misdeal_text *reason) {
    if (plugin->game.validate == NULL) {
        return misdeal_call_attempt(plugin, state, plugin->trial_state, seat, move, NULL, reason);
    }
    misdeal_beat("validate");
    return plugin->game.validate(state, seat, move, reason);
}

/* Makes a valid move. `events` may be null. */
static inline void misdeal_call_reduce(const misdeal_plugin *plugin, void *state, misdeal_seat seat,
                                       const void *move, misdeal_events *events) {
    if (plugin->game.reduce == NULL) {
        misdeal_call_attempt(plugin, state, state, seat, move, events, NULL);
        return;
    }
    misdeal_beat("reduce");
    plugin->game.reduce(state, seat, move, events);
}

/* Reads a move's text, without its seat, into `move_size` bytes. */
static inline bool misdeal_call_parse(const misdeal_plugin *plugin, const char *text, void *move,
                                      misdeal_text *reason) {
    memset(move, 0, plugin->game.move_size);
    misdeal_beat("parse");
    return plugin->game.parse(text, move, reason);
}

/* Appends a move's one spelling. */
static inline void misdeal_call_format(const misdeal_plugin *plugin, const void *move,
                                       misdeal_text *text) {
    misdeal_beat("format");
    plugin->game.format(move, text);
}

/* Stores what the game says of a move, or for null of the open decision. The ids are unchecked.
 * The game must have `classify`. */
static inline void misdeal_call_classify(const misdeal_plugin *plugin, const void *state,
                                         const void *move, misdeal_move_class *result) {
    *result = (misdeal_move_class){0};
    misdeal_beat("classify");
    plugin->game.classify(state, move, result);
}

/* Has a bot write its move, into `move_size` bytes. */
static inline void misdeal_call_bot(const misdeal_plugin *plugin, const misdeal_bot *bot,
                                    const void *state, misdeal_stream *random, void *move) {
    memset(move, 0, plugin->game.move_size);
    misdeal_beat("bot");
    bot->choose(state, random, move);
}

/* Asks a shorthand for its next move. */
static inline misdeal_expansion misdeal_call_shorthand(const misdeal_shorthand *shorthand,
                                                       const void *start, const void *now,
                                                       uint32_t moves_made, misdeal_seat seat,
                                                       const char *argument, void *move,
                                                       misdeal_text *reason) {
    misdeal_beat("shorthand");
    return shorthand->next(start, now, moves_made, seat, argument, move, reason);
}

/* ---- The game's own checks. An optional callback must be there. ---- */

/* Returns whether an invariant holds. */
static inline bool misdeal_call_invariant(const misdeal_plugin *plugin,
                                          const misdeal_invariant *invariant, const void *state,
                                          misdeal_text *reason) {
    misdeal_beat("invariant");
    return plugin->engine != NULL ? plugin->engine->holds(state, invariant->name, reason)
                                  : invariant->holds(state, reason);
}

/* Returns whether a promise was kept. */
static inline bool misdeal_call_promise(const misdeal_promise *promise, const misdeal_step *step,
                                        misdeal_breach *breach) {
    misdeal_beat("promise");
    return promise->kept(step, breach);
}

/* Returns whether the promises cover a card. */
static inline bool misdeal_call_has_promise(const misdeal_plugin *plugin, misdeal_card_id card) {
    misdeal_beat("has_promise");
    return plugin->game.has_promise(card);
}

/* Returns the most moves that a game can take from a dealt or set position. */
static inline uint64_t misdeal_call_move_bound(const misdeal_plugin *plugin, const void *start) {
    misdeal_beat("move_bound");
    return plugin->game.move_bound(start);
}

/* Rearranges the cards that `viewer` cannot see. */
static inline void misdeal_call_redeal(const misdeal_plugin *plugin, void *state,
                                       misdeal_seat viewer, misdeal_stream *random) {
    misdeal_beat("redeal");
    plugin->game.redeal(state, viewer, random);
}

/* ---- Aliases. The callback must be there. ---- */

/* Returns the number that an alias computes for `viewer`. `card` is 0 unless it is a column. */
static inline int64_t misdeal_call_get_alias(const misdeal_alias *alias, const void *state,
                                             misdeal_seat viewer, misdeal_card_id card) {
    misdeal_beat("alias");
    return alias->get(state, viewer, card);
}

/* Turns an argument of a new game into the value of the alias's option. */
static inline bool misdeal_call_translate_alias(const misdeal_alias *alias, const char *argument,
                                                const misdeal_setup *setup, misdeal_text *value,
                                                misdeal_text *reason) {
    misdeal_beat("alias");
    return alias->translate(argument, setup, value, reason);
}

/* ---- Spellings ---- */

/* Reads one item of a spelled field at `*cursor`, and moves past it. */
static inline bool misdeal_call_read_item(const misdeal_spelling *spelling, const char **cursor,
                                          int64_t *item, misdeal_text *reason) {
    misdeal_beat("fields");
    return spelling->read(cursor, item, reason);
}

/* Appends one item of a spelled field. */
static inline void misdeal_call_write_item(const misdeal_spelling *spelling, int64_t item,
                                           misdeal_text *text) {
    misdeal_beat("fields");
    spelling->write(item, text);
}

/* ---- Wording. The callback must be there. ---- */

/* Appends the open question. */
static inline void misdeal_call_prompt(const misdeal_plugin *plugin, const void *state,
                                       misdeal_text *text) {
    misdeal_beat("prompt");
    plugin->game.prompt(state, text);
}

/* Appends what a legal move would do. */
static inline void misdeal_call_label(const misdeal_plugin *plugin, const void *state,
                                      const void *move, misdeal_text *text) {
    misdeal_beat("label");
    plugin->game.label(state, move, text);
}

#endif
