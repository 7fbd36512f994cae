/* Reading the symbols of a plugin's file. dladdr() knows neither its imports nor its functions,
 * which have hidden visibility. */
#ifndef MISDEAL_PROCESS_SYMBOLS_H
#define MISDEAL_PROCESS_SYMBOLS_H

#include "base/base.h"

typedef enum misdeal_symbol_table {
    MISDEAL_DYNAMIC_SYMBOLS, /* imports and exports */
    MISDEAL_ALL_SYMBOLS      /* a stripped file lacks this table */
} misdeal_symbol_table;

typedef struct misdeal_symbol {
    const char *name;
    uint64_t offset, size;
    bool is_function;
    bool is_import;
} misdeal_symbol;

/* Visits each named symbol of a table. Returns false if the file has no such table to read. */
bool misdeal_symbols_each(const char *file, misdeal_symbol_table table,
                          void (*visit)(const misdeal_symbol *symbol, void *context),
                          void *context);

/* Writes the name of the function at `offset` in the shared object `file`, without a suffix that
 * the compiler added (`.cold`). Writes nothing if the file is stripped or cannot be read. */
void misdeal_function_at(const char *file, uintptr_t offset, misdeal_text *name);

#endif
