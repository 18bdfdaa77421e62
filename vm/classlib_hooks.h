/* All that vm/ knows of the class library beyond the Java specifications. classlib-glue/ defines both
 * objects. A hook that takes the thread fails through its result, with an exception pending. */
#pragma once

#include "vm/link/resolve.h"

/* Offsets of the library's fields that vm/ uses, hidden ones included. Each is set when its class is
 * defined, so before any instance exists. A "pointer" is a hidden long field. */
typedef struct ClasslibLayout {
    uint32_t string_value, string_coder;
    uint32_t mirror_class;    /* Pointer to the Class. */
    uint32_t mirror_retained; /* What class_retain keeps. */
    uint32_t mirror_loader, mirror_module, mirror_component, mirror_class_data, mirror_protection_domain;
    uint32_t mirror_redefinitions;
    uint32_t loader_record; /* Pointer to the Loader. */
    uint32_t loader_unnamed_module, loader_parallel_lock_map, loader_parent, loader_name_and_id;
    uint32_t module_record; /* Pointer to the Module. */
    uint32_t thread_record; /* Pointer to the Thread, while it is alive. */
    uint32_t thread_interrupted, thread_name;
    uint32_t thread_field_holder, thread_status; /* See thread_fields. */
    uint32_t thread_scoped_values;
    uint32_t continuation_record; /* Pointer to the Continuation. */
    uint32_t throwable_message, throwable_cause;
    uint32_t reference_referent, reference_next, reference_discovered, soft_reference_timestamp;
    uint32_t soft_reference_clock; /* Static. */
    uint32_t method_handle_form, lambda_form_entry, call_site_target;
    uint32_t member_name_target;    /* Pointer to the Method. */
    uint32_t entry_point_signature; /* Pointer to what starts with a CShape. */
} ClasslibLayout;

extern ClasslibLayout classlib_layout;

/* The object with a java.lang.Thread's status, group, priority and the like. From JDK 21 on it is not the
 * thread itself, and is NULL for a virtual thread and until the constructor has run. */
static inline Object *thread_fields(const Object *thread_object) {
    uint32_t holder = classlib_layout.thread_field_holder;
    return holder ? field_load(thread_object, holder) : (Object *)thread_object;
}

typedef struct HiddenField {
    JavaType type;
    uint32_t *offset; /* Where the layout leaves the offset that it chose. */
} HiddenField;

enum { MAX_HIDDEN_FIELDS = 8 };

typedef struct ClasslibHooks {
    /* For each class of the boot loader: before layout, which fields to add; after it, but before the
     * class has a mirror, a chance to note offsets, to set `shape` (subclasses inherit it) and builtins. */
    size_t (*hidden_fields)(const Symbol *class_name, HiddenField fields[MAX_HIDDEN_FIELDS]);
    void (*class_laid_out)(Class *class);
    /* For any class, before its mirror is shared. */
    void (*mirror_created)(const Class *class);

    /* Whether the loader's classes are privileged, as the platform loader's are. */
    bool (*loader_is_privileged)(const Object *loader);
    /* Whether it is the platform or the application loader. */
    bool (*loader_is_builtin)(const Object *loader);
    bool (*has_security_manager)(void);
    /* Lets the security manager, if there is one, refuse the use of `class` to code of that loader and
     * protection domain. */
    bool (*check_package_access)(Thread *thread, const Loader *loader, Object *domain, Class *class);
    /* Whether the class is library-made reflection code, exempt from access checks and verification. */
    bool (*is_reflection_accessor)(const Class *class);
    /* Whether a caller-sensitive method looks past its frames. */
    bool (*only_passes_call_on)(const Method *method);
    /* Verifies a class file that need have no stack maps. */
    bool (*verify_by_inference)(Thread *thread, const ClassFile *file);

    /* Linking through java.lang.invoke. `index` is in the pool of `from`. */
    Object *(*link_method_type)(Thread *thread, Class *from, const Symbol *descriptor);
    Object *(*link_method_handle)(Thread *thread, const ClassFile *from, unsigned index);
    bool (*link_dynamic_constant)(Thread *thread, const ClassFile *from, unsigned index, Value *result);
    bool (*link_call_site)(Thread *thread, const ClassFile *from, unsigned index, CallTarget *target);
    /* For any signature-polymorphic `method`, the primitives too. The caller retains the appendix. */
    bool (*link_polymorphic)(Thread *thread, Class *from, Method *method, const Symbol *descriptor,
                             CallTarget *target);

    /* The address of a JNI symbol in the libraries of the method's loader, or NULL. */
    void *(*find_native)(Thread *thread, const Method *method, const char *symbol);
    /* The loader in which JNI's FindClass looks. */
    Loader *(*native_caller_loader)(Thread *thread);
    /* Between members and the objects of java.lang.reflect. */
    Object *(*method_to_reflected)(Thread *thread, const Method *method);
    Object *(*field_to_reflected)(Thread *thread, const Field *field);
    Method *(*reflected_method)(const Object *executable);
    Field *(*reflected_field)(const Object *field);
    /* Direct buffers. The second returns false for any other object, and for NULL. */
    Object *(*direct_buffer_new)(Thread *thread, void *address, int32_t capacity);
    bool (*direct_buffer_extent)(const Object *buffer, void **address, int32_t *capacity);

    /* Prints the thread's own frames to standard output, without running Java code. */
    void (*print_stack)(const Thread *thread);
    /* Writes a heap dump as the flags say, without running Java code. The world may be stopped already. */
    void (*dump_heap)(Thread *thread);
    /* Before a sudden exit: writes the profile, and removes the files by which tools find the VM. */
    void (*finish_files)(void);
    /* Records the current stack in a throwable, without running Java code. Never throws. */
    void (*fill_stack_trace)(Thread *thread, Object *throwable);
    bool (*register_finalizer)(Thread *thread, Object *object);

    /* With a continuation or with a platform thread of its own. It takes any object, and NULL. */
    bool (*is_any_virtual_thread)(const Object *object);

    /* The states of a virtual thread that unmounts in a monitor. None stops or throws. The second and third
     * come just before it yields, and the last has it scheduled if it is blocked, or as soon as it is. */
    bool (*virtual_thread_is_running)(const Object *virtual_thread);
    void (*virtual_thread_blocks)(Object *virtual_thread);
    void (*virtual_thread_waits)(Object *virtual_thread, int64_t milliseconds);
    void (*virtual_thread_is_notified)(Object *virtual_thread);
    void (*virtual_thread_unblock)(Object *virtual_thread);

    /* NULL if the method has none. */
    const struct Routine *(*find_routine)(const Method *method);
} ClasslibHooks;

extern const ClasslibHooks classlib_hooks;
