#include "launcher/vm_library.h"

#include "launcher/support.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The stock launcher's exit statuses. */
enum { EXIT_VM_MISSING = 4, EXIT_VM_UNLOADABLE = 6 };

JvmCfg vm_library_read_cfg(const char *home) {
    char *path = text_format("%s/lib/jvm.cfg", home);
    char *text = file_read_text(path);
    if (!text)
        fail("Error: could not open `%s': %m", path);
    JvmCfg cfg = jvm_cfg_parse(text);
    for (ptrdiff_t i = 0; i < arrlen(cfg.complaints); i++)
        fprintf(stderr, "Warning: %s of `%s'\n", cfg.complaints[i], path);
    for (ptrdiff_t i = 0; i < arrlen(cfg.entries); i++)
        trace("jvm.cfg[%td] = ->%s<-", i, cfg.entries[i].option);
    free(text);
    free(path);
    return cfg;
}

/* The name of a folder in lib/, or a path. */
static const char *choose_vm(const JvmCfg *cfg, const CommandLine *line) {
    if (line->alternative_vm)
        return line->alternative_vm;
    VmChoice choice = jvm_cfg_choose(cfg, line->vm_option);
    if (!choice.name)
        fail("Error: %s", choice.message);
    if (choice.message)
        fprintf(stderr, "Warning: %s\n", choice.message);
    free(choice.message);
    return choice.name;
}

static void *bind_function(void *library, const char *path, const char *name) {
    void *function = dlsym(library, name);
    if (!function) {
        fprintf(stderr, "Error: %s is not a Java VM: it lacks %s\n", path, name);
        exit(EXIT_VM_UNLOADABLE);
    }
    trace("Bound %s", name);
    return function;
}

VmLibrary vm_library_load(const char *home, const JvmCfg *cfg, const CommandLine *line) {
    const char *vm = choose_vm(cfg, line);
    char *path =
        strchr(vm, '/') ? text_format("%s/libjvm.so", vm) : text_format("%s/lib/%s/libjvm.so", home, vm);
    trace("JVM path is %s", path);
    if (access(path, F_OK) != 0) {
        fprintf(stderr, "Error: missing `%s' JVM at `%s'.\n", vm, path);
        exit(EXIT_VM_MISSING);
    }
    void *library = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
    if (!library) {
        fprintf(stderr, "Error: failed %s, because %s\n", path, dlerror());
        exit(EXIT_VM_UNLOADABLE);
    }
    VmLibrary functions = {
        .create_vm = bind_function(library, path, "JNI_CreateJavaVM"),
        .get_default_arguments = bind_function(library, path, "JNI_GetDefaultJavaVMInitArgs"),
        .get_created_vms = bind_function(library, path, "JNI_GetCreatedJavaVMs"),
    };
    free(path);
    return functions;
}
