/* A loaded class, interface, array class or primitive type. It lives in low memory.
 * Everything but `state`, `array_class` and the hierarchy summary is fixed before the class is published:
 * layout and dispatch tables are built when it is defined. But at any safepoint a redefinition may replace
 * `file` and each member's `info`, so an index into a pool is good only with the file that it came from. */
#pragma once

#include "vm/classfile/class_file.h"
#include "vm/heap/free_lists.h"
#include "vm/object/object.h"

typedef struct Field Field;
typedef struct Loader Loader;
typedef struct Method Method;
typedef struct Module Module;
typedef struct Thread Thread;

typedef enum __attribute__((packed)) ClassState {
    CLASS_LOADED,
    CLASS_LINKED,
    CLASS_INITIALIZING,
    CLASS_FAILED,
    CLASS_READY,
} ClassState;

/* What the collector must know of an instance beyond its fields. */
typedef enum __attribute__((packed)) ClassShape {
    SHAPE_INSTANCE,
    SHAPE_MIRROR,       /* java.lang.Class: its class's statics follow the fields. */
    SHAPE_LOADER,       /* java.lang.ClassLoader: its Loader lists what else it keeps alive. */
    SHAPE_CONTINUATION, /* It keeps what its stack holds, while that is parked. */
    SHAPE_SOFT_REFERENCE,
    SHAPE_WEAK_REFERENCE,
    SHAPE_FINAL_REFERENCE,
    SHAPE_PHANTOM_REFERENCE,
    SHAPE_PRIMITIVE_ARRAY,
    SHAPE_REFERENCE_ARRAY,
    SHAPE_PRIMITIVE, /* int.class and its like: has no instances. */
} ClassShape;

/* Byte offsets of the references in an object, ascending. */
typedef struct RefMap {
    const uint32_t *offsets;
    uint32_t count;
} RefMap;

/* The room that fields have taken: all below `end` but for at most one gap of 1, 2 and 4 bytes each. */
typedef struct FieldSpace {
    uint32_t end;
    uint32_t gaps[3]; /* Offsets, by the logarithm of the size; 0 for none. */
} FieldSpace;

/* One place in a class's hash table of all its interfaces. The place for an interface is
 * (its class word * interface_multiplier) >> interface_shift, in 32 bits. The multiplier is chosen so that
 * no two collide where a small table allows it; the rest are found by linear probing. */
typedef struct InterfaceSlot {
    uint32_t interface_word; /* 0 if empty. */
    /* The low address of a uint32_t array: low addresses of Methods, indexed by Method.dispatch_index.
     * INTERFACE_SLOT_COLLIDED is added if another interface belongs here too. */
    uint32_t methods;
} InterfaceSlot;

enum { INTERFACE_SLOT_COLLIDED = 1, DISPLAY_DEPTH = 8 };

struct Class {
    ClassShape shape;
    CellKind cell_kind;
    _Atomic ClassState state;
    JavaType element_type;  /* Of an array class; of a primitive class, the type itself. */
    uint32_t instance_size; /* A multiple of the granule. */
    RefMap instance_refs;   /* Inherited ones too. Leaves out a Reference's referent. */
    Object *mirror;
    bool is_permanent; /* Never unloaded, so its instances need not mark the mirror. */

    uint32_t interface_multiplier, interface_shift;
    InterfaceSlot *interface_slots; /* Never NULL in a class that can have instances. */

    /* The class word of the superclass at each depth, this class included; 0 beyond. Object has depth 0.
     * Interfaces and arrays list only Object. */
    uint32_t display[DISPLAY_DEPTH];
    uint32_t depth;
    uint16_t access; /* JVM_ACC_*, from the class file. */
    bool is_hidden, has_finalizer;
    bool is_unloading; /* Set only within the full collection that frees it. */

    Class *element_class; /* Of any array class: one dimension less. */
    Class *_Atomic array_class;
    Class *super;       /* NULL for Object and primitives; Object for interfaces and arrays. */
    Class **interfaces; /* The direct ones. */
    Class **all_interfaces;
    uint32_t interface_count, all_interface_count;

    const Symbol *name; /* "java/lang/String", "[I", "int" */
    Loader *loader;     /* Never NULL. */
    Module *module;
    ClassFile *file; /* NULL for arrays and primitives. */
    Field *fields;   /* In the file's order. */
    Method *methods; /* In the file's order. */
    uint32_t field_count, method_count;
    RefMap static_refs; /* Offsets in the mirror. */
    uint32_t mirror_size;
    struct PastVersion *past_versions; /* See redefinition.h. */

    /* The rest, up to the vtable, is private to vm/link/. */
    Class *only_concrete_subtype;
    bool has_several_concrete_subtypes;
    bool declares_default_methods;
    uint8_t cancelled_reservations; /* Of its instances' locks; see vm/thread/reservation.h. */
    FieldSpace instance_space;
    Class *next_in_loader; /* In its defining loader's list. */
    Class *_Atomic nest_host;
    const char *_Atomic nest_host_error; /* Why its claim to a nest was turned down. */
    const char *_Atomic external_name;
    Thread *initializer;
    Thread *announcer; /* Is telling agents that the class is prepared. */
    Object *initializer_error;
    uint32_t retained_count;
    struct ClassBlock *_Atomic blocks;
    struct MemberIndices *_Atomic member_indices;
    _Atomic size_t memory_size;

    uint32_t vtable_length;
    /* Low addresses of Methods, by Method.dispatch_index. Where selection must fail, here and in the
     * interface tables, the entry is a Method that throws the error when called. */
    uint32_t vtable[];
};

static inline bool class_is_interface(const Class *class) {
    return class->access & JVM_ACC_INTERFACE;
}

static inline bool class_is_array(const Class *class) {
    return class->shape == SHAPE_PRIMITIVE_ARRAY || class->shape == SHAPE_REFERENCE_ARRAY;
}

static inline bool class_is_primitive(const Class *class) {
    return class->shape == SHAPE_PRIMITIVE;
}

/* For an array class, the class of what its last dimension holds; for any other, itself. */
static inline const Class *class_innermost(const Class *class) {
    while (class_is_array(class))
        class = class->element_class;
    return class;
}

/* Whether a value of `class` may be assigned to `target`. Never blocks, allocates or throws. */
bool class_is_subtype(const Class *class, const Class *target);

static inline bool object_is_instance(const Object *object, const Class *target) {
    return object && (object_class(object) == target || class_is_subtype(object_class(object), target));
}

/* An attribute of the class itself. Arrays and primitives have none. */
Bytes class_attribute(const Class *class, const char *name);

/* The name as Class.getName gives it. It lives as long as the class. */
const char *class_external_name(const Class *class);

/* The class that a java.lang.Class object stands for. */
Class *mirror_class(const Object *mirror);

static inline Class *value_class(Value mirror) {
    return mirror_class(value_object(mirror));
}

/* Keeps `object` alive, and in place, for as long as `class` is. Fails with an exception pending. */
MUST_CHECK bool class_retain(Thread *thread, Class *class, Object *object);
