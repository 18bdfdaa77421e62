/* JNI's functions for classes. */
#include "vm/classlib_hooks.h"
#include "vm/jni/functions.h"
#include "vm/link/class_init.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"

#include <string.h>

/* The symbol for a class name, or NULL with an exception pending if no class file could hold it. */
static const Symbol *class_name_symbol(Thread *thread, const char *name) {
    size_t length = strlen(name);
    if (length > UINT16_MAX) {
        throw_new(thread, EXC_NO_CLASS_DEF, "Class name exceeds maximum length of %d: %s", UINT16_MAX, name);
        return NULL;
    }
    return symbol_transient(name, length);
}

static jclass DefineClass(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes, jsize length) {
    ENTER_VM(env);
    ClassDefinition definition = {
        .loader = loader_of(jni_object(loader)),
        .bytes = {(const uint8_t *)bytes, length < 0 ? 0 : (uint32_t)length},
    };
    if (name && !(definition.name = class_name_symbol(thread, name)))
        return NULL;
    return jni_local_class(thread, class_define(thread, &definition));
}

/* Programs pass a descriptor, "Ljava/lang/String;", for a name, and HotSpot accepts it. */
static const Symbol *without_descriptor_marks(const Symbol *name) {
    if (name->length > 2 && name->text[0] == 'L' && name->text[name->length - 1] == ';')
        return symbol_transient(name->text + 1, name->length - 2);
    return name;
}

static jclass FindClass(JNIEnv *env, const char *name) {
    ENTER_VM(env);
    if (!name) {
        throw_new(thread, EXC_NO_CLASS_DEF, "No class name given");
        return NULL;
    }
    const Symbol *symbol = class_name_symbol(thread, name);
    Loader *loader = symbol ? classlib_hooks.native_caller_loader(thread) : NULL;
    Class *class = loader ? class_load(thread, loader, without_descriptor_marks(symbol)) : NULL;
    return class && class_initialize(thread, class) ? jni_local_class(thread, class) : NULL;
}

static jclass GetSuperclass(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    const Class *class = jni_class(reference);
    return class_is_interface(class) ? NULL : jni_local_class(thread, class->super);
}

static jboolean IsAssignableFrom(JNIEnv *env, jclass source, jclass target) {
    ENTER_VM(env);
    const Class *from = jni_class(source), *to = jni_class(target);
    if (class_is_primitive(from) || class_is_primitive(to))
        return from == to;
    return class_is_subtype(from, to);
}

static jobject GetModule(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    const Object *mirror = jni_object(class);
    if (!mirror) {
        throw_new(thread, EXC_NULL_POINTER, "class is null");
        return NULL;
    }
    if (object_class(mirror) != known_classes[KNOWN_CLASS]) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Invalid class");
        return NULL;
    }
    return jni_local(thread, field_load(mirror, classlib_layout.mirror_module));
}

void jni_add_class_functions(JniTable *table) {
    table->DefineClass = DefineClass;
    table->FindClass = FindClass;
    table->GetSuperclass = GetSuperclass;
    table->IsAssignableFrom = IsAssignableFrom;
    table->GetModule = GetModule;
}
