/* The quick road through the reader, for the line that nearly all of a recording is made of. */
#ifndef MISDEAL_TRACE_RECORDED_MOVE_H
#define MISDEAL_TRACE_RECORDED_MOVE_H

#include "trace/decoder.h"

/* Reads the next line if it is at hand and is a move with its hash, spelled as misdeal writes it:
 * `p1 buy Gold @9f3a0c11d2e4b677`. Any other line is left unread, for the grammar to judge. */
bool misdeal_recorded_move_take(misdeal_decoder *decoder, misdeal_line *line);

#endif
