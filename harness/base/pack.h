/* Plain packs: cards whose names form a grid of ranks and suits, and which have no rules of their
 * own. Nothing here calls the plugin, and all is safe in a signal handler. */
#ifndef MISDEAL_BASE_PACK_H
#define MISDEAL_BASE_PACK_H

#include "base/fault.h"

/* Writes the symptom of a card's rank, after a space unless `symptoms` is empty. Returns false if
 * the card is of no plain pack. Accepts a null text. */
bool misdeal_add_rank(const misdeal_plugin *plugin, misdeal_card_id card, misdeal_text *symptoms);

/* Returns whether `card`, which may be any number, is one that a signature names. */
bool misdeal_card_has_own_rules(const misdeal_plugin *plugin, misdeal_card_id card);

#endif
