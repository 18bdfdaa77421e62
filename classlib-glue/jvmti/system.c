/* JVMTI's functions for properties, class paths, time and processors. */
#include "classlib-glue/jvmti/environment.h"
#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/link/boot_classes.h"
#include "vm/link/known_classes.h"
#include "vm/link/zip_archive.h"
#include "vm/object/string.h"
#include "vm/options/properties.h"
#include "vm/support/clock.h"
#include "vm/thread/processors.h"

static jvmtiError GetSystemProperties(jvmtiEnv *env, jint *count, char ***names) {
    REQUIRE(count && names, NULL_POINTER);
    size_t total;
    const Property *properties = properties_all(&total);
    char **list = NULL;
    for (size_t i = 0; i < total; i++)
        arrput(list, text_for_agent(properties[i].key));
    RETURN_LIST(list, count, names);
}

static jvmtiError GetSystemProperty(jvmtiEnv *env, const char *name, char **value) {
    REQUIRE(name, NULL_POINTER);
    REQUIRE(property_get(name), NOT_AVAILABLE);
    RETURN_THROUGH(value, text_for_agent(property_get(name)));
}

static jvmtiError SetSystemProperty(jvmtiEnv *env, const char *name, const char *value) {
    REQUIRE(jvmti_phase == JVMTI_PHASE_ONLOAD, WRONG_PHASE);
    REQUIRE(name, NULL_POINTER);
    REQUIRE(property_get(name), NOT_AVAILABLE);
    if (value)
        property_set(name, value);
    return JVMTI_ERROR_NONE;
}

static jvmtiError AddToBootstrapClassLoaderSearch(jvmtiEnv *env, const char *path) {
    REQUIRE(path, NULL_POINTER);
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        property_append_path(BOOT_PATH_PROPERTY, path);
        return JVMTI_ERROR_NONE;
    }
    ENTER_JVMTI();
    REQUIRE(!strchr(path, ':') && is_zip_archive(path), ILLEGAL_ARGUMENT);
    boot_classes_append(path);
    return JVMTI_ERROR_NONE;
}

/* A system loader takes part by having a method of this name, with any access. */
static jvmtiError AddToSystemClassLoaderSearch(jvmtiEnv *env, const char *path) {
    REQUIRE(path, NULL_POINTER);
    if (jvmti_phase == JVMTI_PHASE_ONLOAD) {
        property_append_path("java.class.path", path);
        return JVMTI_ERROR_NONE;
    }
    ENTER_JVMTI();
    REQUIRE(is_zip_archive(path), ILLEGAL_ARGUMENT);
    const Object *loader =
        field_load(known_classes[KNOWN_CLASS_LOADER]->mirror, library_fields.system_class_loader);
    REQUIRE(loader, WRONG_PHASE);
    Method *append = class_find_method(object_class(loader), SYMBOL("appendToClassPathForInstrumentation"),
                                       SYMBOL("(Ljava/lang/String;)V"));
    REQUIRE(append && !method_is_static(append), CLASS_LOADER_UNSUPPORTED);
    const Object *text = string_from_text(thread, path);
    if (text)
        call_virtual(thread, append, (Value[]){object_value(loader), object_value(text)});
    return jvmti_outcome(thread, JVMTI_ERROR_INTERNAL);
}

static jvmtiError GetTime(jvmtiEnv *env, jlong *nanoseconds) {
    RETURN_THROUGH(nanoseconds, monotonic_nanoseconds());
}

static jvmtiError GetTimerInfo(jvmtiEnv *env, jvmtiTimerInfo *info) {
    RETURN_THROUGH(info, ((jvmtiTimerInfo){.max_value = -1, .kind = JVMTI_TIMER_ELAPSED}));
}

static jvmtiError GetAvailableProcessors(jvmtiEnv *env, jint *count) {
    RETURN_THROUGH(count, processor_count());
}

void jvmti_add_system_functions(JvmtiTable *table) {
    table->GetSystemProperties = GetSystemProperties;
    table->GetSystemProperty = GetSystemProperty;
    table->SetSystemProperty = SetSystemProperty;
    table->AddToBootstrapClassLoaderSearch = AddToBootstrapClassLoaderSearch;
    table->AddToSystemClassLoaderSearch = AddToSystemClassLoaderSearch;
    table->GetTime = GetTime;
    table->GetTimerInfo = GetTimerInfo;
    table->GetAvailableProcessors = GetAvailableProcessors;
}
