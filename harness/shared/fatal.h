/* The one way out when the system denies the harness memory. */
#ifndef MISDEAL_SHARED_FATAL_H
#define MISDEAL_SHARED_FATAL_H

enum { MISDEAL_FATAL_STATUS = 2 };

/* Prints `what` with errno's message, and ends the process with MISDEAL_FATAL_STATUS. */
_Noreturn void misdeal_fatal(const char *what);

#endif
