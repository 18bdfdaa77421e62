#include "vm/support/native_symbols.h"

#include "vm/support/mapped_file.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* A library opens with its headers and its build id. */
enum { IDENTIFYING_BYTES = 1024 };

NativeLibrary native_library_at(const void *address) {
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0)
        return (NativeLibrary){0};
    const char *path = found.dlfo_link_map->l_name;
    return (NativeLibrary){*path ? basename(path) : program_invocation_short_name,
                           *path ? path : "/proc/self/exe", found.dlfo_map_start,
                           found.dlfo_link_map->l_addr};
}

bool is_in_vm_library(const void *address) {
    return native_library_at(address).start == native_library_at((const void *)is_in_vm_library).start;
}

static void search_file(const uint8_t *file, size_t size, uintptr_t address, NativeFunction *function) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    if (header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr) > size)
        return;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(file + header->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB && table->sh_type != SHT_DYNSYM)
            continue;
        const Elf64_Sym *symbols = (const Elf64_Sym *)(file + table->sh_offset);
        const char *names = (const char *)file + sections[table->sh_link].sh_offset;
        for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
            size_t offset = address - symbols[i].st_value;
            if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC && offset < symbols[i].st_size) {
                snprintf(function->name, sizeof function->name, "%s", names + symbols[i].st_name);
                function->offset = offset;
                return;
            }
        }
    }
}

NativeFunction native_function_at(const void *address) {
    NativeFunction function = {0};
    NativeLibrary library = native_library_at(address);
    size_t size;
    const uint8_t *file = library.name ? map_file(library.path, &size) : NULL;
    if (!file)
        return function;
    /* An upgrade may have replaced the file since it was loaded. */
    if (size >= IDENTIFYING_BYTES && memcmp(file, library.start, IDENTIFYING_BYTES) == 0)
        search_file(file, size, (uintptr_t)address - library.bias, &function);
    munmap((void *)file, size);
    return function;
}
