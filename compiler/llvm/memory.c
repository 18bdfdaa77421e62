/* Addresses, loads, stores and the store barrier.
 * In peak code, fields and references are accessed atomically but unordered, so that no access is split or
 * repeated. Primitive elements are plain, or no loop would vectorize; their loads are frozen instead. */
#include "compiler/llvm/lowering.h"

#include <stdio.h>
#include <string.h>

static LLVMValueRef add_bytes(const Lowering *lowering, LLVMValueRef pointer, LLVMValueRef bytes) {
    return LLVMBuildGEP2(lowering->builder, lowering->i8, pointer, &bytes, 1, "");
}

LLVMValueRef offset_by(const Lowering *lowering, LLVMValueRef pointer, int64_t bytes) {
    return bytes ? add_bytes(lowering, pointer, int64(lowering, bytes)) : pointer;
}

LLVMValueRef object_pointer(const Lowering *lowering, LLVMValueRef reference) {
    LLVMValueRef wide = LLVMBuildZExt(lowering->builder, reference, lowering->i64, "");
    return LLVMBuildIntToPtr(lowering->builder,
                             LLVMBuildShl(lowering->builder, wide, int64(lowering, REF_SHIFT), ""),
                             lowering->pointer, "");
}

LLVMValueRef low_pointer_of(const Lowering *lowering, LLVMValueRef address) {
    if (LLVMIsAConstantExpr(address) && LLVMGetConstOpcode(address) == LLVMPtrToInt)
        return LLVMGetOperand(address, 0);
    return LLVMBuildIntToPtr(lowering->builder, LLVMBuildZExt(lowering->builder, address, lowering->i64, ""),
                             lowering->pointer, "");
}

LLVMValueRef as_int32(const Lowering *lowering, LLVMValueRef wide) {
    LLVMValueRef narrow = LLVMBuildTrunc(lowering->builder, wide, lowering->i32, "");
    LLVMSetNUW(narrow, true);
    return narrow;
}

/* The flags let LLVM see that decoding the result gives the pointer back. */
LLVMValueRef encode_pointer(const Lowering *lowering, LLVMValueRef pointer) {
    LLVMValueRef address = LLVMBuildPtrToInt(lowering->builder, pointer, lowering->i64, "");
    LLVMValueRef shifted = LLVMBuildLShr(lowering->builder, address, int64(lowering, REF_SHIFT), "");
    LLVMSetExact(shifted, true);
    return as_int32(lowering, shifted);
}

static void set_metadata(const Lowering *lowering, LLVMValueRef access, const char *kind, LLVMValueRef node) {
    LLVMSetMetadata(access, LLVMGetMDKindIDInContext(lowering->context, kind, (unsigned)strlen(kind)), node);
}

static LLVMValueRef metadata_of(const Lowering *lowering, LLVMMetadataRef *operands, size_t count) {
    return LLVMMetadataAsValue(lowering->context, LLVMMDNodeInContext2(lowering->context, operands, count));
}

static void set_alias(Lowering *lowering, LLVMValueRef access, unsigned alias) {
    LLVMContextRef context = lowering->context;
    if (lowering->is_quick)
        return;
    if (!lowering->alias_tags[alias]) {
        char name[16];
        int length = snprintf(name, sizeof name, "%u", alias);
        LLVMMetadataRef root =
            LLVMMDNodeInContext2(context, (LLVMMetadataRef[]){LLVMMDStringInContext2(context, "java", 4)}, 1);
        LLVMMetadataRef zero = LLVMValueAsMetadata(int64(lowering, 0));
        LLVMMetadataRef type = LLVMMDNodeInContext2(
            context, (LLVMMetadataRef[]){LLVMMDStringInContext2(context, name, (size_t)length), root, zero},
            3);
        lowering->alias_tags[alias] = metadata_of(lowering, (LLVMMetadataRef[]){type, type, zero}, 3);
    }
    set_metadata(lowering, access, "tbaa", lowering->alias_tags[alias]);
}

static void set_ordering(const Lowering *lowering, LLVMValueRef access, LLVMAtomicOrdering ordering) {
    if (!lowering->is_quick)
        LLVMSetOrdering(access, ordering);
}

LLVMValueRef load_from(Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer, int64_t offset,
                       unsigned alias) {
    LLVMValueRef load = LLVMBuildLoad2(lowering->builder, type, offset_by(lowering, pointer, offset), "");
    set_alias(lowering, load, alias);
    return load;
}

void store_to(Lowering *lowering, LLVMValueRef value, LLVMValueRef pointer, int64_t offset, unsigned alias) {
    set_alias(lowering, LLVMBuildStore(lowering->builder, value, offset_by(lowering, pointer, offset)),
              alias);
}

void prefetch_for_store(Lowering *lowering, LLVMValueRef pointer, unsigned alias) {
    enum { FOR_WRITING = 1, NEAREST_CACHE = 3, DATA_CACHE = 1 };
    LLVMValueRef arguments[] = {pointer, int32(lowering, FOR_WRITING), int32(lowering, NEAREST_CACHE),
                                int32(lowering, DATA_CACHE)};
    set_alias(
        lowering,
        call_intrinsic(lowering, "llvm.prefetch", &lowering->pointer, 1, arguments, COUNT_OF(arguments)),
        alias);
}

LLVMValueRef load_invariant(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer,
                            int64_t offset) {
    LLVMValueRef load = LLVMBuildLoad2(lowering->builder, type, offset_by(lowering, pointer, offset), "");
    if (!lowering->is_quick)
        set_metadata(lowering, load, "invariant.load", metadata_of(lowering, NULL, 0));
    return load;
}

LLVMValueRef load_atomic(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer,
                         LLVMAtomicOrdering ordering) {
    LLVMValueRef load = LLVMBuildLoad2(lowering->builder, type, pointer, "");
    set_ordering(lowering, load, ordering);
    return load;
}

LLVMTypeRef in_memory_type(const Lowering *lowering, JavaType type) {
    unsigned shift = type_size_shift(type);
    return shift < 2 ? LLVMIntTypeInContext(lowering->context, 8u << shift) : type_of(lowering, type);
}

LLVMValueRef widen_loaded(const Lowering *lowering, LLVMValueRef value, JavaType narrow_type) {
    if (type_size_shift(narrow_type) >= 2)
        return value;
    return LLVMBuildIntCast2(lowering->builder, value, lowering->i32,
                             narrow_type == TYPE_BYTE || narrow_type == TYPE_SHORT, "");
}

static bool is_field(const IrNode *node) {
    return node->op == IR_LOAD_FIELD || node->op == IR_STORE_FIELD;
}

static bool is_element(const IrNode *node) {
    return node->op == IR_LOAD_ELEMENT || node->op == IR_STORE_ELEMENT;
}

static LLVMValueRef address_of(Lowering *lowering, const IrNode *node) {
    LLVMValueRef object = object_pointer(lowering, value_of(lowering, node->inputs[0]));
    if (is_field(node))
        return offset_by(lowering, object, node->number);
    LLVMValueRef index = value_of(lowering, node->inputs[1]);
    if (!is_element(node))
        return add_bytes(lowering, object, index);
    index = LLVMBuildZExtOrBitCast(lowering->builder, index, lowering->i64, "");
    return LLVMBuildInBoundsGEP2(lowering->builder, in_memory_type(lowering, node->narrow_type),
                                 offset_by(lowering, object, ARRAY_DATA), &index, 1, "");
}

static void qualify(Lowering *lowering, const IrNode *node, LLVMValueRef access, LLVMAtomicOrdering one_way) {
    if (node->order != ORDER_PLAIN)
        set_ordering(lowering, access,
                     node->order == ORDER_VOLATILE ? LLVMAtomicOrderingSequentiallyConsistent : one_way);
    else if (is_field(node) || node->narrow_type == TYPE_REFERENCE)
        set_ordering(lowering, access, LLVMAtomicOrderingUnordered);
    else if (!is_element(node))
        LLVMSetAlignment(access, 1);
    if (is_element(node))
        set_alias(lowering, access, node->narrow_type);
    else if (node->symbol)
        set_alias(lowering, access, ALIAS_FIRST_FIELD + node->symbol->index);
}

static LLVMValueRef lower_load(Lowering *lowering, const IrNode *node) {
    LLVMValueRef load = LLVMBuildLoad2(lowering->builder, in_memory_type(lowering, node->narrow_type),
                                       address_of(lowering, node), "");
    qualify(lowering, node, load, LLVMAtomicOrderingAcquire);
    LLVMValueRef value = widen_loaded(lowering, load, node->narrow_type);
    return !lowering->is_quick && LLVMGetOrdering(load) == LLVMAtomicOrderingNotAtomic
               ? LLVMBuildFreeze(lowering->builder, value, "")
               : value;
}

/* 1 or 0. A load of the whole word would stall behind a store to its low half. */
static LLVMValueRef load_pin(Lowering *lowering, LLVMValueRef reference) {
    LLVMValueRef top = load_from(lowering, lowering->i8, object_pointer(lowering, reference),
                                 OBJECT_LOCK_WORD + OBJECT_PIN_SHIFT / 8, ALIAS_HEADER);
    set_ordering(lowering, top, LLVMAtomicOrderingUnordered);
    return LLVMBuildLShr(lowering->builder, LLVMBuildZExt(lowering->builder, top, lowering->i32, ""),
                         int32(lowering, OBJECT_PIN_SHIFT % 8), "");
}

/* As object_pin. */
void pin_object(Lowering *lowering, LLVMValueRef reference) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMBasicBlockRef done = new_block_after(lowering);
    continue_if(lowering, LLVMBuildIsNull(builder, reference, ""), false, done);
    LLVMValueRef pin = int32(lowering, OBJECT_IS_PINNED);
    LLVMBasicBlockRef young = new_block_after(lowering);
    LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, load_pin(lowering, reference), ""), young, done);
    move_to(lowering, young);
    LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpOr,
                       offset_by(lowering, object_pointer(lowering, reference), OBJECT_LOCK_WORD), pin,
                       LLVMAtomicOrderingMonotonic, false);
    LLVMBuildBr(builder, done);
    move_to(lowering, done);
}

static LLVMValueRef card_table_pointer(Lowering *lowering) {
    return lowering->is_quick ? low_pointer_of(lowering, int32(lowering, lowering->host->card_table))
                              : low_symbol(lowering, CARD_TABLE_SYMBOL, 0);
}

/* x86 keeps stores in order, and loads too, so only a full fence costs an instruction. */
static void fence(Lowering *lowering, LLVMAtomicOrdering ordering) {
    if (!lowering->is_quick)
        LLVMBuildFence(lowering->builder, ordering, false, "");
    else if (ordering == LLVMAtomicOrderingSequentiallyConsistent)
        call_leaf(lowering, RUNTIME_FULL_FENCE, type_of(lowering, TYPE_VOID), NULL, 0);
}

/* See vm/heap/cards.h. It comes before the store, after which another thread may take the holder's cache
 * line. */
static void mark_card(Lowering *lowering, const IrNode *node, LLVMValueRef slot) {
    if (node->narrow_type != TYPE_REFERENCE || node->hints & IR_NO_CARD_MARK)
        return;
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef holder = value_of(lowering, node->inputs[0]);
    bool may_lack_holder = !is_field(node) && !is_element(node);
    /* Threads share what they store to in order, and would contend for the card's cache line too. */
    bool tests_card = node->order != ORDER_PLAIN && !lowering->is_quick;
    LLVMBasicBlockRef done = may_lack_holder || tests_card ? new_block_after(lowering) : NULL;
    if (may_lack_holder)
        continue_if(lowering, LLVMBuildIsNull(builder, holder, ""), false, done);
    /* A dirty card has every object on it scanned whole, so the card of an instance's start will do. */
    if (is_field(node))
        slot = object_pointer(lowering, holder);
    LLVMValueRef pin = load_pin(lowering, holder);
    LLVMValueRef index = LLVMBuildLShr(builder, LLVMBuildPtrToInt(builder, slot, lowering->i64, ""),
                                       int64(lowering, CARD_SHIFT), "");
    LLVMValueRef card =
        LLVMBuildGEP2(builder, LLVMArrayType2(lowering->i8, CARD_BYTES), card_table_pointer(lowering),
                      (LLVMValueRef[]){index, LLVMBuildZExt(builder, pin, lowering->i64, "")}, 2, "");
    LLVMValueRef mark = LLVMBuildTrunc(builder, pin, lowering->i8, "");
    if (tests_card) {
        LLVMValueRef present = load_from(lowering, lowering->i8, card, 0, ALIAS_CARDS);
        LLVMBasicBlockRef unmarked = new_block_after(lowering);
        LLVMValueRef is_marked = LLVMBuildICmp(builder, LLVMIntEQ, present, mark, "");
        set_weights(lowering, LLVMBuildCondBr(builder, is_marked, done, unmarked), (float[]){9, 1}, 2);
        move_to(lowering, unmarked);
    }
    store_to(lowering, mark, card, 0, ALIAS_CARDS);
    if (done) {
        LLVMBuildBr(builder, done);
        move_to(lowering, done);
    }
}

static void lower_store(Lowering *lowering, const IrNode *node) {
    LLVMValueRef value = value_of(lowering, node->inputs[node->input_count - 1]),
                 slot = address_of(lowering, node);
    if (type_size_shift(node->narrow_type) < 2)
        value = LLVMBuildTrunc(lowering->builder, value, in_memory_type(lowering, node->narrow_type), "");
    if (node->narrow_type == TYPE_REFERENCE && node->order == ORDER_PLAIN && !(node->hints & IR_NO_FENCE))
        fence(lowering, LLVMAtomicOrderingRelease);
    mark_card(lowering, node, slot);
    qualify(lowering, node, LLVMBuildStore(lowering->builder, value, slot), LLVMAtomicOrderingRelease);
    if (lowering->is_quick && node->order == ORDER_VOLATILE)
        fence(lowering, LLVMAtomicOrderingSequentiallyConsistent);
}

static LLVMValueRef update_by_call(Lowering *lowering, const IrNode *node, LLVMValueRef slot,
                                   LLVMValueRef value) {
    static const RuntimeCall calls[IR_OP_COUNT][2] = {
        [IR_EXCHANGE_IF] = {RUNTIME_EXCHANGE_INT_IF, RUNTIME_EXCHANGE_LONG_IF},
        [IR_EXCHANGE] = {RUNTIME_EXCHANGE_INT, RUNTIME_EXCHANGE_LONG},
        [IR_FETCH_ADD] = {RUNTIME_FETCH_ADD_INT, RUNTIME_FETCH_ADD_LONG},
    };
    LLVMValueRef arguments[] = {slot, value_of(lowering, node->inputs[2]), value};
    return call_leaf(lowering, calls[node->op][node->type == TYPE_LONG], LLVMTypeOf(value), arguments,
                     node->input_count - 1);
}

static LLVMValueRef lower_update(Lowering *lowering, const IrNode *node) {
    const LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
    LLVMValueRef value = value_of(lowering, node->inputs[node->input_count - 1]),
                 slot = address_of(lowering, node), old;
    mark_card(lowering, node, slot);
    if (lowering->is_quick) {
        old = update_by_call(lowering, node, slot, value);
    } else if (node->op == IR_EXCHANGE_IF) {
        LLVMValueRef expected = value_of(lowering, node->inputs[2]);
        old = LLVMBuildExtractValue(
            lowering->builder,
            LLVMBuildAtomicCmpXchg(lowering->builder, slot, expected, value, order, order, false), 0, "");
    } else {
        LLVMAtomicRMWBinOp operation =
            node->op == IR_EXCHANGE ? LLVMAtomicRMWBinOpXchg : LLVMAtomicRMWBinOpAdd;
        old = LLVMBuildAtomicRMW(lowering->builder, operation, slot, value, order, false);
    }
    return old;
}

/* Not an invariant load: this very function may be the one that allocates the array. */
static LLVMValueRef lower_length(Lowering *lowering, const IrNode *node) {
    LLVMValueRef array = object_pointer(lowering, value_of(lowering, node->inputs[0]));
    LLVMValueRef length = load_from(lowering, lowering->i32, array, ARRAY_LENGTH, ALIAS_HEADER);
    if (lowering->is_quick)
        return length;
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(int32(lowering, 0)),
                               LLVMValueAsMetadata(int32(lowering, INT32_MAX))};
    set_metadata(lowering, length, "range", metadata_of(lowering, range, COUNT_OF(range)));
    return length;
}

static void lower_count(Lowering *lowering, const IrNode *node) {
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef counter =
        LLVMBuildIntToPtr(builder, value_of(lowering, node->inputs[0]), lowering->pointer, "");
    LLVMValueRef count = LLVMBuildLoad2(builder, lowering->i64, counter, "");
    LLVMBuildStore(builder, LLVMBuildAdd(builder, count, int64(lowering, 1), ""), counter);
}

LLVMValueRef lower_memory(Lowering *lowering, const IrNode *node) {
    switch (node->op) {
    case IR_LENGTH: return lower_length(lowering, node);
    case IR_LOAD_FIELD:
    case IR_LOAD_ELEMENT:
    case IR_LOAD_RAW: return lower_load(lowering, node);
    case IR_STORE_FIELD:
    case IR_STORE_ELEMENT:
    case IR_STORE_RAW: lower_store(lowering, node); return NULL;
    case IR_FENCE:
        fence(lowering, node->order == ORDER_VOLATILE ? LLVMAtomicOrderingSequentiallyConsistent
                                                      : LLVMAtomicOrderingAcquireRelease);
        return NULL;
    case IR_COUNT: lower_count(lowering, node); return NULL;
    default: return lower_update(lowering, node);
    }
}
