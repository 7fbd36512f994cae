/* Drawing styles, and weighing moves by them. */
#include "search/style.h"
#include "search/chance.h"
#include "search/classifier.h"

/* What is switched off is still played when nothing else can be. */
#define OFF 0.0005F
#define FOCUS 64.0F

static const float tastes[][MISDEAL_TASTE_COUNT] = {
    {1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 8, 8, 16, 16},
    {OFF, OFF, OFF, OFF, 1, 1, 1, 1, 1, 1, 4, 4, 4, 16, 16, 64},
    {OFF, OFF, OFF, OFF, OFF, OFF, OFF, OFF, 1, 1, 1, 1, 1, 1, 1, 1},
    {0.02F, 0.02F, 0.05F, 0.05F, 0.1F, 0.1F, 0.2F, 0.2F, 0.5F, 1, 1, 2, 5, 10, 20, 50},
    {0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 0.02F, 20,
     20, 20},
};

/* Returns null once in `plain_in` times. */
static const float *draw_tastes(misdeal_stream *random, uint64_t plain_in) {
    const float *drawn = tastes[misdeal_random_below(random, sizeof tastes / sizeof tastes[0])];
    return misdeal_one_in(random, plain_in) ? NULL : drawn;
}

misdeal_style misdeal_style_of(const misdeal_plugin *plugin, uint64_t seed) {
    misdeal_stream random = {.key = misdeal_mix(seed)};
    misdeal_style style = {.salt = misdeal_random(&random)};
    style.verb_tastes = draw_tastes(&random, 3);
    style.card_tastes = draw_tastes(&random, 2);
    style.move_tastes = misdeal_one_in(&random, 3) ? draw_tastes(&random, 8) : NULL;
    style.verbs_by_decision = misdeal_one_in(&random, 2);
    style.cards_by_verb = misdeal_one_in(&random, 2);
    style.curious = misdeal_one_in(&random, 2);
    style.focused = !misdeal_one_in(&random, 4);
    if (plugin->bot_count > 0 && misdeal_one_in(&random, 4)) {
        static const uint32_t lapses[] = {0, 1, 4, 8};
        style.bot = &plugin->game.bots[misdeal_random_below(&random, plugin->bot_count)];
        style.bot_lapses = lapses[misdeal_random_below(&random, sizeof lapses / sizeof lapses[0])];
    }
    return style;
}

static float taste(const float *weights, uint64_t salt, uint64_t key) {
    return weights[misdeal_mix(salt + key) % MISDEAL_TASTE_COUNT];
}

static bool is_wished(const misdeal_wishes *wishes, misdeal_card_id card) {
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        if (wishes->cards[index] == card) {
            return true;
        }
    }
    return false;
}

float misdeal_style_weigh(const misdeal_style *style, const misdeal_levels *levels,
                          const misdeal_wishes *wishes, misdeal_move_class class, const void *move,
                          size_t move_size) {
    const uint64_t verb = (uint64_t) class.verb << 16U;
    float weight = 1;
    if (style->verb_tastes != NULL) {
        const uint64_t decision = style->verbs_by_decision ? class.decision : 0;
        weight *= taste(style->verb_tastes, style->salt, verb | decision << 32U);
    }
    if (class.card != 0 && style->focused && is_wished(wishes, class.card)) {
        /* Some verbs are left out, or the card would be thrown away as eagerly as it is got. */
        weight *= misdeal_mix(style->salt ^ verb) % 4 != 0 ? FOCUS : 1;
    } else if (class.card != 0 && style->card_tastes != NULL) {
        weight *=
            taste(style->card_tastes, style->salt, class.card | (style->cards_by_verb ? verb : 0));
    }
    if (style->move_tastes != NULL) {
        weight *= taste(style->move_tastes, style->salt, misdeal_hash_bytes(move, move_size));
    }
    if (style->curious) {
        const unsigned level =
            levels->of[misdeal_feature_of(MISDEAL_FEATURE_MOVE, misdeal_kind_of(class), 0)];
        weight /= (float)(UINT32_C(1) << (level / MISDEAL_LEVELS_PER_DOUBLING));
    }
    return weight;
}
