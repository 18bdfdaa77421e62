/* JVMTI's functions for modules. Changes go through the class library, which keeps its own records. */
#include "classlib-glue/jvmti/environment.h"
#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/link/loader_table.h"
#include "vm/link/module.h"
#include "vm/object/string.h"

#define A_MODULE "Ljava/lang/Module;"
#define A_CLASS "Ljava/lang/Class;"

static bool is_module(jobject reference) {
    return object_is_instance(jni_object(reference), library_class_if_loaded(LIB_MODULE));
}

typedef struct ModuleSearch {
    Thread *thread;
    jobject *found;
} ModuleSearch;

static void note_modules(Loader *loader, void *context) {
    ModuleSearch *search = context;
    Module **modules = modules_of_loader(loader);
    for (ptrdiff_t i = 0; i < arrlen(modules); i++)
        if (module_object(modules[i]))
            arrput(search->found, jni_local(search->thread, module_object(modules[i])));
    arrfree(modules);
}

static jvmtiError GetAllModules(jvmtiEnv *env, jint *count, jobject **modules) {
    REQUIRE(count && modules, NULL_POINTER);
    ENTER_JVMTI();
    ModuleSearch search = {thread};
    loaders_for_each(note_modules, &search);
    RETURN_LIST(search.found, count, modules);
}

static jvmtiError GetNamedModule(jvmtiEnv *env, jobject reference, const char *package, jobject *result) {
    REQUIRE(package, NULL_POINTER);
    ENTER_JVMTI();
    Object *loader = jni_object(reference);
    REQUIRE(!loader || object_class(loader)->shape == SHAPE_LOADER, ILLEGAL_ARGUMENT);
    const Module *module = module_of_package(loader_of(loader), symbol_transient_of(package));
    RETURN_THROUGH(result, module && module->name ? jni_local(thread, module_object(module)) : NULL);
}

static jvmtiError IsModifiableModule(jvmtiEnv *env, jobject module, jboolean *answer) {
    ENTER_JVMTI();
    REQUIRE(is_module(module), INVALID_MODULE);
    RETURN_THROUGH(answer, true);
}

/* `second` and `third` may be NULL, where the method has fewer parameters. */
static jvmtiError change_module(Thread *thread, const char *name, const char *descriptor, jobject module,
                                const Object *second, const Object *third) {
    REQUIRE(is_module(module), INVALID_MODULE);
    Class *modules = library_class(thread, LIB_MODULES);
    if (modules)
        call_named(thread, modules, name, descriptor,
                   (Value[]){object_value(jni_object(module)), object_value(second), object_value(third)});
    return jvmti_outcome(thread, JVMTI_ERROR_ILLEGAL_ARGUMENT);
}

static jvmtiError AddModuleReads(jvmtiEnv *env, jobject module, jobject other) {
    ENTER_JVMTI();
    REQUIRE(is_module(other), INVALID_MODULE);
    return change_module(thread, "addReads", "(" A_MODULE A_MODULE ")V", module, jni_object(other), NULL);
}

static jvmtiError share_package(const char *how, jobject module, const char *package, jobject other) {
    REQUIRE(package, NULL_POINTER);
    ENTER_JVMTI();
    REQUIRE(is_module(other), INVALID_MODULE);
    const Object *name = string_from_text(thread, package);
    ATTEMPT(jvmti_outcome(thread, JVMTI_ERROR_INTERNAL));
    return change_module(thread, how, "(" A_MODULE "Ljava/lang/String;" A_MODULE ")V", module, name,
                         jni_object(other));
}

static jvmtiError AddModuleExports(jvmtiEnv *env, jobject module, const char *package, jobject other) {
    return share_package("addExports", module, package, other);
}

static jvmtiError AddModuleOpens(jvmtiEnv *env, jobject module, const char *package, jobject other) {
    return share_package("addOpens", module, package, other);
}

static jvmtiError AddModuleUses(jvmtiEnv *env, jobject module, jclass service) {
    ENTER_JVMTI();
    REQUIRE(class_in(service), INVALID_CLASS);
    return change_module(thread, "addUses", "(" A_MODULE A_CLASS ")V", module, jni_object(service), NULL);
}

static jvmtiError AddModuleProvides(jvmtiEnv *env, jobject module, jclass service, jclass provider) {
    ENTER_JVMTI();
    REQUIRE(class_in(service) && class_in(provider), INVALID_CLASS);
    return change_module(thread, "addProvides", "(" A_MODULE A_CLASS A_CLASS ")V", module,
                         jni_object(service), jni_object(provider));
}

void jvmti_add_module_functions(JvmtiTable *table) {
    table->GetAllModules = GetAllModules;
    table->GetNamedModule = GetNamedModule;
    table->IsModifiableModule = IsModifiableModule;
    table->AddModuleReads = AddModuleReads;
    table->AddModuleExports = AddModuleExports;
    table->AddModuleOpens = AddModuleOpens;
    table->AddModuleUses = AddModuleUses;
    table->AddModuleProvides = AddModuleProvides;
}
