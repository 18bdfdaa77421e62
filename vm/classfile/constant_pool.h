/* The symbolic entries of a constant pool. The caller has checked the index and its tag. Thread-safe. */
#pragma once

#include "vm/classfile/class_file.h"
#include "vm/object/value.h"

/* JVM_CONSTANT_*, or 0 for an index that is out of range or unusable. */
uint8_t pool_tag(const ClassFile *file, unsigned index);

const Symbol *pool_utf8(const ClassFile *file, unsigned index);

/* The same text, neither interned nor ended with a zero byte. */
Bytes pool_utf8_bytes(const ClassFile *file, unsigned index);

/* Where the file's bytes spell the name of its class. It walks the pool. */
Bytes pool_own_name(const ClassFile *file);

/* The text that a Class, String or MethodType entry points to. */
const Symbol *pool_text(const ClassFile *file, unsigned index);

/* An Integer, Float, Long or Double entry. */
Value pool_number(const ClassFile *file, unsigned index);

typedef struct PoolMember {
    uint16_t owner; /* The Class entry; for Dynamic and InvokeDynamic, the bootstrap method's number. */
    const Symbol *name;
    const Symbol *descriptor;
} PoolMember;

/* A Fieldref, Methodref, InterfaceMethodref, Dynamic, InvokeDynamic or (with no owner) NameAndType. */
PoolMember pool_member(const ClassFile *file, unsigned index);

/* The NameAndType entry that any of the others points to. */
uint16_t pool_name_and_type_index(const ClassFile *file, unsigned index);

typedef struct PoolMethodHandle {
    uint8_t kind; /* JVM_REF_* */
    uint16_t member_index;
} PoolMethodHandle;

PoolMethodHandle pool_method_handle(const ClassFile *file, unsigned index);

typedef struct BootstrapMethod {
    uint16_t handle_index;
    uint16_t argument_count;
    const uint8_t *arguments; /* Two-byte pool indices. */
} BootstrapMethod;

BootstrapMethod pool_bootstrap_method(const ClassFile *file, unsigned number);
