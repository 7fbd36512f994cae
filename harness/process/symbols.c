/* A look-up in an ELF symbol table. */
#include "process/symbols.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

enum { SYMBOL_TABLE_SIZE_MAX = 64 << 20 };

static bool read_at(int file, void *bytes, size_t size, uint64_t offset) {
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool read_section_header(int file, const ElfW(Ehdr) * header, size_t index,
                                ElfW(Shdr) * section) {
    return index < header->e_shnum &&
           read_at(file, section, sizeof *section, header->e_shoff + index * sizeof *section);
}

/* Returns where the function's name stands in the string table, or 0. */
static size_t find_function(int file, const ElfW(Shdr) * table, uintptr_t offset) {
    if (table->sh_size > SYMBOL_TABLE_SIZE_MAX) {
        return 0;
    }
    const size_t count = table->sh_size / sizeof(ElfW(Sym));
    ElfW(Sym) *symbols = misdeal_allocate(count, sizeof *symbols);
    size_t found = 0;
    if (read_at(file, symbols, count * sizeof *symbols, table->sh_offset)) {
        for (const ElfW(Sym) *symbol = symbols; symbol < symbols + count; symbol++) {
            if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC &&
                offset - symbol->st_value < symbol->st_size) {
                found = symbol->st_name;
            }
        }
    }
    free(symbols);
    return found;
}

static void name_function(int file, uintptr_t offset, misdeal_text *name) {
    ElfW(Ehdr) header;
    if (!read_at(file, &header, sizeof header, 0) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return;
    }
    ElfW(Shdr) table;
    for (size_t index = 0; read_section_header(file, &header, index, &table); index++) {
        ElfW(Shdr) strings;
        if (table.sh_type != SHT_SYMTAB ||
            !read_section_header(file, &header, table.sh_link, &strings)) {
            continue;
        }
        const size_t start = find_function(file, &table, offset);
        char text[128] = "";
        if (start != 0 &&
            pread(file, text, sizeof text - 1, (off_t)(strings.sh_offset + start)) > 0) {
            misdeal_text_add_bytes(name, text, strcspn(text, "."));
        }
    }
}

void misdeal_function_at(const char *file, uintptr_t offset, misdeal_text *name) {
    const int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        name_function(descriptor, offset, name);
        close(descriptor);
    }
}
