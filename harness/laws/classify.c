/* What a move is about, with ids that are safe to use as indices. */
#include <misdeal/harness/process.h>
#include <misdeal/harness/referee.h>

static misdeal_card_id first_card_in_text(const misdeal_plugin *plugin, const void *move) {
    char bytes[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_beat("format");
    plugin->game.format(move, &text);
    for (const char *gap = strpbrk(bytes, " :"); gap != NULL; gap = strpbrk(gap + 1, " :")) {
        const char *cursor = gap + 1;
        const misdeal_card_id card = misdeal_take_card(&cursor, plugin->game.cards);
        if (card != 0) {
            return card;
        }
    }
    return 0;
}

static uint16_t known(uint16_t id, uint32_t count) {
    return id <= count ? id : 0;
}

misdeal_move_class misdeal_classify(const misdeal_plugin *plugin, const void *state,
                                    const void *move) {
    misdeal_move_class result = {0};
    if (plugin->game.classify == NULL) {
        result.card = move != NULL && plugin->card_count > 0 ? first_card_in_text(plugin, move) : 0;
        return result;
    }
    misdeal_beat("classify");
    plugin->game.classify(state, move, &result);
    return (misdeal_move_class){.decision = known(result.decision, plugin->decision_count),
                                .verb = known(result.verb, plugin->verb_count),
                                .card = known(result.card, plugin->card_count),
                                .source = known(result.source, plugin->card_count)};
}
