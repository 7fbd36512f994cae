/* The bot `steady`. It rates each legal move by rules of thumb, from what its seat sees, and makes
 * the best. Uniform play nearly always ends in a lost Slam; this bot bids what its hand is worth,
 * and so reaches contracts, marriages and hundreds. */
#include "rules.h"
#include "table.h"

/* A move that does nothing special is rated PLAIN. */
enum { UNWISE = -1000, PLAIN = 0, WISE = 1000 };

/* What the seat to move knows. */
typedef struct outlook {
    const deal_state *deal;
    card_set own;    /* the trump card on the table included */
    card_set others; /* the cards that the other seats may hold */
    card_set trumps; /* of `own`; empty until the seat has seen the trump card */
    bool is_declarer;
    /* Of `own`, while a Slam or a Misère is being weighed: see slam_winners and misere_risks. */
    card_set winners, risks;
} outlook;

/* ---- Judging a hand ---- */

static card_set suit_mates(card_set cards, card_id card) {
    return cards & cards_of_suit(suit_of(card));
}

/* Returns the cards of `own` that would win in a Slam, each suit being played from the top. */
static card_set slam_winners(card_set own) {
    card_set winners = 0;
    for (uint8_t suit = HEARTS; suit != SUIT_END; suit++) {
        const card_set held = own & cards_of_suit(suit);
        int run = 0;
        while (run < RANK_COUNT && has_card(held, CARD_OF(suit, ACE - run))) {
            winners |= only_card(CARD_OF(suit, ACE - run++));
        }
        /* The run draws all that the others hold. */
        winners |= run >= RANK_COUNT - count_cards(held) ? held : 0;
    }
    return winners;
}

/* Returns the cards of `own` that could be forced to take a trick in a Misère: in a safe suit, the
 * lowest is a seven, the next a nine at most, and so on. */
static card_set misere_risks(card_set own) {
    card_set risks = 0;
    int below = 0;
    card_id previous = 0;
    for (card_set rest = own; rest != 0;) {
        const card_id card = take_first_card(&rest);
        below = (below + 1) * has_card(cards_of_suit(suit_of(card)), previous);
        risks |= rank_of(card) > 2 * below ? only_card(card) : 0;
        previous = card;
    }
    return risks;
}

/* A rough measure of a hand in a trump game, where about 16 makes a declarer an even match. */
static int strength(card_set own, card_set trumps) {
    const card_set aces = own & cards_of_rank(ACE);
    const card_set guarded_tens = own & (aces >> (unsigned)(ACE - TEN));
    return 2 * count_cards(trumps) + 2 * count_cards(aces | guarded_tens) +
           count_cards(trumps & aces_and_tens()) + 2 * count_cards(married_queens(own)) +
           2 * count_cards(married_queens(trumps));
}

static outlook look_around(const deal_state *deal) {
    outlook seen = {.deal = deal, .is_declarer = deal->to_move == deal->declarer};
    seen.own = deal->hand[deal->to_move] | (seen.is_declarer ? deal->table : 0);
    seen.others = ~(seen.own | cards_played(deal) | (seen.is_declarer ? deal->talon : 0));
    if (seen.is_declarer || deal->phase > PHASE_GAME_SELECTION) {
        seen.trumps = seen.own & cards_of_suit(deal->trump);
    }
    if (deal->phase == PHASE_GAME_SELECTION || deal->phase == PHASE_BIDDING) {
        seen.winners = slam_winners(seen.own);
        seen.risks = misere_risks(seen.own);
    }
    return seen;
}

static bool can_make(const outlook *seen, unsigned parts) {
    /* A part that is not judged here must not pass for a sure thing. */
    if ((parts & ~(unsigned)(PART_GAME | PART_SEVEN | PART_HUNDRED)) != 0) {
        return false;
    }
    const int power = strength(seen->own, seen->trumps) + (seen->is_declarer ? 0 : 4);
    const bool seven = (seen->trumps & cards_of_rank(SEVEN)) != 0 &&
                       count_cards(seen->trumps) >= (power >= 18 ? 4 : 5);
    const bool hundred = married_queens(seen->trumps) != 0 && power >= 22;
    return (seven || (parts & PART_SEVEN) == 0) && (hundred || (parts & PART_HUNDRED) == 0) &&
           (power >= 19 || parts != PART_GAME);
}

/* ---- Before the tricks ---- */

static int rate_trump(const outlook *seen, card_id card) {
    return 10 * strength(seen->own, suit_mates(seen->own, card)) - rank_of(card);
}

/* Two cards will be discarded, so two may be bad. */
static int rate_type(const outlook *seen, uint8_t type) {
    if (type == TYPE_SLAM) {
        return count_cards(seen->own & ~seen->winners) <= TALON_SIZE ? 2 * WISE : UNWISE;
    }
    if (type == TYPE_MISERE) {
        return count_cards(seen->risks) <= TALON_SIZE + 1 ? WISE : UNWISE / 2;
    }
    return PLAIN;
}

static int rate_discard(const outlook *seen, card_id card) {
    if (seen->deal->game_type == TYPE_SLAM) {
        return (has_card(seen->winners, card) ? UNWISE : PLAIN) - rank_of(card);
    }
    if (seen->deal->game_type == TYPE_MISERE) {
        return (has_card(seen->risks, card) ? WISE : PLAIN) + rank_of(card);
    }
    const card_set queens = married_queens(seen->own);
    const bool is_precious = has_card(seen->trumps | queens | queens << 1U, card);
    return (is_precious ? UNWISE : PLAIN) - 10 * count_cards(suit_mates(seen->own, card)) -
           rank_of(card);
}

static int rate_taking_talon(const outlook *seen) {
    const bool has_misere = seen->deal->game_type < TYPE_MISERE && count_cards(seen->risks) <= 1;
    return has_misere || seen->winners == seen->own ? WISE : UNWISE;
}

static int rate_contract(const outlook *seen, uint8_t contract) {
    const unsigned parts = mariash_contracts[contract].parts;
    const uint8_t side = side_of_seat(seen->deal, seen->deal->to_move);
    if (parts == PART_GAME) {
        return seen->is_declarer ? PLAIN : UNWISE;
    }
    /* The dearer parts have the higher bits. */
    return can_make(seen, parts) && !side_owns_part(seen->deal, side, parts) ? WISE + (int)parts
                                                                             : UNWISE;
}

static int rate_double(const outlook *seen, const commitment *bound) {
    const unsigned parts = mariash_contracts[bound->contract].parts;
    bool is_confident = false;
    if (bound->level >= 2) {
        return UNWISE;
    }
    if (seen->deal->game_type == TYPE_SLAM) {
        is_confident = seen->is_declarer ? seen->winners == seen->own
                                         : count_cards(seen->own & cards_of_rank(ACE)) >= 2;
    } else if (seen->deal->game_type == TYPE_MISERE) {
        is_confident = count_cards(seen->risks) <= (seen->is_declarer ? 0 : 3);
    } else if (bound->level == 1) {
        is_confident = can_make(seen, parts) && can_make(seen, PART_GAME);
    } else {
        is_confident = can_make(seen, PART_GAME) || count_cards(seen->trumps) >= 4;
    }
    return is_confident ? WISE : UNWISE;
}

static int rate_open_hand_response(const outlook *seen, uint8_t response) {
    const card_set shown = seen->deal->hand[seen->deal->declarer] | seen->deal->table;
    const bool is_hopeless = strength(shown, shown & cards_of_suit(seen->deal->trump)) >= 21;
    return is_hopeless == (response == RESPONSE_ACCEPT) ? WISE : UNWISE;
}

/* ---- The tricks ---- */

static int rate_lead(const outlook *seen, card_id card) {
    const deal_state *deal = seen->deal;
    const bool is_top = (suit_mates(cards_that_beat(deal, card), card) & seen->others) == 0;
    const bool is_trump = has_card(seen->trumps, card);
    const bool trumps_are_out = (seen->others & cards_of_suit(deal->trump)) != 0;
    if (is_trump && (!trumps_are_out || !seen->is_declarer || rank_of(card) == SEVEN)) {
        return UNWISE + rank_of(card);
    }
    if (is_top) {
        return is_trump ? 2 * WISE : WISE;
    }
    if (has_card(aces_and_tens(), card)) {
        return UNWISE / 2;
    }
    return 10 * count_cards(suit_mates(seen->own, card)) - rank_of(card);
}

/* Gives aces and tens to a trick that its side will take, and keeps them from any other. */
static int rate_follow(const outlook *seen, card_id card) {
    const deal_state *deal = seen->deal;
    const int place = winning_place(deal);
    const bool beats = has_card(cards_that_beat(deal, deal->trick[place]), card);
    const card_id best = beats ? card : deal->trick[place];
    const bool is_ours =
        beats || (!seen->is_declarer && seat_after(leader_of(deal), place) != deal->declarer);
    const bool opponent_follows =
        deal->trick_count == 1 && (seen->is_declarer || leader_of(deal) != deal->declarer);
    const bool is_safe =
        !opponent_follows || (suit_mates(cards_that_beat(deal, best), best) & seen->others) == 0;
    if (!has_card(aces_and_tens(), card)) {
        return PLAIN - rank_of(card);
    }
    return (is_ours && is_safe ? WISE : UNWISE) - rank_of(card);
}

static int rate_play(const outlook *seen, card_id card) {
    const deal_state *deal = seen->deal;
    if (deal->game_type == TYPE_TRUMP_GAME) {
        return deal->trick_count == 0 ? rate_lead(seen, card) : rate_follow(seen, card);
    }
    const bool is_thrown_away = deal->trick_count > 0 && suit_of(card) != suit_of(deal->trick[0]);
    const bool plays_high = deal->game_type == TYPE_SLAM ? seen->is_declarer : is_thrown_away;
    return plays_high ? rank_of(card) : -rank_of(card);
}

static int rate(const outlook *seen, const mariash_move *move) {
    switch (move->verb) {
    case VERB_CHOOSE_TRUMP:
        return rate_trump(seen, move->argument);
    case VERB_SELECT_GAME_TYPE:
        return rate_type(seen, move->argument);
    case VERB_TAKE_TALON:
        return rate_taking_talon(seen);
    case VERB_ANNOUNCE_CONTRACT:
    case VERB_ANNOUNCE_DEFENSE_CONTRACT:
        return rate_contract(seen, move->argument);
    case VERB_DECLARE_OPEN_HAND:
        return strength(seen->own, seen->trumps) >= 20 ? WISE : UNWISE;
    case VERB_DOUBLE_COMMITMENT:
        return rate_double(seen, &seen->deal->commitments[move->argument - 1]);
    case VERB_RESPOND_TO_OPEN_HAND:
        return rate_open_hand_response(seen, move->argument);
    case VERB_PLAY_CARD:
        return rate_play(seen, move->argument);
    default:
        return PLAIN;
    }
}

/* Rates all the moves of a list. Discards are many, so each card of theirs is rated once. */
static void rate_all(const outlook *seen, const mariash_move *moves, uint32_t count, int *ratings) {
    if (seen->deal->step != STEP_DISCARD) {
        for (uint32_t index = 0; index < count; index++) {
            ratings[index] = rate(seen, &moves[index]);
        }
        return;
    }
    int of_card[DECK_SIZE + 1] = {0};
    for (card_set rest = seen->own; rest != 0;) {
        const card_id card = take_first_card(&rest);
        of_card[card] = rate_discard(seen, card);
    }
    for (uint32_t index = 0; index < count; index++) {
        ratings[index] = of_card[moves[index].discards[0]] + of_card[moves[index].discards[1]];
    }
}

/* Draws lots among the moves that are rated best. */
static void choose_steadily(const void *state, misdeal_stream *random, void *move) {
    mariash_move moves[LISTED_MOVES_MAX];
    misdeal_page page = {.capacity = LISTED_MOVES_MAX, .moves = moves};
    mariash_list(state, &page);
    const uint32_t count = page.total < page.capacity ? (uint32_t)page.total : page.capacity;
    const outlook seen = look_around(deal_of(state));
    int ratings[LISTED_MOVES_MAX];
    rate_all(&seen, moves, count, ratings);
    int best = INT_MIN;
    uint64_t equals = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (ratings[index] > best) {
            best = ratings[index];
            equals = 0;
        }
        if (ratings[index] == best && misdeal_random_below(random, ++equals) == 0) {
            memcpy(move, &moves[index], sizeof moves[index]);
        }
    }
}

const misdeal_bot mariash_bots[] = {
    {"steady", "bids what its hand is worth, mostly a trump game, and plays for points",
     choose_steadily, 0},
    {0}};
