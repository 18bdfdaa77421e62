/* Telling the VM what a module reads and exports. */
#include "classlib-glue/module/module_arguments.h"
#include "vm/jni/entry.h"
#include "vm/object/exception.h"

/* `role` names the argument in messages. Returns NULL with an exception pending if it is no module. */
static Module *module_argument(Thread *thread, jobject argument, const char *role) {
    Module *module = module_from_object(jni_object(argument));
    if (!argument)
        throw_new(thread, EXC_NULL_POINTER, "%s is null", role);
    else if (!module)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "%s is invalid", role);
    return module;
}

typedef struct Export {
    Module *module;
    const Symbol *package;
} Export;

/* Returns false if there is nothing to do: the module exports everything, or an exception is pending. */
static bool read_export(Thread *thread, jobject from, jstring package, const char *role, Export *export) {
    if (!package) {
        throw_new(thread, EXC_NULL_POINTER, "package is null");
        return false;
    }
    Module *module = module_argument(thread, from, role);
    if (!module || !module->name || module->is_open)
        return false;
    *export = (Export){module, package_from_string(jni_object(package))};
    const Module *holder = module_of_package(module->loader, export->package);
    if (!holder)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Package %s not found in %s %s", export->package->text, role,
                  module->name->text);
    else if (holder != module)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Package: %s found in module %s, not in %s: %s",
                  export->package->text, holder->name ? holder->name->text : "unnamed module", role,
                  module->name->text);
    return holder == module;
}

JNIEXPORT void JNICALL JVM_AddModuleExports(JNIEnv *env, jobject from, jstring package, jobject to) {
    ENTER_VM(env);
    Module *reader = module_argument(thread, to, "to_module");
    Export export;
    if (reader && read_export(thread, from, package, "from_module", &export))
        module_export_to(export.module, export.package, reader);
}

JNIEXPORT void JNICALL JVM_AddModuleExportsToAll(JNIEnv *env, jobject from, jstring package) {
    ENTER_VM(env);
    Export export;
    if (read_export(thread, from, package, "from_module", &export))
        module_export_to_all(export.module, export.package);
}

JNIEXPORT void JNICALL JVM_AddModuleExportsToAllUnnamed(JNIEnv *env, jobject from, jstring package) {
    ENTER_VM(env);
    Export export;
    if (read_export(thread, from, package, "module", &export))
        module_export_to(export.module, export.package, NULL);
}

/* A null `to` stands for all unnamed modules. */
JNIEXPORT void JNICALL JVM_AddReadsModule(JNIEnv *env, jobject from, jobject to) {
    ENTER_VM(env);
    Module *module = module_argument(thread, from, "from_module");
    Module *other = module && to ? module_argument(thread, to, "to_module") : NULL;
    if (!thread->exception)
        module_add_read(module, other);
}
