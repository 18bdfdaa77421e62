/* Every class and field of the class library that Lungo names. */
#pragma once

#define LIBRARY_CLASSES(X) \
    X(CLASS, "java/lang/Class") \
    X(CLASS_LOADER, "java/lang/ClassLoader") \
    X(STRING, "java/lang/String") \
    X(SYSTEM, "java/lang/System") \
    X(MODULE, "java/lang/Module") \
    /* Threads and stacks */ \
    X(THREAD, "java/lang/Thread") \
    X(THREAD_GROUP, "java/lang/ThreadGroup") \
    X(THROWABLE, "java/lang/Throwable") \
    X(STACK_TRACE_ELEMENT, "java/lang/StackTraceElement") \
    /* References */ \
    X(REFERENCE, "java/lang/ref/Reference") \
    X(SOFT_REFERENCE, "java/lang/ref/SoftReference") \
    X(WEAK_REFERENCE, "java/lang/ref/WeakReference") \
    X(FINAL_REFERENCE, "java/lang/ref/FinalReference") \
    X(PHANTOM_REFERENCE, "java/lang/ref/PhantomReference") \
    X(FINALIZER, "java/lang/ref/Finalizer") \
    /* Reflection */ \
    X(METHOD, "java/lang/reflect/Method") \
    X(CONSTRUCTOR, "java/lang/reflect/Constructor") \
    X(FIELD, "java/lang/reflect/Field") \
    /* Method handles */ \
    X(METHOD_HANDLE, "java/lang/invoke/MethodHandle") \
    X(METHOD_HANDLE_NATIVES, "java/lang/invoke/MethodHandleNatives") \
    X(LAMBDA_FORM, "java/lang/invoke/LambdaForm") \
    X(MEMBER_NAME, "java/lang/invoke/MemberName") \
    X(CALL_SITE, "java/lang/invoke/CallSite") \
    /* Native code */ \
    X(NATIVE_LIBRARIES, "jdk/internal/loader/NativeLibraries") \
    X(BUFFER, "java/nio/Buffer") \
    X(DIRECT_BUFFER, "sun/nio/ch/DirectBuffer") \
    X(DIRECT_BYTE_BUFFER, "java/nio/DirectByteBuffer") \
    /* Boot */ \
    X(UNSAFE_CONSTANTS, "jdk/internal/misc/UnsafeConstants")

/* Members of classlib_layout: class, member, field name. */
#define VM_FIELDS(X) \
    X(STRING, string_value, "value") \
    X(STRING, string_coder, "coder") \
    X(CLASS, mirror_loader, "classLoader") \
    X(CLASS, mirror_module, "module") \
    X(CLASS, mirror_component, "componentType") \
    X(CLASS, mirror_class_data, "classData") \
    X(CLASS_LOADER, loader_unnamed_module, "unnamedModule") \
    X(CLASS_LOADER, loader_parallel_lock_map, "parallelLockMap") \
    X(CLASS_LOADER, loader_parent, "parent") \
    X(CLASS_LOADER, loader_name_and_id, "nameAndId") \
    X(THREAD, thread_record, "eetop") \
    X(THREAD, thread_status, "threadStatus") \
    X(THREAD, thread_interrupted, "interrupted") \
    X(THREAD, thread_name, "name") \
    X(THROWABLE, throwable_message, "detailMessage") \
    X(THROWABLE, throwable_cause, "cause") \
    X(REFERENCE, reference_referent, "referent") \
    X(REFERENCE, reference_next, "next") \
    X(REFERENCE, reference_discovered, "discovered") \
    X(SOFT_REFERENCE, soft_reference_timestamp, "timestamp") \
    X(METHOD_HANDLE, method_handle_form, "form") \
    X(LAMBDA_FORM, lambda_form_entry, "vmentry") \
    X(CALL_SITE, call_site_target, "target")

/* Members of classlib_layout that Lungo adds to a class: class, member, type. */
#define VM_HIDDEN_FIELDS(X) \
    X(CLASS, mirror_class, TYPE_LONG) \
    X(CLASS, mirror_retained, TYPE_REFERENCE) \
    X(CLASS, mirror_protection_domain, TYPE_REFERENCE) \
    X(CLASS_LOADER, loader_record, TYPE_LONG) \
    X(MODULE, module_record, TYPE_LONG) \
    X(MEMBER_NAME, member_name_target, TYPE_LONG)

/* Members of library_fields: class, member, field name. */
#define GLUE_FIELDS(X) \
    X(MODULE, module_name, "name") \
    X(MODULE, module_loader, "loader") \
    /* Native code */ \
    X(BUFFER, buffer_address, "address") \
    X(BUFFER, buffer_capacity, "capacity") \
    /* Threads and stacks */ \
    X(THREAD, thread_daemon, "daemon") \
    X(THREAD, thread_priority, "priority") \
    X(THREAD, thread_group, "group") \
    X(THREAD, thread_id, "tid") \
    X(THROWABLE, throwable_backtrace, "backtrace") \
    /* References */ \
    X(SOFT_REFERENCE, soft_reference_clock, "clock") \
    /* Reflection */ \
    X(METHOD, method_class, "clazz") \
    /* Method handles */ \
    X(MEMBER_NAME, member_name_class, "clazz")

/* Members of library_fields that Lungo adds to a class: class, member, type. */
#define GLUE_HIDDEN_FIELDS(X) \
    X(CLASS, mirror_signers, TYPE_REFERENCE)
