/* A variant that writes outside the state that it is handed, where a test tells it to:
 *
 *     FAULTY_DISTANCE   1 is the first byte after the state, and -1 the last before it
 *     FAULTY_CALLBACK   the callback that does it; by default `reduce`, when a Dagger is played */
#include "faulty.h"

static void stray(const char *callback, const void *state) {
    const char *chosen = getenv("FAULTY_CALLBACK");
    if (strcmp(chosen != NULL ? chosen : "reduce", callback) == 0) {
        const long distance = faulty_setting("FAULTY_DISTANCE", 1);
        volatile unsigned char *bytes = (volatile unsigned char *)(uintptr_t)state;
        bytes[distance > 0 ? (long)sizeof(toy_state) - 1 + distance : distance] = 1;
    }
}

static bool deal_straying(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    stray("deal", state);
    return toy_deal(state, setup, reason);
}

static void reduce_straying(void *state, misdeal_seat seat, const void *move,
                            misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        stray("reduce", state);
    }
}

static void list_straying(const void *state, misdeal_page *page) {
    if (faulty_hand_is_full(state)) {
        stray("list", state);
    }
    toy_list(state, page);
}

static void label_straying(const void *state, const void *move, misdeal_text *text) {
    if (faulty_hand_is_full(state)) {
        stray("label", state);
    }
    toy_label(state, move, text);
}

static void redeal_straying(void *state, misdeal_seat viewer, misdeal_stream *random) {
    if (faulty_hand_is_full(state)) {
        stray("redeal", state);
    }
    toy_redeal(state, viewer, random);
}

static bool promise_straying(const misdeal_step *step, misdeal_breach *breach) {
    (void)breach;
    if (faulty_plays(step->move, TOY_DAGGER)) {
        stray("promise", step->before);
    }
    return true;
}

static const misdeal_promise straying_promises[] = {{.name = "strays", .kept = promise_straying},
                                                    {0}};

FAULTY(strays, .deal = deal_straying, .reduce = reduce_straying, .list = list_straying,
       .label = label_straying, .redeal = redeal_straying, .promises = straying_promises);
