/* What the library's own loaders, and its security manager, mean for linking. */
#include "classlib-glue/loading/loading_hooks.h"

#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/thread/thread.h"

bool loader_is_privileged(const Object *loader) {
    return object_class(loader) == library_class_if_loaded(LIB_PLATFORM_LOADER);
}

bool loader_is_builtin(const Object *loader) {
    return loader_is_privileged(loader) ||
           object_class(loader) == library_class_if_loaded(LIB_APPLICATION_LOADER);
}

/* The library makes a loader of this class for each accessor that it generates, and for nothing else. */
bool is_reflection_accessor(const Class *class) {
    return !class->loader->is_builtin &&
           object_class(class->loader->object) == library_class_if_loaded(LIB_ACCESSOR_LOADER);
}

bool has_security_manager(void) {
    return library_fields.system_security &&
           field_load(library_class_if_loaded(LIB_SYSTEM)->mirror, library_fields.system_security);
}

bool check_package_access(Thread *thread, const Loader *loader, Object *domain, Class *class) {
    if (!domain || !loader->object || !has_security_manager())
        return true;
    const Class *element = class_innermost(class);
    if (class_is_primitive(element) ||
        field_load(element->mirror, classlib_layout.mirror_protection_domain) == domain)
        return true;
    call_named(thread, known_classes[KNOWN_CLASS_LOADER], "checkPackageAccess",
               "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V",
               (Value[]){object_value(loader->object), object_value(element->mirror), object_value(domain)});
    return !thread->exception;
}
