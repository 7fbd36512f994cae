/* What the command line prints. Results go to standard output; progress and errors to standard
 * error. All text passes through misdeal_printable, so none from a trace or a plugin can reach the
 * terminal as a control code. */
#ifndef MISDEAL_FRONT_TERMINAL_H
#define MISDEAL_FRONT_TERMINAL_H

#include "replay/replay.h"

typedef enum cli_style { CLI_PLAIN, CLI_STRONG, CLI_FAINT, CLI_GOOD, CLI_BAD } cli_style;

/* Prints a result. */
MISDEAL_PRINTF(1, 2) void cli_print(const char *format, ...);

/* Prints a result in colour, if standard output is a terminal and NO_COLOR is not set. */
MISDEAL_PRINTF(2, 3) void cli_print_styled(cli_style style, const char *format, ...);

/* Prints each line of `text` as a result, after `indent`. */
void cli_print_indented(const char *indent, const char *text);

/* Prints a line to standard error. */
MISDEAL_PRINTF(1, 2) void cli_note(const char *format, ...);

/* Prints "misdeal: " and a line to standard error, and returns MISDEAL_ERROR. */
MISDEAL_PRINTF(1, 2) misdeal_status cli_error(const char *format, ...);

/* As cli_error, for the message that a failed call wrote. */
misdeal_status cli_fail(const misdeal_text *error);

/* Prints "FILE:LINE: message" to standard error, and returns MISDEAL_ERROR. */
misdeal_status cli_input_error(const char *file, uint64_t line, const char *message);

/* Shows a line of progress if standard error is a terminal, a few times a second at most.
 * Any other output wipes it. */
MISDEAL_PRINTF(1, 2) void cli_progress(const char *format, ...);

/* Returns the worse of two statuses. */
misdeal_status cli_worse(misdeal_status left, misdeal_status right);

/* Flushes standard output. Returns `status`, or MISDEAL_ERROR if any result was not written. */
misdeal_status cli_finish_output(misdeal_status status);

#endif
