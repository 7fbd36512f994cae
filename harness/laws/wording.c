/* Naming moves, differences and the card or verb at fault. */
#include "laws/wording.h"

#include <misdeal/harness/process.h>
#include <misdeal/harness/referee.h>

laws_phrase laws_quote(const misdeal_plugin *plugin, const void *move) {
    laws_phrase phrase;
    misdeal_text text = MISDEAL_TEXT(phrase.text);
    misdeal_beat("format");
    plugin->game.format(move, &text);
    return phrase;
}

laws_phrase laws_verb(const misdeal_plugin *plugin, const void *move) {
    laws_phrase phrase = laws_quote(plugin, move);
    phrase.text[strcspn(phrase.text, " \t\r\n")] = '\0';
    return phrase;
}

laws_phrase laws_contrast_values(const misdeal_plugin *plugin, const misdeal_path *path,
                                 const misdeal_value *left, const misdeal_value *right) {
    laws_phrase phrase;
    misdeal_text text = MISDEAL_TEXT(phrase.text);
    misdeal_path_format(plugin, path, &text);
    const misdeal_value *const sides[] = {left, right};
    for (size_t side = 0; side < 2; side++) {
        char value_bytes[sizeof phrase.text * 2 / 5];
        misdeal_text value = MISDEAL_TEXT(value_bytes);
        misdeal_value_format(plugin, path, sides[side], &value);
        misdeal_text_format(&text, "%s'%s%s'", side == 0 ? " is " : ", but ", value.bytes,
                            value.truncated ? "..." : "");
    }
    return phrase;
}

laws_phrase laws_contrast(const misdeal_plugin *plugin, const misdeal_path *path, const void *left,
                          const void *right, misdeal_seat viewer) {
    misdeal_value left_value;
    misdeal_value right_value;
    misdeal_value_read(plugin, left, path, viewer, &left_value);
    misdeal_value_read(plugin, right, path, viewer, &right_value);
    return laws_contrast_values(plugin, path, &left_value, &right_value);
}

static laws_phrase card_name(const misdeal_plugin *plugin, misdeal_card_id card) {
    laws_phrase phrase;
    misdeal_text text = MISDEAL_TEXT(phrase.text);
    misdeal_text_add(&text, misdeal_card_name(plugin, card));
    return phrase;
}

laws_phrase laws_asker_or_verb(const misdeal_plugin *plugin, const void *state, const void *move) {
    const misdeal_card_id source = misdeal_classify(plugin, state, NULL).source;
    if (source != 0) {
        return card_name(plugin, source);
    }
    return move != NULL ? laws_verb(plugin, move) : (laws_phrase){""};
}

laws_phrase laws_card_or_verb(const misdeal_plugin *plugin, misdeal_card_id card,
                              const void *move) {
    if (card != 0 && card <= plugin->card_count && plugin->game.cards[card - 1]->summary != NULL) {
        return card_name(plugin, card);
    }
    return laws_verb(plugin, move);
}
