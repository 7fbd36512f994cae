/* The paths, and who sees them. */
#include "rules.h"
#include "table.h"

/* ---- Derived values ---- */

static int64_t get_over(const void *state, misdeal_seat owner) {
    (void)owner;
    return is_over(state);
}

static uint32_t get_winners(const void *state, misdeal_seat owner, int64_t *items) {
    (void)owner;
    const int32_t *score = ((const match_state *)state)->score;
    uint32_t count = 0;
    for (misdeal_seat seat = 1; seat != SEAT_END && is_over(state); seat++) {
        if (score[seat] >= score[seat_after(seat, 1)] &&
            score[seat] >= score[seat_after(seat, 2)]) {
            items[count++] = seat;
        }
    }
    return count;
}

static int64_t get_chooser(const void *state, misdeal_seat owner) {
    (void)owner;
    return chooser_of(deal_of(state));
}

static int64_t get_declarer_points(const void *state, misdeal_seat owner) {
    (void)owner;
    return side_points(deal_of(state), SIDE_DECLARER);
}

static int64_t get_defense_points(const void *state, misdeal_seat owner) {
    (void)owner;
    return side_points(deal_of(state), SIDE_DEFENSE);
}

/* ---- Views ---- */

static bool sees_hand(const void *state, misdeal_seat owner, misdeal_seat viewer, uint32_t index) {
    (void)index;
    const deal_state *deal = deal_of(state);
    return viewer == owner || deal->phase == PHASE_SCORING ||
           (owner == deal->declarer && deal->open_hand != NO_OPEN_HAND);
}

static bool sees_trump(const void *state, misdeal_seat owner, misdeal_seat viewer, uint32_t index) {
    (void)owner;
    (void)index;
    const deal_state *deal = deal_of(state);
    return deal->phase != PHASE_GAME_SELECTION || deal->trump == NO_SUIT ||
           viewer == chooser_of(deal);
}

static bool sees_talon(const void *state, misdeal_seat owner, misdeal_seat viewer, uint32_t index) {
    (void)owner;
    (void)index;
    const deal_state *deal = deal_of(state);
    return viewer == deal->declarer || deal->phase == PHASE_SCORING;
}

/* ---- Declarations ---- */

static const char *const id_words[] = {"c1", "c2", "c3", NULL};
static const char *const side_words[] = {"DECLARER", "DEFENSE", NULL};
static const char *const open_hand_words[] = {"pending", "accepted", "rejected", NULL};

static const misdeal_field commitment_fields[] = {
    {"contract", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(commitment, contract),
     .words = mariash_contract_words},
    {"owner", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(commitment, owner),
     .words = mariash_role_words},
    {"level", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(commitment, level), .maximum = LEVEL_MAX,
     .help = "how often it has been doubled"},
    {"multiplier", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(commitment, multiplier),
     .maximum = 1U << LEVEL_MAX},
    {"last_doubled_by", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(commitment, last_doubled_by),
     .words = side_words},
    {0}};

const misdeal_field mariash_fields[] = {
    {"to_move", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.to_move)},
    {"over", MISDEAL_FLAG, MISDEAL_ONE, .get = get_over},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, .get_list = get_winners},
    {"phase", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.phase),
     .words = mariash_phase_words},
    {"step", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.step),
     .words = mariash_step_words},
    {"deal", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.number),
     .maximum = DEALS_MAX, .help = "its number in the match, from 1"},
    {"dealer", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.dealer)},
    {"chooser", MISDEAL_SEAT, MISDEAL_ONE, .get = get_chooser, .flags = MISDEAL_UNHASHED,
     .help = "the seat after the dealer, which chooses trump"},
    {"declarer", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.declarer),
     .help = "plays alone against the other two"},
    {"game_type", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.game_type),
     .words = mariash_type_words},
    {"trump", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.trump),
     .words = mariash_suit_letters, .visible = sees_trump},
    {"table", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_BITS(match_state, deal.table),
     .visible = sees_trump, .flags = MISDEAL_CONSERVED,
     .help = "the trump card, while it is out of the hand"},
    {"packet", MISDEAL_CARD, MISDEAL_TOP_FIRST,
     MISDEAL_ARRAY(match_state, deal.packet, deal.packet_count), .seen_by = MISDEAL_NOBODY,
     .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED,
     .help = "the chooser's last five cards, until trump is chosen"},
    {"talon", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_BITS(match_state, deal.talon),
     .visible = sees_talon, .flags = MISDEAL_CONSERVED, .help = "the declarer's two discards"},
    {"trick", MISDEAL_CARD, MISDEAL_OLDEST_FIRST,
     MISDEAL_ARRAY(match_state, deal.trick, deal.trick_count), .flags = MISDEAL_CONSERVED,
     .help = "the lead first"},
    {"responded", MISDEAL_SEAT, MISDEAL_UNORDERED, MISDEAL_BITS(match_state, deal.responded),
     .help = "the seat that raised last, and those that have answered since"},
    {"commitments", MISDEAL_WORD, MISDEAL_OLDEST_FIRST,
     MISDEAL_RECORDS(match_state, deal.commitments, deal.commitment_count, id), .words = id_words,
     .members = commitment_fields, .help = "c1 is the declarer's"},
    {"open_hand", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.open_hand),
     .words = open_hand_words},
    {"points.declarer", MISDEAL_NUMBER, MISDEAL_ONE, .get = get_declarer_points,
     .flags = MISDEAL_UNHASHED},
    {"points.defense", MISDEAL_NUMBER, MISDEAL_ONE, .get = get_defense_points,
     .flags = MISDEAL_UNHASHED, .help = "of both defenders together"},
    {"pN.hand", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_BITS(match_state, deal.hand[1]),
     .seat_stride = sizeof(card_set), .visible = sees_hand,
     .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {"pN.won", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_BITS(match_state, deal.won[1]),
     .seat_stride = sizeof(card_set), .flags = MISDEAL_CONSERVED,
     .help = "the cards of the tricks taken"},
    {"pN.tricks", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.tricks[1]),
     .seat_stride = sizeof(uint8_t), .maximum = TRICKS_PER_DEAL},
    {"pN.points", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.points[1]),
     .seat_stride = sizeof(uint8_t), .help = "for aces, tens, marriages and the last trick"},
    {"pN.marriages", MISDEAL_WORD, MISDEAL_UNORDERED, MISDEAL_BITS(match_state, deal.marriages[1]),
     .seat_stride = sizeof(uint8_t), .words = mariash_suit_letters},
    {"pN.open_hand_response", MISDEAL_WORD, MISDEAL_ONE,
     MISDEAL_SCALAR(match_state, deal.open_hand_response[1]), .seat_stride = sizeof(uint8_t),
     .words = mariash_response_words},
    {"pN.payment", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(match_state, deal.payment[1]),
     .seat_stride = sizeof(int32_t), .minimum = -PAYMENT_MAX, .maximum = PAYMENT_MAX,
     .help = "the result of this deal"},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(match_state, score[1]),
     .seat_stride = sizeof(int32_t), .minimum = -SCORE_MAX, .maximum = SCORE_MAX,
     .flags = MISDEAL_SETTABLE, .help = "the sum of the payments"},
    {0}};
