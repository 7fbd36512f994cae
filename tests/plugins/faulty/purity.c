/* Variants that write to a state which they were given to read: `pure`. */
#include "faulty.h"

static void tamper(const void *state) {
    if (faulty_hand_is_full(state)) {
        ((toy_state *)state)->shuffles.used++;
    }
}

static void list_impurely(const void *state, misdeal_page *page) {
    toy_list(state, page);
    tamper(state);
}

FAULTY(impure_list, .list = list_impurely);

static bool accept_impurely(const void *state, misdeal_seat seat, const void *move,
                            misdeal_text *reason) {
    const bool valid = toy_validate(state, seat, move, reason);
    if (valid) {
        tamper(state);
    }
    return valid;
}

FAULTY(impure_acceptance, .validate = accept_impurely);

/* Takes its first steps towards a swap of cards that are not there, and never takes them back. */
static bool refuse_impurely(const void *state, misdeal_seat seat, const void *move,
                            misdeal_text *reason) {
    const bool valid = toy_validate(state, seat, move, reason);
    if (!valid && seat == ((const toy_state *)state)->to_move && faulty_is(move, TOY_SWAP)) {
        tamper(state);
    }
    return valid;
}

FAULTY(impure_refusal, .validate = refuse_impurely);

/* No near miss comes this far from a legal move, so only a typed line shows it. */
static bool refuse_long_swap_impurely(const void *state, misdeal_seat seat, const void *move,
                                      misdeal_text *reason) {
    if (((const toy_move *)move)->cards[TOY_CROWN] == TOY_DECK_MAX) {
        ((toy_state *)state)->shuffles.used++;
    }
    return toy_validate(state, seat, move, reason);
}

FAULTY(impure_rare_refusal, .validate = refuse_long_swap_impurely);

static void prompt_impurely(const void *state, misdeal_text *text) {
    toy_prompt(state, text);
    tamper(state);
}

FAULTY(impure_prompt, .prompt = prompt_impurely);

static void label_impurely(const void *state, const void *move, misdeal_text *text) {
    toy_label(state, move, text);
    tamper(state);
}

FAULTY(impure_label, .label = label_impurely);

static void classify_impurely(const void *state, const void *move, misdeal_move_class *result) {
    toy_classify(state, move, result);
    tamper(state);
}

FAULTY(impure_classify, .classify = classify_impurely);

static bool hold_impurely(const void *state, misdeal_text *reason) {
    (void)reason;
    tamper(state);
    return true;
}

FAULTY(impure_invariant, .invariants = (const misdeal_invariant[]){{"any", hold_impurely}, {0}});

static bool keep_impurely(const misdeal_step *step, misdeal_breach *breach) {
    (void)breach;
    tamper(step->after);
    return true;
}

FAULTY(impure_promise, .promises = (const misdeal_promise[]){{"any", keep_impurely}, {0}});

static int64_t get_impurely(const void *state, misdeal_seat owner) {
    (void)owner;
    tamper(state);
    return 0;
}

static misdeal_field impure_fields[FAULTY_FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    faulty_declare(impure_fields,
                   (misdeal_field){"mood", MISDEAL_NUMBER, MISDEAL_ONE, .get = get_impurely});
}

FAULTY(impure_getter, .fields = impure_fields);
