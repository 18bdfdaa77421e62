#include "compiler/llvm/object_file.h"

#include "vm/support/prefix.h"

#include <llvm-c/Core.h>
#include <string.h>

ObjectFile object_file_open(uint8_t *bytes, size_t size) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    ObjectFile object = {bytes, size, (Elf64_Shdr *)(bytes + header->e_shoff), header->e_shnum};
    const Elf64_Shdr *table = section_named(&object, ".symtab");
    object.symbols = (Elf64_Sym *)(bytes + table->sh_offset);
    object.symbol_count = table->sh_size / sizeof(Elf64_Sym);
    object.symbol_names = (const char *)bytes + object.sections[table->sh_link].sh_offset;
    return object;
}

const char *section_name(const ObjectFile *object, const Elf64_Shdr *section) {
    const Elf64_Shdr *names = &object->sections[((const Elf64_Ehdr *)object->bytes)->e_shstrndx];
    return (const char *)object->bytes + names->sh_offset + section->sh_name;
}

Elf64_Shdr *section_named(const ObjectFile *object, const char *name) {
    for (size_t i = 0; i < object->section_count; i++) {
        if (strcmp(section_name(object, &object->sections[i]), name) == 0)
            return &object->sections[i];
    }
    return NULL;
}

const Elf64_Sym **function_symbols(const ObjectFile *object, const Unit *units, size_t count) {
    const Elf64_Sym **functions = ARENA_NEW(&units->graph->arena, const Elf64_Sym *, count);
    for (size_t i = 1; i < object->symbol_count; i++) {
        const char *name = object->symbol_names + object->symbols[i].st_name;
        if (starts_with(name, FUNCTION_PREFIX))
            functions[strtoul(name + strlen(FUNCTION_PREFIX), NULL, 10)] = &object->symbols[i];
    }
    return functions;
}

unsigned read_uleb(const uint8_t **at) {
    unsigned value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        value |= (byte & 0x7fu) << shift;
        if (byte < 0x80)
            return value;
    }
}

const char *keep_failure(const char *text) {
    static _Thread_local char *kept;
    free(kept);
    return kept = format_text("%s", text);
}

const char *keep_message(char *message) {
    const char *failure = keep_failure(message);
    LLVMDisposeMessage(message);
    return failure;
}

const char *keep_error(LLVMErrorRef error) {
    if (!error)
        return NULL;
    char *message = LLVMGetErrorMessage(error);
    const char *failure = keep_failure(message);
    LLVMDisposeErrorMessage(message);
    return failure;
}
