/* The options, the deal, and positions made by `set` lines. */
#include "engine.h"

enum { KINGDOM_SIZE = 10, KINGDOM_PILE_SIZE = 10 };

/* Returns the basic cards, or else the kingdom cards, that revision `rules` has. */
static card_set cards_of_revision(uint32_t rules, bool basic) {
    card_set cards = 0;
    for (card_id card = 1; card < (card_id)CARD_END; card++) {
        if (definition_of(card)->basic == basic && definition_of(card)->card.since <= rules) {
            cards |= CARD_SET(card);
        }
    }
    return cards;
}

static bool wants_seats(const misdeal_setup *setup) {
    return setup->wanted_seats >= SEATS_MIN && setup->wanted_seats <= SEATS_MAX;
}

static bool read_players(void *any_state, const char *value, const misdeal_setup *setup,
                         misdeal_text *reason) {
    int64_t players = wants_seats(setup) ? setup->wanted_seats : SEATS_MIN;
    const char *rest = value;
    if (value != NULL && (!misdeal_take_number(&rest, &players) || !misdeal_at_end(rest) ||
                          players < SEATS_MIN || players > SEATS_MAX)) {
        return misdeal_refuse(reason, "players must be 2, 3 or 4, not '%.40s'", value);
    }
    ((game_state *)any_state)->layout.seat_count = (uint8_t)players;
    return true;
}

static void write_players(const void *dealt, misdeal_text *value) {
    misdeal_text_format(value, "%d", ((const game_state *)dealt)->layout.seat_count);
}

static void draw_players(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    const uint32_t drawn = SEATS_MIN + (uint32_t)misdeal_random_below(random, SEAT_COUNTS);
    misdeal_text_format(value, "%u", wants_seats(setup) ? setup->wanted_seats : drawn);
}

/* Returns the wanted kingdom cards, with random ones added to make `size`. The pool is in name
 * order and holds no card of a later revision, so an old seed keeps its kingdom. */
static card_set pick_kingdom(misdeal_stream *random, const misdeal_setup *setup, uint32_t size,
                             card_set left_out) {
    const card_set available = cards_of_revision(setup->rules, false) & ~left_out;
    card_set kingdom = 0;
    for (uint32_t index = 0; index < setup->wanted_card_count; index++) {
        if (setup->wanted_cards[index] < CARD_END) {
            kingdom |= CARD_SET(setup->wanted_cards[index]) & available;
        }
    }
    card_id pool[CARD_END];
    uint32_t pool_size = 0;
    for (card_set others = available & ~kingdom; others != 0;) {
        pool[pool_size++] = next_card(&others);
    }
    misdeal_shuffle(random, pool, pool_size, sizeof(card_id));
    for (uint32_t count = count_names(kingdom); count < size && pool_size > 0; count++) {
        kingdom |= CARD_SET(pool[--pool_size]);
    }
    return kingdom;
}

static card_set kingdom_of_seed(const misdeal_setup *setup, card_set left_out) {
    misdeal_stream random = misdeal_stream_open(setup->seed, "kingdom");
    return pick_kingdom(&random, setup, KINGDOM_SIZE, left_out);
}

static bool read_kingdom(void *any_state, const char *value, const misdeal_setup *setup,
                         misdeal_text *reason) {
    game_layout *layout = &((game_state *)any_state)->layout;
    if (value == NULL) {
        layout->piles = kingdom_of_seed(setup, 0);
        return true;
    }
    zone named = {0};
    if (!read_cards(value, &named, reason)) {
        return false;
    }
    layout->piles = zone_names(&named);
    for (card_set names = layout->piles; names != 0;) {
        const card_id card = next_card(&names);
        const card_definition *listed = definition_of(card);
        if (listed->basic) {
            return misdeal_refuse(reason, "%s is a basic card, not a kingdom card",
                                  card_name(card));
        }
        if (listed->card.since > setup->rules) {
            return misdeal_refuse(reason, "%s came with rules %u, and this game has rules %u",
                                  card_name(card), listed->card.since, setup->rules);
        }
        if (named.copies[card] > 1) {
            return misdeal_refuse(reason, "the kingdom names %s more than once", card_name(card));
        }
    }
    return layout->piles != 0 || misdeal_refuse(reason, "the kingdom needs at least one card");
}

static void write_kingdom_cards(card_set piles, misdeal_text *value) {
    zone kingdom = {0};
    while (piles != 0) {
        const card_id card = next_card(&piles);
        kingdom.copies[card] = !definition_of(card)->basic;
    }
    write_cards(&kingdom, value);
}

static void write_kingdom(const void *dealt, misdeal_text *value) {
    write_kingdom_cards(((const game_state *)dealt)->layout.piles, value);
}

void write_kingdom_without(card_set left_out, const misdeal_setup *setup, misdeal_text *value) {
    write_kingdom_cards(kingdom_of_seed(setup, left_out), value);
}

/* Most kingdoms are small: there the same few cards keep meeting, and piles run out. */
static void draw_kingdom(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    const uint64_t everything = count_names(cards_of_revision(setup->rules, false));
    const uint64_t largest[] = {3, 6, KINGDOM_SIZE, everything};
    const uint64_t bound = largest[misdeal_random_below(random, sizeof largest / sizeof *largest)];
    const uint32_t size = 1 + (uint32_t)misdeal_random_below(random, bound);
    write_kingdom_cards(pick_kingdom(random, setup, size, 0), value);
}

const misdeal_option game_options[] = {
    {"players", "2 (the default), 3 or 4", read_players, write_players, draw_players},
    {"kingdom", "one or more different kingdom cards; by default 10 drawn from the seed",
     read_kingdom, write_kingdom, draw_kingdom},
    {0}};

/* Fills in `within`, which at first holds the piles of each exact cost, and `by_cost`. */
static void rank_by_cost(game_layout *layout) {
    for (uint32_t cost = COST_MAX + 1; cost-- > 0;) {
        for (card_set piles = layout->within[cost]; piles != 0;) {
            layout->by_cost[layout->pile_count++] = next_card(&piles);
        }
    }
    for (uint32_t cost = 1; cost <= COST_MAX; cost++) {
        layout->within[cost] |= layout->within[cost - 1];
    }
}

static bool lay_out_piles(game_state *state, misdeal_text *reason) {
    game_layout *layout = &state->layout;
    layout->actions = of_type(layout->piles, ACTION);
    layout->treasures = of_type(layout->piles, TREASURE);
    for (card_set piles = layout->piles; piles != 0;) {
        const card_id card = next_card(&piles);
        const card_definition *pile = definition_of(card);
        if (pile->cost > COST_MAX) {
            return misdeal_refuse(reason, "%s costs more than the limit of $%d", card_name(card),
                                  COST_MAX);
        }
        layout->within[pile->cost] |= CARD_SET(card);
        layout->scorers |= pile->points != 0 || pile->score != NULL ? CARD_SET(card) : 0;
        const uint8_t size = pile->pile[layout->seat_count - SEATS_MIN];
        state->supply.copies[card] = size != 0 ? size : KINGDOM_PILE_SIZE;
        layout->census.copies[card] =
            (uint8_t)(state->supply.copies[card] + pile->dealt * layout->seat_count);
    }
    rank_by_cost(layout);
    return zone_size(&layout->census) <= GAME_CARDS_MAX ||
           misdeal_refuse(reason, "the piles exceed the limit of %d cards", GAME_CARDS_MAX);
}

bool deal_game(void *any_state, const misdeal_setup *setup, misdeal_text *reason) {
    static const char *const stream_names[SEATS_MAX] = {"p1", "p2", "p3", "p4"};
    game_state *state = any_state;
    state->layout.piles |= cards_of_revision(setup->rules, true);
    if (!lay_out_piles(state, reason)) {
        return false;
    }
    zone starting = {0};
    for (card_set piles = state->layout.piles; piles != 0;) {
        const card_id card = next_card(&piles);
        starting.copies[card] = definition_of(card)->dealt;
    }
    game_table table = {.state = state};
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        state->seats[seat - 1].shuffles = misdeal_stream_open(setup->seed, stream_names[seat - 1]);
        state->seats[seat - 1].discard = starting;
        draw(&table, seat, HAND_SIZE);
    }
    start_turn(state, 1);
    return true;
}

/* Counts every card in integers that cannot overflow, as a zone's could before the limits hold. */
static void count_cards(const game_state *state, uint32_t totals[UINT8_MAX + 1]) {
    for (uint32_t card = 0; card < CARD_SLOTS; card++) {
        totals[card] = (uint32_t)state->supply.copies[card] + state->trash.copies[card];
    }
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        const seat_state *owner = seat_of(state, seat);
        for (uint32_t card = 0; card < CARD_SLOTS; card++) {
            totals[card] += (uint32_t)owner->hand.copies[card] + owner->discard.copies[card] +
                            owner->play.copies[card] + owner->aside.copies[card];
        }
        for (uint32_t index = 0; index < owner->deck_size; index++) {
            totals[owner->deck[index]]++;
        }
    }
}

bool settle_position(void *any_state, bool exact, misdeal_text *reason) {
    game_state *state = any_state;
    game_layout *layout = &state->layout;
    if (!exact) {
        if (state->phase != PHASE_ACTION && state->phase != PHASE_BUY) {
            return misdeal_refuse(reason, "phase can be set only to action or buy");
        }
        state->to_move = state->turn_of;
    }
    uint32_t totals[UINT8_MAX + 1] = {0};
    count_cards(state, totals);
    for (card_id card = 0; card < (card_id)CARD_END; card++) {
        if (totals[card] > 0 && (layout->piles & CARD_SET(card)) == 0) {
            return misdeal_refuse(reason, "%s has no pile in this game: name it in option kingdom",
                                  card_name(card));
        }
        if (totals[card] > COPIES_MAX) {
            return misdeal_refuse(reason, "the game has %u copies of %s: the limit is %d",
                                  totals[card], card_name(card), COPIES_MAX);
        }
        layout->census.copies[card] = (uint8_t)totals[card];
    }
    layout->was_set = true;
    return zone_size(&layout->census) <= GAME_CARDS_MAX ||
           misdeal_refuse(reason, "the game has %u cards: the limit is %d",
                          zone_size(&layout->census), GAME_CARDS_MAX);
}
