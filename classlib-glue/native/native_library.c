/* Loading native libraries, and finding functions in them. */
#include "classlib-glue/native/native_library.h"

#include "classlib-glue/library.h"
#include "classlib-glue/native/jni_hooks.h"
#include "classlib-glue/releases/release.h"
#include "vm/code/frame.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/jni/java_vm.h"
#include "vm/link/describe.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/options/properties.h"
#include "vm/support/fatal.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *base_library;

void *native_library_open(const char *name) {
    SCOPED_TEXT folders = format_text("%s", property_get("sun.boot.library.path"));
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) {
        SCOPED_TEXT path = format_text("%s/lib%s.so", folder, name);
        if (access(path, F_OK) == 0)
            return dlopen(path, RTLD_LAZY);
    }
    SCOPED_TEXT file_name = format_text("lib%s.so", name);
    return dlopen(file_name, RTLD_LAZY);
}

void native_library_load_base(void) {
    base_library = native_library_open("java");
    if (!base_library)
        fatal_at_start("cannot load the class library's native code: %s", dlerror());
}

void *native_library_base(void) {
    return base_library;
}

void *find_native(Thread *thread, const Method *method, const char *symbol) {
    void *function = method->holder->loader == &boot_loader ? dlsym(base_library, symbol) : NULL;
    if (function)
        return function;
    Object *name = string_from_text(thread, symbol);
    if (!name)
        return NULL;
    Value address = release->find_native(thread, method, name);
    return thread->exception ? NULL : (void *)address.j;
}

/* Until the library has chosen the system loader, there is only the boot loader. */
static Loader *system_loader(void) {
    const Object *statics = known_classes[KNOWN_CLASS_LOADER]->mirror;
    return loader_of(field_load(statics, library_fields.system_class_loader));
}

Loader *native_caller_loader(Thread *thread) {
    FrameWalk walk = frame_walk(thread);
    if (!frame_walk_next(&walk))
        return system_loader();
    Class *caller = walk.method->holder;
    if (caller != library_class_if_loaded(LIB_NATIVE_LIBRARIES))
        return caller->loader;

    /* In JNI_OnLoad the class that asked for the library counts. In JNI_OnUnload there is none. */
    Value mirror = call_named(thread, caller, "getFromClass", "()Ljava/lang/Class;", NULL);
    if (thread->exception)
        return NULL;
    return mirror.ref ? value_class(mirror)->loader : system_loader();
}

/* The library's constructors run in the safe state, like any native code. */
JNIEXPORT void *JVM_LoadLibrary(const char *path, jboolean throw_on_failure) {
    void *library = dlopen(path, RTLD_LAZY);
    if (!library && throw_on_failure) {
        char *message = format_text("%s: %s", path, dlerror());
        ENTER_VM(thread_env(thread_current()));
        throw_new(thread, EXC_UNSATISFIED_LINK, "%s", message);
        free(message);
    }
    return library;
}

JNIEXPORT void JVM_UnloadLibrary(void *library) {
    dlclose(library);
}

JNIEXPORT void *JVM_FindLibraryEntry(void *library, const char *symbol) {
    return dlsym(library, symbol);
}

JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version) {
    return jni_version_is_supported(version);
}
