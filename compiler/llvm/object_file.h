/* The ELF object that LLVM makes of a batch of graphs: reading its tables, and linking it into the code
 * region. */
#pragma once

#include "compiler/llvm/backend.h"

#include <elf.h>
#include <llvm-c/Error.h>

/* The functions, and the symbols that peak code may need beside the runtime calls. */
#define FUNCTION_PREFIX "method." /* Followed by the unit's index. */
#define SYMBOL_PREFIX "vm." /* Followed by an IrSymbol's index. */
#define ROUTINE_PREFIX "routine." /* Followed by the index of the method's. */
#define CARD_TABLE_SYMBOL "card_table"
#define CONSTANT_TABLE_SYMBOL "constant_table"

typedef struct ObjectFile {
    uint8_t *bytes;
    size_t size;
    Elf64_Shdr *sections;
    size_t section_count;
    Elf64_Sym *symbols;
    size_t symbol_count;
    const char *symbol_names;
} ObjectFile;

ObjectFile object_file_open(uint8_t *bytes, size_t size);
const char *section_name(const ObjectFile *object, const Elf64_Shdr *section);
Elf64_Shdr *section_named(const ObjectFile *object, const char *name); /* Or NULL. */

/* The symbol of each unit's function, in an array that lives as long as the first unit's graph. */
const Elf64_Sym **function_symbols(const ObjectFile *object, const Unit *units, size_t count);

/* Reads one of DWARF's unsigned numbers, and moves past it. */
unsigned read_uleb(const uint8_t **at);

/* What stands for a class, method or object in code. */
static inline uint32_t symbol_address(const IrSymbol *symbol) {
    return symbol->kind == SYMBOL_OBJECT  ? symbol->object.ref
           : symbol->kind == SYMBOL_CLASS ? class_word_of(symbol->handle)
                                          : (uint32_t)(uintptr_t)symbol->handle;
}

/* The rest return NULL, or why they failed, in text that lasts until the thread's next failure. */
const char *keep_failure(const char *text);
const char *keep_message(char *message); /* These two take over what LLVM has returned. */
const char *keep_error(LLVMErrorRef error);

/* linker.c. Linking rewrites the object's symbols and section headers. */
const char *linker_start(const BackendHost *host);
void linker_recover(void);
const char *link_object(ObjectFile *object, const Unit *units, size_t count);

/* describe.c. Reads the stack maps. Sites count from the function's entry. */
const char *describe_frames(const ObjectFile *object, const Unit *units, size_t count);

/* saved_registers.c. These fill in CodeDescription.saved_at, for peak code and for quick code. */
const char *read_unwind_table(const ObjectFile *object, CodeDescription *description);
const char *read_prologue(const uint8_t *code, CodeDescription *description);
