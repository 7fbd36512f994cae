/* Reading the symptoms of a fault from its message, and comparing them. */
#include "base/symptoms.h"

#include <ctype.h>
#include <misdeal/core.h>

/* One move seldom draws more cards than this, so a longer pile is not about to be refilled. */
enum { SHORT_PILE_MAX = 4 };

typedef struct word {
    const char *start;
    size_t length;
    bool is_doubtful;
} word;

static bool is_word(word given, const char *text, size_t length) {
    return given.length == length && strncasecmp(given.start, text, length) == 0;
}

static bool is_text(word given, const char *text) {
    return is_word(given, text, strlen(text));
}

/* ---- Comparing ---- */

/* It ends at a rank. */
static bool next_symptom(const char **cursor, word *symptom) {
    *cursor += strspn(*cursor, " ");
    if (strncmp(*cursor, MISDEAL_RANK_MARK, strlen(MISDEAL_RANK_MARK)) == 0) {
        return false;
    }
    const size_t length = strcspn(*cursor, " ");
    const bool is_doubtful = length > 0 && (*cursor)[length - 1] == '?';
    *symptom = (word){*cursor, length - is_doubtful, is_doubtful};
    *cursor += length;
    return length > 0;
}

static bool has(const char *symptoms, word wanted) {
    for (word symptom; next_symptom(&symptoms, &symptom);) {
        if (is_word(symptom, wanted.start, wanted.length)) {
            return true;
        }
    }
    return false;
}

/* What does not fit is left out whole. */
static void add(misdeal_text *symptoms, word symptom) {
    if (!has(symptoms->bytes, symptom) &&
        symptoms->length + symptom.length + sizeof " ?" <= symptoms->capacity) {
        misdeal_text_format(symptoms, "%s%.*s%s", symptoms->length > 0 ? " " : "",
                            (int)symptom.length, symptom.start, symptom.is_doubtful ? "?" : "");
    }
}

/* Fields such as `pending.card` and `pending.step` describe one thing. Where several are wrong the
 * thing is, and which others differ depends on the position. */
static bool has_group_of(const char *symptoms, word member) {
    const char *dot = memrchr(member.start, '.', member.length);
    const size_t length = dot != NULL ? (size_t)(dot + 1 - member.start) : 0;
    if (length == 0 || is_text((word){.start = member.start, .length = length}, "pN.")) {
        return false;
    }
    unsigned count = 0;
    for (word symptom; next_symptom(&symptoms, &symptom);) {
        count += symptom.length > length && memcmp(symptom.start, member.start, length) == 0;
    }
    return count > 2;
}

static bool ranks_differ(const char *left, const char *right) {
    left = misdeal_symptoms_rank(left);
    right = misdeal_symptoms_rank(right);
    return *left != '\0' && *right != '\0' && strcmp(left, right) != 0;
}

bool misdeal_symptoms_overlap(const char *left, const char *right) {
    const char *cursor = left;
    for (word symptom; next_symptom(&cursor, &symptom);) {
        if (has(right, symptom)) {
            return !ranks_differ(left, right);
        }
    }
    return false;
}

/* One doubtful symptom may join others that are in doubt: a refill touches one more list. */
bool misdeal_symptoms_explain(const char *cause, const char *seen) {
    if (ranks_differ(cause, seen)) {
        return false;
    }
    unsigned shared_count = 0;
    unsigned doubtful_count = 0;
    for (word symptom; cause[0] != '\0' && next_symptom(&seen, &symptom);) {
        if (has(cause, symptom) || has_group_of(cause, symptom)) {
            shared_count += symptom.is_doubtful;
        } else if (symptom.is_doubtful) {
            doubtful_count++;
        } else {
            return false;
        }
    }
    return doubtful_count == 0 || (doubtful_count == 1 && shared_count > 0);
}

bool misdeal_symptoms_match(const char *left, const char *right) {
    return misdeal_symptoms_explain(left, right) && misdeal_symptoms_explain(right, left);
}

bool misdeal_symptoms_include(const char *whole, const char *part) {
    for (word symptom; next_symptom(&part, &symptom);) {
        if (!has(whole, symptom)) {
            return false;
        }
    }
    return true;
}

void misdeal_symptoms_select(const char *symptoms, const char *others, bool shared,
                             misdeal_text *selected) {
    for (word symptom; next_symptom(&symptoms, &symptom);) {
        if (has(others, symptom) == shared) {
            add(selected, symptom);
        }
    }
}

/* ---- The words of a message ---- */

typedef struct reading {
    const char *cursor;
    char last_mark; /* the punctuation before the word, or 0 */
} reading;

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '.' || letter == '#';
}

/* What is quoted or in brackets is a move or a value, and is passed over. */
static bool next_word(reading *read, word *found) {
    const char *cursor = read->cursor;
    read->last_mark = 0;
    for (char previous = 'x'; *cursor != '\0' && !is_in_word(*cursor); previous = *cursor++) {
        const bool opens = strchr("`\"(", *cursor) != NULL || (*cursor == '\'' && previous == ' ');
        const char *end = opens ? strchr(cursor + 1, *cursor == '(' ? ')' : *cursor) : NULL;
        /* One word in quotes may well be a field. */
        if (end != NULL &&
            (*cursor == '(' || memchr(cursor, ' ', (size_t)(end - cursor)) != NULL)) {
            cursor = end;
        } else if (strchr(";,:", *cursor) != NULL) {
            read->last_mark = *cursor;
        }
    }
    *found = (word){.start = cursor};
    for (; is_in_word(*cursor); cursor++) {
        found->length = *cursor != '.' ? (size_t)(cursor + 1 - found->start) : found->length;
    }
    read->cursor = cursor;
    return cursor > found->start;
}

/* Takes `p3.` off a path, and returns the seat, or 0. */
static misdeal_seat take_seat(word *path) {
    const bool has_seat = path->length > strlen("pN.") && path->start[0] == 'p' &&
                          isdigit((unsigned char)path->start[1]) && path->start[2] == '.';
    const misdeal_seat seat = has_seat ? (misdeal_seat)(path->start[1] - '0') : 0;
    path->start += has_seat ? strlen("pN.") : 0;
    path->length -= has_seat ? strlen("pN.") : 0;
    return seat;
}

static bool starts_path(word path, const char *field_path) {
    const size_t length = strlen(field_path);
    return path.length >= length && strncasecmp(path.start, field_path, length) == 0 &&
           (path.length == length || path.start[length] == '.');
}

static bool is_per_seat(const misdeal_field *field) {
    return strncmp(field->path, "pN.", strlen("pN.")) == 0;
}

/* Returns the field that a path is in, whatever its seat, card or record; or null. */
static const misdeal_field *field_of(const misdeal_plugin *plugin, word path, bool has_seat) {
    const misdeal_field *best = NULL;
    size_t best_rank = 0;
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        const char *own = field->path + (is_per_seat(field) ? strlen("pN.") : 0);
        const size_t rank = 2 * strlen(own) + (is_per_seat(field) == has_seat);
        if (starts_path(path, own) && rank > best_rank) {
            best = field;
            best_rank = rank;
        }
    }
    return best;
}

/* ---- Fields ---- */

static bool is_card_list(const misdeal_field *field) {
    return field->type == MISDEAL_CARD && field->shape != MISDEAL_ONE;
}

bool misdeal_symptoms_name_cards(const misdeal_plugin *plugin, const char *symptoms) {
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        if (is_card_list(field) && misdeal_symptoms_include(symptoms, field->path)) {
            return true;
        }
    }
    return false;
}

bool misdeal_symptoms_name_fields(const misdeal_plugin *plugin, const char *symptoms) {
    const char *cursor = symptoms;
    word first;
    /* Plain words are all doubtful, and of fields only lists of cards may be. */
    return next_symptom(&cursor, &first) && (!first.is_doubtful || strchr(symptoms, '.') != NULL ||
                                             misdeal_symptoms_name_cards(plugin, symptoms));
}

/* A derived field is not read: that would call the plugin. */
static uint32_t length_of(const misdeal_plugin *plugin, const void *state,
                          const misdeal_field *field, misdeal_seat owner) {
    misdeal_value value;
    value.count = 0;
    if (state != NULL && field->place.storage != MISDEAL_DERIVED) {
        misdeal_value_read(plugin, state, &(misdeal_path){.field = field, .owner = owner},
                           MISDEAL_JUDGE, &value);
    }
    return value.count;
}

typedef struct move_states {
    const void *before;
    const void *after;
} move_states;

/* Returns a bit for each seat that a message names. */
static uint32_t seats_named(const char *message) {
    uint32_t seats = 0;
    reading read = {.cursor = message};
    for (word name; next_word(&read, &name);) {
        if (name.length >= 2 && name.start[0] == 'p' && isdigit((unsigned char)name.start[1])) {
            seats |= 1U << (unsigned)(name.start[1] - '0');
        }
    }
    return seats;
}

static bool runs_short(const misdeal_plugin *plugin, move_states states, const misdeal_field *pile,
                       misdeal_seat owner) {
    const uint32_t length = length_of(plugin, states.before, pile, owner);
    return length <= SHORT_PILE_MAX || length_of(plugin, states.after, pile, owner) > length + 1;
}

/* Returns whether a hidden pile was, or should have been, refilled from the card list `list`. The
 * pile is shared, or is that of one of `seats`; with none, any seat may be meant. */
static bool may_refill(const misdeal_plugin *plugin, move_states states, const misdeal_field *list,
                       uint32_t seats) {
    bool may = false;
    for (const misdeal_field *pile = plugin->game.fields; pile->path != NULL && !may; pile++) {
        const bool is_hidden = pile->seen_by == MISDEAL_NOBODY ||
                               (pile->visible != NULL && pile->shape != MISDEAL_UNORDERED);
        if (!is_card_list(pile) || !is_hidden || (is_per_seat(pile) && !is_per_seat(list))) {
            continue;
        }
        may = is_per_seat(pile) ? seats == 0 : runs_short(plugin, states, pile, 0);
        for (misdeal_seat seat = 1; is_per_seat(pile) && seat <= plugin->game.seats_max; seat++) {
            may = may || ((seats >> seat & 1U) != 0 && runs_short(plugin, states, pile, seat));
        }
    }
    return may;
}

/* A count of random draws follows from whatever else went wrong. It is a number that is hidden, or
 * one of bookkeeping that is as wide as a stream's. */
static bool is_hidden_counter(const misdeal_field *field) {
    return field->type == MISDEAL_NUMBER &&
           (field->seen_by == MISDEAL_NOBODY ||
            ((field->flags & MISDEAL_INTERNAL) != 0 && field->place.width == sizeof(uint64_t)));
}

/* Returns the name of the engine's field that a path is in, whatever its seat; or null. */
static const char *dynamic_field_of(const void *state, word path, bool has_seat) {
    const misdeal_document_parts document = misdeal_document_of(state);
    const char *best = NULL;
    size_t best_rank = 0;
    for (uint32_t index = 0; index < document.counts.entry_count; index++) {
        const char *name = document.texts + document.entries[index].text;
        const bool is_own = strncmp(name, "pN.", strlen("pN.")) == 0;
        const char *rest = name + (is_own ? strlen("pN.") : 0);
        const size_t rank = 2 * strlen(rest) + (is_own == has_seat);
        if (starts_path(path, rest) && rank > best_rank) {
            best = name;
            best_rank = rank;
        }
    }
    return best;
}

/* A word such as `discard` may be a field or a value. It counts where a clause or an item of a list
 * starts, and as the first in its clause. */
static void add_fields(const misdeal_plugin *plugin, const char *message, move_states states,
                       bool with_counters, misdeal_text *symptoms) {
    reading read = {.cursor = message};
    bool clause_has_field = false;
    bool follows_and = false;
    const uint32_t seats = seats_named(message);
    for (word path; next_word(&read, &path); follows_and = is_text(path, "and")) {
        clause_has_field = clause_has_field && read.last_mark != ';';
        const bool is_path = memchr(path.start, '.', path.length) != NULL;
        const misdeal_seat seat = take_seat(&path);
        if (!is_path && clause_has_field && read.last_mark == 0 && !follows_and) {
            continue;
        }
        const misdeal_field *field = field_of(plugin, path, seat != 0);
        const char *dynamic = plugin->engine != NULL && states.after != NULL
                                  ? dynamic_field_of(states.after, path, seat != 0)
                                  : NULL;
        if (dynamic != NULL) {
            add(symptoms, (word){.start = dynamic, .length = strlen(dynamic)});
            clause_has_field = true;
        } else if (field != NULL && (with_counters || !is_hidden_counter(field))) {
            add(symptoms, (word){field->path, strlen(field->path),
                                 is_card_list(field) && may_refill(plugin, states, field, seats)});
        } else if (is_path && starts_path(path, "moves")) {
            add(symptoms, (word){.start = path.start, .length = strlen("moves")});
            clause_has_field = true;
        }
        clause_has_field = clause_has_field || field != NULL;
    }
}

static void guess_fields(const char *message, misdeal_text *symptoms) {
    reading read = {.cursor = message};
    bool is_first = true;
    for (word path; next_word(&read, &path); is_first = false) {
        path.is_doubtful = take_seat(&path) != 0;
        const char *dot = memchr(path.start, '.', path.length);
        path.length = dot != NULL ? (size_t)(dot - path.start) : path.length;
        if ((is_first || read.last_mark == ';') && islower((unsigned char)path.start[0]) &&
            !is_text(path, "and")) {
            add(symptoms, path);
        }
    }
}

/* ---- Wording ---- */

static bool names_card(const misdeal_plugin *plugin, word name) {
    for (uint32_t index = 0; index < plugin->card_count; index++) {
        if (is_text(name, plugin->game.cards[index]->name)) {
            return true;
        }
    }
    return false;
}

/* Any one word may be a value, such as a suit, so all are doubtful. */
static void add_plain_words(const misdeal_plugin *plugin, const char *message,
                            misdeal_text *symptoms) {
    reading read = {.cursor = message};
    for (word plain; next_word(&read, &plain);) {
        if (plain.length > 0 && strspn(plain.start, "abcdefghijklmnopqrstuvwxyz") >= plain.length &&
            !is_text(plain, "none") && !is_text(plain, "nothing") && !names_card(plugin, plain)) {
            plain.is_doubtful = true;
            add(symptoms, plain);
        }
    }
}

void misdeal_symptom_of_name(const char *name, misdeal_text *symptoms) {
    for (; *name != '\0'; name++) {
        misdeal_text_add_bytes(symptoms, strchr(" ?.#", *name) != NULL ? "-" : name, 1);
    }
}

static const char *const sides[] = {"after-", "before-"};

void misdeal_symptom_of_offset(bool is_before, size_t distance, misdeal_text *symptoms) {
    misdeal_text_format(symptoms, "%s%zu", sides[is_before], distance);
}

bool misdeal_symptoms_share_side(const char *left, const char *right) {
    for (size_t side = 0; side < sizeof sides / sizeof *sides; side++) {
        const size_t length = strlen(sides[side]);
        if (strncmp(left, sides[side], length) == 0 && strncmp(right, sides[side], length) == 0) {
            return true;
        }
    }
    return false;
}

bool misdeal_law_has_symptoms(misdeal_law law) {
    return law == MISDEAL_LAW_PROMISE || law == MISDEAL_LAW_INVARIANT || law == MISDEAL_LAW_PURE;
}

void misdeal_symptoms_of(const misdeal_plugin *plugin, const char *message, const void *before,
                         const void *after, misdeal_text *symptoms) {
    const move_states states = {before, after};
    if (plugin == NULL) {
        guess_fields(message, symptoms);
        return;
    }
    add_fields(plugin, message, states, false, symptoms);
    if (symptoms->length == 0) {
        add_fields(plugin, message, states, true, symptoms);
    }
    if (symptoms->length == 0) {
        add_plain_words(plugin, message, symptoms);
    }
}
