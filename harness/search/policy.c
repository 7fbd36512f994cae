/* Drawing policies, weighing moves by them, and choosing one. */
#include "search/policy.h"
#include "run/bots.h"
#include "run/options.h"
#include "search/coverage.h"

#include <limits.h>

enum {
    OFF = -11, /* what is switched off is still played when nothing else can be */
    FOCUS = 6,
    TABLE_SIZE = 16,
    TABLE_COUNT = 6,
    CURIOSITY_MAX = 2,
    BOT_LAPSE_SCALE = 16,
    CANDIDATE_MAX = 32, /* of a longer list, so many moves in a row are weighed */
    WEIGHT_BITS = 26    /* of the heaviest of those, so that their sum fits in 32 */
};

/* ---- Drawing ---- */

/* Each table is a distribution of exponents. */
static const int8_t tables[TABLE_COUNT + 1][TABLE_SIZE] = {
    {0},
    {0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4},
    {OFF, OFF, OFF, OFF, 0, 0, 0, 0, 0, 0, 2, 2, 2, 4, 4, 6},
    {OFF, OFF, OFF, OFF, OFF, OFF, OFF, OFF, 0, 0, 0, 0, 0, 0, 0, 0},
    {-6, -6, -4, -4, -3, -3, -2, -2, -1, 0, 0, 1, 2, 3, 4, 6},
    {-6, -6, -6, -6, -6, -6, -6, -6, -6, -6, -6, -6, -6, 4, 4, 4},
    /* As good as an order of preference. */
    {-12, -12, -9, -9, -6, -6, -3, -3, 0, 0, 3, 3, 6, 6, 9, 12},
};

static uint8_t draw_table(misdeal_stream *random) {
    return (uint8_t)(1 + misdeal_random_below(random, TABLE_COUNT));
}

static void draw_verb_weights(int8_t weights[MISDEAL_OBJECT_COUNT], uint8_t table, uint64_t bits) {
    /* Some verbs do without, or a wished card would be thrown away as eagerly as it is got. */
    static const int8_t for_wished[] = {FOCUS, FOCUS, FOCUS, FOCUS, FOCUS, 0, 0, -FOCUS};
    static const int8_t for_others[] = {0, 0, 0, 0, 0, -FOCUS, -FOCUS, FOCUS};
    const int8_t weight = tables[table][bits % TABLE_SIZE];
    const bool cards_count = table != 0;
    weights[MISDEAL_NO_CARD] = weight;
    weights[MISDEAL_ANY_CARD] = (int8_t)(weight + cards_count * for_others[(bits >> 8U) % 8]);
    weights[MISDEAL_WISHED_CARD] = (int8_t)(weight + for_wished[(bits >> 16U) % 8]);
}

/* The traits of a policy beside its verbs' weights, each of which is drawn as one. */
enum { TRAIT_CARDS, TRAIT_MOVES, TRAIT_CURIOSITY, TRAIT_BOT, TRAIT_COUNT };

static void draw_trait(const misdeal_plugin *plugin, misdeal_policy *policy, uint64_t trait,
                       misdeal_stream *random) {
    static const uint8_t lapses[] = {0, 1, 4, 8};
    switch (trait) {
    case TRAIT_CARDS:
        policy->card_table = misdeal_one_in(random, 2) ? draw_table(random) : 0;
        policy->cards_by_verb = misdeal_one_in(random, 2);
        break;
    case TRAIT_MOVES:
        policy->move_table = misdeal_one_in(random, 4) ? draw_table(random) : 0;
        break;
    case TRAIT_CURIOSITY:
        policy->curiosity = (uint8_t)misdeal_random_below(random, CURIOSITY_MAX + 1);
        break;
    default:
        policy->bot = plugin->bot_count > 0 && misdeal_one_in(random, 4)
                          ? (uint16_t)(1 + misdeal_random_below(random, plugin->bot_count))
                          : 0;
        policy->bot_lapses = lapses[misdeal_random_below(random, sizeof lapses)];
    }
}

misdeal_policy misdeal_policy_draw(const misdeal_plugin *plugin, misdeal_stream *random) {
    misdeal_policy policy = {.salt = misdeal_random(random)};
    const uint8_t table = misdeal_one_in(random, 4) ? 0 : draw_table(random);
    for (size_t index = 0; index < MISDEAL_POLICY_VERB_COUNT; index++) {
        draw_verb_weights(policy.verb_weights[index], table, misdeal_random(random));
    }
    policy.verbs_by_decision = misdeal_one_in(random, 3);
    for (uint64_t trait = 0; trait < TRAIT_COUNT; trait++) {
        draw_trait(plugin, &policy, trait, random);
    }
    return policy;
}

misdeal_policy misdeal_policy_focus(misdeal_policy policy) {
    for (size_t index = 0; index < MISDEAL_POLICY_VERB_COUNT; index++) {
        policy.verb_weights[index][MISDEAL_WISHED_CARD] = 4 * FOCUS;
    }
    policy.bot = 0;
    return policy;
}

misdeal_policy misdeal_policy_inherit(const misdeal_plugin *plugin, const misdeal_policy *parent,
                                      misdeal_stream *random) {
    misdeal_policy policy = *parent;
    policy.salt = misdeal_random(random);
    for (uint64_t changes = misdeal_random_below(random, 8); changes > 0; changes--) {
        int8_t *weights =
            policy.verb_weights[misdeal_random_below(random, MISDEAL_POLICY_VERB_COUNT)];
        const uint8_t table = draw_table(random);
        draw_verb_weights(weights, table, misdeal_random(random));
    }
    if (misdeal_one_in(random, 2)) {
        draw_trait(plugin, &policy, misdeal_random_below(random, TRAIT_COUNT), random);
    }
    return policy;
}

/* ---- Weighing ---- */

/* Nothing could predict a branch on the move, so there is none here or in the weights. */
static misdeal_object object_of(const misdeal_wishes *wishes, misdeal_card_id card) {
    static const uint8_t objects[2][2] = {{MISDEAL_NO_CARD, MISDEAL_NO_CARD},
                                          {MISDEAL_ANY_CARD, MISDEAL_WISHED_CARD}};
    return (misdeal_object)objects[card != 0][misdeal_wishes_have(wishes, card)];
}

static int hashed_weight(uint8_t table, uint64_t salt, uint64_t key) {
    return tables[table][misdeal_mix(salt + key) % TABLE_SIZE];
}

int misdeal_policy_exponent(const misdeal_policy *policy, const misdeal_levels *counts,
                            const misdeal_wishes *wishes, misdeal_move_class class,
                            const void *move, size_t move_size) {
    const misdeal_object object = object_of(wishes, class.card);
    const size_t row = class.verb + (policy->verbs_by_decision ? (size_t) class.decision * 13 : 0);
    int exponent = (int)policy->verb_weights[row % MISDEAL_POLICY_VERB_COUNT][object];
    if (policy->card_table != 0) {
        const uint64_t key =
            (policy->cards_by_verb ? (uint64_t) class.verb << 16U : 0) + class.card;
        exponent +=
            hashed_weight(policy->card_table, policy->salt, key) * (object == MISDEAL_ANY_CARD);
    }
    if (policy->move_table != 0) {
        exponent +=
            hashed_weight(policy->move_table, policy->salt, misdeal_hash_bytes(move, move_size));
    }
    if (counts != NULL && policy->curiosity != 0) {
        const int level =
            counts->of[misdeal_feature_of(MISDEAL_FEATURE_MOVE, misdeal_kind_of(class), 0)];
        exponent -= level * policy->curiosity / (MISDEAL_LEVELS_PER_DOUBLING * CURIOSITY_MAX);
    }
    return exponent;
}

/* ---- Choosing ---- */

static void note_offers(const misdeal_chooser *chooser, const misdeal_move_class *classes,
                        uint32_t count) {
    if (chooser->coverage != NULL) {
        misdeal_coverage_note_offers(chooser->coverage, classes, count);
    }
}

/* Classifies a move, and counts it as offered. */
static misdeal_move_class classify_offer(const misdeal_chooser *chooser, const void *move) {
    const misdeal_move_class class =
        misdeal_classifier_ask(chooser->classifier, chooser->runner->state, move);
    note_offers(chooser, &class, 1);
    return class;
}

void misdeal_classify_choice(const misdeal_chooser *chooser, misdeal_chosen_move *choice) {
    choice->class = classify_offer(chooser, &choice->move);
}

/* Lists into `page`, which has room for CANDIDATE_MAX moves, unless the referee has listed. */
static misdeal_first_moves list_first(const misdeal_chooser *chooser, misdeal_move *page) {
    if (chooser->untried != NULL) {
        const misdeal_untried *left = chooser->untried;
        return (misdeal_first_moves){left->moves, left->count, left->count};
    }
    if (chooser->referee != NULL) {
        return misdeal_referee_moves(chooser->referee);
    }
    const misdeal_runner *runner = chooser->runner;
    const uint64_t total = misdeal_call_list(runner->plugin, runner->state, 0, page, CANDIDATE_MAX);
    return (misdeal_first_moves){(const unsigned char *)page,
                                 total < CANDIDATE_MAX ? (uint32_t)total : CANDIDATE_MAX, total};
}

/* Lists a later page of what list_first began. */
static void list_further(const misdeal_chooser *chooser, uint64_t first, void *moves,
                         uint32_t capacity) {
    const misdeal_runner *runner = chooser->runner;
    if (chooser->referee != NULL) {
        misdeal_call_candidates(runner->plugin, runner->state, first, moves, capacity);
    } else {
        misdeal_call_list(runner->plugin, runner->state, first, moves, capacity);
    }
}

/* Returns the legal moves, or CANDIDATE_MAX of them in a row if there are more. */
static misdeal_first_moves list_candidates(const misdeal_chooser *chooser, misdeal_move *page) {
    const misdeal_runner *runner = chooser->runner;
    misdeal_first_moves listed = list_first(chooser, page);
    if (listed.total <= CANDIDATE_MAX) {
        return listed;
    }
    /* The ends of a list hold its extremes, such as "all" and "none", so they come up more. */
    const uint64_t last_start = listed.total - CANDIDATE_MAX;
    const uint64_t place = misdeal_random_below(chooser->random, 4);
    const uint64_t first =
        place < 2 ? place * last_start : misdeal_random_below(chooser->random, last_start + 1);
    if (first + CANDIDATE_MAX <= listed.count) {
        listed.moves += first * runner->plugin->game.move_size;
    } else {
        list_further(chooser, first, page, CANDIDATE_MAX);
        listed.moves = (const unsigned char *)page;
    }
    listed.count = CANDIDATE_MAX;
    return listed;
}

static uint32_t pick_by_weight(const misdeal_policy *policy, const misdeal_chooser *chooser,
                               misdeal_first_moves listed, const misdeal_move_class *classes) {
    const size_t move_size = chooser->runner->plugin->game.move_size;
    int exponents[CANDIDATE_MAX];
    int greatest = INT_MIN;
    for (uint32_t index = 0; index < listed.count; index++) {
        exponents[index] =
            misdeal_policy_exponent(policy, chooser->counts, chooser->wishes, classes[index],
                                    listed.moves + index * move_size, move_size);
        greatest = exponents[index] > greatest ? exponents[index] : greatest;
    }
    uint32_t sums[CANDIDATE_MAX];
    uint32_t sum = 0;
    for (uint32_t index = 0; index < listed.count; index++) {
        const int shortfall = greatest - exponents[index];
        sum += 1U << (shortfall < WEIGHT_BITS ? WEIGHT_BITS - shortfall : 0);
        sums[index] = sum;
    }
    const uint32_t point = (uint32_t)((misdeal_random(chooser->random) >> 32U) * sum >> 32U);
    uint32_t picked = 0;
    for (uint32_t index = 0; index < listed.count; index++) {
        picked += sums[index] <= point;
    }
    return picked;
}

static bool choose_by_weight(const misdeal_policy *policy, const misdeal_chooser *chooser,
                             misdeal_chosen_move *choice) {
    misdeal_move page[CANDIDATE_MAX];
    const misdeal_first_moves listed = list_candidates(chooser, page);
    choice->total = listed.total;
    if (listed.count == 0) {
        return false;
    }
    misdeal_move_class classes[CANDIDATE_MAX];
    misdeal_classifier_ask_all(chooser->classifier, chooser->runner->state, listed.moves,
                               listed.count, classes);
    const uint32_t picked = listed.count > 1 ? pick_by_weight(policy, chooser, listed, classes) : 0;
    const size_t move_size = chooser->runner->plugin->game.move_size;
    memcpy(choice->move.bytes, listed.moves + picked * move_size, move_size);
    choice->class = classes[picked];
    note_offers(chooser, classes, listed.count);
    return true;
}

/* A bot's mistake is no fault of the rules, and no replay could show it. */
static bool choose_by_bot(const misdeal_bot *bot, const misdeal_chooser *chooser,
                          misdeal_chosen_move *choice) {
    const misdeal_runner *runner = chooser->runner;
    misdeal_fault fault;
    /* The referee's user tries a candidate itself, once it knows that it is not to be avoided. */
    if (chooser->referee != NULL && misdeal_has_candidates(runner->plugin)) {
        if (chooser->untried != NULL) {
            return false;
        }
        misdeal_call_bot(runner->plugin, bot, runner->state, chooser->random, choice->move.bytes);
    } else if (!misdeal_bot_choose(chooser->runner, bot, chooser->random, &choice->move, &fault)) {
        if (chooser->bot_failed != NULL) {
            chooser->bot_failed(bot, &fault, chooser->context);
        }
        return false;
    }
    choice->total = 0;
    misdeal_classify_choice(chooser, choice);
    return true;
}

bool misdeal_policy_choose(const misdeal_policy *policy, const misdeal_chooser *chooser,
                           misdeal_chosen_move *choice) {
    const misdeal_bot *bots = chooser->runner->plugin->game.bots;
    return (policy->bot != 0 &&
            misdeal_random_below(chooser->random, BOT_LAPSE_SCALE) >= policy->bot_lapses &&
            choose_by_bot(&bots[policy->bot - 1], chooser, choice)) ||
           choose_by_weight(policy, chooser, choice);
}

bool misdeal_choose_uniformly(const misdeal_chooser *chooser, misdeal_chosen_move *choice) {
    const misdeal_runner *runner = chooser->runner;
    const size_t move_size = runner->plugin->game.move_size;
    misdeal_move page[CANDIDATE_MAX];
    const misdeal_first_moves listed = list_first(chooser, page);
    choice->total = listed.total;
    if (listed.total == 0) {
        return false;
    }
    const uint64_t picked = misdeal_random_below(chooser->random, listed.total);
    /* Candidates that are left after a refusal have been counted as offered already. */
    const size_t first = chooser->untried != NULL ? picked : 0;
    const size_t end = chooser->untried != NULL ? picked + 1 : listed.count;
    for (size_t index = first; index < end; index++) {
        const unsigned char *move = listed.moves + index * move_size;
        const misdeal_move_class class = classify_offer(chooser, move);
        if (index == picked) {
            memcpy(choice->move.bytes, move, move_size);
            choice->class = class;
        }
    }
    if (picked >= listed.count) {
        memset(choice->move.bytes, 0, move_size);
        list_further(chooser, picked, choice->move.bytes, 1);
        misdeal_classify_choice(chooser, choice);
    }
    return true;
}

/* ---- Options ---- */

/* The options that a user sets are most often the defaults, so these get their share of games. */
enum { DEFAULT_ONE_IN = 8 };

void misdeal_draw_options(const misdeal_plugin *plugin, misdeal_stream *random,
                          misdeal_opening *opening) {
    const misdeal_setup setup = misdeal_opening_setup(opening, plugin);
    for (uint32_t index = 0; index < plugin->option_count; index++) {
        const misdeal_option *option = &plugin->game.options[index];
        if (option->draw == NULL ||
            misdeal_assignments_find(&opening->options, option->name) != NULL ||
            misdeal_one_in(random, DEFAULT_ONE_IN)) {
            continue;
        }
        char bytes[MISDEAL_TRACE_LINE_MAX];
        misdeal_text value = MISDEAL_TEXT(bytes);
        misdeal_call_draw_option(plugin, option, random, &setup, &value);
        if (value.length > 0) {
            misdeal_assignments_add(&opening->options, option->name, value.bytes, 0);
        }
    }
}
