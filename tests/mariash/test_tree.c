/* The whole tree of contract selection and doubling, from one fixed deal, with equal positions
 * merged. Every move is made under the referee. In every open position all the laws are checked,
 * and `validate` is asked about every move of the game's language, for every seat. */
#include "fixture.h"

#include <stdlib.h>

enum { LANGUAGE_MAX = 1024, SLOT_COUNT = 1 << 19, CARDS_PLAYED_MAX = 30 };

/* The dear laws are most of the time, and sanitizers cannot change their verdicts. A build that has
 * sanitizers looks for bad accesses, which a sample of these very similar positions shows as well.
 */
#ifdef SANITIZED
enum { CLOSE_LOOK_PERIOD = 16 };
#else
enum { CLOSE_LOOK_PERIOD = 1 };
#endif

typedef struct visit {
    uint64_t hash;
    uint32_t longest; /* the most moves from here to the end of the phase */
    bool is_used;
} visit;

typedef struct tree {
    unsigned char *language; /* every move that can be written, `move_size` apart */
    uint32_t language_size;
    visit *visits;
    line phase;
    uint32_t open_positions, final_positions, moves, longest;
} tree;

/* ---- The language ---- */

MISDEAL_PRINTF(2, 3)
static void add_if_it_parses(tree *walked, const char *format, ...) {
    line words;
    misdeal_text text = MISDEAL_TEXT(words.text);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&text, format, arguments);
    va_end(arguments);
    misdeal_move move;
    if (misdeal_call_parse(runner->plugin, words.text, &move, NULL)) {
        assert_true(walked->language_size < LANGUAGE_MAX);
        const size_t size = mariash->game.move_size;
        memcpy(walked->language + walked->language_size++ * size, move.bytes, size);
    }
}

/* Tries each verb alone, with each word, with each card and with each pair of cards. */
static void gather_language(tree *walked) {
    static const char *const words[] = {"",      "TRUMP_GAME", "MISERE",        "SLAM",  "GAME",
                                        "SEVEN", "HUNDRED",    "HUNDRED_SEVEN", "c1",    "c2",
                                        "c3",    "c4",         "accept",        "reject"};
    const misdeal_card *const *cards = mariash->game.cards;
    for (const char *const *verb = mariash->game.verbs; *verb != NULL; verb++) {
        const uint32_t size_before = walked->language_size;
        for (size_t index = 0; index < sizeof words / sizeof words[0]; index++) {
            add_if_it_parses(walked, "%s %s", *verb, words[index]);
        }
        for (uint32_t first = 0; first < mariash->card_count; first++) {
            add_if_it_parses(walked, "%s %s", *verb, cards[first]->name);
            for (uint32_t second = first; second < mariash->card_count; second++) {
                add_if_it_parses(walked, "%s %s, %s", *verb, cards[first]->name,
                                 cards[second]->name);
            }
        }
        assert_true(walked->language_size > size_before);
    }
}

static bool is_among(const void *move, const misdeal_move *choices, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (memcmp(move, choices[index].bytes, mariash->game.move_size) == 0) {
            return true;
        }
    }
    return false;
}

/* Each valid move is listed for its seat, and there are as many as are listed. */
static void check_agreement(const tree *walked, const misdeal_move *choices, uint32_t count) {
    const misdeal_seat to_move = misdeal_to_move(mariash, runner->state);
    misdeal_validate_function *const validate = mariash->game.validate;
    const size_t size = mariash->game.move_size;
    const unsigned char *const end = walked->language + walked->language_size * size;
    const void *const state = runner->state;
    uint32_t valid_count = 0;
    for (misdeal_seat seat = 1; seat != SEATS + 1; seat++) {
        for (const unsigned char *move = walked->language; move < end; move += size) {
            if (validate(state, seat, move, NULL)) {
                assert_int_equal(seat, to_move);
                assert_true(is_among(move, choices, count));
                valid_count++;
            }
        }
    }
    assert_int_equal(valid_count, count);
}

/* ---- The walk ---- */

static visit *find_visit(const tree *walked, uint64_t hash) {
    assert_true(walked->open_positions + walked->final_positions < SLOT_COUNT / 2);
    size_t slot = hash % SLOT_COUNT;
    while (walked->visits[slot].is_used && walked->visits[slot].hash != hash) {
        slot = (slot + 1) % SLOT_COUNT;
    }
    return &walked->visits[slot];
}

/* Walks on from the position on the table, and returns the length of the longest way. */
static uint32_t walk(tree *walked) {
    const uint64_t hash = misdeal_runner_hash(runner);
    visit *here = find_visit(walked, hash);
    if (here->is_used) {
        assert_int_not_equal(here->longest, UINT32_MAX); /* a way round in a circle */
        return here->longest;
    }
    *here = (visit){.hash = hash, .is_used = true};
    if (strcmp(value_of("phase").text, walked->phase.text) != 0) {
        walked->final_positions++;
        return 0;
    }
    walked->open_positions++;
    here->longest = UINT32_MAX;

    if (walked->open_positions % CLOSE_LOOK_PERIOD == 0) {
        misdeal_fault fault;
        assert_lawful(misdeal_referee_check_all(referee, &fault), &fault);
    }
    misdeal_move choices[CHOICES_MAX];
    const uint32_t count = list_choices(choices);
    check_agreement(walked, choices, count);

    const snapshot position = take_snapshot();
    const uint64_t depth = runner->move_count;
    uint32_t longest = 0;
    for (uint32_t index = 0; index < count; index++) {
        misdeal_runner_restore(runner, position.bytes, depth);
        play_lawfully(&choices[index]);
        assert_true(keeps_promises(&position, &choices[index], runner->state));
        walked->moves++;
        const uint32_t length = 1 + walk(walked);
        longest = length > longest ? length : longest;
    }
    here->longest = longest;
    return longest;
}

/* Plays `moves`, which end with a null pointer, and walks the phase that they lead to. */
static tree walk_after(const char *const *moves) {
    start_match(1, fixed_deck);
    for (; *moves != NULL; moves++) {
        const misdeal_move move = parsed(*moves);
        play_lawfully(&move);
    }
    tree walked = {.language = misdeal_allocate(LANGUAGE_MAX, mariash->game.move_size),
                   .visits = misdeal_allocate(SLOT_COUNT, sizeof(visit)),
                   .phase = value_of("phase")};
    gather_language(&walked);
    walked.longest = walk(&walked);
    print_message("%s: %u open and %u final positions, %u moves made, %u tried for each seat\n",
                  walked.phase.text, walked.open_positions, walked.final_positions, walked.moves,
                  walked.language_size);
    free(walked.language);
    free(walked.visits);
    return walked;
}

/* The sizes below are those that a separate model of the rules gives. */

static void contract_selection_is_lawful_throughout(void **unused) {
    (void)unused;
    const tree walked = walk_after((const char *const[]){
        "choose_trump TS", "select_game_type TRUMP_GAME", "discard_talon 7C, 8C",
        "accept_game_type", "accept_game_type", NULL});
    assert_int_equal(walked.open_positions, 116796);
    assert_int_equal(walked.final_positions, 24344);
    assert_int_equal(walked.moves, 267971);

    /* The bound is tight: two deals of the longest kind, with `next_deal` between them. */
    const uint32_t longest_deal = 5 + walked.longest + CARDS_PLAYED_MAX;
    assert_int_equal(mariash->game.move_bound(runner->dealt), 2 * longest_deal + 1);
}

static void assert_is_bidding_tree(const tree *walked) {
    assert_string_equal(walked->phase.text, "bidding");
    assert_int_equal(walked->open_positions, 14);
    assert_int_equal(walked->final_positions, 5);
    assert_int_equal(walked->moves, 22);
}

static void doubling_a_misere_is_lawful_throughout(void **unused) {
    (void)unused;
    const tree walked = walk_after((const char *const[]){
        "choose_trump TS", "select_game_type TRUMP_GAME", "discard_talon 7C, 8C", "take_talon",
        "select_game_type MISERE", "discard_talon AD, AC", "accept_game_type", "accept_game_type",
        NULL});
    assert_is_bidding_tree(&walked);
}

static void doubling_a_slam_is_lawful_throughout(void **unused) {
    (void)unused;
    const tree walked = walk_after((const char *const[]){"choose_trump TS", "select_game_type SLAM",
                                                         "discard_talon 7C, 8C", NULL});
    assert_is_bidding_tree(&walked);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contract_selection_is_lawful_throughout),
        cmocka_unit_test(doubling_a_misere_is_lawful_throughout),
        cmocka_unit_test(doubling_a_slam_is_lawful_throughout),
    };
    return cmocka_run_group_tests(tests, set_table, clear_table);
}
