/* A number or a set of cards for each seat, so that the checks can treat all seats at once.
 *
 * This is a vector of GCC and Clang. It is indexed like the state's arrays, and its operators work
 * on each element. A plain number beside it stands for that number at every seat. */
#ifndef MARIASH_BY_SEAT_H
#define MARIASH_BY_SEAT_H

#include "state.h"

typedef uint32_t by_seat __attribute__((vector_size(SEAT_END * sizeof(uint32_t))));

/* Returns an array of the state whose elements have 32 bits, such as the hands. */
static inline by_seat load_words(const void *words) {
    by_seat loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

/* Returns an array of the state whose elements are bytes, such as the points. */
static inline by_seat load_bytes(const uint8_t bytes[SEAT_END]) {
    return (by_seat){bytes[0], bytes[1], bytes[2], bytes[3]};
}

/* Returns `value` for `seat`, and 0 for the others. `seat` may be 0 for none. */
static inline by_seat for_seat(misdeal_seat seat, uint32_t value) {
    static const by_seat masks[SEAT_END] = {
        {0}, {0, UINT32_MAX}, {0, 0, UINT32_MAX}, {0, 0, 0, UINT32_MAX}};
    return masks[seat] & value;
}

/* Returns the bits that any seat has. */
static inline uint32_t of_any_seat(by_seat values) {
    return values[1] | values[2] | values[3];
}

/* Returns the first seat whose value is not 0. There must be one. */
static inline misdeal_seat first_seat_with(by_seat values) {
    return values[1] != 0 ? 1 : values[2] != 0 ? 2 : 3;
}

/* As count_cards. */
static inline by_seat count_each(by_seat cards) {
    cards -= (cards >> 1U) & 0x55555555U;
    cards = (cards & 0x33333333U) + ((cards >> 2U) & 0x33333333U);
    cards = (cards + (cards >> 4U)) & 0x0f0f0f0fU;
    cards += cards >> 8U;
    return (cards + (cards >> 16U)) & 0xffU;
}

#endif
