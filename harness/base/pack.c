/* Finding the grid of ranks and suits in a table of cards. */
#include "base/pack.h"
#include "base/symptoms.h"

/* No plain pack is larger, even one of tarot cards; and fewer cards make no grid. */
enum { PACK_MIN = 8, PACK_MAX = 128 };

/* The ways to cut a name in two: `Ten of Clubs`, `Red Draw Two`, `10C` and `C10`. */
typedef enum cut { FIRST_WORD, LAST_WORD, LAST_LETTER, FIRST_LETTER, CUT_COUNT } cut;

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static size_t head_length(const char *name, cut way) {
    size_t length = way == LAST_WORD || way == LAST_LETTER ? strlen(name) - 1 : 1;
    switch (way) {
    case FIRST_WORD:
        return strcspn(name, " _-");
    case LAST_WORD:
        while (length > 0 && strchr(" _-", name[length]) == NULL) {
            length--;
        }
        return length;
    case LAST_LETTER:
        while (length > 0 && is_continuation(name[length])) {
            length--;
        }
        return length;
    default:
        while (is_continuation(name[length])) {
            length++;
        }
        return length;
    }
}

/* A card is in a grid if its row and its column span most of the table. A joker is not. */
static bool add_rank_by(const misdeal_plugin *plugin, const char *name, cut way,
                        misdeal_text *symptoms) {
    const size_t length = head_length(name, way);
    uint32_t same_heads = 0;
    uint32_t same_tails = 0;
    for (uint32_t index = 0; index < plugin->card_count; index++) {
        const char *other = plugin->game.cards[index]->name;
        const size_t other_length = head_length(other, way);
        same_heads += other_length == length && memcmp(name, other, length) == 0;
        same_tails += strcmp(name + length, other + other_length) == 0;
    }
    const uint32_t span = same_heads * same_tails;
    if (same_heads < 2 || same_tails < 2 || span > plugin->card_count ||
        3 * span < 2 * plugin->card_count) {
        return false;
    }
    if (symptoms != NULL) {
        /* There are fewer cards of a rank than of a suit. */
        const bool is_head = same_heads <= same_tails;
        char rank[MISDEAL_FAULT_NAME_MAX];
        misdeal_text text = MISDEAL_TEXT(rank);
        const char *start = is_head ? name : name + length + strspn(name + length, " _-");
        misdeal_text_add_bytes(&text, start, is_head ? length : strlen(start));
        misdeal_text_add(symptoms,
                         symptoms->length > 0 ? " " MISDEAL_RANK_MARK : MISDEAL_RANK_MARK);
        misdeal_symptom_of_name(rank, symptoms);
    }
    return true;
}

bool misdeal_add_rank(const misdeal_plugin *plugin, misdeal_card_id card, misdeal_text *symptoms) {
    if (card == 0 || card > plugin->card_count || plugin->card_count < PACK_MIN ||
        plugin->card_count > PACK_MAX || plugin->game.cards[card - 1]->summary != NULL) {
        return false;
    }
    for (cut way = FIRST_WORD; way < CUT_COUNT; way++) {
        if (add_rank_by(plugin, plugin->game.cards[card - 1]->name, way, symptoms)) {
            return true;
        }
    }
    return false;
}

bool misdeal_card_has_own_rules(const misdeal_plugin *plugin, misdeal_card_id card) {
    return card != 0 && card <= plugin->card_count && !misdeal_add_rank(plugin, card, NULL);
}
