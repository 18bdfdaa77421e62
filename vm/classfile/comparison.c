#include "vm/classfile/comparison.h"

#include "vm/classfile/bytecodes.h"
#include "vm/classfile/constant_pool.h"

#include <string.h>

typedef struct Versions {
    const ClassFile *one, *other;
    int dynamic_entries_left; /* Dynamic constants may be nested in circles. Those beyond this count differ.
                               */
} Versions;

enum { MAX_DYNAMIC_ENTRIES = 64 };

static bool entries_match(Versions *versions, unsigned one, unsigned other);

static bool bootstraps_match(Versions *versions, BootstrapMethod one, BootstrapMethod other) {
    bool matches = versions->dynamic_entries_left-- > 0 && one.argument_count == other.argument_count &&
                   entries_match(versions, one.handle_index, other.handle_index);
    for (unsigned i = 0; matches && i < one.argument_count; i++)
        matches = entries_match(versions, read_u2(one.arguments + 2 * i), read_u2(other.arguments + 2 * i));
    return matches;
}

static bool members_match(Versions *versions, uint8_t tag, PoolMember one, PoolMember other) {
    if (one.name != other.name || one.descriptor != other.descriptor)
        return false;
    if (tag == JVM_CONSTANT_Dynamic || tag == JVM_CONSTANT_InvokeDynamic)
        return bootstraps_match(versions, pool_bootstrap_method(versions->one, one.owner),
                                pool_bootstrap_method(versions->other, other.owner));
    return tag == JVM_CONSTANT_NameAndType || entries_match(versions, one.owner, other.owner);
}

bool bytes_match(Bytes one, Bytes other) {
    return one.length == other.length && (one.length == 0 || memcmp(one.data, other.data, one.length) == 0);
}

static bool entries_match(Versions *versions, unsigned one, unsigned other) {
    const ClassFile *first = versions->one, *second = versions->other;
    uint8_t tag = pool_tag(first, one);
    if (tag != pool_tag(second, other))
        return false;
    switch (tag) {
    case 0: return one == other;
    case JVM_CONSTANT_Utf8: return bytes_match(pool_utf8_bytes(first, one), pool_utf8_bytes(second, other));
    case JVM_CONSTANT_Integer:
    case JVM_CONSTANT_Float: return pool_number(first, one).i == pool_number(second, other).i;
    case JVM_CONSTANT_Long:
    case JVM_CONSTANT_Double: return pool_number(first, one).j == pool_number(second, other).j;
    case JVM_CONSTANT_Class:
    case JVM_CONSTANT_String:
    case JVM_CONSTANT_MethodType: return pool_text(first, one) == pool_text(second, other);
    case JVM_CONSTANT_MethodHandle: {
        PoolMethodHandle left = pool_method_handle(first, one), right = pool_method_handle(second, other);
        return left.kind == right.kind && entries_match(versions, left.member_index, right.member_index);
    }
    default: return members_match(versions, tag, pool_member(first, one), pool_member(second, other));
    }
}

bool pool_entries_match(const ClassFile *one, unsigned one_index, const ClassFile *other,
                        unsigned other_index) {
    return entries_match(&(Versions){one, other, MAX_DYNAMIC_ENTRIES}, one_index, other_index);
}

bool pool_is_extended_by(const ClassFile *file, const ClassFile *later) {
    for (unsigned index = 1; index < file->pool_count; index++)
        if (!pool_entries_match(file, index, later, index))
            return false;
    return true;
}

/* The bytes after the opcode that are an index into the pool. */
static uint32_t index_size(uint8_t opcode) {
    switch (opcode) {
    case JVM_OPC_ldc: return 1;
    case JVM_OPC_ldc_w:
    case JVM_OPC_ldc2_w:
    case JVM_OPC_getstatic ... JVM_OPC_new:
    case JVM_OPC_anewarray:
    case JVM_OPC_checkcast:
    case JVM_OPC_instanceof:
    case JVM_OPC_multianewarray: return 2;
    default: return 0;
    }
}

static unsigned index_at(const uint8_t *instruction) {
    return index_size(*instruction) == 1 ? instruction[1] : read_u2(instruction + 1);
}

static bool instructions_match(const MemberInfo *one, Bytes first, const MemberInfo *other, Bytes second) {
    for (uint32_t at = 0, length; at < first.length; at += length) {
        const uint8_t *left = first.data + at, *right = second.data + at;
        uint32_t rest = 1 + index_size(*left);
        length = bytecode_length(first, at);
        if (length == 0 || *left != *right || memcmp(left + rest, right + rest, length - rest) != 0)
            return false;
        if (rest > 1 && !pool_entries_match(one->file, index_at(left), other->file, index_at(right)))
            return false;
    }
    return true;
}

bool methods_do_the_same(const MemberInfo *one, const MemberInfo *other) {
    CodeAttribute first = code_attribute(one), second = code_attribute(other);
    if (first.bytecode.length != second.bytecode.length || first.handler_count != second.handler_count ||
        first.max_locals != second.max_locals || first.max_stack != second.max_stack)
        return false;
    for (unsigned i = 0; i < first.handler_count; i++) {
        HandlerEntry left = handler_entry(&first, i), right = handler_entry(&second, i);
        if (left.start != right.start || left.end != right.end || left.handler != right.handler ||
            !pool_entries_match(one->file, left.class_index, other->file, right.class_index))
            return false;
    }
    return instructions_match(one, first.bytecode, other, second.bytecode);
}
