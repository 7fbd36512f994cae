/* Variants that die, write where they may not, or never return: `crash` and `hang`. */
#include "faulty.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Defines `reduce_NAME`, which does `misdeed` to the state whenever a Dagger is played. */
#define ON_DAGGER(name, misdeed)                                                                   \
    static void reduce_##name(void *state, misdeal_seat seat, const void *move,                    \
                              misdeal_events *events) {                                            \
        toy_reduce(state, seat, move, events);                                                     \
        if (faulty_plays(move, TOY_DAGGER)) {                                                      \
            misdeed;                                                                               \
        }                                                                                          \
    }                                                                                              \
    _Static_assert(true, "takes the semicolon")

/* The compiler must not see through these, or it would warn of the faults or take them out. */
static int *volatile nowhere;
static volatile bool always = true;
static volatile ptrdiff_t just_past = sizeof(toy_state), just_before = -1, far_past = 1 << 20;

__attribute__((noinline)) static void write_through_null(void) {
    *nowhere = 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): that is the fault. */
__attribute__((noinline)) static int recurse(int depth) {
    volatile int frame[64] = {depth};
    return always ? recurse(depth + 1) + frame[0] : 0;
}

static void write_beyond(volatile char *state, ptrdiff_t end) {
    for (ptrdiff_t offset = just_past; offset < end; offset++) {
        state[offset] = 1;
    }
}

static void spin(void) {
    while (always) {
    }
}

ON_DAGGER(null, write_through_null());
FAULTY(null_pointer, .reduce = reduce_null);

ON_DAGGER(abort, (fputs("the dagger is blunt\n", stderr), abort()));
FAULTY(aborts, .reduce = reduce_abort);

/* No one game has so many Daggers. */
static void abort_at_hundredth_call(void) {
    static int calls;
    if (++calls == 100) {
        abort();
    }
}

ON_DAGGER(abort_late, abort_at_hundredth_call());
FAULTY(aborts_in_late_game, .reduce = reduce_abort_late);

ON_DAGGER(exit, exit(EXIT_SUCCESS));
FAULTY(exits, .reduce = reduce_exit);

ON_DAGGER(quick_exit, _exit(EXIT_SUCCESS));
FAULTY(exits_at_once, .reduce = reduce_quick_exit);

ON_DAGGER(trap, __builtin_trap());
FAULTY(traps, .reduce = reduce_trap);

ON_DAGGER(kill, raise(SIGKILL));
FAULTY(is_killed, .reduce = reduce_kill);

ON_DAGGER(division, raise(SIGFPE));
FAULTY(fails_in_arithmetic, .reduce = reduce_division);

ON_DAGGER(bus, raise(SIGBUS));
FAULTY(has_bus_error, .reduce = reduce_bus);

ON_DAGGER(recursion, recurse(0));
FAULTY(overflows_stack, .reduce = reduce_recursion);

ON_DAGGER(past, write_beyond(state, just_past + 1));
FAULTY(writes_past_state, .reduce = reduce_past);

ON_DAGGER(before, ((char *)state)[just_before] = 1);
FAULTY(writes_before_state, .reduce = reduce_before);

/* Every second move takes the write back, so a whole game leaves no mark. */
static void reduce_flipping(void *state, misdeal_seat seat, const void *move,
                            misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((unsigned char *)state)[just_past] ^= 1U;
}

FAULTY(flips_past_state, .reduce = reduce_flipping);

ON_DAGGER(far_past, write_beyond(state, far_past));
FAULTY(writes_far_past_state, .reduce = reduce_far_past);

ON_DAGGER(unknown_event, misdeal_emit(events, (misdeal_event){.kind = 99}));
FAULTY(emits_unknown_event, .reduce = reduce_unknown_event);

static void overstate_events(misdeal_events *events) {
    if (events != NULL) {
        events->count = events->capacity + 1;
    }
}

ON_DAGGER(event_overrun, overstate_events(events));
FAULTY(overruns_events, .reduce = reduce_event_overrun);

ON_DAGGER(spin, spin());
FAULTY(spins, .reduce = reduce_spin);

ON_DAGGER(sleep, pause());
FAULTY(sleeps, .reduce = reduce_sleep);

/* Stops its process with the signal whose number is in FAULTY_SIGNAL, or else with SIGSTOP. */
ON_DAGGER(stop, raise((int)faulty_setting("FAULTY_SIGNAL", SIGSTOP)));
FAULTY(stops_itself, .reduce = reduce_stop);

static void list_past_page(const void *state, misdeal_page *page) {
    page->capacity += faulty_hand_is_full(state);
    toy_list(state, page);
}

FAULTY(overruns_page, .list = list_past_page);

static void list_spinning(const void *state, misdeal_page *page) {
    if (faulty_hand_is_full(state)) {
        spin();
    }
    toy_list(state, page);
}

FAULTY(spins_in_list, .list = list_spinning);

static void classify_unknown_card(const void *state, const void *move, misdeal_move_class *result) {
    toy_classify(state, move, result);
    result->source = faulty_hand_is_full(state) ? TOY_CARD_END : 0;
}

FAULTY(classifies_unknown_card, .classify = classify_unknown_card);

/* Dies only over a move that nobody would play. */
static bool validate_aborting(const void *state, misdeal_seat seat, const void *move,
                              misdeal_text *reason) {
    const bool valid = toy_validate(state, seat, move, reason);
    if (!valid && faulty_is(move, TOY_SWAP) && faulty_hand_is_full(state)) {
        abort();
    }
    return valid;
}

FAULTY(aborts_in_validate, .validate = validate_aborting);

static void label_aborting(const void *state, const void *move, misdeal_text *text) {
    if (faulty_hand_is_full(state)) {
        abort();
    }
    toy_label(state, move, text);
}

FAULTY(aborts_in_label, .label = label_aborting);

static bool deal_aborting(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    if (((const toy_state *)state)->copies == 7) {
        abort();
    }
    return toy_deal(state, setup, reason);
}

FAULTY(aborts_in_deal, .deal = deal_aborting);
