/* The toy game, with markup and control codes in all that it says, and a promise that it breaks. */
#include "toy/toy.h"

#define MARKUP                                                                                     \
    "</script><!--<script><img src=x onerror=\"document.title='run'\">]]>&amp;\x1b[31m\xff"

static void prompt(const void *state, misdeal_text *text) {
    (void)state;
    misdeal_text_add(text, "prompt " MARKUP);
}

static void label(const void *state, const void *move, misdeal_text *text) {
    (void)state;
    toy_format(move, text);
    misdeal_text_add(text, " " MARKUP);
}

static bool nobody_passes(const misdeal_step *step, misdeal_breach *breach) {
    const toy_move *move = step->move;
    return move->verb != TOY_PASS || misdeal_refuse(breach->reason, "reason %s", MARKUP);
}

static const misdeal_promise promises[] = {{"nobody-passes", nobody_passes}, {0}};

static const misdeal_event_kind event_kinds[] = {
    {"play", "event " MARKUP, true},
    {"discard", "event " MARKUP, false},
    {"draw", "event " MARKUP, false},
    {"shuffle", "event " MARKUP, false},
    {0},
};

TOY_GAME(.name = "markup", .title = MARKUP, .prompt = prompt, .label = label, .promises = promises,
         .event_kinds = event_kinds);
