/* What an MCP answer's summary of a position holds. */
#include "table.h"

const misdeal_alias mariash_aliases[] = {
    {"phase", MISDEAL_IN_GAME_STATE | MISDEAL_IN_MINIMAL, .path = "phase"},
    {"hand", MISDEAL_IN_GAME_STATE | MISDEAL_IN_STANDARD, MISDEAL_AS_COUNTS, .path = "pN.hand"},
    {0}};
