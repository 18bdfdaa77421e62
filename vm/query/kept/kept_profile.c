/* One walk writes a profile or adds it. Counts are scaled down as they are written, so that the present run
 * can outweigh the past ones; a count that is not zero never becomes zero. */
#include "vm/query/kept/kept_profile.h"

#include "vm/interp/early_linking.h"
#include "vm/interp/records.h"
#include "vm/link/lookalikes.h"

#include <math.h>

enum { MOST_KEPT_CALLS = 1000 };

typedef struct Walk {
    Thread *thread;
    Wire *wire;
    RegisterCode *code;
    double scale;
} Walk;

Digest kept_key(const Method *method, int32_t loop_position) {
    Digest key = class_fingerprint(method->holder);
    uint64_t place = (uint64_t)(method->info - method->info->file->methods) << 32 | (uint32_t)loop_position;
    for (size_t i = 0; i < sizeof place; i++)
        key.bytes[sizeof key.bytes - 1 - i] ^= (uint8_t)(place >> 8 * i);
    return key;
}

/* Returns what has been read. */
static uint64_t walk_number(const Walk *walk, uint64_t count) {
    uint64_t kept = wire_number(walk->wire, (uint64_t)ceil((double)count * walk->scale));
    return walk->wire->is_reading ? kept : 0;
}

static void walk_count(const Walk *walk, uint64_t *counter) {
    uint64_t added = walk_number(walk, *counter);
    if (added)
        *counter += added;
}

static void walk_flag(const Walk *walk, bool *flag) {
    if (walk_number(walk, *flag))
        *flag = true;
}

/* So that the alarm stays as far off as it was. */
static void walk_heat(const Walk *walk, uint64_t *counter, uint64_t *alarm) {
    uint64_t added = walk_number(walk, *counter);
    if (added) {
        *alarm += added;
        *counter += added;
    }
}

static void walk_types(const Walk *walk, uint32_t position) {
    TypeCounters *counters = instruction_type_counters(walk->code, &walk->code->instructions[position]);
    TypeProfile profile = profile_types(walk->code, position);
    const Loader *near = walk->code->method->holder->loader;
    walk_flag(walk, &counters->saw_null);
    walk_count(walk, &counters->other_count);
    for (size_t i = 0; i < PROFILED_CLASSES; i++) {
        uint64_t count = walk_number(walk, profile.counts[i]);
        if (!(walk->wire->is_reading ? count : profile.counts[i]))
            break;
        Likeness likeness = walk->wire->is_reading ? (Likeness){0} : likeness_of(profile.classes[i], near);
        WIRE_VALUE(walk->wire, likeness);
        const Class *class = walk->wire->is_reading ? lookalike_find(likeness, near) : NULL;
        if (class)
            type_counters_add_many(counters, class_word_of(class), count);
    }
}

static void walk_link(const Walk *walk, uint32_t position, bool is_linked) {
    if (walk_number(walk, is_linked))
        early_link(walk->thread, walk->code, position);
}

static void walk_position(const Walk *walk, uint32_t position) {
    RegisterCode *code = walk->code;
    const Instruction *instruction = &code->instructions[position];
    if (instruction_is_conditional(instruction)) {
        BranchRecord *record = instruction_record(code, instruction);
        walk_count(walk, &record->taken);
        walk_count(walk, &record->not_taken);
    } else if (instruction->op == OP_SWITCH) {
        SwitchRecord *record = instruction_record(code, instruction);
        for (uint32_t i = 0; i <= record->count; i++)
            walk_count(walk, &switch_record_counters(record)[i]);
    } else if (instruction_accesses_field(instruction)) {
        walk_link(walk, position, profile_field(code, position));
    } else if (instruction_is_call(instruction)) {
        walk_link(walk, position, profile_call_target(code, position));
    } else if (instruction->op == OP_LOAD_CONSTANT) {
        Value unused;
        if (walk_number(walk, resolved_constant(code->source->file, (unsigned)instruction->x, &unused)))
            early_resolve_constant(walk->thread, code, (unsigned)instruction->x);
    }
    if (instruction_has_type_counters(instruction))
        walk_types(walk, position);
    walk_flag(walk, &code->profiles[position].has_thrown);
}

static void walk_code(const Walk *walk) {
    RegisterCode *code = walk->code;
    walk_heat(walk, &code->calls, &code->call_alarm);
    walk_heat(walk, &code->back_edges, &code->back_edge_alarm);
    for (uint32_t position = 0; position < code->length; position++)
        walk_position(walk, position);
}

static bool is_current(const RegisterCode *code) {
    return code->source->file == code->method->holder->file;
}

bool kept_profile_write(Wire *wire, const RegisterCode *code) {
    if (is_current(code))
        walk_code(&(Walk){NULL, wire, (RegisterCode *)code, fmin(1, MOST_KEPT_CALLS / (double)code->calls)});
    return is_current(code);
}

RegisterCode *kept_register_code(Thread *thread, Method *method) {
    RegisterCode *code = early_register_code(thread, method);
    return code && is_current(code) && !code->counts_locks ? code : NULL;
}

bool kept_profile_claim(RegisterCode *code) {
    return !atomic_exchange(&code->has_kept_profile, true);
}

void kept_profile_add(Thread *thread, Wire *wire, RegisterCode *code) {
    walk_code(&(Walk){thread, wire, code, 1});
}
