// Goofspiel for two, in C++. Each round a prize is turned up, and both seats bid a card for it in
// secret. The higher bid scores the prize's rank, and a tie scores nothing.
//
// It uses every macro of the plugin header, and what an engine in C++ is likely to: std::array,
// scoped enums, lambdas and virtual functions.
#include <misdeal/plugin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <numeric>

namespace {

constexpr misdeal_card_id rank_count = 5;

// A card's id is its rank.
constexpr const misdeal_card *cards[] = {
    MISDEAL_NAMED_CARD("Ace"),  MISDEAL_NAMED_CARD("Two"),  MISDEAL_NAMED_CARD("Three"),
    MISDEAL_NAMED_CARD("Four"), MISDEAL_NAMED_CARD("Five"), nullptr,
};
constexpr const char *verbs[] = {"bid", nullptr};

// Who has more points: the sign of p1's less p2's.
enum class Lead : int8_t { second = -1, neither, first };

struct Player {
    uint8_t hand; // bit 0 is the Ace
    misdeal_card_id bid;
    int16_t score;
    std::array<uint8_t, rank_count + 1> won;

    bool holds(misdeal_card_id card) const {
        return (hand >> (card - 1) & 1) != 0;
    }
};

struct Round {
    misdeal_card_id first_bid, second_bid, prize;
};

struct State {
    misdeal_seat to_move;
    Lead lead;
    uint8_t prize_count, round_count;
    Player players[2];
    std::array<misdeal_card_id, rank_count> prizes;
    std::array<Round, rank_count> rounds;
};

const State &state_of(const void *state) {
    return *static_cast<const State *>(state);
}

// A move is the card that is bid.
misdeal_card_id bid_of(const void *move) {
    return *static_cast<const misdeal_card_id *>(move);
}

// ---- Rules ----

bool deal(void *state, const misdeal_setup *setup, misdeal_text *) {
    State &game = *static_cast<State *>(state);
    std::iota(game.prizes.begin(), game.prizes.end(), misdeal_card_id{1});
    misdeal_stream shuffles = misdeal_stream_open(setup->seed, "prizes");
    misdeal_shuffle(&shuffles, game.prizes.data(), game.prizes.size(), sizeof game.prizes[0]);
    game.prize_count = rank_count;
    for (Player &player : game.players) {
        player.hand = (1U << rank_count) - 1;
    }
    game.to_move = 1;
    return true;
}

void list(const void *state, misdeal_page *page) {
    const State &game = state_of(state);
    for (misdeal_card_id card = 1; game.to_move != 0 && card <= rank_count; card++) {
        if (game.players[game.to_move - 1].holds(card)) {
            misdeal_offer(page, &card, sizeof card);
        }
    }
}

bool validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason) {
    const State &game = state_of(state);
    if (seat != game.to_move) {
        return misdeal_refuse(reason, "it is not your turn");
    }
    return game.players[seat - 1].holds(bid_of(move)) ||
           misdeal_refuse(reason, "you have spent your %s", cards[bid_of(move) - 1]->name);
}

void settle_round(State &game) {
    auto &[first, second] = game.players;
    const misdeal_card_id prize = game.prizes[--game.prize_count];
    game.rounds[game.round_count++] = {first.bid, second.bid, prize};
    if (first.bid != second.bid) {
        Player &winner = first.bid > second.bid ? first : second;
        winner.score = static_cast<int16_t>(winner.score + prize);
        winner.won[prize]++;
    }
    for (Player &player : game.players) {
        player.hand = static_cast<uint8_t>(player.hand & ~(1U << (player.bid - 1)));
        player.bid = 0;
    }
    game.lead = static_cast<Lead>(std::clamp(first.score - second.score, -1, 1));
}

void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *) {
    State &game = *static_cast<State *>(state);
    game.players[seat - 1].bid = bid_of(move);
    if (seat == 1) {
        game.to_move = 2;
        return;
    }
    settle_round(game);
    game.to_move = game.prize_count > 0 ? 1 : 0;
}

bool parse(const char *text, void *move, misdeal_text *reason) {
    misdeal_card_id &card = *static_cast<misdeal_card_id *>(move);
    if (misdeal_need_one_of(&text, verbs, "move", reason) == 0) {
        return false;
    }
    card = misdeal_need_card(&text, cards, reason);
    return card != 0 && misdeal_need_end(text, reason);
}

void format(const void *move, misdeal_text *text) {
    misdeal_text_format(text, "bid %s", cards[bid_of(move) - 1]->name);
}

// ---- Checks ----

bool each_prize_has_its_bids(const void *state, misdeal_text *reason) {
    const State &game = state_of(state);
    const auto in_step = [&](const Player &player) {
        return std::popcount(player.hand) == game.prize_count;
    };
    return (game.prize_count + game.round_count <= rank_count &&
            std::all_of(std::begin(game.players), std::end(game.players), in_step)) ||
           misdeal_refuse(reason, "the hands do not fit the %d prizes", game.prize_count);
}

bool higher_bid_scores(const misdeal_step *step, misdeal_breach *breach) {
    const State &before = state_of(step->before);
    const int margin = step->seat == 2 ? before.players[0].bid - bid_of(step->move) : 0;
    const int prize = before.prizes[before.prize_count - 1U];
    const auto gain = [&](int index) {
        return state_of(step->after).players[index].score - before.players[index].score;
    };
    if (gain(0) == (margin > 0 ? prize : 0) && gain(1) == (margin < 0 ? prize : 0)) {
        return true;
    }
    char bytes[16];
    misdeal_text move = MISDEAL_TEXT(bytes);
    format(step->move, &move);
    return misdeal_refuse(breach->reason, "'%s' scored %d and %d", move.bytes, gain(0), gain(1));
}

// The first bid waits; the second closes the round, which is written down.
bool round_runs_its_course(const misdeal_step *step, misdeal_breach *breach) {
    const State &before = state_of(step->before);
    const State &after = state_of(step->after);
    const auto &[first, second] = after.players;
    const misdeal_card_id bid = bid_of(step->move);
    if (step->seat == 1) {
        return (first.bid == bid && after.to_move == 2) ||
               misdeal_refuse(breach->reason, "the bid does not wait for p2's");
    }
    const Round &round = after.rounds[before.round_count];
    const auto took_prize = [&](const Player &now, const Player &then) {
        return now.won[round.prize] == (now.score > then.score ? 1 : 0);
    };
    const Lead lead = first.score == second.score  ? Lead::neither
                      : first.score > second.score ? Lead::first
                                                   : Lead::second;
    return (round.first_bid == before.players[0].bid && round.second_bid == bid && first.bid == 0 &&
            took_prize(first, before.players[0]) && took_prize(second, before.players[1]) &&
            after.to_move == (before.prize_count > 1 ? 1 : 0) && after.lead == lead) ||
           misdeal_refuse(breach->reason, "the round is not settled by its bids");
}

void redeal(void *state, misdeal_seat viewer, misdeal_stream *random) {
    State &game = *static_cast<State *>(state);
    if (game.prize_count > 0) {
        misdeal_shuffle(random, game.prizes.data(), game.prize_count - 1U, sizeof game.prizes[0]);
    }
    Player &first = game.players[0];
    if (viewer == 2 && first.bid != 0) {
        do {
            first.bid = static_cast<misdeal_card_id>(1 + misdeal_random_below(random, rank_count));
        } while (!first.holds(first.bid));
    }
}

// ---- Bots ----

class Strategy {
  public:
    // Bids the card in hand that is nearest to the one it would like.
    void choose(const State &game, misdeal_card_id &bid) const {
        const int liked = likes(game.prizes[game.prize_count - 1U]);
        bid = 0;
        for (misdeal_card_id card = 1; card <= rank_count; card++) {
            if (game.players[game.to_move - 1].holds(card) &&
                (bid == 0 || std::abs(card - liked) < std::abs(bid - liked))) {
                bid = card;
            }
        }
    }

  protected:
    ~Strategy() = default;
    virtual int likes(int prize) const = 0;
};

// Beats a rival who bids each prize's own rank.
class OneUp final : public Strategy {
    int likes(int prize) const override {
        return prize % rank_count + 1;
    }
};

void choose_one_up(const void *state, misdeal_stream *, void *move) {
    OneUp().choose(state_of(state), *static_cast<misdeal_card_id *>(move));
}

// ---- Tables ----

uint32_t get_winners(const void *state, misdeal_seat, int64_t *items) {
    const State &game = state_of(state);
    uint32_t count = 0;
    if (game.to_move == 0 && game.lead != Lead::second) {
        items[count++] = 1;
    }
    if (game.to_move == 0 && game.lead != Lead::first) {
        items[count++] = 2;
    }
    return count;
}

bool prize_is_turned_up(const void *state, misdeal_seat, misdeal_seat, uint32_t index) {
    return index + 1 == state_of(state).prize_count;
}

constexpr misdeal_field round_fields[] = {
    {.path = "first_bid", .type = MISDEAL_CARD, MISDEAL_SCALAR(Round, first_bid)},
    {.path = "second_bid", .type = MISDEAL_CARD, MISDEAL_SCALAR(Round, second_bid)},
    {},
};

// clang-format off
constexpr misdeal_field fields[] = {
    {.path = "to_move", .type = MISDEAL_SEAT, MISDEAL_SCALAR(State, to_move)},
    {.path = "over", .type = MISDEAL_FLAG,
     .get = [](const void *state, misdeal_seat) -> int64_t { return !state_of(state).to_move; }},
    {.path = "winners", .type = MISDEAL_SEAT, .shape = MISDEAL_UNORDERED, .get_list = get_winners},
    {.path = "lead", MISDEAL_SCALAR(State, lead)},
    {.path = "pN.score", MISDEAL_SCALAR(State, players[0].score), .seat_stride = sizeof(Player),
     .minimum = -99, .maximum = 99, .flags = MISDEAL_SETTABLE},
    {.path = "pN.hand", .type = MISDEAL_CARD, .shape = MISDEAL_UNORDERED,
     MISDEAL_BITS(State, players[0].hand), .seat_stride = sizeof(Player)},
    {.path = "pN.bid", .type = MISDEAL_CARD, MISDEAL_SCALAR(State, players[0].bid),
     .seat_stride = sizeof(Player), .seen_by = MISDEAL_OWNER},
    {.path = "pN.won", .type = MISDEAL_CARD, .shape = MISDEAL_UNORDERED,
     MISDEAL_TALLY(State, players[0].won), .seat_stride = sizeof(Player)},
    {.path = "prizes", .type = MISDEAL_CARD, .shape = MISDEAL_TOP_FIRST,
     MISDEAL_ARRAY(State, prizes, prize_count), .visible = prize_is_turned_up,
     .flags = MISDEAL_SETTABLE},
    {.path = "rounds", .type = MISDEAL_CARD, .shape = MISDEAL_OLDEST_FIRST,
     MISDEAL_RECORDS(State, rounds, round_count, prize), .members = round_fields},
    {},
};
// clang-format on

constexpr misdeal_invariant invariants[] = {{"bids-left", each_prize_has_its_bids}, {}};
constexpr misdeal_promise promises[] = {
    {"higher-bid-scores", higher_bid_scores}, {"round", round_runs_its_course}, {}};
constexpr misdeal_bot bots[] = {{"one_up", "bids one above the prize", choose_one_up}, {}};

} // namespace

MISDEAL_EXPORT const misdeal_game misdeal_game_table = {
    MISDEAL_ABI,
    .name = "goofspiel",
    .revision = 1,
    .seats_max = 2,
    .state_size = sizeof(State),
    .move_size = sizeof(misdeal_card_id),
    .fields = fields,
    .deal = deal,
    .list = list,
    .validate = validate,
    .reduce = reduce,
    .parse = parse,
    .format = format,
    .cards = cards,
    .invariants = invariants,
    .promises = promises,
    .has_promise = [](misdeal_card_id) { return true; },
    .move_bound = [](const void *start) -> uint64_t { return 2U * state_of(start).prize_count; },
    .redeal = redeal,
    .verbs = verbs,
    .classify =
        [](const void *, const void *move, misdeal_move_class *result) {
            if (move != nullptr) {
                *result = {.verb = 1, .card = bid_of(move)};
            }
        },
    .bots = bots,
};
