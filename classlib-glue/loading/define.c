/* The entries behind ClassLoader.defineClass and Lookup.defineClass. Names arrive with slashes. */
#include "classlib-glue/archive/class_archive.h"
#include "vm/jni/entry.h"
#include "vm/link/access.h"
#include "vm/link/class_init.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"

/* The flags of ClassLoader.defineClass0. */
enum {
    NESTMATE_CLASS = 1 << 0,
    HIDDEN_CLASS = 1 << 1,
    STRONG_LOADER_LINK = 1 << 2,
    ACCESS_VM_ANNOTATIONS = 1 << 3,
};

static ClassDefinition definition_of(Loader *loader, const char *name, const jbyte *bytes, jsize length,
                                     jobject domain) {
    return (ClassDefinition){
        .loader = loader,
        .name = name ? symbol_transient_of(name) : NULL,
        .bytes = {(const uint8_t *)bytes, (uint32_t)length},
        .protection_domain = jni_object(domain),
    };
}

JNIEXPORT jclass JVM_DefineClassWithSource(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes,
                                           jsize length, jobject domain, const char *source) {
    ENTER_VM(env);
    ClassDefinition definition = definition_of(loader_of(jni_object(loader)), name, bytes, length, domain);
    definition.source = source ? source : "__JVM_DefineClass__";
    if (!definition.loader->is_privileged)
        class_archive_save();
    Class *class = class_define(thread, &definition);
    return jni_local_class(thread, class);
}

JNIEXPORT jclass JVM_DefineClass(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes,
                                 jsize length, jobject domain) {
    return JVM_DefineClassWithSource(env, name, loader, bytes, length, domain, NULL);
}

static Class *define_for_lookup(Thread *thread, Class *lookup, ClassDefinition *definition, int flags) {
    definition->source = class_external_name(lookup);
    definition->is_hidden = flags & HIDDEN_CLASS;
    definition->is_strong = flags & STRONG_LOADER_LINK;
    definition->is_privileged = flags & ACCESS_VM_ANNOTATIONS;
    if ((flags & NESTMATE_CLASS) && !(definition->nest_host = class_nest_host(thread, lookup)))
        return NULL;
    Class *class = class_define(thread, definition);
    /* JDK 25 puts a proxy for a method handle in a package of its own. */
    bool may_be_apart = definition->is_hidden && !definition->nest_host;
    if (!class || may_be_apart || classes_share_package(lookup, class))
        return class;
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Lookup class and defined class are in different packages");
    return NULL;
}

JNIEXPORT jclass JVM_LookupDefineClass(JNIEnv *env, jclass lookup_class, const char *name, const jbyte *bytes,
                                       jsize length, jobject domain, jboolean initialize, int flags,
                                       jobject class_data) {
    ENTER_VM(env);
    Class *lookup = jni_class(lookup_class);
    if (!lookup) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Lookup class is null");
        return NULL;
    }
    ClassDefinition definition = definition_of(lookup->loader, name, bytes, length, domain);
    definition.class_data = jni_object(class_data);
    Class *class = define_for_lookup(thread, lookup, &definition, flags);
    if (!class || !(initialize ? class_initialize(thread, class) : class_link(thread, class)))
        return NULL;
    return jni_local(thread, class->mirror);
}
