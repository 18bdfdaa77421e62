/* From bytes to a published class (JVMS 5.3.5). The class is built with no lock of the VM's held, and only
 * its publication is under the hierarchy lock; one that is not published is freed whole. */
#include "vm/link/loader_table.h"

#include "vm/agent_hooks.h"
#include "vm/classfile/archived_files.h"
#include "vm/classlib_hooks.h"
#include "vm/heap/handles.h"
#include "vm/link/access.h"
#include "vm/link/class_log.h"
#include "vm/link/class_memory.h"
#include "vm/link/constraints.h"
#include "vm/link/describe.h"
#include "vm/link/failed_selection.h"
#include "vm/link/hierarchy.h"
#include "vm/link/interface_table.h"
#include "vm/link/layout.h"
#include "vm/link/mirror.h"
#include "vm/link/module.h"
#include "vm/link/supertypes.h"
#include "vm/link/vtable.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/thread/thread.h"

#include <inttypes.h>

static bool lives_with_loader(const ClassDefinition *definition) {
    return !definition->is_hidden || definition->is_strong;
}

static bool will_be_permanent(const ClassDefinition *definition) {
    return definition->loader->is_builtin && lives_with_loader(definition);
}

ClassFile *class_parse(Thread *thread, const ClassDefinition *definition, Transformation transformation) {
    bool is_transformed = transformation.bytes.data,
         is_from_image = definition->from_image && !is_transformed;
    ClassFile *archived = is_from_image ? archived_file_claim(definition->bytes) : NULL;
    if (archived)
        return archived;
    static const KnownClass errors[] = {
        [PARSE_BAD_FORMAT] = EXC_CLASS_FORMAT,
        [PARSE_BAD_VERSION] = EXC_UNSUPPORTED_CLASS_VERSION,
        [PARSE_NOT_A_CLASS] = EXC_NO_CLASS_DEF,
    };
    ParseOptions options = {
        .expected_name = definition->name ? definition->name->text : NULL,
        .borrow_bytes = is_from_image,
        .trusted = is_from_image || definition->is_privileged,
        .privileged = definition->loader->is_privileged || definition->is_privileged,
        .is_permanent = will_be_permanent(definition),
        .preview_enabled = flags.enable_preview,
    };
    ParseError error;
    ClassFile *file =
        class_file_parse(is_transformed ? transformation.bytes : definition->bytes, &options, &error);
    free((void *)transformation.bytes.data);
    if (file) {
        file->is_transformed = is_transformed;
        file->untransformed = transformation.untransformed;
    } else {
        free((void *)transformation.untransformed.data);
        throw_new(thread, errors[error.kind], "%s", error.message);
    }
    return file;
}

static bool check_name(Thread *thread, const ClassDefinition *definition, const Symbol *name) {
    if (definition->name && definition->name != name) {
        throw_new(thread, EXC_NO_CLASS_DEF, "%s (wrong name: %s)", definition->name->text, name->text);
        return false;
    }
    if (!definition->loader->is_privileged && name_is_reserved(name->text)) {
        SCOPED_TEXT external_name = describe_name(name);
        SCOPED_TEXT loader = describe_loader(definition->loader);
        throw_new(thread, EXC_SECURITY,
                  "Class loader (instance of): %s tried to load prohibited package name: %.*s", loader,
                  (int)package_name_length(name), external_name);
        return false;
    }
    return true;
}

static Class *load_supertype(Thread *thread, const ClassDefinition *definition, const Symbol *name,
                             const Symbol *super_name) {
    Loader *loader = definition->loader;
    Class *super = supertype_load(thread, loader, name, super_name);
    return super && classlib_hooks.check_package_access(thread, loader, definition->protection_domain, super)
               ? super
               : NULL;
}

/* Loads the supertypes, then makes a Class that has them, its name and its file. */
static Class *class_from_file(Thread *thread, const ClassDefinition *definition, const Symbol *name,
                              ClassFile *file) {
    Loader *loader = definition->loader;
    Class **interfaces = checked_calloc(file->interface_count + 1u, sizeof(Class *));
    bool ok = true;
    for (uint32_t i = 0; ok && i < file->interface_count; i++)
        ok = (interfaces[i] = load_supertype(thread, definition, name, file->interface_names[i]));
    Class *super = NULL;
    if (ok && file->super_name)
        ok = (super = load_supertype(thread, definition, name, file->super_name));

    Class *class = ok ? class_new(thread, vtable_capacity(file, super), will_be_permanent(definition)) : NULL;
    if (class) {
        class_set_name(class, name);
        class->file = file;
        file->class = class;
        class_count_memory(class, class_file_memory_size(file));
        class->access = file->access;
        class->loader = loader;
        class->module = module_for_class(loader, name);
        class->super = super;
        class->interface_count = file->interface_count;
        size_t size = file->interface_count * sizeof(Class *);
        if (size)
            class->interfaces = memcpy(class_alloc(class, size), interfaces, size);
    }
    free(interfaces);
    return class;
}

/* The class's address makes its name unique. */
static void make_hidden(Class *class, Class *nest_host) {
    SCOPED_TEXT name = format_text("%s+0x%016" PRIxPTR, class->name->text, (uintptr_t)class);
    class_set_name(class, symbol_transient_of(name));
    class_file_rename(class->file, class->name);
    class->is_hidden = true;
    class->nest_host = nest_host ? nest_host : class;
}

static bool make_methods(Thread *thread, Class *class) {
    const ClassFile *file = class->file;
    if (!file->method_count)
        return true;
    class->methods = class_alloc_low(thread, class, file->method_count * sizeof(Method));
    if (!class->methods)
        return false;
    class->method_count = file->method_count;
    for (uint32_t i = 0; i < file->method_count; i++) {
        Method *method = &class->methods[i];
        method_init(method, class, &file->methods[i]);
        if (method_is_abstract(method))
            method->builtin = abstract_method_called;
    }
    return true;
}

static bool has_finalizer(const Class *class) {
    const Method *finalize = class_declared_method(class, SYMBOL("finalize"), SYMBOL("()V"));
    if (!finalize || finalize->dispatch_index == NO_DISPATCH)
        return class->super && class->super->has_finalizer;
    Bytes bytecode = code_attribute(finalize->info).bytecode;
    return !(bytecode.length == 1 && bytecode.data[0] == JVM_OPC_return);
}

static bool build(Thread *thread, Class *class) {
    if (!supertypes_check(thread, class))
        return false;
    supertypes_flatten(class);
    if (!make_methods(thread, class) || !vtable_build(thread, class))
        return false;
    bool can_have_instances = !(class->access & (JVM_ACC_ABSTRACT | JVM_ACC_INTERFACE));
    if (can_have_instances && !interface_table_build(thread, class))
        return false;
    class->shape = class->super ? class->super->shape : SHAPE_INSTANCE;
    class->has_finalizer = flags.use_finalization && has_finalizer(class);
    layout_fields(class);
    if (class->loader == &boot_loader)
        classlib_hooks.class_laid_out(class);
    layout_finish(class);
    return true;
}

static bool add_mirror(Thread *thread, Class *class, const ClassDefinition *definition) {
    if (!known_classes[KNOWN_CLASS])
        return true; /* known_classes_initialize makes it as soon as it can. */
    Object *mirror = mirror_create(thread, class);
    if (!mirror)
        return false;
    field_store(mirror, classlib_layout.mirror_protection_domain, definition->protection_domain);
    field_store(mirror, classlib_layout.mirror_class_data, definition->class_data);
    return true;
}

static void throw_duplicate(Thread *thread, const Class *class, const Class *existing) {
    SCOPED_TEXT loader = describe_loader(class->loader);
    SCOPED_TEXT origin = describe_origin(existing, true);
    throw_new(thread, EXC_LINKAGE, "loader %s attempted duplicate %s definition for %s. (%s)", loader,
              class_kind(class), class_external_name(class), origin);
}

/* Returns the class, or the one that another thread had the boot loader define first. */
static Class *publish(Thread *thread, Class *class, const ClassDefinition *definition) {
    Loader *loader = class->loader;
    Handle *mirror = handle_new(class->mirror);
    hierarchy_lock(thread);
    Class *existing = class->is_hidden ? NULL : loader_find_loaded(loader, class->name);
    const Class *demanded = class->is_hidden || existing ? NULL : constraints_admit(loader, class);
    if (!existing && !demanded) {
        loader_add_defined(class);
        if (lives_with_loader(definition))
            loader_keep(loader, class->mirror);
        hierarchy_add(thread, class);
        if (!class->is_hidden)
            loader_add_initiated(loader, class);
    }
    hierarchy_unlock();
    handle_free(mirror);
    if (!existing && !demanded)
        return class;

    mirror_disown(thread, class->mirror);
    if (demanded)
        throw_constrained_load(thread, loader, class, demanded);
    else if (loader != &boot_loader)
        throw_duplicate(thread, class, existing);
    return thread->exception ? NULL : existing;
}

static Class *define(Thread *thread, const ClassDefinition *definition) {
    bool is_offered = agents_want(thread, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK) && !definition->is_hidden;
    ClassFile *file = class_parse(
        thread, definition, is_offered ? agent_hooks.transform(thread, definition) : (Transformation){0});
    if (!file)
        return NULL;
    const Symbol *name = definition->is_hidden && definition->name ? definition->name : file->name;
    Class *class =
        check_name(thread, definition, name) ? class_from_file(thread, definition, name, file) : NULL;
    if (!class) {
        class_file_free(file);
        return NULL;
    }
    if (definition->is_hidden)
        make_hidden(class, definition->nest_host);
    Class *published = build(thread, class) && add_mirror(thread, class, definition)
                           ? publish(thread, class, definition)
                           : NULL;
    if (published != class) {
        class_free(class);
        return published;
    }
    class_log_loaded(class, definition->source);
    TELL_AGENTS(thread, CLASS_LOAD, .class = class);
    return class;
}

Class *class_define(Thread *thread, const ClassDefinition *definition) {
    if (definition->is_hidden)
        return define(thread, definition);
    loader_lock(thread, definition->loader);
    Class *class = define(thread, definition);
    loader_unlock(thread, definition->loader);
    return class;
}
