/* Coverage: how often each card, decision and verb was offered and played, and what followed. */
#ifndef MISDEAL_HARNESS_COVERAGE_H
#define MISDEAL_HARNESS_COVERAGE_H

#include <misdeal/core.h>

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

/* Returns whether something was expected and never played. */
bool misdeal_coverage_unreached(const misdeal_coverage *coverage, misdeal_subject subject,
                                uint32_t number);

/* Returns how many cards, decisions, verbs and kinds of event are unreached. */
uint32_t misdeal_coverage_unreached_count(const misdeal_coverage *coverage);

/* Returns how many counters are above 0: one figure that grows with coverage. */
uint64_t misdeal_coverage_points(const misdeal_coverage *coverage);

#endif
