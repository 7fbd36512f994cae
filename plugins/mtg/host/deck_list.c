/* Reading a deck list. These are all understood, and so is any mix of them:
 *
 *     4 Ponder, 20 Island                        an option on one line
 *     Deck / 4 Ponder (M12) 73 / Sideboard       Arena
 *     4 Ponder / (empty line) / 2 Pyroblast      MTGO's text: the second group is the sideboard
 *     <Cards Quantity="4" Name="Ponder" ... />   MTGO's .dek
 *     "Ponder",4,...,No                          MTGO's .csv, also with semicolons or tabs */
#include "host/decks.h"

enum {
    LINE_MAX_LENGTH = 8191,
    NAME_MAX_LENGTH = MISDEAL_NEAREST_LENGTH_MAX,
    UNKNOWN_MAX = 2 * DECK_MAX,
    SIDEBOARD_SIZE = 15,
    CONSTRUCTED_DECK_SIZE = 60,
    COLUMN_MAX = 16,
    TYPO_DISTANCE = 2
};

typedef struct span {
    const char *start;
    size_t length;
} span;

typedef struct pile {
    uint64_t copies[CARD_SLOTS];
    uint64_t size;
    uint32_t line_too_many; /* where the size first went past DECK_MAX, or 0 */
} pile;

/* The columns of a .csv file, from 1. */
typedef struct table_layout {
    char separator; /* 0 until a header is read; a space for tabs, which arrive as spaces */
    uint32_t name, quantity, sideboarded;
} table_layout;

typedef struct list_reader {
    pile main, sideboard;
    pile last_group; /* the cards of `main` since the last empty line */
    uint32_t group_count;
    bool after_gap, in_sideboard, marks_sideboard, has_several_lines;
    table_layout table;
    uint32_t line_number, bad_count_line;
    uint32_t unknown_count;
    struct unknown_card {
        char name[NAME_MAX_LENGTH + 1];
        uint32_t line_number;
    } unknown[UNKNOWN_MAX];
} list_reader;

/* ---- Cards ---- */

static void note_unknown(list_reader *reader, const char *name) {
    for (uint32_t index = 0; index < reader->unknown_count; index++) {
        if (strcmp(reader->unknown[index].name, name) == 0) {
            return;
        }
    }
    if (reader->unknown_count < UNKNOWN_MAX) {
        struct unknown_card *noted = &reader->unknown[reader->unknown_count++];
        snprintf(noted->name, sizeof noted->name, "%s", name);
        noted->line_number = reader->line_number;
    }
}

static void add_to_pile(pile *cards, card_id card, uint32_t copies, uint32_t line_number) {
    cards->copies[card] += copies;
    cards->size += copies;
    if (cards->size > DECK_MAX && cards->line_too_many == 0) {
        cards->line_too_many = line_number;
    }
}

static void add_cards(list_reader *reader, span name, uint32_t copies, bool is_sideboard) {
    while (name.length > 0 && name.start[name.length - 1] == ' ') {
        name.length--;
    }
    char typed[NAME_MAX_LENGTH + 1];
    misdeal_text copy = MISDEAL_TEXT(typed);
    misdeal_text_add_bytes(&copy, name.start, name.length);
    const char *cursor = typed;
    const card_id card = (card_id)misdeal_take_card(&cursor, card_names);
    if (card == NO_CARD || !misdeal_at_end(cursor)) {
        note_unknown(reader, typed);
    } else if (is_sideboard) {
        reader->marks_sideboard = true;
        add_to_pile(&reader->sideboard, card, copies, reader->line_number);
    } else {
        if (reader->after_gap || reader->group_count == 0) {
            reader->group_count++;
            reader->last_group = (pile){0};
            reader->after_gap = false;
        }
        add_to_pile(&reader->main, card, copies, reader->line_number);
        add_to_pile(&reader->last_group, card, copies, reader->line_number);
    }
}

/* ---- Lines of text ---- */

/* Returns whether the comma at `text` parts two entries, and is not in an unknown card's name. */
static bool starts_next_entry(const list_reader *reader, const char *text) {
    text = misdeal_skip_spaces(text + 1);
    if (misdeal_is_digit(*text) || *text == '\0' || misdeal_take_card(&text, card_names) != 0) {
        return true;
    }
    return !reader->has_several_lines && !misdeal_take_word(&text, "the");
}

/* Takes a name, as far as the next entry or the notes on its printing. */
static span take_name(const list_reader *reader, const char **cursor) {
    const char *start = misdeal_skip_spaces(*cursor);
    const char *end = start;
    misdeal_take_card(&end, card_names);
    end += strcspn(end, ",;([<*#");
    while (*end == ',' && !starts_next_entry(reader, end)) {
        end += 1 + strcspn(end + 1, ",;([<*#");
    }
    *cursor = end;
    return (span){start, (size_t)(end - start)};
}

/* Returns the end of an entry whose name is read. A note in brackets may hold separators. */
static const char *skip_notes(const char *text) {
    for (text += strcspn(text, ",;([#"); *text == '(' || *text == '[';) {
        const char *closing = strchr(text, *text == '(' ? ')' : ']');
        text = closing != NULL ? closing : text + 1;
        text += strcspn(text, ",;([");
    }
    return *text == '#' ? text + strlen(text) : text;
}

static void read_entries(list_reader *reader, const char *line) {
    if ((*line == '-' || *line == '*') && line[1] == ' ') {
        line += 2; /* an item of a Markdown list */
    }
    bool is_sideboard = reader->in_sideboard;
    if (misdeal_take_word(&line, "SB")) {
        misdeal_take_mark(&line, ':');
        is_sideboard = true;
    }
    do {
        if (misdeal_at_end(line)) {
            return;
        }
        const uint32_t copies = misdeal_take_copies(&line);
        if (*line == '[' && strchr(line, ']') != NULL) {
            line = strchr(line, ']') + 1; /* the set, as in `4 [M12] Ponder` */
        }
        add_cards(reader, take_name(reader, &line), copies, is_sideboard);
        line = skip_notes(line);
    } while (misdeal_take_separator(&line));
}

/* Returns whether the line is one of `words`, with at most a count and some marks around it. */
static bool is_heading(const char *line, const char *const *words) {
    line += strspn(line, "/#*[ 0123456789");
    if (misdeal_take_one_of(&line, words) == 0) {
        return false;
    }
    line += strspn(line, ":* ([0123456789");
    misdeal_take_word(&line, "cards");
    return line[strspn(line, ")]:* ")] == '\0';
}

static const char *const deck_headings[] = {"deck",      "main",      "maindeck",
                                            "main deck", "mainboard", NULL};
static const char *const sideboard_headings[] = {"sideboard", "side", NULL};
static const char *const group_headings[] = {
    "creature",     "creatures", "spell",     "spells",   "other spells", "instant",
    "instants",     "sorcery",   "sorceries", "artifact", "artifacts",    "enchantment",
    "enchantments", "land",      "lands",     NULL};

/* ---- MTGO's other two forms ---- */

/* Returns the number of copies that a cell or an attribute starts with, or notes that it has none.
 */
static uint32_t count_at(list_reader *reader, const char *text) {
    int64_t count = 0;
    const bool is_number = misdeal_take_number(&text, &count);
    text = reader->table.separator == ' ' ? text : misdeal_skip_spaces(text);
    if (!is_number || count < 0 || strchr("\",; ", *text) == NULL) {
        reader->bad_count_line =
            reader->bad_count_line != 0 ? reader->bad_count_line : reader->line_number;
        return 0;
    }
    return count > DECK_MAX ? DECK_MAX + 1 : (uint32_t)count;
}

/* Returns what follows `opening`, such as ` Name="`, in an element; or an empty string. */
static const char *attribute(const char *element, const char *opening) {
    const char *found = strstr(element, opening);
    return found != NULL ? found + strlen(opening) : "";
}

static void read_elements(list_reader *reader, const char *line) {
    for (; (line = strstr(line, "<Cards ")) != NULL; line++) {
        char name[NAME_MAX_LENGTH + 1];
        misdeal_text text = MISDEAL_TEXT(name);
        for (const char *next = attribute(line, " Name=\""); *next != '"' && *next != '\0';) {
            const bool is_apostrophe = strncmp(next, "&apos;", strlen("&apos;")) == 0;
            misdeal_text_add_bytes(&text, is_apostrophe ? "'" : next, 1);
            next += is_apostrophe ? strlen("&apos;") : 1;
        }
        const char *sideboard = attribute(line, " Sideboard=\"");
        reader->marks_sideboard = true;
        add_cards(reader, (span){name, text.length},
                  count_at(reader, attribute(line, " Quantity=\"")),
                  misdeal_take_word(&sideboard, "true"));
    }
}

/* Returns the cell of a row in `column`, from 1. Column 0, and one past the row's end, is empty. */
static span cell_at(const char *row, char separator, uint32_t column) {
    for (; column > 0; column--) {
        const bool is_quoted = misdeal_take_mark(&row, '"');
        const char separators[] = {separator, '\0'};
        const span cell = {row, strcspn(row, is_quoted ? "\"" : separators)};
        row = strchr(row + cell.length, separator);
        if (column == 1) {
            return cell;
        }
        if (row == NULL) {
            break;
        }
        row++;
    }
    return (span){"", 0};
}

static uint32_t column_titled(const char *header, char separator, const char *title) {
    for (uint32_t column = 1; column <= COLUMN_MAX; column++) {
        const char *cell = cell_at(header, separator, column).start;
        if (misdeal_take_word(&cell, title)) {
            return column;
        }
    }
    return 0;
}

static bool take_title(const char **cursor, const char *title) {
    const bool is_quoted = misdeal_take_mark(cursor, '"');
    return misdeal_take_word(cursor, title) && (!is_quoted || misdeal_take_mark(cursor, '"'));
}

/* Where tabs have become spaces the columns cannot be counted, so they must be in MTGO's order. */
static bool read_spaced_header(list_reader *reader, const char *line) {
    if (!take_title(&line, "Card Name") || !take_title(&line, "Quantity")) {
        return false;
    }
    const char *sideboarded = strstr(line, "Sideboarded");
    if (sideboarded != NULL && strstr(sideboarded, "Premium") != NULL) {
        return false;
    }
    reader->table = (table_layout){.separator = ' ', .sideboarded = sideboarded != NULL};
    return true;
}

/* The name runs up to the first number, and the last Yes or No is that of `Sideboarded`. */
static void read_spaced_row(list_reader *reader, const char *line) {
    line += *line == '"';
    const span name = {line, strcspn(line, "\"0123456789")};
    line += name.length;
    line += strspn(line, "\" ");
    const uint32_t copies = count_at(reader, line);
    static const char *const answers[] = {"yes", "no", NULL};
    uint32_t last_answer = 0;
    for (; *line != '\0'; line += strcspn(line, "\" ")) {
        line += strspn(line, "\" ");
        const uint32_t answer = misdeal_take_one_of(&line, answers);
        last_answer = answer != 0 ? answer : last_answer;
    }
    add_cards(reader, name, copies, reader->table.sideboarded != 0 && last_answer == 1);
}

/* Returns whether the line is the header of a table, and if so notes its layout. */
static bool read_table_header(list_reader *reader, const char *line) {
    if (read_spaced_header(reader, line)) {
        return true;
    }
    const char separator = strchr(line, ';') != NULL ? ';' : ',';
    const uint32_t name = column_titled(line, separator, "Card Name");
    if (name == 0) {
        return false;
    }
    const table_layout table = {.separator = separator,
                                .name = name,
                                .quantity = column_titled(line, separator, "Quantity"),
                                .sideboarded = column_titled(line, separator, "Sideboarded")};
    if (table.quantity == 0) {
        return false;
    }
    reader->table = table;
    return true;
}

static void read_row(list_reader *reader, const char *line) {
    const table_layout *table = &reader->table;
    if (line[strspn(line, ",;\" ")] == '\0') {
        return;
    }
    if (table->separator == ' ') {
        read_spaced_row(reader, line);
    } else {
        const char *sideboarded = cell_at(line, table->separator, table->sideboarded).start;
        add_cards(reader, cell_at(line, table->separator, table->name),
                  count_at(reader, cell_at(line, table->separator, table->quantity).start),
                  misdeal_take_word(&sideboarded, "yes"));
    }
}

/* ---- The whole list ---- */

/* Forgets what stood above the list itself: a title, or Arena's `About` and `Companion`. */
static void forget_preamble(list_reader *reader) {
    reader->unknown_count =
        reader->main.size == 0 && !reader->marks_sideboard ? 0 : reader->unknown_count;
    reader->in_sideboard = false;
}

static void read_line(list_reader *reader, const char *line) {
    line = misdeal_skip_spaces(line);
    if (*line == '\0') {
        reader->after_gap = true;
    } else if (strncmp(line, "```", 3) == 0) {
        return; /* the fence of a list that was pasted from a message */
    } else if (reader->table.separator != 0) {
        read_row(reader, line);
    } else if (read_table_header(reader, line)) {
        forget_preamble(reader);
        reader->marks_sideboard = true;
    } else if (is_heading(line, deck_headings)) {
        forget_preamble(reader);
    } else if (is_heading(line, sideboard_headings)) {
        reader->in_sideboard = reader->marks_sideboard = true;
    } else if (is_heading(line, group_headings)) {
        reader->after_gap = false;
    } else if (*line == '<') {
        read_elements(reader, line);
    } else if (*line != '#' && strncmp(line, "//", 2) != 0) {
        read_entries(reader, line);
    }
}

static bool refuse_unknown_cards(const list_reader *reader, misdeal_text *reason) {
    misdeal_text_add(reason, reader->unknown_count == 1 ? "unknown card" : "unknown cards");
    for (uint32_t index = 0; index < reader->unknown_count; index++) {
        const struct unknown_card *card = &reader->unknown[index];
        misdeal_text_format(reason, "%s '%s'", index > 0 ? "," : "", card->name);
        if (reader->has_several_lines) {
            misdeal_text_format(reason, " (line %u)", card->line_number);
        }
        misdeal_nearest nearest = misdeal_nearest_to(card->name, strlen(card->name));
        for (uint32_t known = 1; known < CARD_SLOTS; known++) {
            misdeal_nearest_offer(&nearest, name_of((card_id)known));
        }
        if (nearest.name[0] != '\0' && nearest.distance <= TYPO_DISTANCE) {
            misdeal_text_format(reason, " (did you mean '%s'?)", nearest.name);
        }
    }
    return false;
}

/* Where nothing marks the sideboard, takes MTGO's empty line for its mark if that is beyond doubt.
 */
static bool find_unmarked_sideboard(list_reader *reader, misdeal_text *reason) {
    if (reader->marks_sideboard || reader->group_count < 2 ||
        reader->last_group.size > SIDEBOARD_SIZE) {
        return true;
    }
    if (reader->group_count > 2) {
        return reader->main.size <= CONSTRUCTED_DECK_SIZE ||
               misdeal_refuse(reason,
                              "empty lines part the list into %u groups: write a line "
                              "'Sideboard' above the sideboard, or last if there is none",
                              reader->group_count);
    }
    reader->sideboard = reader->last_group;
    reader->main.size -= reader->sideboard.size;
    for (uint32_t card = 1; card < CARD_SLOTS; card++) {
        reader->main.copies[card] -= reader->sideboard.copies[card];
    }
    return true;
}

bool read_deck_list(const char *text, deck_list *deck, misdeal_text *reason) {
    list_reader reader = {.has_several_lines = strchr(text, '\n') != NULL};
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        reader.line_number++;
        if (length > LINE_MAX_LENGTH) {
            return misdeal_refuse(reason, "line %u is longer than the limit of %d bytes",
                                  reader.line_number, LINE_MAX_LENGTH);
        }
        char line[LINE_MAX_LENGTH + 1];
        memcpy(line, text, length);
        line[length] = '\0';
        read_line(&reader, line);
        text += length + (text[length] == '\n');
    }
    if (reader.unknown_count > 0) {
        return refuse_unknown_cards(&reader, reason);
    }
    if (reader.bad_count_line != 0) {
        return misdeal_refuse(reason, "the quantity in line %u is no whole number",
                              reader.bad_count_line);
    }
    if (!find_unmarked_sideboard(&reader, reason)) {
        return false;
    }
    const pile *fullest = reader.main.size > DECK_MAX ? &reader.main : &reader.sideboard;
    if (fullest->size > DECK_MAX) {
        return reader.has_several_lines
                   ? misdeal_refuse(reason, "too many cards by line %u: the limit is %d",
                                    fullest->line_too_many, DECK_MAX)
                   : misdeal_refuse(reason, "too many cards: the limit is %d", DECK_MAX);
    }
    for (uint32_t card = 0; card < CARD_SLOTS; card++) {
        deck->main[card] = (uint8_t)reader.main.copies[card];
        deck->sideboard[card] = (uint8_t)reader.sideboard.copies[card];
    }
    return true;
}

void write_card_list(const card_tally cards, misdeal_text *text) {
    const char *before = "";
    for (uint32_t card = 1; card < CARD_SLOTS; card++) {
        if (cards[card] > 0) {
            misdeal_text_add(text, before);
            if (cards[card] > 1) {
                misdeal_text_format(text, "%u ", cards[card]);
            }
            misdeal_text_add(text, name_of((card_id)card));
            before = ", ";
        }
    }
}
