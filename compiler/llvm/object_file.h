/* The ELF object that LLVM makes of one graph: reading its tables, and linking it into the code region. */
#pragma once

#include "compiler/llvm/backend.h"

#include <elf.h>

/* The one function, and the symbols that it may need beside the runtime calls. */
#define FUNCTION_SYMBOL "method"
#define SYMBOL_PREFIX "vm." /* Followed by an IrSymbol's index. */
#define CARD_TABLE_SYMBOL "card_table"
#define CONSTANT_TABLE_SYMBOL "constant_table"

typedef struct ObjectFile {
    uint8_t *bytes;
    size_t size;
    Elf64_Shdr *sections;
    size_t section_count;
} ObjectFile;

ObjectFile object_file_open(uint8_t *bytes, size_t size);
const char *section_name(const ObjectFile *object, const Elf64_Shdr *section);
Elf64_Shdr *section_named(const ObjectFile *object, const char *name); /* Or NULL. */

/* These return NULL, or why they failed. */

/* linker.c. Linking rewrites the object's symbols and section headers. */
const char *linker_start(const BackendHost *host);
const char *link_object(ObjectFile *object, const IrGraph *graph, CodeDescription *description);

/* describe.c. Reads the stack maps and the unwind table. Sites count from the function's entry. */
const char *describe_frames(const ObjectFile *object, IrGraph *graph, CodeDescription *description);
