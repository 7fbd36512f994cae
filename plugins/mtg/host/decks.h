/* Deck lists: reading them as people export them, writing them, and inventing them for a fuzzer. */
#ifndef MTG_HOST_DECKS_H
#define MTG_HOST_DECKS_H

#include "model/card.h"

typedef struct deck_list {
    card_tally main, sideboard;
} deck_list;

/* Reads a card list on one line, or a file that Arena or MTGO exported. Neither part may have more
 * than DECK_MAX cards. On failure names every unknown card. */
bool read_deck_list(const char *text, deck_list *deck, misdeal_text *reason);

/* As read_deck_list, and also takes the name of a built-in deck. */
bool read_deck(const char *text, deck_list *deck, misdeal_text *reason);

/* Writes `4 Ponder, Island`, in name order. */
void write_card_list(const card_tally cards, misdeal_text *text);

/* The `draw` of a deck option. */
void draw_deck(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value);

#endif
