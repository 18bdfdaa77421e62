/* The entries that find a class by name. But for JVM_FindLoadedClass, names arrive with slashes. */
#include "classlib-glue/loading/loading_hooks.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/entry.h"
#include "vm/link/class_init.h"
#include "vm/link/describe.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"

/* NULL if no class can have that name. */
static const Symbol *class_name_of(const char *name) {
    return name && strlen(name) <= UINT16_MAX ? symbol_transient_of(name) : NULL;
}

JNIEXPORT jclass JVM_FindLoadedClass(JNIEnv *env, jobject loader, jstring name) {
    ENTER_VM(env);
    if (!name)
        return NULL;
    SCOPED_TEXT text = string_to_utf8(jni_object(name));
    for (char *dot = text; (dot = strchr(dot, '.'));)
        *dot = '/';
    const Symbol *symbol = symbol_find(text, strlen(text));
    return symbol ? jni_local_class(thread, loader_find_loaded(loader_of(jni_object(loader)), symbol)) : NULL;
}

/* Returns NULL with nothing pending if there is no such class. */
JNIEXPORT jclass JVM_FindClassFromBootLoader(JNIEnv *env, const char *name) {
    ENTER_VM(env);
    const Symbol *symbol = class_name_of(name);
    return symbol ? jni_local_class(thread, class_try_load(thread, &boot_loader, symbol)) : NULL;
}

JNIEXPORT jclass JVM_FindClassFromCaller(JNIEnv *env, const char *name, jboolean initialize, jobject loader,
                                         jclass caller) {
    ENTER_VM(env);
    const Symbol *symbol = class_name_of(name);
    Class *class = symbol ? class_try_load(thread, loader_of(jni_object(loader)), symbol) : NULL;
    if (!class) {
        if (!thread->exception)
            throw_new(thread, EXC_CLASS_NOT_FOUND, "%s", name ? name : "");
        return NULL;
    }
    Object *domain = caller ? field_load(jni_object(caller), classlib_layout.mirror_protection_domain) : NULL;
    if (!check_package_access(thread, loader_of(jni_object(loader)), domain, class))
        return NULL;
    return !initialize || class_initialize(thread, class) ? jni_local_class(thread, class) : NULL;
}

JNIEXPORT jclass JVM_FindClassFromClass(JNIEnv *env, const char *name, jboolean initialize, jclass from) {
    ENTER_VM(env);
    const Symbol *symbol = class_name_of(name);
    if (!symbol) {
        throw_new(thread, EXC_NO_CLASS_DEF, "%s", name ? name : "No class name given");
        return NULL;
    }
    Class *class = class_load(thread, from ? jni_class(from)->loader : &boot_loader, symbol);
    return class && (!initialize || class_initialize(thread, class)) ? jni_local_class(thread, class) : NULL;
}

JNIEXPORT jclass JVM_FindPrimitiveClass(JNIEnv *env, const char *name) {
    ENTER_VM(env);
    for (JavaType type = TYPE_VOID; type < TYPE_REFERENCE; type++)
        if (strcmp(primitive_classes[type]->name->text, name) == 0)
            return jni_local_class(thread, primitive_classes[type]);
    throw_new(thread, EXC_CLASS_NOT_FOUND, "%s", name);
    return NULL;
}
