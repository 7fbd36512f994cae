/* What a file of cards includes. Every `const card_definition card_NAME` in this folder is part of
 * the game: the build finds it, so there is no list to edit. */
#ifndef MTG_CARDS_CARDS_H
#define MTG_CARDS_CARDS_H

#include "effects/effects.h"
#include "promises/promise.h"

#endif
