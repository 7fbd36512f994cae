/* What an MCP answer's summary of a position holds. */
#include "host/host.h"

const misdeal_alias mtg_aliases[] = {
    {"phase", MISDEAL_IN_GAME_STATE | MISDEAL_IN_MINIMAL, .path = "step"},
    {"turnNumber", MISDEAL_IN_GAME_STATE | MISDEAL_IN_MINIMAL, .path = "turn"},
    {"hand", MISDEAL_IN_GAME_STATE | MISDEAL_IN_STANDARD, MISDEAL_AS_COUNTS, .path = "pN.hand"},
    {0}};
