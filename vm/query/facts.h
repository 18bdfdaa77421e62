/* What the VM says of its classes, methods, fields and objects. A member that points to data, and is not just
 * an opaque name, also needs a line in question_items.c. The facts of classes, methods and fields follow from
 * their fingerprints (vm/link/fingerprint.h), but for `code`, `compiled_weight` and `is_trusted`. */
#pragma once

#include "vm/interp/profile.h"
#include "vm/link/routine.h"
#include "vm/query/layout.h"

typedef struct ClassFacts {
    const char *name;
    Class *super, *element_class;
    JavaType element_type; /* Of an array class, otherwise void. */
    CellKind cell_kind;
    uint32_t depth, instance_size;
    uint16_t access;
    Ref mirror;
    bool is_interface, is_primitive;
    bool is_leaf; /* No other class can ever be a subtype. */
    bool has_finalizer;
    bool is_plain; /* An instance is its fields and no more: not a mirror, Reference or Thread. */
} ClassFacts;

typedef struct MethodFacts {
    Class *holder;
    const char *name, *descriptor, *result_descriptor;
    const RegisterCode *code; /* NULL if it has never run, or has no bytecode that runs. */
    const JavaType *argument_types;
    uint16_t argument_count, marks;
    JavaType result_type;
    bool is_static;
    bool is_in_library;       /* Defined by the boot loader, and as the JDK has it. */
    bool only_passes_call_on; /* A caller-sensitive method looks past it. */
    int32_t dispatch_index;
    const Routine *routine;   /* One that is for compiled code, or NULL. */
    uint32_t compiled_weight; /* CodeDescription.weight of its peak code in use, or 0. */
} MethodFacts;

typedef struct FieldFacts {
    Class *holder;
    const char *name, *descriptor;
    uint32_t offset;
    JavaType type;
    bool is_volatile, is_stable;
    bool is_trusted; /* Final in a way that reflection does not undo. */
} FieldFacts;

enum { LENGTH_IS_WITHHELD = -1 }; /* See disclosure.h. */

typedef struct ObjectFacts {
    Class *class;
    Class *mirrored; /* Of a java.lang.Class. */
    int32_t length;  /* Of an array. */
} ObjectFacts;

typedef struct BoxFacts {
    Field *value;
    Ref cache; /* The boxes that valueOf keeps, from LOWEST_CACHED_BOX up. */
} BoxFacts;

/* Where the method handle primitives find their target. */
typedef struct HandleLayout {
    uint32_t form, entry, target, mirror_class, referent;
} HandleLayout;

typedef enum WellKnown { THE_OBJECT_CLASS, THE_CLASS_CLASS, THE_THREAD_CLASS, THE_THROWABLE_CLASS } WellKnown;

typedef enum StringField { STRING_BYTES, STRING_CODER } StringField;
