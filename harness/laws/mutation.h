/* Making near misses: the text of a move with one thing changed. Knows no game, only that a move is
 * a verb and then cards, words and numbers with marks between them. */
#ifndef MISDEAL_LAWS_MUTATION_H
#define MISDEAL_LAWS_MUTATION_H

#include "position/position.h"

enum { MUTATION_TEXT_MAX = 1024, MUTATION_TOKEN_MAX = 32, MUTATION_CARD_MAX = 64 };

/* A verb, a card's name, a word or a number. */
typedef struct laws_token {
    uint16_t start, end;
    bool is_card;
} laws_token;

/* A move's text, cut into tokens. The first is the verb. */
typedef struct laws_sentence {
    char text[MUTATION_TEXT_MAX];
    uint16_t length;
    uint16_t token_count;
    laws_token tokens[MUTATION_TOKEN_MAX];
} laws_sentence;

/* The names of cards to put into a move. */
typedef struct laws_card_pool {
    uint32_t count;
    const char *names[MUTATION_CARD_MAX];
} laws_card_pool;

/* What a change may draw on. */
typedef struct laws_material {
    const misdeal_plugin *plugin;
    laws_card_pool held;  /* in places that only some seats see, such as the mover's hand */
    laws_card_pool shown; /* in the rest of the position */
    char numbers[MUTATION_CARD_MAX]
                [sizeof "-9223372036854775808"]; /* an engine's cards may be those */
    uint32_t number_count;
} laws_material;

/* Gathers the cards of `state` that `seat` can see. Calls the plugin. */
void laws_material_gather(laws_material *material, const misdeal_plugin *plugin, const void *state,
                          misdeal_seat seat);

/* Formats `move` and finds its tokens. Calls the plugin. */
void laws_sentence_read(laws_sentence *sentence, const laws_material *material, const void *move);

/* Writes `base` with one change, which may borrow from `donor`. The result need not parse. */
void laws_mutate(const laws_material *material, const laws_sentence *base,
                 const laws_sentence *donor, misdeal_stream *random, misdeal_text *result);

#endif
