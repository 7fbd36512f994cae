/* Describing a move or a position as a sample. Its first line is
 *
 *     s FLAGS MOVER SEATS HAS-ARGUMENT \t VERB \t IT \t SOURCE
 *
 * and each further line is an entry: KIND FLAGS OWNER BEFORE AFTER \t PATH \t TEXT. */
#include "tools/learn/private.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TEXT_MAX = 2 * MISDEAL_PATH_TEXT_MAX, DISTINCT_ITEM_MAX = 24, NUMBER_MAX = 1 << 30 };

typedef struct describer {
    FILE *note;
    const misdeal_plugin *plugin;
    const spec_scope *before;
    spec_scope after;
    bool is_second_walk; /* over the paths that only the position after the move has */
    unsigned flags;      /* of the path in hand */
} describer;

typedef struct phrase {
    char text[TEXT_MAX];
} phrase;

MISDEAL_PRINTF(1, 2) static phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static void write_entry(const describer *work, learn_term_kind kind, misdeal_seat owner,
                        int64_t before, int64_t after, const char *path, const char *text) {
    if ((before != 0 || after != 0) && strpbrk(text, "\t\n") == NULL &&
        strpbrk(path, "\t\n") == NULL) {
        before = before > NUMBER_MAX ? NUMBER_MAX : before < -NUMBER_MAX ? -NUMBER_MAX : before;
        after = after > NUMBER_MAX ? NUMBER_MAX : after < -NUMBER_MAX ? -NUMBER_MAX : after;
        fprintf(work->note, "%c %u %u %d %d\t%s\t%s\n", kind, work->flags, (unsigned)owner,
                (int)before, (int)after, path, text);
    }
}

/* ---- Names ---- */

/* Returns an engine's name as a spec must spell it, for it not to be read as a path or a word of
 * the language. After `+=`, any word in lower case is a path. */
static phrase quoted(const misdeal_plugin *plugin, const char *name, bool takes_lower_case) {
    static const char *const reserved[] = {"me",  "next", "others", "it", "if",
                                           "and", "or",   "for",    NULL};
    const char *card = name;
    const char *word = name;
    bool is_plain = !misdeal_is_digit(name[0]) &&
                    (takes_lower_case || misdeal_lower(name[0]) != name[0]) &&
                    misdeal_take_one_of(&word, reserved) == 0;
    for (const char *letter = name; *letter != '\0'; letter++) {
        is_plain &= misdeal_is_word_character(*letter);
    }
    is_plain |= plugin->engine == NULL || name[0] == '"' ||
                name[strspn(name, "-0123456789")] == '\0' ||
                (misdeal_take_card(&card, plugin->game.cards) != 0 && *card == '\0');
    return phrase_of(is_plain ? "%s" : "\"%s\"", name);
}

static phrase item_name(const describer *work, const misdeal_path *path, int64_t item,
                        bool takes_lower_case) {
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(bytes);
    misdeal_item_format(work->plugin, path, item, &name);
    return quoted(work->plugin, bytes, takes_lower_case);
}

static phrase path_name(const misdeal_plugin *plugin, const misdeal_path *path) {
    phrase name;
    misdeal_text text = MISDEAL_TEXT(name.text);
    misdeal_path_format(plugin, path, &text);
    if (path->owner != 0) {
        name.text[1] = 'N';
    }
    return name;
}

/* Puts `*` for each key that is a number, and returns the dot before the first, or null. */
static char *star_numbers(char *name) {
    char *first = NULL;
    for (char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        const size_t length = strspn(dot + 1, "0123456789");
        if (length > 0 && (dot[1 + length] == '.' || dot[1 + length] == '\0')) {
            dot[1] = '*';
            memmove(dot + 2, dot + 1 + length, strlen(dot + 1 + length) + 1);
            first = first != NULL ? first : dot;
        }
    }
    return first;
}

/* Returns the dot before the last key of a path that has several, not counting its seat. */
static char *last_dot(char *name, const misdeal_path *path) {
    return strrchr(name + (path->owner != 0 ? strlen("pN.") : 0), '.');
}

static bool is_card_key(const misdeal_spec *spec, int64_t key) {
    bool is_card = false;
    for (uint32_t card = 1; card <= spec->plugin->card_count; card++) {
        is_card |= spec->card_keys[card] == key;
    }
    return is_card;
}

void learn_name_zone(const spec_scope *scope, const misdeal_path *path, misdeal_text *name) {
    phrase zone = phrase_of("%s", misdeal_path_name(path));
    char *cut = misdeal_path_is_dynamic(path) ? star_numbers(zone.text) : NULL;
    char *dot = misdeal_path_is_dynamic(path) ? last_dot(zone.text, path) : NULL;
    if (cut == NULL && dot != NULL) {
        const int64_t key = spec_key(dot + 1, strlen(dot + 1));
        cut = key == scope->move->it || is_card_key(scope->spec, key) ? dot : NULL;
    }
    /* `pN` by itself is no path. */
    cut = cut != NULL && cut == zone.text + strlen("pN") && path->owner != 0 ? cut + strlen(".*")
                                                                             : cut;
    misdeal_text_add_bytes(name, zone.text,
                           cut != NULL ? (size_t)(cut - zone.text) : strlen(zone.text));
}

bool learn_has_plain_argument(const spec_move *move) {
    return move->it_text[0] != '\0' && !move->is_list &&
           strlen(move->it_text) < MISDEAL_NAME_LENGTH_MAX && strchr(move->it_text, ',') == NULL &&
           move->it_text[strspn(move->it_text, "-0123456789")] != '\0';
}

static phrase argument_name(const misdeal_plugin *plugin, const spec_move *move) {
    const bool may_pass_for_card = plugin->engine != NULL && plugin->card_count > 0 &&
                                   move->card == 0 &&
                                   misdeal_lower(move->it_text[0]) != move->it_text[0];
    return may_pass_for_card ? phrase_of("\"%s\"", move->it_text)
                             : quoted(plugin, move->it_text, true);
}

/* ---- Single values ---- */

static bool is_seat(const misdeal_path *path) {
    return misdeal_path_declaration(path)->type == MISDEAL_SEAT;
}

static bool is_it(const describer *work, int64_t key) {
    const spec_move *move = work->before->move;
    return move != NULL && move->count == 1 && move->it == key;
}

static void write_fact(const describer *work, const misdeal_path *path, const char *name,
                       int64_t item, bool was_so, bool is_so) {
    /* A target may be a seat or a card, and an engine names its seats as it names anything. */
    const phrase value = item_name(work, path, item, true);
    const char *rest = value.text;
    const misdeal_seat seat = misdeal_take_seat(&rest);
    if (seat != 0 && *rest == '\0' && misdeal_path_declaration(path)->type != MISDEAL_WORD &&
        !is_card_key(work->before->spec, spec_item_key(work->before, path, item))) {
        write_entry(work, LEARN_FACT, seat, was_so && path->owner == 0, is_so && path->owner == 0,
                    name, phrase_of("%s = pN", name).text);
        return;
    }
    write_entry(work, LEARN_FACT, path->owner, was_so, is_so, name,
                phrase_of("%s = %s", name, value.text).text);
    if (is_it(work, spec_item_key(work->before, path, item))) {
        write_entry(work, LEARN_FACT, path->owner, was_so, is_so, name,
                    phrase_of("%s = it", name).text);
    }
}

static void write_scalar(const describer *work, const misdeal_path *path, const char *name,
                         int64_t before, int64_t after) {
    const bool is_number = misdeal_path_is_dynamic(path)
                               ? before < MISDEAL_NAME_MIN && after < MISDEAL_NAME_MIN &&
                                     (before != MISDEAL_ABSENT || after != MISDEAL_ABSENT)
                               : misdeal_path_declaration(path)->type == MISDEAL_NUMBER;
    if (!is_number) {
        write_fact(work, path, name, before, true, before == after);
        if (before != after) {
            write_fact(work, path, name, after, false, true);
        }
        return;
    }
    before = before == MISDEAL_ABSENT ? 0 : before;
    after = after == MISDEAL_ABSENT ? 0 : after;
    phrase of_it = phrase_of("%s", name);
    char *dot = last_dot(of_it.text, path);
    const bool is_of_it =
        dot != NULL && path->member == NULL &&
        (misdeal_path_is_dynamic(path) || path->field->shape == MISDEAL_PER_CARD) &&
        is_it(work, spec_key(dot + 1, strlen(dot + 1)));
    /* The change is told under the name that all cards share. */
    write_entry(work, LEARN_NUMBER, path->owner, before, is_of_it ? before : after, name, name);
    if (is_of_it) {
        *dot = '\0';
        const phrase general = phrase_of("%s.it", of_it.text);
        write_entry(work, LEARN_NUMBER, path->owner, before, after, general.text, general.text);
    }
}

/* ---- Lists ---- */

typedef struct item_change {
    int64_t item, delta;
} item_change;

/* Stores by how much the copies of each item differ, and returns how many do. */
static size_t compare_lists(const misdeal_value *before, const misdeal_value *after,
                            item_change *changes) {
    size_t count = 0;
    for (uint32_t index = 0; index < before->count + after->count; index++) {
        const bool is_old = index < before->count;
        const int64_t item = is_old ? before->items[index] : after->items[index - before->count];
        size_t place = 0;
        while (place < count && changes[place].item != item) {
            place++;
        }
        changes[place] =
            (item_change){item, (place < count ? changes[place].delta : 0) + (is_old ? -1 : 1)};
        count += place == count;
    }
    size_t kept = 0;
    for (size_t place = 0; place < count; place++) {
        changes[kept] = changes[place];
        kept += changes[place].delta != 0 && changes[place].item != MISDEAL_ABSENT;
    }
    return kept;
}

static void write_gains(const describer *work, const misdeal_path *path, const char *name,
                        const item_change *changes, size_t count) {
    uint64_t digest = 0;
    for (size_t index = 0; index < count; index++) {
        digest += (uint64_t)changes[index].delta *
                  spec_digest(spec_item_key(work->before, path, changes[index].item));
    }
    const uint64_t named = work->before->move->digest;
    if (count > 0 && (digest == named || digest == -named)) {
        write_entry(work, LEARN_GAIN, path->owner, 0, 1, name,
                    phrase_of("%s %c= it", name, digest == named ? '+' : '-').text);
    }
    if (count != 1) {
        return;
    }
    const char sign = changes->delta > 0 ? '+' : '-';
    const int64_t copies = llabs(changes->delta);
    if (is_seat(path) && changes->item > 0 && changes->item <= MISDEAL_SEAT_MAX) {
        write_entry(work, LEARN_GAIN, (misdeal_seat)changes->item, 0,
                    copies == 1 && path->owner == 0, name, phrase_of("%s %c= pN", name, sign).text);
    } else if (!misdeal_item_is_number(path, changes->item)) {
        write_entry(work, LEARN_GAIN, path->owner, 0, 1, name,
                    phrase_of("%s %c= %s%s", name, sign,
                              copies > 1 ? phrase_of("%" PRId64 " ", copies).text : "",
                              item_name(work, path, changes->item, false).text)
                        .text);
    }
}

static void write_contents(const describer *work, const misdeal_path *path, const char *name,
                           const misdeal_value *list, item_change *items) {
    const size_t count = compare_lists(list, &(misdeal_value){.count = 0}, items);
    for (size_t index = 0; index < count && count <= DISTINCT_ITEM_MAX; index++) {
        const int64_t item = items[index].item;
        if (is_seat(path)) {
            write_entry(work, LEARN_HAS, (misdeal_seat)item, path->owner == 0, 0, name,
                        phrase_of("%s has pN", name).text);
            continue;
        }
        write_entry(work, LEARN_HAS, path->owner, 1, 0, name,
                    phrase_of("%s has %s", name, item_name(work, path, item, true).text).text);
        if (is_it(work, spec_item_key(work->before, path, item))) {
            write_entry(work, LEARN_HAS, path->owner, 1, 0, name,
                        phrase_of("%s has it", name).text);
        }
    }
}

static void write_top(const describer *work, const misdeal_path *list, const misdeal_field *member,
                      const char *name) {
    spec_term term = {SPEC_TOP, (spec_role)list->owner, 1, .path = *list};
    term.path.member = member;
    misdeal_path path;
    misdeal_value value;
    spec_read(work->before, &term, &path, &value);
    /* Only conditions are learned of a top: what a move does to it follows from the list. */
    write_scalar(
        work, &term.path,
        phrase_of("%s.top%s%s", name, member != NULL ? "." : "", member != NULL ? member->path : "")
            .text,
        value.items[0], value.items[0]);
}

static void write_list(const describer *work, const misdeal_path *path, const char *name,
                       const misdeal_value *before, const misdeal_value *after) {
    item_change changes[2 * MISDEAL_LIST_MAX];
    const misdeal_field *field = path->field;
    write_entry(work, LEARN_NUMBER, path->owner, before->count, after->count, name,
                phrase_of("%s.count", name).text);
    /* What lies in a deck that nobody sees is chance, and explains nothing. */
    if (field->seen_by != MISDEAL_NOBODY &&
        (field->shape != MISDEAL_TOP_FIRST || field->visible == NULL)) {
        write_contents(work, path, name, before, changes);
        for (const misdeal_field *member = field->members;
             before->count > 0 && field->shape == MISDEAL_TOP_FIRST && member != NULL &&
             member->path != NULL;
             member++) {
            if (member->shape == MISDEAL_ONE) {
                write_top(work, path, member, name);
            }
        }
        if (before->count > 0 &&
            (field->shape == MISDEAL_TOP_FIRST || field->shape == MISDEAL_OLDEST_FIRST)) {
            write_top(work, path, NULL, name);
        }
    }
    if (!misdeal_value_identical(before, after)) {
        write_gains(work, path, name, changes, compare_lists(before, after, changes));
    }
}

/* ---- Paths ---- */

static unsigned flags_of(const misdeal_plugin *plugin, const misdeal_path *path) {
    const misdeal_field *field = path->field;
    const misdeal_path_rules rules =
        misdeal_path_is_dynamic(path)
            ? plugin->engine->rules_of(plugin->engine, misdeal_path_name(path))
            : (misdeal_path_rules){.conserved = (field->flags & MISDEAL_CONSERVED) != 0 ? "" : NULL,
                                   .has_range = field->minimum != 0 || field->maximum != 0 ||
                                                !field->place.is_signed};
    return ((field->flags & MISDEAL_INTERNAL) != 0 ? LEARN_INTERNAL : 0) |
           (spec_is_free(plugin, path) ? LEARN_FREE : 0) | (rules.has_range ? 0 : LEARN_UNBOUNDED) |
           (rules.conserved != NULL ? LEARN_DECLARED : 0);
}

static bool describe_path(const misdeal_path *path, void *context) {
    describer *work = context;
    const void *before_state = work->before->state;
    phrase name = path_name(work->plugin, path);
    if (path->member != NULL ||
        (work->is_second_walk && misdeal_state_has_path(before_state, path)) ||
        (misdeal_path_is_dynamic(path) && star_numbers(name.text) != NULL)) {
        return true;
    }
    misdeal_path whole = *path;
    if (misdeal_path_is_dynamic(path)) {
        /* The shape that a path has in one position may not read what it holds in the other. */
        misdeal_path_parse_as(work->plugin, name.text, path->owner, &whole, NULL);
    }
    misdeal_value before;
    misdeal_value after;
    misdeal_value_read(work->plugin, before_state, &whole, MISDEAL_JUDGE, &before);
    misdeal_value_read(work->plugin, work->after.state, &whole, MISDEAL_JUDGE, &after);
    work->flags = flags_of(work->plugin, path);
    if (spec_is_list(path, before_state, work->after.state)) {
        write_list(work, &whole, name.text, &before, &after);
    } else {
        write_scalar(work, &whole, name.text, before.count > 0 ? before.items[0] : MISDEAL_ABSENT,
                     after.count > 0 ? after.items[0] : MISDEAL_ABSENT);
    }
    return true;
}

/* Returns a card as a small number that is not 0. */
static int64_t short_key(int64_t key) {
    return (int64_t)(spec_digest(key) % (NUMBER_MAX - 1)) + 1;
}

static void write_flows(const describer *work, const misdeal_path *path) {
    misdeal_value before;
    misdeal_value after;
    misdeal_value_read(work->plugin, work->before->state, path, MISDEAL_JUDGE, &before);
    misdeal_value_read(work->plugin, work->after.state, path, MISDEAL_JUDGE, &after);
    phrase name = path_name(work->plugin, path);
    star_numbers(name.text);
    if (spec_is_list(path, work->before->state, work->after.state)) {
        item_change changes[2 * MISDEAL_LIST_MAX];
        const size_t count = compare_lists(&before, &after, changes);
        int64_t growth = 0;
        for (const item_change *change = changes; change < changes + count; change++) {
            const bool is_number = misdeal_item_is_number(path, change->item);
            growth += change->delta;
            write_entry(work, is_number ? LEARN_AMOUNT : LEARN_CARDS, path->owner,
                        is_number ? 0 : short_key(spec_item_key(work->before, path, change->item)),
                        is_number ? change->delta * (change->item % NUMBER_MAX) : change->delta,
                        name.text, name.text);
        }
        write_entry(work, LEARN_AMOUNT, path->owner, 0, growth, name.text,
                    phrase_of("%s.count", name.text).text);
        return;
    }
    int64_t delta = 0;
    delta -= before.count > 0 && misdeal_item_is_number(path, before.items[0])
                 ? before.items[0] % NUMBER_MAX
                 : 0;
    delta += after.count > 0 && misdeal_item_is_number(path, after.items[0])
                 ? after.items[0] % NUMBER_MAX
                 : 0;
    char *dot = last_dot(name.text, path);
    if (path->field->shape != MISDEAL_PER_CARD) {
        write_entry(work, LEARN_AMOUNT, path->owner, 0, delta, name.text, name.text);
    }
    if (dot != NULL && delta != 0 &&
        (misdeal_path_is_dynamic(path) || path->field->shape == MISDEAL_PER_CARD)) {
        *dot = '\0';
        write_entry(work, LEARN_CARDS, path->owner, short_key(spec_key(dot + 1, strlen(dot + 1))),
                    delta, name.text, name.text);
    }
}

static bool describe_change(const misdeal_path *path, void *context) {
    describer *work = context;
    char bytes[TEXT_MAX];
    misdeal_text zone = MISDEAL_TEXT(bytes);
    learn_name_zone(work->before, path, &zone);
    work->flags = flags_of(work->plugin, path);
    /* A record that changes leaves its list as it was. */
    write_entry(work, LEARN_CHANGE, path->owner, path->member != NULL, 1, bytes, bytes);
    if (path->member == NULL) {
        write_flows(work, path);
    }
    return true;
}

static void describe_argument(describer *work, const spec_move *move) {
    work->flags = 0;
    if (learn_has_plain_argument(move)) {
        write_entry(work, LEARN_FACT, 0, 1, 1, "it",
                    phrase_of("it = %s", argument_name(work->plugin, move).text).text);
    } else if (move->count == 1 && move->it < MISDEAL_NAME_MIN) {
        write_entry(work, LEARN_NUMBER, 0, move->it, move->it, "it", "it");
    }
    write_entry(work, LEARN_NUMBER, 0, move->count, move->count, "it", "it.count");
}

void learn_write_sample(FILE *note, const spec_outcome *outcome, unsigned flags) {
    const spec_scope *scope = &outcome->scope;
    const misdeal_plugin *plugin = scope->spec->plugin;
    const spec_move *move = scope->move;
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text source = MISDEAL_TEXT(bytes);
    spec_source(scope, outcome->move, &source);
    flags |= spec_source(scope, NULL, NULL) != 0 ? LEARN_WAS_ASKED : 0;
    fprintf(note, "s %u %u %u %d\t%s\t%s\t%s\n", flags, (unsigned)scope->me, scope->seat_count,
            move != NULL && move->count > 0, move != NULL ? move->verb_text : "",
            move != NULL && learn_has_plain_argument(move) ? argument_name(plugin, move).text : "",
            quoted(plugin, bytes, true).text);
    describer work = {.note = note, .plugin = plugin, .before = scope, .after = *scope};
    work.after.state = outcome->after;
    misdeal_beat("get");
    misdeal_path_each(plugin, scope->state, describe_path, &work);
    if (move == NULL) {
        return;
    }
    if (plugin->engine != NULL) {
        work.is_second_walk = true;
        misdeal_path_each(plugin, outcome->after, describe_path, &work);
    }
    misdeal_each_difference(plugin, scope->state, outcome->after, MISDEAL_JUDGE, describe_change,
                            &work);
    describe_argument(&work, move);
}

void learn_write_offer(FILE *note, const misdeal_spec *spec, const spec_move *move) {
    const describer work = {.note = note};
    write_entry(&work, LEARN_OFFER, 0, 1, 1, move->verb_text, "");
    if (learn_has_plain_argument(move)) {
        write_entry(&work, LEARN_OFFER, 0, 1, 1, move->verb_text,
                    argument_name(spec->plugin, move).text);
    }
}
