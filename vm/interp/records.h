/* What does not fit in an Instruction. A method's register code is one block: the RegisterCode, its
 * instructions, then these records. The `cache` of an instruction that has one is its offset in the block. */
#pragma once

#include "vm/interp/profile.h"

#include <stdatomic.h>

/* The first few arguments are copied without looking at their number. So every list has at least this
 * many entries, and every frame has room for them. */
enum { BLINDLY_COPIED = 4 };

/* For operations with OP_LIST. The first two registers are also in operands b and c. */
typedef struct ListRecord {
    CallTarget target;
    /* What a quick handler knows of its one callee; see handlers/linked_calls.c. */
    union {
        RegisterCode *code;
        const void *routine;
        Value constant;
        uint32_t field_offset;
    } cached;
    uint32_t cached_class_word;
    _Atomic bool has_target;
    _Atomic bool is_settled; /* It has a target, whose class needs no more initializing. */
    _Atomic bool is_quickened;
    uint16_t count;
    uint16_t registers[]; /* Then the types. */
} ListRecord;

/* For SWITCH. */
typedef struct SwitchRecord {
    uint32_t count;
    int32_t keys[]; /* Then count + 1 targets, and with a compiler as many counters. */
} SwitchRecord;

/* For CHECK_CAST and INSTANCE_OF. */
typedef struct ClassRecord {
    Class *_Atomic class;
} ClassRecord;

/* The rest exist only when there is a compiler. */

/* For BRANCH_OPERATIONS. */
typedef struct BranchRecord {
    uint64_t taken, not_taken;
} BranchRecord;

/* Lies just before the record, which may be empty, of each instruction that has a TypeProfile. */
typedef struct TypeCounters {
    _Atomic uint32_t class_words[PROFILED_CLASSES];
    bool saw_null;
    uint64_t counts[PROFILED_CLASSES], other_count;
} TypeCounters;

typedef struct PositionProfile {
    _Atomic bool has_field; /* The access is allowed, and its field is in the resolved pool. */
    bool has_thrown;
} PositionProfile;

/* The same as code->instructions, without the load. */
static inline Instruction *first_instruction(const RegisterCode *code) {
    return (Instruction *)(code + 1);
}

/* A CONST keeps its 64 bits in x and the cache. */
static inline Value constant_in(const Instruction *instruction) {
    return (Value){.bits = (uint64_t)instruction->cache << 32 | (uint32_t)instruction->x};
}

static inline void constant_put(Instruction *instruction, Value value) {
    instruction->x = value.i;
    instruction->cache = (uint32_t)(value.bits >> 32);
}

static inline void *instruction_record(const RegisterCode *code, const Instruction *instruction) {
    return (char *)code + instruction->cache;
}

static inline TypeCounters *instruction_type_counters(const RegisterCode *code,
                                                      const Instruction *instruction) {
    return (TypeCounters *)instruction_record(code, instruction) - 1;
}

static inline size_t list_register_room(size_t count) {
    return count > BLINDLY_COPIED ? count : BLINDLY_COPIED;
}

static inline size_t list_record_size(size_t count) {
    return offsetof(ListRecord, registers) + list_register_room(count) * sizeof(uint16_t) + count;
}

static inline JavaType *list_record_types(ListRecord *list) {
    return (JavaType *)(list->registers + list_register_room(list->count));
}

static inline uint32_t *switch_record_targets(SwitchRecord *table) {
    return (uint32_t *)(table->keys + table->count);
}

static inline uint64_t *switch_record_counters(SwitchRecord *table) {
    return (uint64_t *)(switch_record_targets(table) + table->count + 1);
}

static inline size_t switch_record_size(size_t count, bool has_counters) {
    size_t counters = has_counters ? (count + 1) * sizeof(uint64_t) : 0;
    return sizeof(SwitchRecord) + (2 * count + 1) * sizeof(uint32_t) + counters;
}

bool instruction_has_type_counters(const Instruction *instruction);
void type_counters_add_many(TypeCounters *counters, uint32_t class_word, uint64_t count);

static inline void type_counters_add(TypeCounters *counters, const Object *object) {
    if (!object)
        counters->saw_null = true;
    else if (LIKELY(atomic_load_explicit(&counters->class_words[0], memory_order_relaxed) ==
                    object->class_word))
        counters->counts[0]++;
    else
        type_counters_add_many(counters, object->class_word, 1);
}
