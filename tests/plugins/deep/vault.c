/* The vault's rules, which vault.h describes. */
#include "vault.h"

static int64_t get_over(const void *state, misdeal_seat owner) {
    (void)owner;
    return ((const vault_state *)state)->to_move == 0;
}

static uint32_t get_winners(const void *state, misdeal_seat owner, int64_t *items) {
    items[0] = 1;
    return get_over(state, owner) && ((const vault_state *)state)->gold_won > 0;
}

const misdeal_field vault_fields[] = {
    {"to_move", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(vault_state, to_move)},
    {"over", MISDEAL_FLAG, MISDEAL_ONE, .get = get_over},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, .get_list = get_winners},
    {"pins_set", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(vault_state, pins_set),
     .maximum = VAULT_PIN_COUNT},
    {"gold", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(vault_state, gold_inside)},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(vault_state, gold_won),
     .seat_stride = 1},
    {0}};

static bool read_alarm(void *state, const char *value, const misdeal_setup *setup,
                       misdeal_text *reason) {
    (void)setup;
    const bool alarmed = value != NULL && strcmp(value, "yes") == 0;
    ((vault_state *)state)->alarmed = alarmed;
    return alarmed || value == NULL || strcmp(value, "no") == 0 ||
           misdeal_refuse(reason, "expected yes or no");
}

static void write_alarm(const void *dealt, misdeal_text *value) {
    misdeal_text_add(value, ((const vault_state *)dealt)->alarmed ? "yes" : "no");
}

static void draw_alarm(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    (void)setup;
    misdeal_text_add(value, misdeal_random_below(random, 2) == 0 ? "yes" : "no");
}

const misdeal_option vault_options[] = {
    {"alarm", "yes or no (the default)", read_alarm, write_alarm, draw_alarm}, {0}};

static bool gold_is_conserved(const void *state, misdeal_text *reason) {
    const vault_state *vault = state;
    const int gold = vault->gold_inside + vault->gold_won;
    return gold == VAULT_GOLD ||
           misdeal_refuse(reason, "there is %d gold, not %d", gold, VAULT_GOLD);
}

const misdeal_invariant vault_invariants[] = {{"gold", gold_is_conserved}, {0}};

bool vault_deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    (void)setup, (void)reason;
    vault_state *vault = state;
    vault->to_move = 1;
    vault->gold_inside = VAULT_GOLD;
    return true;
}

void vault_list(const void *state, misdeal_page *page) {
    for (vault_move number = 1; number <= VAULT_DIAL_MAX && !get_over(state, 0); number++) {
        misdeal_offer(page, &number, sizeof number);
    }
}

bool vault_validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason) {
    const vault_move number = *(const vault_move *)move;
    if (seat != ((const vault_state *)state)->to_move) {
        return misdeal_refuse(reason, "it is not that seat's move");
    }
    return (number >= 1 && number <= VAULT_DIAL_MAX) ||
           misdeal_refuse(reason, "the dial has no such number");
}

bool vault_parse(const char *text, void *move, misdeal_text *reason) {
    int64_t number = 0;
    if (!misdeal_take_word(&text, "dial") || !misdeal_take_number(&text, &number) ||
        !misdeal_at_end(text) || number < 0 || number > UINT8_MAX) {
        return misdeal_refuse(reason, "expected `dial NUMBER`");
    }
    *(vault_move *)move = (vault_move)number;
    return true;
}

void vault_format(const void *move, misdeal_text *text) {
    misdeal_text_format(text, "dial %d", *(const vault_move *)move);
}

/* Each pin has code of its own, as each card of a real game has. The flag is volatile so that an
 * optimiser leaves the branch, which is what a fuzzer sees. */
#define PIN(name, right_number)                                                                    \
    static bool name(vault_move number) {                                                          \
        volatile bool is_set = false;                                                              \
        if (number == (right_number)) {                                                            \
            is_set = true;                                                                         \
        }                                                                                          \
        return is_set;                                                                             \
    }
PIN(pin_1, 3)
PIN(pin_2, 1)
PIN(pin_3, 4)
PIN(pin_4, 1)
PIN(pin_5, 5)
PIN(pin_6, 8)
PIN(pin_7, 2)
PIN(pin_8, 6)
PIN(pin_9, 5)
PIN(pin_10, 3)
PIN(pin_11, 7)
PIN(pin_12, 2)

static bool (*const pins[VAULT_PIN_COUNT])(vault_move number) = {
    pin_1, pin_2, pin_3, pin_4, pin_5, pin_6, pin_7, pin_8, pin_9, pin_10, pin_11, pin_12};

void vault_turn(vault_state *vault, vault_move number) {
    if (vault->pins_set == VAULT_PIN_COUNT || !pins[vault->pins_set](number)) {
        vault->to_move = 0;
    } else if (++vault->pins_set == VAULT_PIN_COUNT) {
        vault->gold_won += vault->gold_inside;
        vault->gold_inside = 0;
        vault->to_move = 0;
    }
}
