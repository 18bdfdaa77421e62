/* How the class library learns what the options said. */
#include "classlib-glue/library.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/options/assertions.h"
#include "vm/options/options.h"
#include "vm/options/properties.h"
#include "vm/support/containers.h"

static Array *new_strings(Thread *thread, size_t count) {
    return array_new_of(thread, known_classes[KNOWN_STRING], (int32_t)count);
}

static bool store_text(Thread *thread, Array *strings, size_t index, const char *text) {
    Object *string = string_from_text(thread, text);
    element_store(strings, (int32_t)index, string);
    return string != NULL;
}

/* Names and values, in turn. */
JNIEXPORT jobjectArray JVM_GetProperties(JNIEnv *env) {
    ENTER_VM(env);
    size_t count;
    const Property *properties = properties_all(&count);
    Array *strings = new_strings(thread, 2 * count);
    for (size_t i = 0; strings && i < count; i++) {
        if (!store_text(thread, strings, 2 * i, properties[i].key) ||
            !store_text(thread, strings, 2 * i + 1, properties[i].value))
            return NULL;
    }
    return jni_local(thread, strings);
}

JNIEXPORT jobjectArray JVM_GetVmArguments(JNIEnv *env) {
    ENTER_VM(env);
    size_t count;
    const char *const *options = options_given(&count);
    Array *strings = new_strings(thread, count);
    for (size_t i = 0; strings && i < count; i++) {
        if (!store_text(thread, strings, i, options[i]))
            return NULL;
    }
    return jni_local(thread, strings);
}

JNIEXPORT jboolean JVM_DesiredAssertionStatus(JNIEnv *env, jclass unused, jclass mirror) {
    ENTER_VM(env);
    const Class *class = jni_class(mirror);
    if (class_is_array(class) || class_is_primitive(class))
        return false;
    bool is_system_class = class->loader == &boot_loader;
    if (!assertions.classes && !assertions.packages)
        return assertions_are_enabled("", is_system_class);
    return assertions_are_enabled(class_external_name(class), is_system_class);
}

static bool store_rules(Thread *thread, Object *directives, const AssertionRule *rules, uint32_t names_field,
                        uint32_t states_field) {
    size_t count = arrlenu(rules);
    Array *names = new_strings(thread, count);
    Array *states = names ? array_new_primitive(thread, TYPE_BOOLEAN, (int32_t)count) : NULL;
    if (!states)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!store_text(thread, names, i, rules[i].name))
            return false;
        states->data[i] = rules[i].is_enabled;
    }
    field_store(directives, names_field, names);
    field_store(directives, states_field, states);
    return true;
}

JNIEXPORT jobject JVM_AssertionStatusDirectives(JNIEnv *env, jclass unused) {
    ENTER_VM(env);
    Class *class = library_class(thread, LIB_ASSERTION_DIRECTIVES);
    Object *directives = class ? instance_new(thread, class) : NULL;
    const LibraryFields *fields = &library_fields;
    if (!directives ||
        !store_rules(thread, directives, assertions.classes, fields->assertion_classes,
                     fields->assertion_class_states) ||
        !store_rules(thread, directives, assertions.packages, fields->assertion_packages,
                     fields->assertion_package_states))
        return NULL;
    FIELD_AT(bool, directives, fields->assertion_default) = assertions.user_default;
    return jni_local(thread, directives);
}
