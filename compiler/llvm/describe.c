/* Turns LLVM's stack maps (format 3) and unwind table into the VM's description of the code's frames. */
#include "compiler/llvm/object_file.h"

#include <string.h>

typedef struct StackMapHeader {
    uint8_t version[4];
    uint32_t function_count, constant_count, record_count;
    struct {
        uint64_t address, stack_size, record_count;
    } function;
    uint64_t constants[];
} StackMapHeader;

typedef struct StackMapLocation {
    enum __attribute__((packed)) {
        MAP_REGISTER = 1,
        MAP_DIRECT,
        MAP_INDIRECT,
        MAP_CONSTANT,
        MAP_CONSTANT_INDEX
    } kind;
    uint8_t reserved;
    uint16_t size, register_number, reserved_too;
    int32_t offset;
} StackMapLocation;

typedef struct StackMapRecord {
    uint64_t id;
    uint32_t return_offset;
    uint16_t reserved, location_count;
    StackMapLocation locations[];
} StackMapRecord;

/* The calling convention, the flags and the number of values come before the values. */
enum { FIRST_VALUE = 3 };

typedef struct Describer {
    CodeDescription *description;
    const StackMapHeader *maps;
    uint32_t *scope_of; /* By state id, counted from 1. */
    uint32_t *place_of; /* By node id: the index in the present record. */
    bool *needs_root;   /* By node id. */
    const char *failure;
} Describer;

static const StackMapRecord *next_record(const StackMapRecord *record) {
    const uint16_t *live_outs =
        (const uint16_t *)align_up((uintptr_t)&record->locations[record->location_count], 8);
    return (const StackMapRecord *)align_up((uintptr_t)(live_outs + 2 + 2 * (size_t)live_outs[1]), 8);
}

static ValueLocation constant_location(CodeDescription *description, JavaType type, uint64_t bits) {
    if (type_size_shift(type) < 3 || (int64_t)bits == (int32_t)bits)
        return (ValueLocation){IS_CONSTANT, .number = (int32_t)bits};
    arrput(description->wide_constants, bits);
    return (ValueLocation){IS_WIDE_CONSTANT, .number = (int32_t)arrlen(description->wide_constants) - 1};
}

static ValueLocation location_of(Describer *describer, const StackMapRecord *record, const IrNode *value) {
    CodeDescription *description = describer->description;
    if (ir_is(value, IR_FLOATS))
        return constant_location(description, value->type,
                                 value->op == IR_SYMBOL ? value->symbol->object.ref
                                                        : (uint64_t)value->number);
    const StackMapLocation *location = &record->locations[FIRST_VALUE + describer->place_of[value->id]];
    if (location->kind == MAP_CONSTANT)
        return (ValueLocation){IS_CONSTANT, .number = location->offset};
    if (location->kind == MAP_CONSTANT_INDEX)
        return constant_location(description, value->type, describer->maps->constants[location->offset]);
    bool is_overwritten = location->register_number == RAX;
    if (is_overwritten || location->kind == MAP_DIRECT || location->register_number >= MACHINE_REGISTER_COUNT)
        describer->failure = "LLVM left a value where the VM cannot find it";
    return (ValueLocation){location->kind == MAP_REGISTER ? IN_REGISTER : IN_MEMORY,
                           (uint8_t)location->register_number, .number = location->offset};
}

/* The array has its full capacity from the start, so scopes can point to each other. */
static uint32_t scope_index(Describer *describer, const IrState *state) {
    CodeDescription *description = describer->description;
    if (!describer->scope_of[state->id]) {
        InlinedScope scope = {
            .method = state->method->handle,
            .caller = state->caller ? &description->scopes[scope_index(describer, state->caller)] : NULL,
            .position = state->position,
            .bytecode_index = state->method->method.facts.code->bytecode_indices[state->position],
        };
        arrput(description->scopes, scope);
        describer->scope_of[state->id] = (uint32_t)arrlen(description->scopes);
    }
    return describer->scope_of[state->id] - 1;
}

static bool claims_root(const Describer *describer, const IrNode *value) {
    bool needs_root = describer->needs_root[value->id];
    describer->needs_root[value->id] = false;
    return needs_root;
}

static void describe_site(Describer *describer, const StackMapRecord *record, const IrState *state) {
    CodeDescription *description = describer->description;
    CodeSite site = {
        .return_offset = record->return_offset,
        .scope = scope_index(describer, state),
        .first_location = (uint32_t)arrlen(description->locations),
        .resumes_after = state->resumes_after,
        .on_exception = state->on_exception,
        .is_hoisted = state->is_hoisted,
    };
    arrput(description->sites, site);
    IrNode **recorded = state->recorded;
    for (ptrdiff_t i = 0; i < arrlen(recorded); i++) {
        describer->place_of[recorded[i]->id] = (uint32_t)i;
        describer->needs_root[recorded[i]->id] = recorded[i]->type == TYPE_REFERENCE;
    }
    for (; state; state = state->caller) {
        for (uint32_t i = 0; i < state->count; i++) {
            ValueLocation location = location_of(describer, record, state->values[i]);
            location.target = state->registers[i];
            location.is_root = claims_root(describer, state->values[i]);
            arrput(description->locations, location);
        }
        arrput(description->locations, (ValueLocation){END_OF_SCOPE});
    }
    FOR_EACH(value, recorded) {
        ValueLocation location = location_of(describer, record, value);
        location.is_root = claims_root(describer, value);
        if (location.is_root)
            arrput(description->locations, location);
    }
    arrput(description->locations, (ValueLocation){END_OF_SCOPE});
}

static size_t count_scopes(IrGraph *graph, const StackMapRecord *record, uint32_t record_count) {
    size_t count = 0;
    graph->visit++;
    for (uint32_t i = 0; i < record_count; i++, record = next_record(record)) {
        for (IrState *state = graph->states[record->id]; state && state->visit != graph->visit;
             state = state->caller) {
            state->visit = graph->visit;
            count++;
        }
    }
    return count;
}

static unsigned read_uleb(const uint8_t **at) {
    unsigned value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        value |= (byte & 0x7fu) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* The call frame instructions of DWARF that LLVM uses for a function with a frame pointer. */
enum {
    CFA_NOP = 0,
    CFA_ADVANCE_1 = 2,
    CFA_ADVANCE_2 = 3,
    CFA_ADVANCE_4 = 4,
    CFA_REMEMBER = 0x0a,
    CFA_RESTORE_STATE = 0x0b,
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_REGISTER = 0x0d,
    CFA_DEFINE_OFFSET = 0x0e,
    CFA_ARGUMENTS_SIZE = 0x2e,
    CFA_ADVANCE = 0x40,
    CFA_OFFSET = 0x80,
    CFA_RESTORE = 0xc0,
    CFA_OPERAND_MASK = 0x3f,
};

/* An offset counts words below the frame's base, which lies two words above where rbp points. */
static bool read_saved_registers(const uint8_t *unwind_table, int8_t *saved_at) {
    enum { LENGTH_SIZE = 4, FIXED_FIELDS_SIZE = 16 };
    const uint8_t *entry = unwind_table + LENGTH_SIZE + *(const uint32_t *)unwind_table;
    const uint8_t *end = entry + LENGTH_SIZE + *(const uint32_t *)entry, *at = entry + FIXED_FIELDS_SIZE;
    unsigned augmentation_size = read_uleb(&at);
    for (at += augmentation_size; at < end;) {
        uint8_t code = *at++;
        switch (code > CFA_OPERAND_MASK ? code & ~CFA_OPERAND_MASK : code) {
        case CFA_OFFSET: saved_at[code % MACHINE_REGISTER_COUNT] = (int8_t)(2 - (int)read_uleb(&at)); break;
        case CFA_ADVANCE_1:
        case CFA_ADVANCE_2:
        case CFA_ADVANCE_4: at += 1 << (code - CFA_ADVANCE_1); break;
        case CFA_DEFINE: read_uleb(&at); __attribute__((fallthrough));
        case CFA_DEFINE_REGISTER:
        case CFA_DEFINE_OFFSET:
        case CFA_ARGUMENTS_SIZE: read_uleb(&at); break;
        case CFA_NOP:
        case CFA_REMEMBER:
        case CFA_RESTORE_STATE:
        case CFA_ADVANCE:
        case CFA_RESTORE: break;
        default: return false;
        }
    }
    return true;
}

const char *describe_frames(const ObjectFile *object, IrGraph *graph, CodeDescription *description) {
    const Elf64_Shdr *maps = section_named(object, ".llvm_stackmaps");
    if (!maps)
        return NULL;
    if (!read_saved_registers(object->bytes + section_named(object, ".eh_frame")->sh_offset,
                              description->saved_at))
        return "LLVM's unwind table has an unknown instruction";
    Describer describer = {
        .description = description,
        .maps = (const StackMapHeader *)(object->bytes + maps->sh_offset),
        .scope_of = ARENA_NEW(&graph->arena, uint32_t, arrlen(graph->states)),
        .place_of = ARENA_NEW(&graph->arena, uint32_t, graph->node_count),
        .needs_root = ARENA_NEW(&graph->arena, bool, graph->node_count),
    };
    uint32_t record_count = describer.maps->record_count;
    const StackMapRecord *record =
        (const StackMapRecord *)(describer.maps->constants + describer.maps->constant_count);
    arrsetcap(description->scopes, count_scopes(graph, record, record_count));
    arrsetcap(description->sites, record_count);
    for (uint32_t i = 0; i < record_count; i++, record = next_record(record))
        describe_site(&describer, record, graph->states[record->id]);
    return describer.failure;
}
