/* All that a file of cards includes. */
#ifndef DOMINION_CARDS_H
#define DOMINION_CARDS_H

#include "../effects.h"
#include "../promises/forecast.h"

#endif
