/* Turns LLVM's stack maps (format 3) into the VM's description of the code's frames.
 * Peak code has a record for each site. Quick code has one for each function, which lists its slots. */
#include "compiler/llvm/object_file.h"

#include <string.h>

typedef struct StackMapHeader {
    uint8_t version[4];
    uint32_t function_count, constant_count, record_count;
    struct {
        uint64_t address, stack_size, record_count;
    } functions[];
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

/* A location that has the index of a symbol, until all are bound at the end. */
#define IS_UNBOUND_SYMBOL ((LocationKind)(END_OF_SCOPE + 1))

typedef struct Describer {
    CodeDescription *description;
    const uint64_t *constants;
    uint32_t *scope_of;     /* By state id, counted from 1. */
    uint32_t *place_of;     /* By node id: the index in the present record. */
    uint16_t *exit_reasons; /* By state id. */
    const IrState *state;   /* Of the present site. */
    bool *needs_root;       /* By node id. */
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

static bool starts_virtual_object(const IrState *state, uint32_t index) {
    return place_kind(state->registers[index]) == PLACE_OBJECT &&
           (index + 1 == state->count || place_kind(state->registers[index + 1]) != PLACE_REAL);
}

/* What the token's object has become, or else NULL, with its index among the site's virtual objects. */
static const IrNode *look_up_token(const IrState *state, const IrNode *token, int32_t *index) {
    *index = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        if (place_kind(state->registers[i]) == PLACE_OBJECT && state->values[i] == token)
            return starts_virtual_object(state, i) ? NULL : state->values[i + 1];
        *index += starts_virtual_object(state, i);
    }
    fatal("a state does not say what a virtual object holds");
}

static ValueLocation location_of(Describer *describer, const StackMapRecord *record, const IrNode *value) {
    CodeDescription *description = describer->description;
    if (value->op == IR_VIRTUAL) {
        int32_t index;
        const IrNode *real = look_up_token(describer->state, value, &index);
        return real ? location_of(describer, record, real) : (ValueLocation){IS_VIRTUAL, .number = index};
    }
    if (value->op == IR_SYMBOL)
        return (ValueLocation){IS_UNBOUND_SYMBOL, .number = (int32_t)value->symbol->index};
    if (ir_is(value, IR_FLOATS))
        return constant_location(description, value->type, (uint64_t)value->number);
    if (value->slot)
        return (ValueLocation){IN_MEMORY, RBP, .number = record->locations[value->slot].offset};
    const StackMapLocation *location = &record->locations[FIRST_VALUE + describer->place_of[value->id]];
    if (location->kind == MAP_CONSTANT)
        return (ValueLocation){IS_CONSTANT, .number = location->offset};
    if (location->kind == MAP_CONSTANT_INDEX)
        return constant_location(description, value->type, describer->constants[location->offset]);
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

static void claim_root(const Describer *describer, const IrNode *value, ValueLocation *location) {
    location->is_root = describer->needs_root[value->id];
    location->stays_dirty = location->is_root && value->hints & IR_STAYS_DIRTY;
    describer->needs_root[value->id] = false;
}

/* No call keeps a vector register, so the lanes are in the frame. They are copied a word at a time. */
static void describe_lanes(Describer *describer, const StackMapRecord *record, const IrNode *vector) {
    static const JavaType pieces[] = {TYPE_BYTE, TYPE_SHORT, TYPE_INT, TYPE_LONG};
    unsigned size = vector_bytes(vector->type), piece = size < sizeof(int64_t) ? size : sizeof(int64_t);
    ValueLocation part = location_of(describer, record, vector);
    for (unsigned offset = 0; offset < size; offset += piece, part.number += (int32_t)piece) {
        part.target = virtual_part(pieces[__builtin_ctz(piece)], ARRAY_DATA + offset);
        arrput(describer->description->locations, part);
    }
    if (part.kind != IN_MEMORY)
        describer->failure = "LLVM left a value where the VM cannot find it";
}

static void describe_virtual_object(Describer *describer, const StackMapRecord *record, uint32_t index) {
    const IrState *state = describer->state;
    const IrNode *token = state->values[index];
    ValueLocation **locations = &describer->description->locations;
    arrput(*locations, location_of(describer, record, token->inputs[0]));
    arrput(*locations, token->input_count > 1 ? location_of(describer, record, token->inputs[1])
                                              : (ValueLocation){IS_CONSTANT});
    while (++index < state->count && place_kind(state->registers[index]) != PLACE_OBJECT) {
        StatePlace kind = place_kind(state->registers[index]);
        if (kind == PLACE_LANES) {
            describe_lanes(describer, record, state->values[index]);
            continue;
        }
        ValueLocation part = location_of(describer, record, state->values[index]);
        part.target = virtual_part(kind == PLACE_LOCKS ? TYPE_VOID : (JavaType)(kind - PLACE_FIELD),
                                   place_number(state->registers[index]));
        arrput(*locations, part);
    }
    arrput(*locations, (ValueLocation){END_OF_SCOPE});
}

static void describe_virtual_objects(Describer *describer, const StackMapRecord *record, CodeSite *site) {
    for (uint32_t i = 0; i < describer->state->count; i++) {
        if (!starts_virtual_object(describer->state, i))
            continue;
        describe_virtual_object(describer, record, i);
        if (++site->virtual_count == UINT8_MAX)
            describer->failure = "too many virtual objects";
    }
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
        .exit_reasons = describer->exit_reasons[state->id],
    };
    describer->state = state;
    IrNode **recorded = state->recorded;
    for (ptrdiff_t i = 0; i < arrlen(recorded); i++) {
        describer->place_of[recorded[i]->id] = (uint32_t)i;
        describer->needs_root[recorded[i]->id] = recorded[i]->type == TYPE_REFERENCE;
    }
    for (; state; state = state->caller) {
        for (uint32_t i = 0; i < state->count && place_kind(state->registers[i]) == PLACE_REGISTER; i++) {
            ValueLocation location = location_of(describer, record, state->values[i]);
            location.target = place_number(state->registers[i]);
            claim_root(describer, state->values[i], &location);
            arrput(description->locations, location);
        }
        arrput(description->locations, (ValueLocation){END_OF_SCOPE});
    }
    FOR_EACH(value, recorded) {
        ValueLocation location = location_of(describer, record, value);
        claim_root(describer, value, &location);
        if (location.is_root)
            arrput(description->locations, location);
    }
    arrput(description->locations, (ValueLocation){END_OF_SCOPE});
    describe_virtual_objects(describer, record, &site);
    arrput(description->sites, site);
}

static size_t count_new_scopes(const IrGraph *graph, IrState *state) {
    size_t count = 0;
    for (; state && state->visit != graph->visit; state = state->caller) {
        state->visit = graph->visit;
        count++;
    }
    return count;
}

/* Guards that share a state share an exit. */
static uint16_t *gather_exit_reasons(IrGraph *graph) {
    uint16_t *reasons = ARENA_NEW(&graph->arena, uint16_t, arrlen(graph->states));
    FOR_EACH(block, graph->blocks) {
        FOR_EACH(node, block->nodes) {
            if (node->op == IR_GUARD || node->op == IR_DEOPTIMIZE)
                reasons[node->state->id] |= 1u << node->exit_reason;
        }
    }
    return reasons;
}

typedef struct Site {
    const StackMapRecord *record;
    IrState *state;
} Site;

static void bind_locations(const Unit *unit) {
    ValueLocation *locations = unit->description->locations;
    for (uint32_t i = 0; i < arrlenu(locations); i++) {
        if (locations[i].kind != IS_UNBOUND_SYMBOL)
            continue;
        if (unit->relocations)
            arrput(*unit->relocations,
                   ((Relocation){IN_LOCATIONS, TO_SYMBOL, (uint16_t)locations[i].number, i}));
        locations[i].kind = IS_CONSTANT;
        locations[i].number = (int32_t)symbol_address(unit->graph->symbols[locations[i].number]);
    }
}

/* Frees the stb_ds array. */
static const char *describe_sites(const Unit *unit, const uint64_t *constants, Site *sites) {
    IrGraph *graph = unit->graph;
    Describer describer = {
        .description = unit->description,
        .constants = constants,
        .scope_of = ARENA_NEW(&graph->arena, uint32_t, arrlen(graph->states)),
        .place_of = ARENA_NEW(&graph->arena, uint32_t, graph->node_count),
        .exit_reasons = gather_exit_reasons(graph),
        .needs_root = ARENA_NEW(&graph->arena, bool, graph->node_count),
    };
    size_t scope_count = 0;
    graph->visit++;
    for (ptrdiff_t i = 0; i < arrlen(sites); i++)
        scope_count += count_new_scopes(graph, sites[i].state);
    arrsetcap(unit->description->scopes, scope_count);
    arrsetcap(unit->description->sites, arrlenu(sites));
    for (ptrdiff_t i = 0; i < arrlen(sites); i++)
        describe_site(&describer, sites[i].record, sites[i].state);
    bind_locations(unit);
    arrfree(sites);
    return describer.failure;
}

static const char *describe_quick(const Unit *unit, const StackMapRecord *record, const uint8_t *code) {
    if (record->locations[0].register_number != RBP)
        return "LLVM left a value where the VM cannot find it";
    unit->description->site_index_at = record->locations[0].offset;
    Site *sites = NULL;
    FOR_EACH(state, unit->graph->site_states)
        arrput(sites, ((Site){record, state}));
    const char *failure = describe_sites(unit, NULL, sites);
    return failure ? failure : read_prologue(code, unit->description);
}

const char *describe_frames(const ObjectFile *object, const Unit *units, size_t count) {
    const Elf64_Shdr *section = section_named(object, ".llvm_stackmaps");
    if (!section)
        return NULL;
    const StackMapHeader *maps = (const StackMapHeader *)(object->bytes + section->sh_offset);
    const uint64_t *constants = (const uint64_t *)&maps->functions[maps->function_count];
    const StackMapRecord *record = (const StackMapRecord *)(constants + maps->constant_count);
    const char *failure = NULL;
    if (units->graph->tier == TIER_QUICK) {
        const uint8_t *text = object->bytes + section_named(object, ".text")->sh_offset;
        const Elf64_Sym **functions = function_symbols(object, units, count);
        for (uint32_t i = 0; i < maps->record_count && !failure; i++, record = next_record(record))
            failure = describe_quick(&units[record->id], record, text + functions[record->id]->st_value);
        return failure;
    }
    Site *sites = NULL;
    for (uint32_t i = 0; i < maps->record_count; i++, record = next_record(record))
        arrput(sites, ((Site){record, units->graph->states[record->id]}));
    failure = describe_sites(units, constants, sites);
    return failure ? failure : read_unwind_table(object, units->description);
}
