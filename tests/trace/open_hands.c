/* The toy game with hands that everybody sees. No law can tell, but `diff` can. */
#include "faulty/faulty.h"

static misdeal_field fields[FAULTY_FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    faulty_declare(fields, (misdeal_field){"pN.hand", MISDEAL_CARD, MISDEAL_UNORDERED,
                                           MISDEAL_TALLY(toy_state, seats[0].hand),
                                           .seat_stride = sizeof(toy_seat)});
}

TOY_GAME(.name = "toy", .fields = fields);
