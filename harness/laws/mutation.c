/* The changes that turn the text of a move into a near miss. */
#include "laws/mutation.h"
#include "internal/fields.h"
#include "process/process.h"

#include <inttypes.h>
#include <strings.h>

/* ---- Material ---- */

static void add_cards(laws_card_pool *pool, const misdeal_plugin *plugin,
                      const misdeal_value *value) {
    for (uint32_t index = 0; index < value->count && pool->count < MUTATION_CARD_MAX; index++) {
        const int64_t card = value->items[index];
        if (card >= 1 && card <= plugin->card_count &&
            (index == 0 || card != value->items[index - 1])) {
            pool->names[pool->count++] = misdeal_card_name(plugin, (misdeal_card_id)card);
        }
    }
}

static void add_dynamic_item(laws_material *material, laws_card_pool *pool, int64_t item) {
    const char *name = misdeal_name_text(item);
    if (name == NULL && material->number_count < MUTATION_CARD_MAX) {
        char *digits = material->numbers[material->number_count++];
        snprintf(digits, sizeof *material->numbers, "%" PRId64, item);
        name = digits;
    }
    /* One in quotes would not be a move's text, unless it is there to tell it from a count. */
    if (name != NULL && pool->count < MUTATION_CARD_MAX && strpbrk(name, "\\,;") == NULL) {
        pool->names[pool->count++] = name;
    }
}

/* An engine's cards are whatever its lists hold: the mover's own, and the last few of any other. */
static void gather_dynamic(laws_material *material, const void *state, misdeal_seat seat) {
    enum { OTHERS_MAX = 6 };
    const misdeal_document_parts document = misdeal_document_of(state);
    material->number_count = 0;
    misdeal_value value;
    for (uint32_t index = 0; index < document.counts.entry_count; index++) {
        const misdeal_path path = misdeal_entry_path(&document, &document.entries[index]);
        if (!misdeal_path_is_list(&path)) {
            continue;
        }
        misdeal_value_read(material->plugin, state, &path, MISDEAL_JUDGE, &value);
        const bool is_held = path.owner == seat;
        for (uint32_t place = is_held || value.count < OTHERS_MAX ? 0 : value.count - OTHERS_MAX;
             place < value.count; place++) {
            add_dynamic_item(material, is_held ? &material->held : &material->shown,
                             value.items[place]);
        }
    }
}

void laws_material_gather(laws_material *material, const misdeal_plugin *plugin, const void *state,
                          misdeal_seat seat) {
    material->plugin = plugin;
    material->held.count = material->shown.count = 0;
    misdeal_beat("get");
    if (plugin->engine != NULL) {
        gather_dynamic(material, state, seat);
    }
    const uint32_t seat_count = misdeal_seat_count(plugin, state);
    misdeal_value value;
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        const bool is_public = field->visible == NULL && field->seen_by == MISDEAL_EVERYBODY;
        if (field->type != MISDEAL_CARD || field->shape == MISDEAL_PER_CARD ||
            (field->visible == NULL && field->seen_by == MISDEAL_NOBODY)) {
            continue;
        }
        const bool per_seat = core_is_per_seat(field);
        for (uint32_t owner = 1; owner <= (per_seat ? seat_count : 1); owner++) {
            const misdeal_path path = {.field = field, .owner = per_seat ? (misdeal_seat)owner : 0};
            if (is_public || field->visible != NULL || owner == seat) {
                misdeal_value_read(plugin, state, &path, seat, &value);
                add_cards(is_public ? &material->shown : &material->held, plugin, &value);
            }
        }
    }
}

/* Returns the length of `name`, without any quotes, if `text` starts with it as whole words. */
static size_t match_length(const char *name, const char *text) {
    name += *name == '"';
    size_t length = 0;
    while (name[length] != '\0' && name[length] == text[length]) {
        length++;
    }
    const bool is_whole = name[length] == '\0' || name[length] == '"';
    return is_whole && !misdeal_is_word_character(text[length]) ? length : 0;
}

/* Returns the length of the longest name of a card that `text` starts with, as formats spell it. */
static size_t card_name_length(const laws_material *material, const char *text) {
    const misdeal_plugin *plugin = material->plugin;
    size_t longest = 0;
    for (uint32_t index = 0; index < plugin->card_count; index++) {
        const size_t length = match_length(plugin->game.cards[index]->name, text);
        longest = length > longest ? length : longest;
    }
    for (uint32_t index = 0; plugin->engine != NULL && index < material->held.count; index++) {
        const size_t length = match_length(material->held.names[index], text);
        longest = length > longest ? length : longest;
    }
    return longest;
}

void laws_sentence_read(laws_sentence *sentence, const laws_material *material, const void *move) {
    misdeal_text text = MISDEAL_TEXT(sentence->text);
    misdeal_call_format(material->plugin, move, &text);
    sentence->length = (uint16_t)text.length;
    sentence->tokens[0] = (laws_token){.end = (uint16_t)strcspn(text.bytes, " ")};
    sentence->token_count = 1;
    for (size_t at = sentence->tokens[0].end;
         at < text.length && sentence->token_count < MUTATION_TOKEN_MAX;) {
        if (!misdeal_is_word_character(text.bytes[at])) {
            at++;
            continue;
        }
        size_t end = at + card_name_length(material, text.bytes + at);
        const bool is_card = end > at;
        while (misdeal_is_word_character(text.bytes[end])) {
            end++;
        }
        sentence->tokens[sentence->token_count++] =
            (laws_token){(uint16_t)at, (uint16_t)end, is_card};
        at = end;
    }
}

/* ---- Choosing ---- */

typedef struct change {
    const laws_material *material;
    const laws_sentence *base;
    const laws_sentence *donor;
    misdeal_stream *random;
    misdeal_text *result;
    laws_token token; /* the argument of `base` to change; if it has none, its empty end */
} change;

static uint32_t pick(const change *edit, uint32_t count) {
    return (uint32_t)misdeal_random_below(edit->random, count);
}

static laws_token pick_argument(const change *edit, const laws_sentence *sentence) {
    if (sentence->token_count == 1) {
        return (laws_token){.start = sentence->length, .end = sentence->length};
    }
    return sentence->tokens[1 + pick(edit, sentence->token_count - 1U)];
}

static void add_part(const change *edit, const laws_sentence *sentence, size_t start, size_t end) {
    misdeal_text_add_bytes(edit->result, sentence->text + start, end - start);
}

/* Writes the text before the token, ending in a space if the token is a new last one. */
static void add_head(const change *edit) {
    add_part(edit, edit->base, 0, edit->token.start);
    if (edit->token.start == edit->base->length) {
        misdeal_text_add(edit->result, " ");
    }
}

static void add_tail(const change *edit) {
    add_part(edit, edit->base, edit->token.end, edit->base->length);
}

/* Writes a card: most often one that the mover holds, else one of this move, the table or any. */
static void add_some_card(const change *edit) {
    const laws_material *material = edit->material;
    const uint32_t draw = pick(edit, 8);
    const laws_token token = pick_argument(edit, edit->base);
    if (draw < 2 && token.is_card && token.start != edit->token.start) {
        add_part(edit, edit->base, token.start, token.end);
        return;
    }
    const laws_card_pool *pool = draw < 5 ? &material->held : &material->shown;
    const uint32_t card_count = material->plugin->card_count;
    const char *name = "none";
    if ((draw < 7 || card_count == 0) && pool->count > 0) {
        name = pool->names[pick(edit, pool->count)];
    } else if (card_count > 0) {
        name = misdeal_card_name(material->plugin, (misdeal_card_id)(1 + pick(edit, card_count)));
    }
    name += *name == '"';
    misdeal_text_add_bytes(edit->result, name, strcspn(name, "\""));
}

/* Returns one of `words`, if the token is among them; else null. */
static const char *word_like_token(const change *edit, const char *const *words) {
    const size_t length = (size_t)(edit->token.end - edit->token.start);
    const char *typed = edit->base->text + edit->token.start;
    uint32_t count = 0;
    bool found = false;
    for (; words != NULL && words[count] != NULL; count++) {
        found |= misdeal_lower(words[count][0]) == misdeal_lower(typed[0]) &&
                 strncasecmp(words[count], typed, length) == 0 && words[count][length] == '\0';
    }
    return found ? words[pick(edit, count)] : NULL;
}

/* Returns a word that the game uses where it uses the token, or null. */
static const char *sibling_word(const change *edit) {
    static const char *const answers[] = {"yes", "no", NULL};
    const misdeal_plugin *plugin = edit->material->plugin;
    const char *word = word_like_token(edit, answers);
    for (uint32_t index = 0; index < plugin->field_count && word == NULL; index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        word = word_like_token(edit, field->words);
        for (const misdeal_field *member = field->members;
             member != NULL && member->path != NULL && word == NULL; member++) {
            word = word_like_token(edit, member->words);
        }
    }
    return word;
}

/* ---- Changes ---- */

static void swap_for_card(const change *edit) {
    add_head(edit);
    add_some_card(edit);
    add_tail(edit);
}

static void swap_for_donor_argument(const change *edit) {
    const laws_token borrowed = pick_argument(edit, edit->donor);
    add_head(edit);
    add_part(edit, edit->donor, borrowed.start, borrowed.end);
    add_tail(edit);
}

/* Counts the token's last digits one up or down, which serves `3`, `#2`, `p1` and `c1` alike. */
static void step_number(const change *edit) {
    const char *text = edit->base->text;
    size_t start = edit->token.end;
    int64_t number = 0;
    for (int64_t unit = 1;
         start > edit->token.start && misdeal_is_digit(text[start - 1]) && unit < INT32_MAX;
         unit *= 10) {
        number += unit * (text[--start] - '0');
    }
    add_part(edit, edit->base, 0, start);
    misdeal_text_format(edit->result, "%" PRId64, pick(edit, 2) == 0 ? number + 1 : number - 1);
    add_tail(edit);
}

/* Swaps the token for another of its sort. */
static void swap_alike(const change *edit) {
    if (edit->token.is_card || edit->token.start == edit->token.end) {
        swap_for_card(edit);
        return;
    }
    if (misdeal_is_digit(edit->base->text[edit->token.end - 1])) {
        step_number(edit);
        return;
    }
    const char *word = sibling_word(edit);
    if (word == NULL) {
        (pick(edit, 2) == 0 ? swap_for_card : swap_for_donor_argument)(edit);
        return;
    }
    add_head(edit);
    misdeal_text_add(edit->result, word);
    add_tail(edit);
}

static void add_item(const change *edit) {
    if (!edit->token.is_card) {
        swap_alike(edit);
        return;
    }
    add_part(edit, edit->base, 0, edit->base->length);
    misdeal_text_add(edit->result, ", ");
    add_some_card(edit);
}

static void double_item(const change *edit) {
    if (!edit->token.is_card) {
        swap_alike(edit);
        return;
    }
    add_part(edit, edit->base, 0, edit->token.end);
    misdeal_text_add(edit->result, ", ");
    add_part(edit, edit->base, edit->token.start, edit->base->length);
}

/* Drops the token if it is an item of a list, and otherwise all from it on. */
static void drop_item(const change *edit) {
    const char *text = edit->base->text;
    size_t start = edit->token.start;
    if (text[edit->token.end] == ',') {
        add_part(edit, edit->base, 0, start);
        add_part(edit, edit->base, edit->token.end + 1U, edit->base->length);
        return;
    }
    while (start > 0 && !misdeal_is_word_character(text[start - 1])) {
        start--;
    }
    add_part(edit, edit->base, 0, start);
}

static void raise_rank(const change *edit) {
    if (!edit->token.is_card || edit->base->text[edit->token.end] == '#') {
        swap_alike(edit);
        return;
    }
    add_part(edit, edit->base, 0, edit->token.end);
    misdeal_text_add(edit->result, "#2");
    add_tail(edit);
}

static void choose_none(const change *edit) {
    add_part(edit, edit->base, 0, edit->base->tokens[0].end);
    misdeal_text_add(edit->result, " none");
}

static void add_some_verb(const change *edit) {
    const misdeal_plugin *plugin = edit->material->plugin;
    if (plugin->verb_count > 0) {
        misdeal_text_add(edit->result, plugin->game.verbs[pick(edit, plugin->verb_count)]);
    } else {
        add_part(edit, edit->donor, 0, edit->donor->tokens[0].end);
    }
}

static void swap_verb(const change *edit) {
    add_some_verb(edit);
    add_part(edit, edit->base, edit->base->tokens[0].end, edit->base->length);
}

static void use_verb_on_card(const change *edit) {
    add_some_verb(edit);
    misdeal_text_add(edit->result, " ");
    add_some_card(edit);
}

/* Goes on after the token as the donor does after one of its own: this moves whole clauses. */
static void splice(const change *edit) {
    const laws_token joint = edit->donor->tokens[pick(edit, edit->donor->token_count)];
    add_part(edit, edit->base, 0, edit->token.end);
    add_part(edit, edit->donor, joint.end, edit->donor->length);
}

/* Each is as likely as it is frequent here. */
static void (*const changes[])(const change *edit) = {
    swap_alike, swap_alike,       swap_alike,       swap_alike,    swap_for_donor_argument,
    add_item,   double_item,      drop_item,        raise_rank,    choose_none,
    swap_verb,  use_verb_on_card, use_verb_on_card, add_some_verb, add_some_verb,
    splice,
};

void laws_mutate(const laws_material *material, const laws_sentence *base,
                 const laws_sentence *donor, misdeal_stream *random, misdeal_text *result) {
    change edit = {
        .material = material, .base = base, .donor = donor, .random = random, .result = result};
    edit.token = pick_argument(&edit, base);
    changes[pick(&edit, sizeof changes / sizeof changes[0])](&edit);
}
