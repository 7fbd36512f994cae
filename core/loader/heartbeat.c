/* The heartbeat of a process that nobody watches. A child points to one that it shares. */
#include <misdeal/core/calls.h>

static misdeal_heartbeat unwatched;
misdeal_heartbeat *misdeal_own_heartbeat = &unwatched;
