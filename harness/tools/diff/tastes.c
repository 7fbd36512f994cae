/* Draws tastes, and weighs moves by them. */
#include "tools/diff/tastes.h"
#include "run/bots.h"

enum {
    WEIGHED_MAX = 48, /* of a longer list, a run of this many moves is weighed */
    LAPSE_SCALE = 16,
    WISH_WEIGHT = 64
};

static uint32_t draw_spread(misdeal_stream *random) {
    static const uint32_t spreads[] = {0, 0, 2, 4, 6, 10};
    return spreads[misdeal_random_below(random, sizeof spreads / sizeof spreads[0])];
}

diff_tastes diff_tastes_draw(const misdeal_plugin *plugin, misdeal_stream *random,
                             misdeal_wishes *wishes) {
    diff_tastes tastes = {.salt = misdeal_random(random), .wishes = *wishes};
    tastes.verb_spread = draw_spread(random);
    tastes.card_spread = draw_spread(random);
    tastes.move_spread = draw_spread(random) / 2;
    tastes.is_curious = misdeal_random_below(random, 2) == 0;
    if (plugin->bot_count > 0 && misdeal_random_below(random, 4) == 0) {
        tastes.bot = &plugin->game.bots[misdeal_random_below(random, plugin->bot_count)];
        tastes.bot_lapses = (1U << misdeal_random_below(random, 4)) & ~1U;
        misdeal_wishes_add_card(wishes, tastes.bot->wanted_card);
    }
    return tastes;
}

static double liking(const diff_tastes *tastes, uint64_t thing, uint32_t spread) {
    return (double)(1U << misdeal_mix(tastes->salt + thing) % (spread + 1));
}

static bool is_wished(const misdeal_wishes *wishes, misdeal_card_id card) {
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        if (wishes->cards[index] == card) {
            return true;
        }
    }
    return false;
}

static uint32_t *habit_of(diff_habits *habits, misdeal_move_class class) {
    return &habits->counts[misdeal_hash_bytes(&class, sizeof class) % DIFF_HABIT_COUNT];
}

static double weigh(const diff_tastes *tastes, misdeal_move_class class, uint64_t move_hash,
                    uint32_t habit) {
    const uint64_t verb = (uint64_t) class.decision << 32U | (uint64_t) class.verb << 16U;
    double weight = liking(tastes, verb, tastes->verb_spread) *
                    liking(tastes, verb | class.card | UINT64_C(1) << 48U, tastes->card_spread) *
                    liking(tastes, move_hash, tastes->move_spread);
    /* Some verbs are left out, or the card would be thrown away as eagerly as it is got. */
    if (is_wished(&tastes->wishes, class.card) && misdeal_mix(tastes->salt ^ verb) % 4 != 0) {
        weight *= (double)WISH_WEIGHT;
    }
    return tastes->is_curious ? weight / (habit + 1.0) : weight;
}

/* Fills the player's page with the moves to weigh, and returns how many. */
static uint32_t list_candidates(diff_player *player, misdeal_stream *random) {
    const misdeal_runner *runner = player->runner;
    const uint64_t total =
        misdeal_call_list(runner->plugin, runner->state, 0, player->page, WEIGHED_MAX);
    if (total <= WEIGHED_MAX) {
        return (uint32_t)total;
    }
    /* Runs that would stick out are pushed back, so the ends of the list get their share. */
    const uint64_t end = 1 + misdeal_random_below(random, total + WEIGHED_MAX - 1);
    const uint64_t first = end <= WEIGHED_MAX ? 0 : (end < total ? end : total) - WEIGHED_MAX;
    misdeal_call_list(runner->plugin, runner->state, first, player->page, WEIGHED_MAX);
    return WEIGHED_MAX;
}

bool diff_tastes_choose(const diff_tastes *tastes, diff_habits *habits, diff_player *player,
                        misdeal_stream *random, misdeal_move *move) {
    misdeal_runner *runner = player->runner;
    const size_t move_size = runner->plugin->game.move_size;
    misdeal_fault fault;
    if (tastes->bot != NULL && misdeal_random_below(random, LAPSE_SCALE) >= tastes->bot_lapses &&
        misdeal_bot_choose(runner, tastes->bot, random, move, &fault)) {
        return true;
    }
    const uint32_t count = list_candidates(player, random);
    uint32_t *chosen_habit = NULL;
    double total = 0;
    for (uint32_t index = 0; index < count; index++) {
        const void *candidate = player->page + index * move_size;
        const misdeal_move_class class = misdeal_classify(runner->plugin, runner->state, candidate);
        uint32_t *habit = habit_of(habits, class);
        const double weight =
            weigh(tastes, class, misdeal_hash_bytes(candidate, move_size), *habit);
        total += weight;
        const double lot = (double)(misdeal_random(random) >> 11U) * 0x1p-53;
        if (chosen_habit == NULL || lot * total < weight) {
            chosen_habit = habit;
            memcpy(move->bytes, candidate, move_size);
        }
    }
    if (chosen_habit != NULL && *chosen_habit < UINT32_MAX) {
        ++*chosen_habit;
    }
    return count > 0;
}
