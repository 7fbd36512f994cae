/* Writing sets of moves to the page that the host wants. Moves off the page are only counted. */
#ifndef MARIASH_PAGING_H
#define MARIASH_PAGING_H

#include "move.h"

/* The arguments that are on offer for one verb: bit N stands for N, or for none if N is 0. Those of
 * the next verb of move.h may follow in the next ARGUMENTS_PER_VERB bits, for up to three verbs. */
typedef uint32_t argument_set;

enum { ARGUMENTS_PER_VERB = 10 };

_Static_assert((int)CONTRACT_END <= ARGUMENTS_PER_VERB, "a set must hold every contract");

/* Returns the set that holds `argument` alone. */
static inline argument_set only_argument(int argument) {
    return 1U << (unsigned)argument;
}

/* Returns the set of one verb's arguments and those of the verbs after it. */
static inline argument_set followed_by(argument_set own, argument_set of_next_verbs) {
    return own | of_next_verbs << ARGUMENTS_PER_VERB;
}

/* A move as one word. One that is written byte by byte stalls whoever then copies it whole. */
typedef uint64_t packed_move;

_Static_assert(sizeof(packed_move) == sizeof(mariash_move), "a move must be one word");

/* Returns the move that has `value` in the byte at `offset`, and is otherwise zero. */
static inline packed_move with_byte(size_t offset, unsigned value) {
    uint8_t bytes[sizeof(packed_move)] = {0};
    bytes[offset] = 1;
    packed_move unit = 0;
    memcpy(&unit, bytes, sizeof unit);
    return unit * value;
}

#define WITH(member, value) with_byte(offsetof(mariash_move, member), value)

/* Each of these returns the move that a bit of a set stands for. */
typedef packed_move move_maker(uint8_t common, unsigned bit);

static inline packed_move move_with_argument(uint8_t first_verb, unsigned bit) {
    return WITH(verb, first_verb + bit / ARGUMENTS_PER_VERB) |
           WITH(argument, bit % ARGUMENTS_PER_VERB);
}

static inline packed_move move_with_card(uint8_t verb, unsigned bit) {
    return WITH(verb, verb) | WITH(argument, bit + 1);
}

static inline packed_move discard_with(card_id first, unsigned bit) {
    return WITH(verb, VERB_DISCARD_TALON) | WITH(discard_count, TALON_SIZE) |
           WITH(discards[0], first) | WITH(discards[1], bit + 1);
}

/* Counts one move for each bit of `set`, and makes only those that are on the page. */
static inline void offer_each(misdeal_page *page, move_maker *make, uint8_t common, uint32_t set) {
    misdeal_page rest = *page;
    for (; rest.total < rest.first && set != 0; rest.total++) {
        set &= set - 1;
    }
    for (; rest.total - rest.first < rest.capacity && set != 0; rest.total++) {
        const packed_move move = make(common, (unsigned)__builtin_ctz(set));
        memcpy((mariash_move *)rest.moves + (rest.total - rest.first), &move, sizeof move);
        set &= set - 1;
    }
    page->total = rest.total + (set != 0 ? (uint64_t)count_cards(set) : 0);
}

/* Offers `first_verb`, and the verbs after it, with each of their `arguments`. */
static inline void offer(misdeal_page *page, uint8_t first_verb, argument_set arguments) {
    offer_each(page, move_with_argument, first_verb, arguments);
}

/* Offers `verb` with each of `cards`. */
static inline void offer_cards(misdeal_page *page, uint8_t verb, card_set cards) {
    offer_each(page, move_with_card, verb, cards);
}

/* Offers every two of `cards`. Of so many pairs, most are off the page and are only counted. */
static inline void offer_discards(misdeal_page *page, card_set cards) {
    const uint64_t count = (uint64_t)count_cards(cards);
    const uint64_t page_end = page->first + page->capacity;
    for (uint64_t later = count - 1; cards != 0 && page->total < page_end; later--) {
        const card_id first = take_first_card(&cards);
        if (page->total + later <= page->first) {
            page->total += later;
        } else {
            offer_each(page, discard_with, first, cards);
        }
    }
    page->total = count * (count - 1) / 2;
}

#endif
