/* A game of patience for fuzzers. One seat turns a dial to one of eight numbers, again and again.
 * Twelve right numbers in a row open a vault and win its gold; a wrong one ends the game.
 * Uniform play opens it in one game of 8^12, which is 69 billion.
 *
 * It reports no events and shows no class of move, so only its code can guide a fuzzer. */
#ifndef TESTS_DEEP_VAULT_H
#define TESTS_DEEP_VAULT_H

#include <misdeal/plugin.h>

enum { VAULT_DIAL_MAX = 8, VAULT_PIN_COUNT = 12, VAULT_GOLD = 10 };

typedef struct vault_state {
    bool alarmed; /* an option, which means nothing to the rules */
    misdeal_seat to_move;
    uint8_t pins_set;
    uint8_t gold_inside;
    uint8_t gold_won;
} vault_state;

/* A move is the one byte that is dialled. */
typedef uint8_t vault_move;

extern const misdeal_field vault_fields[];
extern const misdeal_option vault_options[];
extern const misdeal_invariant vault_invariants[];

bool vault_deal(void *state, const misdeal_setup *setup, misdeal_text *reason);
void vault_list(const void *state, misdeal_page *page);
bool vault_validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason);
bool vault_parse(const char *text, void *move, misdeal_text *reason);
void vault_format(const void *move, misdeal_text *text);

/* Makes a move without any fault. */
void vault_turn(vault_state *vault, vault_move number);

/* Defines a plugin's table, given its name and its `reduce`. */
#define VAULT_GAME(game_name, reduce_function)                                                     \
    MISDEAL_EXPORT const misdeal_game misdeal_game_table = {MISDEAL_ABI,                           \
                                                            .name = (game_name),                   \
                                                            .revision = 1,                         \
                                                            .seats_max = 1,                        \
                                                            .state_size = sizeof(vault_state),     \
                                                            .move_size = sizeof(vault_move),       \
                                                            .fields = vault_fields,                \
                                                            .deal = vault_deal,                    \
                                                            .list = vault_list,                    \
                                                            .validate = vault_validate,            \
                                                            .reduce = (reduce_function),           \
                                                            .parse = vault_parse,                  \
                                                            .format = vault_format,                \
                                                            .options = vault_options,              \
                                                            .invariants = vault_invariants}

#endif
