/* Coverage is one table of counters. Each card, decision and verb has a row, and so has "none" of
 * each. The columns are: offered, played, and each kind of event. After those rows come
 * the counters of each card with each verb. */
#include "search/coverage.h"
#include "process/process.h"

#include <stdlib.h>

enum { OFFERED, PLAYED, EVENT_COLUMNS, ROW_SUBJECT_COUNT = MISDEAL_SUBJECT_EVENT };
enum { TRIED = PLAYED + 1, PAIR_COLUMN_COUNT };

struct misdeal_coverage {
    const misdeal_plugin *plugin;
    uint32_t rules;
    bool shared;
    bool plays_by_event;
    size_t counter_count;
    /* Of another type than the counters, so that counting does not have them read again. */
    uint32_t column_count;
    uint32_t first_row[ROW_SUBJECT_COUNT];
    uint32_t declared[ROW_SUBJECT_COUNT];
    uint32_t first_pair; /* a counter */
    uint32_t pair_verb_count;
    misdeal_verb_words *words;     /* null if the plugin declares verbs */
    misdeal_verb_words *own_words; /* to release, or null */
    uint64_t counters[];
};

const char *misdeal_subject_noun(misdeal_subject subject) {
    static const char *const nouns[MISDEAL_SUBJECT_COUNT] = {"card", "decision", "verb", "event"};
    return nouns[subject];
}

uint32_t misdeal_subject_count(const misdeal_plugin *plugin, misdeal_subject subject) {
    const uint32_t counts[MISDEAL_SUBJECT_COUNT] = {plugin->card_count, plugin->decision_count,
                                                    plugin->verb_count, plugin->event_kind_count};
    return counts[subject];
}

const char *misdeal_subject_name(const misdeal_plugin *plugin, misdeal_subject subject,
                                 uint32_t number) {
    switch (subject) {
    case MISDEAL_SUBJECT_CARD:
        return misdeal_card_name(plugin, (misdeal_card_id)number);
    case MISDEAL_SUBJECT_DECISION:
        return plugin->game.decisions[number - 1];
    case MISDEAL_SUBJECT_VERB:
        return plugin->game.verbs[number - 1];
    default:
        return plugin->game.event_kinds[number - 1].name;
    }
}

static size_t size_of(const misdeal_coverage *coverage) {
    return sizeof *coverage + coverage->counter_count * sizeof(uint64_t);
}

misdeal_coverage *misdeal_coverage_new(const misdeal_plugin *plugin, uint32_t rules) {
    misdeal_coverage shape = {.plugin = plugin,
                              .rules = rules != 0 ? rules : plugin->game.revision,
                              .column_count = EVENT_COLUMNS + plugin->event_kind_count};
    uint32_t row_count = 0;
    for (unsigned subject = 0; subject < ROW_SUBJECT_COUNT; subject++) {
        shape.first_row[subject] = row_count;
        shape.declared[subject] = misdeal_subject_count(plugin, (misdeal_subject)subject);
        row_count += shape.declared[subject] + 1;
    }
    for (uint32_t index = 0; index < plugin->event_kind_count; index++) {
        shape.plays_by_event = shape.plays_by_event || plugin->game.event_kinds[index].plays_card;
    }
    shape.first_pair = row_count * shape.column_count;
    shape.pair_verb_count = plugin->verb_count;
    if (plugin->verb_count == 0) {
        shape.pair_verb_count = MISDEAL_VERB_WORD_COUNT;
        shape.words = shape.own_words = misdeal_share(sizeof *shape.words);
    }
    shape.counter_count = shape.first_pair + (size_t)(plugin->card_count + 1) *
                                                 (shape.pair_verb_count + 1) * PAIR_COLUMN_COUNT;
    misdeal_coverage *coverage = misdeal_allocate(1, size_of(&shape));
    *coverage = shape;
    return coverage;
}

misdeal_coverage *misdeal_coverage_share(const misdeal_coverage *model) {
    misdeal_coverage *coverage = misdeal_share(size_of(model));
    *coverage = *model;
    coverage->shared = true;
    coverage->own_words = NULL;
    return coverage;
}

void misdeal_coverage_free(misdeal_coverage *coverage) {
    if (coverage != NULL && coverage->own_words != NULL) {
        misdeal_unshare(coverage->own_words, sizeof *coverage->own_words);
    }
    if (coverage != NULL && coverage->shared) {
        misdeal_unshare(coverage, size_of(coverage));
    } else {
        free(coverage);
    }
}

void misdeal_coverage_add(misdeal_coverage *whole, const misdeal_coverage *part) {
    for (size_t index = 0; index < whole->counter_count; index++) {
        whole->counters[index] += part->counters[index];
    }
}

uint64_t *misdeal_coverage_counters(misdeal_coverage *coverage, size_t *count) {
    *count = coverage->counter_count;
    return coverage->counters;
}

/* Returns where a row starts. A number that the plugin does not declare counts as "none". */
static size_t row(const misdeal_coverage *coverage, misdeal_subject subject, uint32_t number) {
    number = number <= coverage->declared[subject] ? number : 0;
    return (size_t)(coverage->first_row[subject] + number) * coverage->column_count;
}

/* ---- Verbs that are not declared ---- */

misdeal_verb_words *misdeal_coverage_words(misdeal_coverage *coverage) {
    return coverage->words;
}

void misdeal_coverage_use_words(misdeal_coverage *coverage, misdeal_verb_words *words) {
    coverage->words = coverage->words != NULL ? words : NULL;
}

void misdeal_coverage_note_word(misdeal_coverage *coverage, uint16_t verb, const char *word) {
    misdeal_verb_words *known = coverage->words;
    for (size_t place = 0; known != NULL && place < MISDEAL_VERB_WORD_COUNT; place++) {
        uint16_t present = 0;
        if (atomic_compare_exchange_strong(&known->verbs[place], &present, verb)) {
            snprintf(known->words[place], sizeof known->words[place], "%s", word);
            return;
        }
        if (present == verb) {
            return;
        }
    }
}

static uint32_t number_of_word(const misdeal_verb_words *known, uint16_t verb) {
    for (uint32_t place = 0; place < MISDEAL_VERB_WORD_COUNT && known->verbs[place] != 0; place++) {
        if (known->verbs[place] == verb) {
            return place + 1;
        }
    }
    return 0;
}

uint32_t misdeal_coverage_verb_count(const misdeal_coverage *coverage) {
    return coverage->pair_verb_count;
}

const char *misdeal_coverage_verb(const misdeal_coverage *coverage, uint32_t verb) {
    return coverage->words != NULL ? coverage->words->words[verb - 1]
                                   : coverage->plugin->game.verbs[verb - 1];
}

/* ---- Counting ---- */

/* Returns where the counters of a card with a verb start. */
static size_t pair_row(const misdeal_coverage *coverage, uint32_t card, uint32_t verb) {
    return coverage->first_pair +
           (size_t)(card * (coverage->pair_verb_count + 1) + verb) * PAIR_COLUMN_COUNT;
}

static inline size_t pair_row_of(const misdeal_coverage *coverage, misdeal_move_class class) {
    const uint32_t verb =
        coverage->words != NULL ? number_of_word(coverage->words, class.verb) : class.verb;
    return pair_row(coverage,
                    class.card <= coverage->declared[MISDEAL_SUBJECT_CARD] ? class.card : 0,
                    verb <= coverage->pair_verb_count ? verb : 0);
}

/* This runs for every move on offer, so a card's and a verb's offers are not counted apart: they
 * are sums over the pairs. */
void misdeal_coverage_note_offers(misdeal_coverage *coverage, const misdeal_move_class *offered,
                                  uint32_t count) {
    uint64_t *offers = coverage->counters + OFFERED;
    for (uint32_t index = 0; index < count; index++) {
        offers[row(coverage, MISDEAL_SUBJECT_DECISION, offered[index].decision)]++;
        offers[pair_row_of(coverage, offered[index])]++;
    }
}

size_t misdeal_coverage_try_counter(const misdeal_coverage *coverage, misdeal_move_class tried) {
    return pair_row_of(coverage, tried) + TRIED;
}

void misdeal_coverage_note_try(misdeal_coverage *coverage, misdeal_move_class tried) {
    coverage->counters[misdeal_coverage_try_counter(coverage, tried)]++;
}

void misdeal_coverage_note_offer(misdeal_coverage *coverage, misdeal_move_class offered) {
    misdeal_coverage_note_offers(coverage, &offered, 1);
}

void misdeal_coverage_note_move(misdeal_coverage *coverage, misdeal_move_class made,
                                const misdeal_events *events) {
    const misdeal_plugin *plugin = coverage->plugin;
    uint64_t *decision =
        &coverage->counters[row(coverage, MISDEAL_SUBJECT_DECISION, made.decision)];
    uint64_t *verb = &coverage->counters[row(coverage, MISDEAL_SUBJECT_VERB, made.verb)];
    decision[PLAYED]++;
    verb[PLAYED]++;
    coverage->counters[pair_row_of(coverage, made) + PLAYED]++;
    if (!coverage->plays_by_event) {
        coverage->counters[row(coverage, MISDEAL_SUBJECT_CARD, made.card) + PLAYED]++;
    }
    for (uint32_t index = 0; index < events->count; index++) {
        const misdeal_event *event = &events->items[index];
        if (event->kind == 0 || event->kind > plugin->event_kind_count) {
            continue;
        }
        const size_t column = EVENT_COLUMNS + (size_t)event->kind - 1;
        uint64_t *card = &coverage->counters[row(coverage, MISDEAL_SUBJECT_CARD, event->card)];
        card[column]++;
        card[PLAYED] += plugin->game.event_kinds[event->kind - 1].plays_card;
        decision[column]++;
        verb[column]++;
    }
}

/* ---- Reading ---- */

misdeal_card_verb misdeal_coverage_card_verb(const misdeal_coverage *coverage, uint32_t card,
                                             uint32_t verb) {
    const uint64_t *counts = &coverage->counters[pair_row(coverage, card, verb)];
    const bool is_expected =
        counts[TRIED] > 0 || (counts[OFFERED] > 0 && !coverage->plays_by_event);
    return (misdeal_card_verb){.offered = counts[OFFERED],
                               .tried = counts[TRIED],
                               .played = counts[PLAYED],
                               .is_unreached = is_expected && counts[PLAYED] == 0};
}

uint64_t misdeal_coverage_offered(const misdeal_coverage *coverage, misdeal_subject subject,
                                  uint32_t number) {
    uint64_t count = 0;
    if (subject == MISDEAL_SUBJECT_DECISION) {
        count = coverage->counters[row(coverage, subject, number) + OFFERED];
    } else if (subject == MISDEAL_SUBJECT_CARD && number <= coverage->declared[subject]) {
        for (uint32_t verb = 0; verb <= coverage->pair_verb_count; verb++) {
            count += coverage->counters[pair_row(coverage, number, verb) + OFFERED];
        }
    } else if (subject == MISDEAL_SUBJECT_VERB && number <= coverage->declared[subject]) {
        for (uint32_t card = 0; card <= coverage->declared[MISDEAL_SUBJECT_CARD]; card++) {
            count += coverage->counters[pair_row(coverage, card, number) + OFFERED];
        }
    }
    return count;
}

uint64_t misdeal_coverage_events(const misdeal_coverage *coverage, misdeal_subject subject,
                                 uint32_t number, uint32_t kind) {
    if (subject == MISDEAL_SUBJECT_EVENT) {
        return 0;
    }
    return coverage->counters[row(coverage, subject, number) + EVENT_COLUMNS + kind - 1];
}

uint64_t misdeal_coverage_played(const misdeal_coverage *coverage, misdeal_subject subject,
                                 uint32_t number) {
    if (subject != MISDEAL_SUBJECT_EVENT) {
        return coverage->counters[row(coverage, subject, number) + PLAYED];
    }
    uint64_t count = 0;
    for (uint32_t verb = 0; verb <= coverage->plugin->verb_count; verb++) {
        count += misdeal_coverage_events(coverage, MISDEAL_SUBJECT_VERB, verb, number);
    }
    return count;
}

static bool has_verb_that_never_finished(const misdeal_coverage *coverage, uint32_t card) {
    for (uint32_t verb = 1; verb <= coverage->pair_verb_count; verb++) {
        const misdeal_card_verb counts = misdeal_coverage_card_verb(coverage, card, verb);
        if (counts.tried > 0 && counts.played == 0) {
            return true;
        }
    }
    return false;
}

bool misdeal_coverage_unreached(const misdeal_coverage *coverage, misdeal_subject subject,
                                uint32_t number) {
    const misdeal_game *game = &coverage->plugin->game;
    if (subject == MISDEAL_SUBJECT_CARD && game->cards[number - 1]->since > coverage->rules) {
        return false;
    }
    if (subject == MISDEAL_SUBJECT_DECISION && game->classify == NULL) {
        return false;
    }
    return misdeal_coverage_played(coverage, subject, number) == 0 ||
           (subject == MISDEAL_SUBJECT_CARD && !coverage->plays_by_event &&
            has_verb_that_never_finished(coverage, number));
}

uint32_t misdeal_coverage_unreached_count(const misdeal_coverage *coverage) {
    uint32_t count = 0;
    for (misdeal_subject subject = 0; subject < MISDEAL_SUBJECT_COUNT; subject++) {
        const uint32_t declared = misdeal_subject_count(coverage->plugin, subject);
        for (uint32_t number = 1; number <= declared; number++) {
            count += misdeal_coverage_unreached(coverage, subject, number);
        }
    }
    for (uint32_t card = 1; card <= coverage->plugin->card_count; card++) {
        for (uint32_t verb = 1; verb <= coverage->pair_verb_count; verb++) {
            count += misdeal_coverage_card_verb(coverage, card, verb).is_unreached;
        }
    }
    return count;
}

uint64_t misdeal_coverage_points(const misdeal_coverage *coverage) {
    uint64_t points = 0;
    for (misdeal_subject subject = 0; subject < MISDEAL_SUBJECT_EVENT; subject++) {
        const size_t end =
            row(coverage, subject, coverage->declared[subject]) + coverage->column_count;
        for (size_t index = row(coverage, subject, 0) + coverage->column_count; index < end;
             index++) {
            points += coverage->counters[index] != 0;
        }
        for (uint32_t number = 1;
             subject != MISDEAL_SUBJECT_DECISION && number <= coverage->declared[subject];
             number++) {
            points += misdeal_coverage_offered(coverage, subject, number) != 0;
        }
    }
    return points;
}
