/* Drawing styles, and weighing moves by them. */
#include "search/style.h"
#include "search/chance.h"
#include "search/classifier.h"

#include <float.h>

enum {
    OFF = -11, /* what is switched off is still played when nothing else can be */
    FOCUS = 6,
    TASTE_COUNT = 16,
    TABLE_COUNT = 6,
    CURIOSITY_MAX = 2
};

static const int8_t tastes[TABLE_COUNT + 1][TASTE_COUNT] = {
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

static void draw_urges(int8_t urges[MISDEAL_OBJECT_COUNT], uint8_t table, uint64_t bits) {
    /* Some verbs do without, or a wished card would be thrown away as eagerly as it is got. */
    static const int8_t for_wished[] = {FOCUS, FOCUS, FOCUS, FOCUS, FOCUS, 0, 0, -FOCUS};
    static const int8_t for_others[] = {0, 0, 0, 0, 0, -FOCUS, -FOCUS, FOCUS};
    const int8_t urge = tastes[table][bits % TASTE_COUNT];
    const bool cards_count = table != 0;
    urges[MISDEAL_NO_CARD] = urge;
    urges[MISDEAL_ANY_CARD] = (int8_t)(urge + cards_count * for_others[(bits >> 8U) % 8]);
    urges[MISDEAL_WISHED_CARD] = (int8_t)(urge + for_wished[(bits >> 16U) % 8]);
}

/* The traits of a manner beside its urges, each of which is drawn as one. */
enum { TRAIT_CARDS, TRAIT_MOVES, TRAIT_CURIOSITY, TRAIT_BOT, TRAIT_COUNT };

static void draw_trait(const misdeal_plugin *plugin, misdeal_manner *manner, uint64_t trait,
                       misdeal_stream *random) {
    static const uint8_t lapses[] = {0, 1, 4, 8};
    switch (trait) {
    case TRAIT_CARDS:
        manner->card_tastes = misdeal_one_in(random, 2) ? draw_table(random) : 0;
        manner->cards_by_verb = misdeal_one_in(random, 2);
        break;
    case TRAIT_MOVES:
        manner->move_tastes = misdeal_one_in(random, 4) ? draw_table(random) : 0;
        break;
    case TRAIT_CURIOSITY:
        manner->curiosity = (uint8_t)misdeal_random_below(random, CURIOSITY_MAX + 1);
        break;
    default:
        manner->bot = plugin->bot_count > 0 && misdeal_one_in(random, 4)
                          ? (uint16_t)(1 + misdeal_random_below(random, plugin->bot_count))
                          : 0;
        manner->bot_lapses = lapses[misdeal_random_below(random, sizeof lapses)];
    }
}

misdeal_style misdeal_style_draw(const misdeal_plugin *plugin, misdeal_stream *random) {
    misdeal_style style = {.salt = misdeal_random(random)};
    const uint8_t table = misdeal_one_in(random, 4) ? 0 : draw_table(random);
    for (size_t index = 0; index < MISDEAL_URGE_COUNT; index++) {
        draw_urges(style.manner.urges[index], table, misdeal_random(random));
    }
    style.manner.verbs_by_decision = misdeal_one_in(random, 3);
    for (uint64_t trait = 0; trait < TRAIT_COUNT; trait++) {
        draw_trait(plugin, &style.manner, trait, random);
    }
    return style;
}

misdeal_style misdeal_style_inherit(const misdeal_plugin *plugin, const misdeal_style *parent,
                                    misdeal_stream *random) {
    misdeal_style style = {parent->manner, misdeal_random(random)};
    for (uint64_t changes = misdeal_random_below(random, 8); changes > 0; changes--) {
        int8_t *urges = style.manner.urges[misdeal_random_below(random, MISDEAL_URGE_COUNT)];
        const uint8_t table = draw_table(random);
        draw_urges(urges, table, misdeal_random(random));
    }
    if (misdeal_one_in(random, 2)) {
        draw_trait(plugin, &style.manner, misdeal_random_below(random, TRAIT_COUNT), random);
    }
    return style;
}

/* Without a branch, as the answer is hard to foresee. */
static misdeal_object object_of(const misdeal_wishes *wishes, misdeal_card_id card) {
    uint32_t matches = 0;
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        matches |= wishes->cards[index] == card;
    }
    return (misdeal_object)((card != 0) * (MISDEAL_ANY_CARD + matches));
}

static int taste(uint8_t table, uint64_t salt, uint64_t key) {
    return tastes[table][misdeal_mix(salt + key) % TASTE_COUNT];
}

/* As ldexpf(1, exponent) within the range of a float, without the call. */
static float power_of_two(int exponent) {
    const uint32_t bits = (uint32_t)(exponent + FLT_MAX_EXP - 1) << (FLT_MANT_DIG - 1U);
    float power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

void misdeal_style_weigh(const misdeal_style *style, const misdeal_levels *levels,
                         const misdeal_wishes *wishes, misdeal_candidates candidates,
                         float *weights) {
    const misdeal_manner *manner = &style->manner;
    const size_t decision_step = manner->verbs_by_decision ? 13 : 0;
    const uint64_t verb_step = manner->cards_by_verb ? UINT16_MAX + 1 : 0;
    for (size_t index = 0; index < candidates.count; index++) {
        const misdeal_move_class class = candidates.classes[index];
        const misdeal_object object = object_of(wishes, class.card);
        const size_t slot = class.verb + class.decision * decision_step;
        int exponent = (int)manner->urges[slot % MISDEAL_URGE_COUNT][object];
        if (manner->card_tastes != 0) {
            const uint64_t key = class.verb * verb_step + class.card;
            exponent += (object == MISDEAL_ANY_CARD) * taste(manner->card_tastes, style->salt, key);
        }
        if (manner->move_tastes != 0) {
            const void *move = candidates.moves + index * candidates.move_size;
            exponent += taste(manner->move_tastes, style->salt,
                              misdeal_hash_bytes(move, candidates.move_size));
        }
        const int level =
            levels->of[misdeal_feature_of(MISDEAL_FEATURE_MOVE, misdeal_kind_of(class), 0)];
        exponent -= level * manner->curiosity / (MISDEAL_LEVELS_PER_DOUBLING * CURIOSITY_MAX);
        weights[index] = power_of_two(exponent);
    }
}
