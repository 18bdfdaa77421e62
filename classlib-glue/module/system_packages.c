/* The packages in which the boot loader has defined a class. */
#include "classlib-glue/module/module_arguments.h"
#include "vm/jni/entry.h"
#include "vm/link/boot_classes.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"

/* Where the package came from: its module's location, or an entry of the appended boot class path. A package
 * of generated classes, such as proxies, has no source, and the library must not see it. */
static const char *package_source(const Symbol *package) {
    const Symbol *location = module_of_package(&boot_loader, package)->location;
    return location ? location->text : boot_package_source(package);
}

JNIEXPORT jstring JNICALL JVM_GetSystemPackage(JNIEnv *env, jstring name) {
    ENTER_VM(env);
    const Symbol *package = package_from_string(jni_object(name));
    const char *source = package_is_in_use(&boot_loader, package) ? package_source(package) : NULL;
    return source ? jni_local(thread, string_from_text(thread, source)) : NULL;
}

static Array *strings_of_symbols(Thread *thread, const Symbol **symbols, int32_t count) {
    Array *strings = array_new_of(thread, known_classes[KNOWN_STRING], count);
    for (int32_t i = 0; strings && i < count; i++) {
        Object *string = string_from_utf8(thread, symbols[i]->text, symbols[i]->length);
        if (!string)
            return NULL;
        element_store(strings, i, string);
    }
    return strings;
}

JNIEXPORT jobjectArray JNICALL JVM_GetSystemPackages(JNIEnv *env) {
    ENTER_VM(env);
    const Symbol **packages = packages_in_use(&boot_loader);
    for (ptrdiff_t i = arrlen(packages) - 1; i >= 0; i--) {
        if (!package_source(packages[i]))
            arrdelswap(packages, i);
    }
    Array *names = strings_of_symbols(thread, packages, (int32_t)arrlen(packages));
    arrfree(packages);
    return jni_local(thread, names);
}
