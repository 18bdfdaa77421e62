/* Linking through ORC. Its C interface relocates code for the place where it is written, and the code region
 * is not writable. So each object is linked in a scratch buffer, with the relative references that leave it
 * aimed off by the distance between the two; the rest is position-independent, and the result is copied into
 * place. */
#include "compiler/llvm/object_file.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>
#include <stdio.h>
#include <string.h>

enum { SECTION_ALIGNMENT = 64, STUB_ROOM_PER_RELOCATION = 16 };

/* Constants and jump tables come first, so that the room which the linker keeps for stubs can be cut off. */
typedef struct Scratch {
    uint8_t *start;
    size_t data_used, text_offset, size;
} Scratch;

static const BackendHost *host;
static LLVMOrcLLJITRef jit;
static Scratch scratch;

static const char *take_error(LLVMErrorRef error) {
    static char text[256];
    if (!error)
        return NULL;
    char *message = LLVMGetErrorMessage(error);
    snprintf(text, sizeof text, "%s", message);
    LLVMDisposeErrorMessage(message);
    return text;
}

static void *same_context(void *context) {
    return context;
}

static void do_nothing(void *context) {}

static LLVMBool finalize(void *context, char **error) {
    return false;
}

static uint8_t *place_text(void *context, uintptr_t size, unsigned alignment, unsigned id, const char *name) {
    if (scratch.text_offset + size > scratch.size)
        fatal("the linker wants %zu bytes for %s", (size_t)size, name);
    return scratch.start + scratch.text_offset;
}

static uint8_t *place_data(void *context, uintptr_t size, unsigned alignment, unsigned id, const char *name,
                           LLVMBool is_read_only) {
    size_t offset = align_up(scratch.data_used, alignment);
    scratch.data_used = offset + size;
    if (scratch.data_used > scratch.text_offset)
        fatal("the linker wants %zu bytes for %s", (size_t)size, name);
    return scratch.start + offset;
}

static LLVMOrcObjectLayerRef new_layer(void *context, LLVMOrcExecutionSessionRef session,
                                       const char *triple) {
    return LLVMOrcCreateRTDyldObjectLinkingLayerWithMCJITMemoryManagerLikeCallbacks(
        session, NULL, same_context, do_nothing, place_text, place_data, finalize, do_nothing);
}

const char *linker_start(const BackendHost *backend_host) {
    host = backend_host;
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, new_layer, NULL);
    return take_error(LLVMOrcCreateLLJIT(&jit, builder));
}

/* The stack maps and the unwind table have been read already, and need no place in memory. */
static void drop_section(const ObjectFile *object, const char *name) {
    Elf64_Shdr *dropped = section_named(object, name);
    for (size_t i = 0; dropped && i < object->section_count; i++) {
        Elf64_Shdr *section = &object->sections[i];
        if (section == dropped ||
            (section->sh_type == SHT_RELA && &object->sections[section->sh_info] == dropped))
            *section = (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_offset = section->sh_offset};
    }
}

/* 0 if the name is not known. */
static uint64_t address_of(const char *name, const IrGraph *graph, const CodeDescription *description) {
    if (strncmp(name, SYMBOL_PREFIX, strlen(SYMBOL_PREFIX)) == 0) {
        const IrSymbol *symbol = graph->symbols[strtoul(name + strlen(SYMBOL_PREFIX), NULL, 10)];
        return symbol->kind == SYMBOL_CLASS ? class_word_of(symbol->handle) : (uintptr_t)symbol->handle;
    }
    if (strcmp(name, CARD_TABLE_SYMBOL) == 0)
        return host->card_table;
    if (strcmp(name, CONSTANT_TABLE_SYMBOL) == 0)
        return (uintptr_t)description->objects;
    for (RuntimeCall call = 0; call < RUNTIME_CALL_COUNT; call++) {
        if (strcmp(name, runtime_call_name(call)) == 0)
            return host->runtime_call_address(call);
    }
    return 0;
}

static void aim_off(const ObjectFile *object, const Elf64_Sym *symbols, int64_t distance) {
    const Elf64_Shdr *section = section_named(object, ".rela.text");
    Elf64_Rela *relocations = section ? (Elf64_Rela *)(object->bytes + section->sh_offset) : NULL;
    for (size_t i = 0; section && i < section->sh_size / sizeof *relocations; i++) {
        uint32_t type = ELF64_R_TYPE(relocations[i].r_info);
        bool is_outside = symbols[ELF64_R_SYM(relocations[i].r_info)].st_shndx == SHN_UNDEF;
        if (is_outside && (type == R_X86_64_PC32 || type == R_X86_64_PLT32))
            relocations[i].r_addend += distance;
    }
}

/* Makes each undefined symbol a local, absolute one, so that ORC keeps no table of them. */
static const char *bind_symbols(const ObjectFile *object, const IrGraph *graph,
                                const CodeDescription *description) {
    static char failure[128];
    const Elf64_Shdr *table = section_named(object, ".symtab");
    const char *names = (const char *)object->bytes + object->sections[table->sh_link].sh_offset;
    Elf64_Sym *symbols = (Elf64_Sym *)(object->bytes + table->sh_offset);
    aim_off(object, symbols, scratch.start - description->start);
    for (size_t i = 1; i < table->sh_size / sizeof *symbols; i++) {
        if (symbols[i].st_shndx != SHN_UNDEF)
            continue;
        symbols[i].st_shndx = SHN_ABS;
        symbols[i].st_info = ELF64_ST_INFO(STB_LOCAL, STT_NOTYPE);
        symbols[i].st_value = address_of(names + symbols[i].st_name, graph, description);
        if (!symbols[i].st_value) {
            snprintf(failure, sizeof failure, "LLVM needs the unknown symbol %s", names + symbols[i].st_name);
            return failure;
        }
    }
    return NULL;
}

static const char *run_orc(const ObjectFile *object) {
    LLVMOrcResourceTrackerRef tracker =
        LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit));
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange((const char *)object->bytes,
                                                                       object->size, FUNCTION_SYMBOL, false);
    LLVMOrcExecutorAddress entry;
    const char *failure = take_error(LLVMOrcLLJITAddObjectFileWithRT(jit, tracker, buffer));
    if (!failure)
        failure = take_error(LLVMOrcLLJITLookup(jit, &entry, FUNCTION_SYMBOL));
    LLVMConsumeError(LLVMOrcResourceTrackerRemove(tracker));
    LLVMOrcReleaseResourceTracker(tracker);
    return failure;
}

const char *link_object(ObjectFile *object, const IrGraph *graph, CodeDescription *description) {
    drop_section(object, ".llvm_stackmaps");
    drop_section(object, ".eh_frame");
    size_t data_size = 0, stub_room = SECTION_ALIGNMENT;
    for (size_t i = 0; i < object->section_count; i++) {
        const Elf64_Shdr *section = &object->sections[i];
        if (section->sh_type == SHT_RELA)
            stub_room += section->sh_size / sizeof(Elf64_Rela) * STUB_ROOM_PER_RELOCATION;
        else if (section->sh_flags & SHF_ALLOC && !(section->sh_flags & SHF_EXECINSTR))
            data_size += section->sh_size + section->sh_addralign;
    }
    description->entry_offset = (uint32_t)align_up(data_size, SECTION_ALIGNMENT);
    description->size = description->entry_offset + (uint32_t)section_named(object, ".text")->sh_size;
    description->start = host->allocate_code(description->size);
    if (!description->start)
        return "the code region is full";

    scratch = (Scratch){.text_offset = description->entry_offset, .size = description->size + stub_room};
    uint8_t *block = checked_calloc(1, scratch.size + SECTION_ALIGNMENT);
    scratch.start = (uint8_t *)align_up((uintptr_t)block, SECTION_ALIGNMENT);
    const char *failure = bind_symbols(object, graph, description);
    if (!failure)
        failure = run_orc(object);
    if (!failure)
        host->write_code(description->start, scratch.start, description->size);
    free(block);
    return failure;
}
