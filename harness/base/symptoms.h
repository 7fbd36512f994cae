/* Symptoms tell apart two faults that have one signature. They are words with a space between:
 *
 *     the fields that the message names    pN.hand pN.discard
 *     or else the message's plain words    is? offered? against? the? rules?
 *     for a crash, its place               mine_gain 0x1f3c<0x2a10
 *     for a broken red zone, the offset    before-8
 *     for a hang under a verb, the card    7S
 *     under a verb, also the card's rank   pN.hand rank:7
 *
 * One that ends in `?` may be a circumstance of the position and no part of the fault, as the
 * discard pile is when a card too many is drawn from an empty deck. A rank counts only where both
 * sides have one. */
#ifndef MISDEAL_BASE_SYMPTOMS_H
#define MISDEAL_BASE_SYMPTOMS_H

#include "base/fault.h"

/* Writes the symptoms of a message. `before` and `after` are the states around the move, or null.
 * Without a plugin, it guesses which words are fields. Does not call the plugin. */
void misdeal_symptoms_of(const misdeal_plugin *plugin, const char *message, const void *before,
                         const void *after, misdeal_text *symptoms);

/* Returns whether faults of this law have the symptoms of their message. */
bool misdeal_law_has_symptoms(misdeal_law law);

/* Returns whether a list of cards is among the symptoms. */
bool misdeal_symptoms_name_cards(const misdeal_plugin *plugin, const char *symptoms);

/* Returns whether any field is among them. */
bool misdeal_symptoms_name_fields(const misdeal_plugin *plugin, const char *symptoms);

/* Returns whether they have a symptom in common, and no ranks that differ. */
bool misdeal_symptoms_overlap(const char *left, const char *right);

/* What the symptom of a rank starts with. It is the last. */
#define MISDEAL_RANK_MARK "rank:"

/* Returns the symptom of the rank, or "". */
static inline const char *misdeal_symptoms_rank(const char *symptoms) {
    const char *rank = strstr(symptoms, MISDEAL_RANK_MARK);
    return rank != NULL ? rank : "";
}

/* Returns whether a fault with the symptoms `cause` is enough to explain those that were `seen`.
 * Where either has none, nothing says otherwise. */
bool misdeal_symptoms_explain(const char *cause, const char *seen);

/* Returns whether each explains the other. */
bool misdeal_symptoms_match(const char *left, const char *right);

/* Returns whether `whole` has every symptom of `part`, doubtful or not. */
bool misdeal_symptoms_include(const char *whole, const char *part);

/* Writes a name as one symptom. Safe in a signal handler. */
void misdeal_symptom_of_name(const char *name, misdeal_text *symptoms);

/* Writes how far before or after a state a byte lies, from 1. Safe in a signal handler. */
void misdeal_symptom_of_offset(bool is_before, size_t distance, misdeal_text *symptoms);

/* Returns whether both are offsets on one side of a state. */
bool misdeal_symptoms_share_side(const char *left, const char *right);

/* Returns the length of the part of a crash's symptoms that is the same in the next build. */
static inline size_t misdeal_crash_site_length(const char *symptoms) {
    return strncmp(symptoms, "0x", 2) != 0 ? strcspn(symptoms, " ") : 0;
}

/* Writes those of `symptoms` that `others` has too, or else those that it lacks. */
void misdeal_symptoms_select(const char *symptoms, const char *others, bool shared,
                             misdeal_text *selected);

#endif
