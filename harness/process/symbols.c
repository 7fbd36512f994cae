/* A walk over an ELF symbol table. */
#include "process/symbols.h"

#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECTION_SIZE_MAX = 64 << 20 };

static bool read_at(int file, void *bytes, size_t size, uint64_t offset) {
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool read_section_header(int file, const ElfW(Ehdr) * header, size_t index,
                                ElfW(Shdr) * section) {
    return index < header->e_shnum &&
           read_at(file, section, sizeof *section, header->e_shoff + index * sizeof *section);
}

/* Returns a section's bytes with a NUL after them, to free(); or null. */
static void *read_section(int file, const ElfW(Shdr) * section) {
    if (section->sh_size > SECTION_SIZE_MAX) {
        return NULL;
    }
    void *bytes = misdeal_allocate(section->sh_size + 1, 1);
    if (!read_at(file, bytes, section->sh_size, section->sh_offset)) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

static bool find_table(int file, uint32_t type, ElfW(Shdr) * table, ElfW(Shdr) * strings) {
    ElfW(Ehdr) header;
    if (!read_at(file, &header, sizeof header, 0) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        return false;
    }
    for (size_t index = 0; read_section_header(file, &header, index, table); index++) {
        if (table->sh_type == type) {
            return read_section_header(file, &header, table->sh_link, strings);
        }
    }
    return false;
}

static bool walk(int file, uint32_t type, void (*visit)(const misdeal_symbol *, void *),
                 void *context) {
    ElfW(Shdr) table;
    ElfW(Shdr) strings;
    if (!find_table(file, type, &table, &strings)) {
        return false;
    }
    ElfW(Sym) *entries = read_section(file, &table);
    char *names = read_section(file, &strings);
    const bool is_read = entries != NULL && names != NULL;
    for (size_t index = 0; is_read && index < table.sh_size / sizeof *entries; index++) {
        const ElfW(Sym) *entry = &entries[index];
        if (entry->st_name != 0 && entry->st_name < strings.sh_size) {
            visit(&(misdeal_symbol){.name = names + entry->st_name,
                                    .offset = entry->st_value,
                                    .size = entry->st_size,
                                    .is_function = ELF64_ST_TYPE(entry->st_info) == STT_FUNC,
                                    .is_import = entry->st_shndx == SHN_UNDEF},
                  context);
        }
    }
    free(names);
    free(entries);
    return is_read;
}

bool misdeal_symbols_each(const char *file, misdeal_symbol_table table,
                          void (*visit)(const misdeal_symbol *symbol, void *context),
                          void *context) {
    const int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const bool is_read =
        walk(descriptor, table == MISDEAL_ALL_SYMBOLS ? SHT_SYMTAB : SHT_DYNSYM, visit, context);
    close(descriptor);
    return is_read;
}

typedef struct function_search {
    uintptr_t offset;
    char name[128];
} function_search;

static void match_function(const misdeal_symbol *symbol, void *context) {
    function_search *search = context;
    if (symbol->is_function && search->offset - symbol->offset < symbol->size) {
        snprintf(search->name, sizeof search->name, "%s", symbol->name);
    }
}

void misdeal_function_at(const char *file, uintptr_t offset, misdeal_text *name) {
    function_search search = {.offset = offset};
    misdeal_symbols_each(file, MISDEAL_ALL_SYMBOLS, match_function, &search);
    misdeal_text_add_bytes(name, search.name, strcspn(search.name, "."));
}
