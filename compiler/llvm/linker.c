/* Linking through ORC. Its C interface relocates code for the place where it is written, and the code region
 * is not writable. So each object is linked in a scratch buffer, with the relative references that leave it
 * aimed off by the distance between the two; the rest is position-independent, and each function is copied
 * into a place of its own. */
#include "compiler/llvm/object_file.h"
#include "vm/support/prefix.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>
#include <pthread.h>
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
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Held while linking. */
static _Thread_local bool holds_lock;
static Scratch scratch;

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

static const char *create_jit(void) {
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, new_layer, NULL);
    return keep_error(LLVMOrcCreateLLJIT(&jit, builder));
}

const char *linker_start(const BackendHost *backend_host) {
    host = backend_host;
    return create_jit();
}

/* ORC was left in the middle of its work, perhaps holding a lock of its own. The next link makes a new one.
 */
void linker_recover(void) {
    if (!holds_lock)
        return;
    jit = NULL;
    holds_lock = false;
    pthread_mutex_unlock(&lock);
}

static bool has_been_read(const ObjectFile *object, const Elf64_Shdr *section) {
    const char *name = section_name(object, section);
    return strstr(name, ".llvm_stackmaps") || strstr(name, ".eh_frame") || strstr(name, ".debug_");
}

/* The tables that have been read already need no place in memory, and no relocating. */
static void drop_tables(const ObjectFile *object) {
    for (Elf64_Shdr *section = object->sections; section < object->sections + object->section_count;
         section++) {
        if (has_been_read(object, section))
            *section = (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_offset = section->sh_offset};
    }
}

static bool has_number_after(const char *name, const char *prefix, unsigned long *number) {
    bool has_prefix = starts_with(name, prefix);
    *number = has_prefix ? strtoul(name + strlen(prefix), NULL, 10) : 0;
    return has_prefix;
}

static RelocationTarget target_named(const char *name, unsigned long *number) {
    if (has_number_after(name, SYMBOL_PREFIX, number))
        return TO_SYMBOL;
    if (has_number_after(name, ROUTINE_PREFIX, number))
        return TO_ROUTINE;
    if (strcmp(name, CARD_TABLE_SYMBOL) == 0)
        return TO_CARD_TABLE;
    if (strcmp(name, CONSTANT_TABLE_SYMBOL) == 0)
        return TO_CONSTANT_TABLE;
    for (*number = 0; *number < RUNTIME_CALL_COUNT; ++*number) {
        if (strcmp(name, runtime_call_name((RuntimeCall)*number)) == 0)
            return TO_RUNTIME_CALL;
    }
    return TO_NOTHING;
}

/* 0 if the name is not known. Only a unit that is alone in its object has symbols of its own. */
static uint64_t address_of(const char *name, const Unit *unit) {
    unsigned long number;
    switch (target_named(name, &number)) {
    case TO_SYMBOL: return symbol_address(unit->graph->symbols[number]);
    case TO_ROUTINE: return host->routine_address(unit->graph->symbols[number]->method.facts.routine);
    case TO_RUNTIME_CALL: return host->runtime_call_address((RuntimeCall)number);
    case TO_CARD_TABLE: return host->card_table;
    case TO_CONSTANT_TABLE: return (uintptr_t)unit->description->objects;
    default: return 0;
    }
}

typedef struct Link {
    const ObjectFile *object;
    const Unit *units;
    size_t count;
    const Elf64_Sym **functions; /* By unit. */
} Link;

/* Where the bytes lie that become the unit's place in the code region. */
static const uint8_t *scratch_of(const Link *link, size_t unit) {
    return scratch.start + link->functions[unit]->st_value;
}

static void note_relocation(const Link *link, const Elf64_Rela *from, RelocationPlace place) {
    const Elf64_Sym *symbol = &link->object->symbols[ELF64_R_SYM(from->r_info)];
    unsigned long number;
    RelocationTarget target = target_named(link->object->symbol_names + symbol->st_name, &number);
    if (link->units->relocations)
        arrput(*link->units->relocations, ((Relocation){place, target, (uint16_t)number,
                                                        (uint32_t)(scratch.text_offset + from->r_offset)}));
}

/* Aims off the relative ones, and notes all that leave the object. Only peak code has any. */
static void prepare_relocations(const Link *link, const Elf64_Shdr *section) {
    bool is_of_text = section == section_named(link->object, ".rela.text");
    Elf64_Rela *relocations = (Elf64_Rela *)(link->object->bytes + section->sh_offset);
    for (Elf64_Rela *at = relocations; at < relocations + section->sh_size / sizeof *at; at++) {
        uint32_t type = ELF64_R_TYPE(at->r_info);
        if (link->object->symbols[ELF64_R_SYM(at->r_info)].st_shndx != SHN_UNDEF)
            continue;
        bool is_relative = type == R_X86_64_PC32 || type == R_X86_64_PLT32;
        bool is_absolute =
            type == R_X86_64_32 || type == R_X86_64_32S || (type == R_X86_64_64 && at->r_addend >= 0);
        if (is_of_text && is_relative)
            at->r_addend += scratch.start - link->units->description->start;
        note_relocation(link, at,
                        !is_of_text   ? IN_UNKNOWN_FORM
                        : is_relative ? IN_CODE_RELATIVE
                        : is_absolute ? IN_CODE
                                      : IN_UNKNOWN_FORM);
    }
}

/* Makes each undefined symbol a local, absolute one, so that ORC keeps no table of them. */
static const char *bind_symbols(const Link *link) {
    for (Elf64_Sym *symbol = link->object->symbols + 1;
         symbol < link->object->symbols + link->object->symbol_count; symbol++) {
        if (symbol->st_shndx != SHN_UNDEF)
            continue;
        symbol->st_shndx = SHN_ABS;
        symbol->st_info = ELF64_ST_INFO(STB_LOCAL, STT_NOTYPE);
        symbol->st_value = address_of(link->object->symbol_names + symbol->st_name, link->units);
        if (!symbol->st_value) {
            char text[128];
            snprintf(text, sizeof text, "LLVM needs the unknown symbol %s",
                     link->object->symbol_names + symbol->st_name);
            return keep_failure(text);
        }
    }
    return NULL;
}

static const char *run_orc(const ObjectFile *object) {
    LLVMOrcResourceTrackerRef tracker =
        LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit));
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange((const char *)object->bytes, object->size, "batch", false);
    LLVMOrcExecutorAddress entry;
    const char *failure = keep_error(LLVMOrcLLJITAddObjectFileWithRT(jit, tracker, buffer));
    if (!failure)
        failure = keep_error(LLVMOrcLLJITLookup(jit, &entry, FUNCTION_PREFIX "0"));
    LLVMConsumeError(LLVMOrcResourceTrackerRemove(tracker));
    LLVMOrcReleaseResourceTracker(tracker);
    return failure;
}

static Scratch measure(const ObjectFile *object) {
    size_t data_size = 0, stub_room = SECTION_ALIGNMENT;
    for (size_t i = 0; i < object->section_count; i++) {
        const Elf64_Shdr *section = &object->sections[i];
        if (section->sh_type == SHT_RELA)
            stub_room += section->sh_size / sizeof(Elf64_Rela) * STUB_ROOM_PER_RELOCATION;
        else if (section->sh_flags & SHF_ALLOC && !(section->sh_flags & SHF_EXECINSTR))
            data_size += section->sh_size + section->sh_addralign;
    }
    size_t text_offset = align_up(data_size, SECTION_ALIGNMENT);
    return (Scratch){.text_offset = text_offset,
                     .size = text_offset + section_named(object, ".text")->sh_size + stub_room};
}

static const char *find_places(const Link *link) {
    if (link->count > 1 && (scratch.text_offset > 0 || section_named(link->object, ".rela.text")))
        return "the functions of a batch cannot refer to anything outside themselves";
    for (size_t i = 0; i < link->count; i++) {
        CodeDescription *description = link->units[i].description;
        description->entry_offset = (uint32_t)scratch.text_offset;
        description->size = description->entry_offset + (uint32_t)link->functions[i]->st_size;
        description->start = host->allocate_code(description->size);
        if (!description->start)
            return REGION_IS_FULL;
    }
    return NULL;
}

static const char *link_in_scratch(const Link *link) {
    const char *failure = jit ? NULL : create_jit();
    if (!failure)
        failure = find_places(link);
    if (failure)
        return failure;
    for (size_t i = 0; i < link->count; i++) {
        if (link->units[i].injected_error == INJECT_LINKER_FAULT)
            LLVMOrcLLJITGetMainJITDylib(NULL);
    }
    for (size_t i = 0; i < link->object->section_count; i++) {
        if (link->object->sections[i].sh_type == SHT_RELA)
            prepare_relocations(link, &link->object->sections[i]);
    }
    if ((failure = bind_symbols(link)) || (failure = run_orc(link->object)))
        return failure;
    for (size_t i = 0; i < link->count; i++) {
        const CodeDescription *description = link->units[i].description;
        host->write_code(description->start, scratch_of(link, i), description->size);
    }
    return NULL;
}

const char *link_object(ObjectFile *object, const Unit *units, size_t count) {
    drop_tables(object);
    Link link = {object, units, count, function_symbols(object, units, count)};
    pthread_mutex_lock(&lock);
    holds_lock = true;
    scratch = measure(object);
    uint8_t *block = checked_calloc(1, scratch.size + SECTION_ALIGNMENT);
    scratch.start = (uint8_t *)align_up((uintptr_t)block, SECTION_ALIGNMENT);
    const char *failure = link_in_scratch(&link);
    holds_lock = false;
    pthread_mutex_unlock(&lock);
    free(block);
    return failure;
}
