/* Coverage: how often each card, decision and verb was offered and played, and what followed. */
#ifndef MISDEAL_SEARCH_COVERAGE_H
#define MISDEAL_SEARCH_COVERAGE_H

#include <misdeal/core.h>
#include <stdatomic.h>

/* What can be reached. Each is numbered from 1, as in the plugin's table of them. */
typedef enum misdeal_subject {
    MISDEAL_SUBJECT_CARD,
    MISDEAL_SUBJECT_DECISION,
    MISDEAL_SUBJECT_VERB,
    MISDEAL_SUBJECT_EVENT,
    MISDEAL_SUBJECT_COUNT
} misdeal_subject;

/* Returns "card", "decision", "verb" or "event". */
const char *misdeal_subject_noun(misdeal_subject subject);

/* Returns how many of them the plugin declares. */
uint32_t misdeal_subject_count(const misdeal_plugin *plugin, misdeal_subject subject);

/* Returns the name of one of them. */
const char *misdeal_subject_name(const misdeal_plugin *plugin, misdeal_subject subject,
                                 uint32_t number);

typedef struct misdeal_coverage misdeal_coverage;

/* Returns coverage in which nothing is reached. `plugin` must outlive it. Cards added after
 * revision `rules` (0 for the current one) are not expected. */
misdeal_coverage *misdeal_coverage_new(const misdeal_plugin *plugin, uint32_t rules);

/* Accepts null. */
void misdeal_coverage_free(misdeal_coverage *coverage);

/* Counts a move that was among those on offer. */
void misdeal_coverage_note_offer(misdeal_coverage *coverage, misdeal_move_class offered);

/* Counts a move that is about to be made. */
void misdeal_coverage_note_try(misdeal_coverage *coverage, misdeal_move_class tried);

/* Counts a move that was made, and its events. */
void misdeal_coverage_note_move(misdeal_coverage *coverage, misdeal_move_class made,
                                const misdeal_events *events);

/* Returns how often a move with this card, decision or verb was among those looked at. */
uint64_t misdeal_coverage_offered(const misdeal_coverage *coverage, misdeal_subject subject,
                                  uint32_t number);

/* Returns how often a card was played, a decision answered, a verb used, or an event reported.
 * A card is played by an event that `plays_card`; in a game without one, by a move that names it.
 */
uint64_t misdeal_coverage_played(const misdeal_coverage *coverage, misdeal_subject subject,
                                 uint32_t number);

/* Returns how often an event of `kind` befell a card, or followed a decision or a verb. */
uint64_t misdeal_coverage_events(const misdeal_coverage *coverage, misdeal_subject subject,
                                 uint32_t number, uint32_t kind);

/* The moves of one verb that name one card. */
typedef struct misdeal_card_verb {
    uint64_t offered;
    uint64_t tried;
    uint64_t played; /* fewer than were tried, if the plugin crashed or hung */
    /* None was played, though one was tried; or, where no event tells plays, offered. */
    bool is_unreached;
} misdeal_card_verb;

/* Returns how many verbs are counted, from 1: the plugin's, or else the first words of moves. */
uint32_t misdeal_coverage_verb_count(const misdeal_coverage *coverage);

/* Returns the name of one of those. */
const char *misdeal_coverage_verb(const misdeal_coverage *coverage, uint32_t verb);

/* Returns the counts for a card and one of those verbs. */
misdeal_card_verb misdeal_coverage_card_verb(const misdeal_coverage *coverage, uint32_t card,
                                             uint32_t verb);

/* Returns whether something was expected and never played. Where no event tells plays, any verb
 * may be the one that plays a card, so each that was tried with it must have been played. */
bool misdeal_coverage_unreached(const misdeal_coverage *coverage, misdeal_subject subject,
                                uint32_t number);

/* Returns how many cards, decisions, verbs, kinds of event and verbs of a card are unreached. */
uint32_t misdeal_coverage_unreached_count(const misdeal_coverage *coverage);

/* Returns how many counters are above 0: one figure that grows with coverage. */
uint64_t misdeal_coverage_points(const misdeal_coverage *coverage);

/* ---- Counting in several processes ---- */

enum { MISDEAL_VERB_WORD_COUNT = 32, MISDEAL_VERB_WORD_MAX = 32 };

/* The first words of moves, which stand in for the verbs of a plugin that declares none. Processes
 * that share it agree on each word's place, so their counters can be added. */
typedef struct misdeal_verb_words {
    _Atomic uint16_t verbs[MISDEAL_VERB_WORD_COUNT]; /* as a classifier numbers them, or 0 */
    char words[MISDEAL_VERB_WORD_COUNT][MISDEAL_VERB_WORD_MAX];
} misdeal_verb_words;

/* Returns the words that a coverage has met. */
misdeal_verb_words *misdeal_coverage_words(misdeal_coverage *coverage);

/* Has a coverage use `words` from now on, which must outlive it. */
void misdeal_coverage_use_words(misdeal_coverage *coverage, misdeal_verb_words *words);

/* Gives a place to a word that a classifier has numbered `verb`, while there is room. */
void misdeal_coverage_note_word(misdeal_coverage *coverage, uint16_t verb, const char *word);

/* Returns which of the counters misdeal_coverage_note_try raises. */
size_t misdeal_coverage_try_counter(const misdeal_coverage *coverage, misdeal_move_class tried);

/* Returns empty coverage like `model` that stays shared with later children. */
misdeal_coverage *misdeal_coverage_share(const misdeal_coverage *model);

/* As misdeal_coverage_note_offer, for `count` moves. */
void misdeal_coverage_note_offers(misdeal_coverage *coverage, const misdeal_move_class *offered,
                                  uint32_t count);

/* Adds the counts of `part`, which is of the same plugin. */
void misdeal_coverage_add(misdeal_coverage *whole, const misdeal_coverage *part);

/* Returns the counters and stores how many there are, for moving counts between programs. */
uint64_t *misdeal_coverage_counters(misdeal_coverage *coverage, size_t *count);

#endif
