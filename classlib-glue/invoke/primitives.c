/* The method handle primitives. Bytecode that calls one goes straight to its target, by the CallKind. The
 * builtins here do the same for a primitive that is itself the target of a MemberName. */
#include "classlib-glue/invoke/primitives.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/foreign/downcalls.h"
#include "classlib-glue/invoke/member_name.h"
#include "vm/code/frame.h"
#include "vm/interp/call.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/support/low_memory.h"
#include "vm/thread/thread.h"

#include <pthread.h>
#include <string.h>

static Value invoke_basic(Thread *thread, const Value *arguments) {
    const Object *handle = value_object(arguments[0]);
    if (!handle) {
        throw_plain(thread, EXC_NULL_POINTER);
        return VOID_VALUE;
    }
    return call_method_unpinned(thread, method_handle_entry(handle), arguments);
}

/* The Method that the last argument of the running builtin names. */
static Method *trailing_target(const Thread *thread, const Value *arguments) {
    return member_name_method(value_object(arguments[thread->top_frame->method->argument_count - 1]));
}

static Value link_to_static(Thread *thread, const Value *arguments) {
    return call_method_unpinned(thread, trailing_target(thread, arguments), arguments);
}

static Value link_to_special(Thread *thread, const Value *arguments) {
    if (arguments[0].ref)
        return link_to_static(thread, arguments);
    throw_plain(thread, EXC_NULL_POINTER);
    return VOID_VALUE;
}

static Value link_to_selected(Thread *thread, const Value *arguments) {
    Method *selected = call_select(thread, trailing_target(thread, arguments), value_object(arguments[0]));
    return selected ? call_method_unpinned(thread, selected, arguments) : VOID_VALUE;
}

typedef struct Primitive {
    const char *name;
    CallKind kind;
    Builtin builtin;
} Primitive;

static const Primitive primitives[] = {
    {"invokeBasic", CALL_INVOKE_BASIC, invoke_basic},
    {"linkToStatic", CALL_LINK_TO_STATIC, link_to_static},
    {"linkToSpecial", CALL_LINK_TO_SPECIAL, link_to_special},
    {"linkToVirtual", CALL_LINK_TO_VIRTUAL, link_to_selected},
    {"linkToInterface", CALL_LINK_TO_INTERFACE, link_to_selected},
    {"linkToNative", CALL_STATIC, link_to_native},
};

static const Primitive *primitive_named(const Symbol *name) {
    for (const Primitive *primitive = primitives; primitive < primitives + COUNT_OF(primitives);
         primitive++) {
        if (strcmp(primitive->name, name->text) == 0)
            return primitive;
    }
    return NULL;
}

bool method_is_primitive(const Method *method) {
    return primitive_named(method->info->name);
}

typedef struct SyntheticMethod {
    Method method;
    MemberInfo info;
} SyntheticMethod;

static Method *synthetic_new(const Method *declared, const Symbol *descriptor, Builtin builtin) {
    static const uint8_t no_attributes[2];
    SyntheticMethod *synthetic = low_alloc(sizeof *synthetic);
    if (!synthetic)
        return NULL;
    uint16_t access = (declared->info->access & JVM_ACC_STATIC) | JVM_ACC_NATIVE | JVM_ACC_FINAL;
    synthetic->info = (MemberInfo){.file = declared->info->file,
                                   .name = declared->info->name,
                                   .descriptor = descriptor,
                                   .attributes = no_attributes,
                                   .access = access | JVM_ACC_SYNTHETIC,
                                   .marks = MARK_HIDDEN | MARK_LAMBDA_FORM};
    method_init(&synthetic->method, declared->holder, &synthetic->info);
    synthetic->method.builtin = builtin;
    return &synthetic->method;
}

typedef struct Signature {
    const Symbol *name, *descriptor;
} Signature;

/* Lambda forms use erased types, so these are few, and they are kept for good. */
static struct {
    Signature key;
    Method *value;
} *synthetic_methods;
static pthread_mutex_t synthetic_methods_lock = PTHREAD_MUTEX_INITIALIZER;

bool primitive_link(Thread *thread, const Method *declared, const Symbol *descriptor, CallTarget *target) {
    const Primitive *primitive = primitive_named(declared->info->name);
    Signature signature = {declared->info->name, descriptor};
    pthread_mutex_lock(&synthetic_methods_lock);
    Method *method = hmget(synthetic_methods, signature);
    if (!method) {
        method = synthetic_new(declared, symbol_retain(descriptor), primitive->builtin);
        hmput(synthetic_methods, signature, method);
    }
    pthread_mutex_unlock(&synthetic_methods_lock);
    if (!method) {
        throw_out_of_memory(thread, "Metaspace");
        return false;
    }
    *target = (CallTarget){.kind = primitive->kind, .method = method};
    return true;
}

/* Bytecode never reaches the declared invoke and invokeExact; only reflection and JNI do. */
static Value refuse_reflective_call(Thread *thread, const Value *arguments) {
    throw_new(thread, EXC_UNSUPPORTED_OPERATION, "MethodHandle.%s cannot be invoked reflectively",
              thread->top_frame->method->info->name->text);
    return VOID_VALUE;
}

#define POLYMORPHIC "([Ljava/lang/Object;)Ljava/lang/Object;"
BUILTIN_ROW("java/lang/invoke/MethodHandle", "invoke", POLYMORPHIC, refuse_reflective_call);
BUILTIN_ROW("java/lang/invoke/MethodHandle", "invokeExact", POLYMORPHIC, refuse_reflective_call);
