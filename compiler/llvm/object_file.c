#include "compiler/llvm/object_file.h"

#include <string.h>

ObjectFile object_file_open(uint8_t *bytes, size_t size) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    return (ObjectFile){bytes, size, (Elf64_Shdr *)(bytes + header->e_shoff), header->e_shnum};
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
