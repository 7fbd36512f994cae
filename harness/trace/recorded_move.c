/* Reading a recorded move in one go. Whatever this accepts, the long road reads alike. */
#include "trace/recorded_move.h"

#include "trace/statements.h"

enum {
    SEAT_LENGTH = sizeof "p1 " - 1,
    HASH_LENGTH = sizeof " @" - 1 + MISDEAL_HASH_DIGITS,
    QUICK_LINE_MAX = 512
};

/* The grammar allows a colon after the seat, and takes it off. */
static bool starts_with_seat(const char *bytes) {
    return bytes[0] == 'p' && bytes[1] >= '1' && bytes[1] <= '0' + MISDEAL_SEAT_MAX &&
           bytes[2] == ' ' && bytes[3] != ':';
}

bool misdeal_recorded_move_take(misdeal_decoder *decoder, misdeal_line *line) {
    size_t at_hand = 0;
    char *bytes = misdeal_decoder_peek(decoder, &at_hand);
    if (at_hand <= SEAT_LENGTH || !starts_with_seat(bytes)) {
        return false;
    }
    const char *feed = memchr(bytes, '\n', at_hand < QUICK_LINE_MAX ? at_hand : QUICK_LINE_MAX);
    const size_t length = feed == NULL ? 0 : (size_t)(feed - bytes) - (feed[-1] == '\r');
    if (length <= SEAT_LENGTH + HASH_LENGTH) {
        return false;
    }
    const size_t move_end = length - HASH_LENGTH;
    uint64_t hash = 0;
    if (memcmp(bytes + move_end, " @", 2) != 0 ||
        !misdeal_hash_digits_parse(bytes + move_end + 2, &hash) ||
        !misdeal_is_plain(bytes, move_end) || misdeal_comment_find(bytes, move_end) != NULL) {
        return false;
    }
    bytes[move_end] = '\0';
    *line = (misdeal_line){.kind = MISDEAL_LINE_MOVE,
                           .number = misdeal_decoder_take_line(decoder, (size_t)(feed + 1 - bytes)),
                           .seat = (misdeal_seat)(bytes[1] - '0'),
                           .text = bytes + SEAT_LENGTH,
                           .value = "",
                           .has_hash = true,
                           .hash = hash};
    return true;
}
