/* Naming a plugin's functions from its file. dladdr() cannot: they have hidden visibility. */
#ifndef MISDEAL_PROCESS_SYMBOLS_H
#define MISDEAL_PROCESS_SYMBOLS_H

#include <misdeal/harness/support.h>

/* Writes the name of the function at `offset` in the shared object `file`, without a suffix that
 * the compiler added (`.cold`). Writes nothing if the file is stripped or cannot be read. */
void misdeal_function_at(const char *file, uintptr_t offset, misdeal_text *name);

#endif
