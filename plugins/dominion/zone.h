/* Card ids, sets of names, and zones: piles without an order, kept as a count for each name. */
#ifndef DOMINION_ZONE_H
#define DOMINION_ZONE_H

#include <misdeal/plugin.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Ids are generated in name order, so counting up goes through the alphabet. */
enum {
    NO_CARD,
#define CARD(name, constant) CARD_##constant,
#include "card_index.inc"
#undef CARD
    CARD_END,
    /* A zone is a whole number of 64-bit words, so that it can be read a block at a time. */
    CARD_SLOTS = (CARD_END + 7) / 8 * 8
};

typedef uint8_t card_id;

/* A set of names: one bit for each id. */
typedef uint64_t card_set;
_Static_assert(CARD_END <= 64, "a card_set has room for 63 cards");
#define CARD_SET(card) ((card_set)1 << (card))

typedef struct zone {
    uint8_t copies[CARD_SLOTS];
} zone;

/* Returns the first card of `cards` in name order, or NO_CARD. */
static inline card_id first_card(card_set cards) {
    return cards == 0 ? NO_CARD : (card_id)__builtin_ctzll(cards);
}

/* Removes the first card of `cards` and returns it, or NO_CARD. */
static inline card_id next_card(card_set *cards) {
    const card_id card = first_card(*cards);
    *cards &= *cards - 1;
    return card;
}

/* Returns how many names `cards` has. Without a processor flag, the built-in is a slow call. */
static inline uint32_t count_names(card_set cards) {
    cards -= (cards >> 1U) & UINT64_C(0x5555555555555555);
    cards = (cards & UINT64_C(0x3333333333333333)) + ((cards >> 2U) & UINT64_C(0x3333333333333333));
    cards = (cards + (cards >> 4U)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (uint32_t)((cards * UINT64_C(0x0101010101010101)) >> 56U);
}

/* Nearly every step of a move asks for a zone's names or size. SSE2, which every x86-64 has, gives
 * them in a quarter of the instructions that plain C takes, which saves `sim` 9%. */
#ifdef __SSE2__

/* Returns the 16 counts from `slot` on, with 0 for those beyond the zone. */
static inline __m128i zone_block(const zone *cards, uint32_t slot) {
    const void *counts = &cards->copies[slot];
    return slot + 16 <= CARD_SLOTS ? _mm_loadu_si128(counts) : _mm_loadl_epi64(counts);
}

/* Returns the names of which `cards` has at least one copy. */
static inline card_set zone_names(const zone *cards) {
    card_set absent = 0;
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot += 16) {
        const __m128i zeros = _mm_cmpeq_epi8(zone_block(cards, slot), _mm_setzero_si128());
        absent |= (card_set)(uint32_t)_mm_movemask_epi8(zeros) << slot;
    }
    return ~absent & (UINT64_MAX >> (64 - CARD_SLOTS));
}

/* Returns the number of cards in a zone. */
static inline uint32_t zone_size(const zone *cards) {
    __m128i halves = _mm_setzero_si128();
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot += 16) {
        halves = _mm_add_epi32(halves, _mm_sad_epu8(zone_block(cards, slot), _mm_setzero_si128()));
    }
    return (uint32_t)(_mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4));
}

#else

static inline card_set zone_names(const zone *cards) {
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    card_set names = 0;
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot += 8) {
        uint64_t counts;
        memcpy(&counts, &cards->copies[slot], sizeof counts);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        counts = __builtin_bswap64(counts);
#endif
        /* Sets the top bit of each byte that is not 0; the product gathers those eight bits. */
        const uint64_t present = (((counts & low_bits) + low_bits) | counts) & ~low_bits;
        names |= (present * UINT64_C(0x0002040810204081)) >> 56U << slot;
    }
    return names;
}

static inline uint32_t zone_size(const zone *cards) {
    uint32_t size = 0;
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot++) {
        size += cards->copies[slot];
    }
    return size;
}

#endif

/* Returns whether a zone holds nothing. */
static inline bool zone_is_empty(const zone *cards) {
    uint64_t any = 0;
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot += 8) {
        uint64_t counts;
        memcpy(&counts, &cards->copies[slot], sizeof counts);
        any |= counts;
    }
    return any == 0;
}

/* Adds a copy of each card of `more` to `cards`. */
static inline void zone_add(zone *restrict cards, const zone *restrict more) {
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot++) {
        cards->copies[slot] = (uint8_t)(cards->copies[slot] + more->copies[slot]);
    }
}

/* Returns the first name of which `part` has more copies than `whole`, or NO_CARD. */
static inline card_id zone_excess(const zone *part, const zone *whole) {
    for (card_set names = zone_names(part); names != 0;) {
        const card_id card = next_card(&names);
        if (part->copies[card] > whole->copies[card]) {
            return card;
        }
    }
    return NO_CARD;
}

/* Adds the `count` cards of `list` to `cards`. */
static inline void zone_gather(zone *cards, const card_id *list, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        cards->copies[list[index]]++;
    }
}

/* Writes a zone's cards to `list` in name order, and returns how many there are. */
static inline uint32_t zone_spread(const zone *cards, card_id *list) {
    size_t count = 0;
    for (card_set names = zone_names(cards); names != 0;) {
        const card_id card = next_card(&names);
        const size_t copies = cards->copies[card];
        memset(list + count, card, copies);
        count += copies;
    }
    return (uint32_t)count;
}

#endif
