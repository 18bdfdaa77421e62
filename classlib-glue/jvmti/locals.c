/* JVMTI's functions for local variables. */
#include "classlib-glue/jvmti/threads.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/local_variables.h"
#include "vm/code/frame_values.h"
#include "vm/code/pending_writes.h"
#include "vm/heap/walk.h"
#include "vm/interp/interpreter.h"
#include "vm/jni/functions.h"

typedef struct LocalAccess {
    jint slot;
    JavaType type;
    jvalue value;
} LocalAccess;

static jvmtiError find_variable(const Inspection *inspection, uint16_t *number) {
    const LocalAccess *access = inspection->context;
    const FrameWalk *walk = &inspection->frame;
    REQUIRE(walk->frame->kind != FRAME_NATIVE, OPAQUE_FRAME);
    const ScopedVariable *variables = walk->method->code->variables;
    for (const ScopedVariable *variable = variables; variable < variables + arrlen(variables); variable++) {
        if (variable->slot == access->slot && variable->start <= (uint32_t)walk->bytecode_index &&
            (uint32_t)walk->bytecode_index < variable->end) {
            *number = variable->number;
            return variable->type == access->type ? JVMTI_ERROR_NONE : JVMTI_ERROR_TYPE_MISMATCH;
        }
    }
    return JVMTI_ERROR_INVALID_SLOT;
}

/* Nothing has verified the table of variables, so a register may not hold what it says. */
static jvmtiError read_variable(const Inspection *inspection) {
    LocalAccess *access = inspection->context;
    uint16_t number;
    ATTEMPT(find_variable(inspection, &number));
    FrameValues values = frame_values(&inspection->frame);
    Value value = values.registers[number];
    frame_values_free(&values);
    access->value.j = value.j;
    if (access->type == TYPE_REFERENCE) {
        REQUIRE(!value.ref || heap_has_object_at(value_object(value)), TYPE_MISMATCH);
        access->value.l = jni_local(inspection->caller, value_object(value));
    }
    return JVMTI_ERROR_NONE;
}

static bool has_supertype_named(const Class *class, const char *name, size_t length) {
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        if (class->all_interfaces[i]->name == symbol_find(name, length))
            return true;
    while (class && class->name != symbol_find(name, length))
        class = class->super;
    return class;
}

/* By name, since the variable's class need not have been loaded. */
static bool fits_descriptor(const Class *class, const char *descriptor) {
    if (*descriptor == 'L')
        return has_supertype_named(class, descriptor + 1, strlen(descriptor) - 2);
    if (*descriptor != '[')
        return class_is_primitive(class) && class->element_type == type_of_letter(*descriptor);
    return class_is_array(class) && fits_descriptor(class->element_class, descriptor + 1);
}

/* With no table to say what the code expects there, only null is safe. */
static bool may_store(const FrameWalk *walk, jint slot, const Object *object) {
    LocalVariable *table = local_variables(walk->method->info, "LocalVariableTable");
    bool fits = !object;
    for (const LocalVariable *row = table; !fits && row < table + arrlen(table); row++)
        fits = row->slot == slot && row->start <= (uint32_t)walk->bytecode_index &&
               (uint32_t)walk->bytecode_index < row->end &&
               fits_descriptor(object_class(object), row->descriptor->text);
    arrfree(table);
    return fits;
}

static jvmtiError write_variable(const Inspection *inspection) {
    const LocalAccess *access = inspection->context;
    uint16_t number;
    ATTEMPT(find_variable(inspection, &number));
    REQUIRE(access->type != TYPE_REFERENCE ||
                may_store(&inspection->frame, access->slot, jni_object(access->value.l)),
            TYPE_MISMATCH);
    Value value = value_from_jni(access->value, access->type);
    if (inspection->frame.scope)
        pending_write_add(&inspection->frame, number, access->type, value);
    else
        ((InterpretedFrame *)inspection->frame.frame)->registers[number] = value;
    return JVMTI_ERROR_NONE;
}

#define LOCAL_TYPES(X)                     \
    X(Object, jobject, TYPE_REFERENCE, l)  \
    X(Int, jint, TYPE_INT, i)              \
    X(Long, jlong, TYPE_LONG, j)           \
    X(Float, jfloat, TYPE_FLOAT, f)        \
    X(Double, jdouble, TYPE_DOUBLE, d)

#define DEFINE_ACCESS(Name, Type, java_type, member)                                                      \
    static jvmtiError GetLocal##Name(jvmtiEnv *env, jthread target, jint depth, jint slot, Type *value) { \
        REQUIRE_CAPABILITY(env, access_local_variables);                                                  \
        LocalAccess access = {slot, java_type};                                                           \
        ATTEMPT(inspect_frame(target, (Inspection){read_variable, &access, depth}));                      \
        RETURN_THROUGH(value, access.value.member);                                                       \
    }                                                                                                     \
    static jvmtiError SetLocal##Name(jvmtiEnv *env, jthread target, jint depth, jint slot, Type value) {  \
        REQUIRE_CAPABILITY(env, access_local_variables);                                                  \
        LocalAccess access = {slot, java_type, {.member = value}};                                        \
        return inspect_frame(target, (Inspection){write_variable, &access, depth});                       \
    }
LOCAL_TYPES(DEFINE_ACCESS)

static jvmtiError GetLocalInstance(jvmtiEnv *env, jthread target, jint depth, jobject *value) {
    jmethodID method;
    jlocation location;
    ATTEMPT((*env)->GetFrameLocation(env, target, depth, &method, &location));
    REQUIRE(!method_is_static((Method *)method), INVALID_SLOT);
    return GetLocalObject(env, target, depth, 0, value);
}

void jvmti_add_local_functions(JvmtiTable *table) {
#define ADD_ACCESS(Name, ...)                 \
    table->GetLocal##Name = GetLocal##Name;   \
    table->SetLocal##Name = SetLocal##Name;
    LOCAL_TYPES(ADD_ACCESS)
    table->GetLocalInstance = GetLocalInstance;
}
