/* Verification types (JVMS 4.10.1.2). Private to vm/verify/.
 * A type is one of the constants below, the Symbol that names a class or array, or the complement of the
 * offset of the `new` that made an uninitialized object. A long or double takes two slots. */
#pragma once

#include "vm/support/symbol.h"

typedef intptr_t VerifyType;

enum {
    /* These have the numbers of their StackMapTable items. */
    VERIFY_TOP,
    VERIFY_INT,
    VERIFY_FLOAT,
    VERIFY_DOUBLE,
    VERIFY_LONG,
    VERIFY_NULL,
    VERIFY_UNINITIALIZED_THIS,

    VERIFY_DOUBLE_END,
    VERIFY_LONG_END,

    /* No slot holds these: they are what an instruction may ask for. */
    VERIFY_ANY_REFERENCE, /* Uninitialized ones too. */
    VERIFY_ANY_NARROW,
    VERIFY_ANY_WIDE,
    VERIFY_CONSTANT_COUNT,
};

static inline VerifyType type_named(const Symbol *name) {
    return (VerifyType)name;
}

static inline bool type_is_named(VerifyType type) {
    return type >= VERIFY_CONSTANT_COUNT;
}

static inline const Symbol *type_symbol(VerifyType type) {
    return (const Symbol *)type;
}

static inline bool type_is_array(VerifyType type) {
    return type_is_named(type) && type_symbol(type)->text[0] == '[';
}

static inline VerifyType type_made_at(uint32_t offset) {
    return ~(VerifyType)offset;
}

static inline bool type_is_new(VerifyType type) {
    return type < 0;
}

static inline uint32_t type_new_offset(VerifyType type) {
    return (uint32_t)~type;
}

static inline bool type_is_wide(VerifyType type) {
    return type == VERIFY_LONG || type == VERIFY_DOUBLE;
}

static inline bool type_is_wide_end(VerifyType type) {
    return type == VERIFY_LONG_END || type == VERIFY_DOUBLE_END;
}

static inline VerifyType type_wide_end(VerifyType wide) {
    return wide == VERIFY_LONG ? VERIFY_LONG_END : VERIFY_DOUBLE_END;
}

/* A descriptor's types. A field's type is its `result`; void is VERIFY_TOP. */
typedef struct Signature {
    VerifyType result;
    uint16_t parameter_count, parameter_slots;
    VerifyType parameters[];
} Signature;

typedef struct Checker Checker;

/* The name is kept until the class has been checked: a question may run a collection. */
VerifyType type_of_name(Checker *checker, const char *name, size_t length);

/* For the one field descriptor, or V, that starts at `at`. */
VerifyType type_of_descriptor(Checker *checker, const char *at);

const Signature *signature_of(Checker *checker, const Symbol *descriptor);

/* Both are false once the check has failed, as it does if a question gets no answer. */
bool type_is_assignable(Checker *checker, VerifyType type, VerifyType target);
bool type_may_use_protected(Checker *checker, VerifyType receiver);
