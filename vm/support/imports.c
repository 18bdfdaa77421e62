/* Finds an import's slot in the global offset table through the library's relocations, and overwrites it. */
#include "vm/support/imports.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct Library {
    uintptr_t inside, base;
    const Elf64_Dyn *dynamic;
    uintptr_t read_only_start, read_only_end; /* RELRO: what the loader protects after relocating. */
} Library;

static int describe_if_inside(struct dl_phdr_info *info, size_t size, void *context) {
    Library *wanted = context;
    Library library = {.inside = wanted->inside, .base = info->dlpi_addr};
    bool is_inside = false;
    for (const Elf64_Phdr *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        uintptr_t start = library.base + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && library.inside - start < segment->p_memsz)
            is_inside = true;
        if (segment->p_type == PT_DYNAMIC)
            library.dynamic = (const Elf64_Dyn *)start;
        if (segment->p_type == PT_GNU_RELRO) {
            library.read_only_start = start;
            library.read_only_end = start + segment->p_memsz;
        }
    }
    if (is_inside)
        *wanted = library;
    return is_inside;
}

/* The loader has already made the addresses in the dynamic section absolute. */
static uintptr_t dynamic_value(const Library *library, Elf64_Sxword tag) {
    for (const Elf64_Dyn *entry = library->dynamic; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    }
    return 0;
}

static void **find_slot(const Library *library, Elf64_Sxword table_tag, Elf64_Sxword size_tag,
                        const char *name) {
    const Elf64_Sym *symbols = (const Elf64_Sym *)dynamic_value(library, DT_SYMTAB);
    const char *names = (const char *)dynamic_value(library, DT_STRTAB);
    const Elf64_Rela *relocations = (const Elf64_Rela *)dynamic_value(library, table_tag);
    size_t count = dynamic_value(library, size_tag) / sizeof *relocations;
    for (size_t i = 0; i < count; i++) {
        uint64_t type = ELF64_R_TYPE(relocations[i].r_info);
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        bool is_import = type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT;
        if (is_import && strcmp(names + symbol->st_name, name) == 0)
            return (void **)(library->base + relocations[i].r_offset);
    }
    return NULL;
}

static bool overwrite(const Library *library, void **slot, void *value) {
    uintptr_t page_size = (uintptr_t)getpagesize();
    uintptr_t page = (uintptr_t)slot & -page_size;
    bool is_protected =
        page >= (library->read_only_start & -page_size) && page < (library->read_only_end & -page_size);
    if (is_protected && mprotect((void *)page, page_size, PROT_READ | PROT_WRITE) != 0)
        return false;
    *slot = value;
    return !is_protected || mprotect((void *)page, page_size, PROT_READ) == 0;
}

bool import_redirect(const void *inside, const char *name, void *replacement) {
    Library library = {.inside = (uintptr_t)inside};
    if (!dl_iterate_phdr(describe_if_inside, &library) || !library.dynamic)
        return false;
    void **slot = find_slot(&library, DT_JMPREL, DT_PLTRELSZ, name);
    if (!slot)
        slot = find_slot(&library, DT_RELA, DT_RELASZ, name);
    return slot && overwrite(&library, slot, replacement);
}
