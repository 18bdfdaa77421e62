/* JNI's functions that find methods and fields, and that bind native methods. */
#include "vm/agent_hooks.h"
#include "vm/classfile/names.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/functions.h"
#include "vm/jni/native_call.h"
#include "vm/link/class_init.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/support/log/log.h"

#include <stdlib.h>
#include <string.h>

static Method *find_method(const Class *class, const char *name, const char *descriptor) {
    const Symbol *name_symbol = symbol_find(name, strlen(name));
    const Symbol *descriptor_symbol = symbol_find(descriptor, strlen(descriptor));
    if (!name_symbol || !descriptor_symbol || class_is_primitive(class))
        return NULL;
    if (name[0] == '<') /* Constructors and initializers are not inherited. */
        return class_declared_method(class, name_symbol, descriptor_symbol);
    return class_find_method(class, name_symbol, descriptor_symbol);
}

/* HotSpot names the method in full only if its name and descriptor are in use somewhere. */
static void throw_no_such_method(Thread *thread, const Class *class, const char *name, const char *descriptor,
                                 bool is_static) {
    if (!symbol_find(name, strlen(name)) || !symbol_find(descriptor, strlen(descriptor))) {
        throw_new(thread, EXC_NO_SUCH_METHOD, "%s", name);
        return;
    }
    bool is_instance_class = class->file != NULL;
    throw_new(thread, EXC_NO_SUCH_METHOD, "%s%s%s%s.%s%s", is_static ? "static " : "",
              is_instance_class ? "L" : "", class->name->text, is_instance_class ? ";" : "", name,
              descriptor);
}

static jmethodID method_id(JNIEnv *env, jclass reference, const char *name, const char *descriptor,
                           bool is_static) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    if (!class_initialize(thread, class))
        return NULL;
    name = name ? name : "<init>";
    Method *method = find_method(class, name, descriptor);
    if (!method || method_is_static(method) != is_static) {
        throw_no_such_method(thread, class, name, descriptor, is_static);
        return NULL;
    }
    return (jmethodID)method;
}

static jmethodID GetMethodID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return method_id(env, class, name, descriptor, false);
}

static jmethodID GetStaticMethodID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return method_id(env, class, name, descriptor, true);
}

/* Unlike resolution, this looks past a field of the wrong kind that hides one of the right kind. */
static Field *find_field(const Class *class, const Symbol *name, const Symbol *descriptor, bool is_static) {
    for (; class; class = class->super) {
        Field *field = class_declared_field(class, name, descriptor);
        if (field && field_is_static(field) == is_static)
            return field;
        for (uint32_t i = 0; is_static && i < class->interface_count; i++) {
            if ((field = find_field(class->interfaces[i], name, descriptor, true)))
                return field;
        }
    }
    return NULL;
}

static jfieldID field_id(JNIEnv *env, jclass reference, const char *name, const char *descriptor,
                         bool is_static) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    if (!class_initialize(thread, class))
        return NULL;
    const Symbol *name_symbol = symbol_find(name, strlen(name));
    const Symbol *descriptor_symbol = symbol_find(descriptor, strlen(descriptor));
    Field *field = NULL;
    if (name_symbol && descriptor_symbol)
        field = find_field(class, name_symbol, descriptor_symbol, is_static);
    if (field) /* Its holder may be an interface, which initializing `class` left alone. */
        return class_initialize(thread, field->holder) ? (jfieldID)field : NULL;
    if (is_static)
        throw_new(thread, EXC_NO_SUCH_FIELD, "%s", name);
    else
        throw_new(thread, EXC_NO_SUCH_FIELD, "%s.%s %s", class_external_name(class), name, descriptor);
    return NULL;
}

static jfieldID GetFieldID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return field_id(env, class, name, descriptor, false);
}

static jfieldID GetStaticFieldID(JNIEnv *env, jclass class, const char *name, const char *descriptor) {
    return field_id(env, class, name, descriptor, true);
}

static jmethodID FromReflectedMethod(JNIEnv *env, jobject executable) {
    ENTER_VM(env);
    Method *method = classlib_hooks.reflected_method(jni_object(executable));
    return class_initialize(thread, method->holder) ? (jmethodID)method : NULL;
}

static jfieldID FromReflectedField(JNIEnv *env, jobject reflected) {
    ENTER_VM(env);
    Field *field = classlib_hooks.reflected_field(jni_object(reflected));
    return class_initialize(thread, field->holder) ? (jfieldID)field : NULL;
}

static jobject ToReflectedMethod(JNIEnv *env, jclass class, jmethodID method, jboolean is_static) {
    ENTER_VM(env);
    return jni_local(thread, classlib_hooks.method_to_reflected(thread, (Method *)method));
}

static jobject ToReflectedField(JNIEnv *env, jclass class, jfieldID field, jboolean is_static) {
    ENTER_VM(env);
    return jni_local(thread, classlib_hooks.field_to_reflected(thread, (Field *)field));
}

static void throw_unregistrable(Thread *thread, const Class *class, const JNINativeMethod *entry,
                                const char *reason) {
    if (method_descriptor_slots(entry->signature, strlen(entry->signature)) < 0) {
        throw_new(thread, EXC_NO_SUCH_METHOD, "Method %s.%s%s not found", class_external_name(class),
                  entry->name, entry->signature);
        return;
    }
    char *name = describe_method(class, symbol_of(entry->name), symbol_of(entry->signature));
    throw_new(thread, EXC_NO_SUCH_METHOD, "Method '%s' %s", name, reason);
    free(name);
}

/* An agent may have renamed the native method, and put `method` in its place. */
static Method *native_behind(Method *method) {
    const Class *holder = method->holder;
    for (Method *other = holder->methods;
         !method_is_native(method) && other < holder->methods + holder->method_count; other++)
        if (method_is_native(other) && other->info->descriptor == method->info->descriptor &&
            strcmp(agent_hooks.native_name(other), method->info->name->text) == 0)
            return other;
    return method;
}

static bool register_native(Thread *thread, const Class *class, const JNINativeMethod *entry) {
    Method *method = find_method(class, entry->name, entry->signature);
    method = method ? native_behind(method) : NULL;
    if (method && method_is_native(method)) {
        log_debug(TOPIC_JNI_RESOLVE, "[Registering JNI native method %s.%s]", class_external_name(class),
                  entry->name);
        native_bind(method, entry->fnPtr);
        return true;
    }
    throw_unregistrable(thread, class, entry,
                        method ? "is not declared as native" : "name or signature does not match");
    return false;
}

static jint RegisterNatives(JNIEnv *env, jclass class, const JNINativeMethod *entries, jint count) {
    ENTER_VM(env);
    for (jint i = 0; i < count; i++) {
        if (!register_native(thread, jni_class(class), &entries[i]))
            return JNI_ERR;
    }
    return JNI_OK;
}

static jint UnregisterNatives(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    for (uint32_t i = 0; i < class->method_count; i++) {
        if (method_is_native(&class->methods[i]))
            native_bind(&class->methods[i], NULL);
    }
    return JNI_OK;
}

void jni_add_member_functions(JniTable *table) {
    table->GetMethodID = GetMethodID;
    table->GetStaticMethodID = GetStaticMethodID;
    table->GetFieldID = GetFieldID;
    table->GetStaticFieldID = GetStaticFieldID;
    table->FromReflectedMethod = FromReflectedMethod;
    table->FromReflectedField = FromReflectedField;
    table->ToReflectedMethod = ToReflectedMethod;
    table->ToReflectedField = ToReflectedField;
    table->RegisterNatives = RegisterNatives;
    table->UnregisterNatives = UnregisterNatives;
}
