/* Fields and methods of loaded classes. Methods live in low memory. */
#pragma once

#include "vm/link/class.h"

typedef struct CompiledCode CompiledCode;
typedef struct RegisterCode RegisterCode;

struct Field {
    Class *holder;
    const MemberInfo *info;
    uint32_t offset; /* In the instance, or for a static field in the holder's mirror. */
    JavaType type;
    _Atomic bool is_reassigned;   /* Final, but written outside an initializer; see vm/code/dependencies.h. */
    _Atomic uint16_t watch_count; /* See vm/interp/debugging.h. */
};

/* From this class file version on, only initializers may write final fields. */
enum { STRICT_FINALS_VERSION = 53 };

/* A method written in C inside the VM. It runs in the Java state, with no JNI in between, and may throw.
 * `arguments` starts with the receiver, if there is one. */
typedef Value (*Builtin)(Thread *thread, const Value *arguments);

enum { NO_DISPATCH = -1 };

struct Method {
    /* Where compiled callers go: compiled code, or at first compiled_to_interpreted (vm/code/stubs.h). */
    const void *_Atomic entry;
    CompiledCode *_Atomic compiled; /* Valid code for the method's start, if any. */
    RegisterCode *_Atomic code;     /* NULL until the first call. */
    Class *holder;
    const MemberInfo *info;
    /* The place in the vtable or, if the holder is an interface, in its table of methods.
     * NO_DISPATCH for static and private methods and constructors. */
    int32_t dispatch_index;
    uint16_t argument_count; /* With the receiver; a long or double counts once. */
    JavaType result_type;
    bool is_overridden;             /* By some loaded class; see vm/link/hierarchy.h. */
    const JavaType *argument_types; /* With the receiver. */
    Builtin builtin;                /* If set, it runs in place of the method's own body. */
    void *_Atomic native;           /* The JNI function, once it is known. */
    _Atomic uint64_t short_call;    /* Private to vm/jni/short_call.c. */
};

static inline bool method_is_static(const Method *method) {
    return method->info->access & JVM_ACC_STATIC;
}

static inline bool method_is_native(const Method *method) {
    return method->info->access & JVM_ACC_NATIVE;
}

static inline bool method_is_abstract(const Method *method) {
    return method->info->access & JVM_ACC_ABSTRACT;
}

static inline bool field_is_static(const Field *field) {
    return field->info->access & JVM_ACC_STATIC;
}

/* Fills in a zeroed Method, which may be a synthetic one: its holder, signature and first entry, and
 * NO_DISPATCH. `info` must last as long as the Method. */
void method_init(Method *method, Class *holder, const MemberInfo *info);

/* Whether it is the boot loader's, and no agent can have changed what it does. */
bool method_is_stock(const Method *method);

/* JVMS 2.9.3. The second finds such a method in the class or its superclasses, or returns NULL. */
bool method_is_polymorphic(const Method *method);
Method *class_find_polymorphic_method(const Class *class, const Symbol *name);

/* These look in the class alone, and return NULL if there is no such member. */
Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor);
Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor);

/* These look in supertypes too (JVMS 5.4.3.2 to 5.4.3.4), with no access check. */
Field *class_find_field(const Class *class, const Symbol *name, const Symbol *descriptor);
Method *class_find_method(const Class *class, const Symbol *name, const Symbol *descriptor);

/* The method that a call of `method` runs on an instance of `receiver` (JVMS 5.4.6), which is `method`
 * itself if it has NO_DISPATCH. NULL only if `receiver` does not implement the interface that holds it. */
Method *method_select(const Class *receiver, Method *method);

/* "int java.lang.String.indexOf(int, int)", as errors name a method. Released with free(). */
char *method_external_name(const Method *method);
