/* Every class and field of the class library that Lungo names. */
#pragma once

/* A field's row may end with the releases that have it. In the others its offset is 0. */
#define SINCE(release) .since = release
#define UNTIL(release) .until = release

#define LIBRARY_CLASSES(X) \
    X(CLASS, "java/lang/Class") \
    X(CLASS_LOADER, "java/lang/ClassLoader") \
    X(STRING, "java/lang/String") \
    X(SYSTEM, "java/lang/System") \
    X(MODULE, "java/lang/Module") \
    X(MODULES, "jdk/internal/module/Modules") \
    X(PLATFORM_LOADER, "jdk/internal/loader/ClassLoaders$PlatformClassLoader") \
    X(APPLICATION_LOADER, "jdk/internal/loader/ClassLoaders$AppClassLoader") \
    X(ACCESSOR_LOADER, "jdk/internal/reflect/DelegatingClassLoader") \
    /* Threads and stacks */ \
    X(THREAD, "java/lang/Thread") \
    X(THREAD_FIELDS, "java/lang/Thread$FieldHolder") \
    X(VIRTUAL_THREAD, "java/lang/VirtualThread") \
    X(BOUND_VIRTUAL_THREAD, "java/lang/ThreadBuilders$BoundVirtualThread") \
    X(CONTINUATION, "jdk/internal/vm/Continuation") \
    X(STACK_CHUNK, "jdk/internal/vm/StackChunk") \
    X(THREAD_DUMPER, "jdk/internal/vm/ThreadDumper") \
    X(VIRTUAL_THREAD_COMMANDS, "jdk/internal/vm/JcmdVThreadCommands") \
    X(THREAD_SNAPSHOT, "jdk/internal/vm/ThreadSnapshot") \
    X(SNAPSHOT_LOCK, "jdk/internal/vm/ThreadSnapshot$ThreadLock") \
    X(THREAD_GROUP, "java/lang/ThreadGroup") \
    X(THROWABLE, "java/lang/Throwable") \
    X(STACK_TRACE_ELEMENT, "java/lang/StackTraceElement") \
    X(STACK_WALKER, "java/lang/StackWalker") \
    X(ABSTRACT_STACK_WALKER, "java/lang/StackStreamFactory$AbstractStackWalker") \
    X(CLASS_FRAME_INFO, "java/lang/ClassFrameInfo") \
    X(STACK_FRAME_INFO, "java/lang/StackFrameInfo") \
    X(LIVE_FRAME_INFO, "java/lang/LiveStackFrameInfo") \
    X(METHOD_ACCESSOR, "jdk/internal/reflect/MethodAccessorImpl") \
    X(ACCESS_CONTEXT, "java/security/AccessControlContext") \
    X(PROTECTION_DOMAIN, "java/security/ProtectionDomain") \
    X(SIGNAL, "jdk/internal/misc/Signal") \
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
    X(PARAMETER, "java/lang/reflect/Parameter") \
    X(RECORD_COMPONENT, "java/lang/reflect/RecordComponent") \
    X(CONSTANT_POOL, "jdk/internal/reflect/ConstantPool") \
    X(BOOLEAN, "java/lang/Boolean") \
    X(BYTE, "java/lang/Byte") \
    X(CHARACTER, "java/lang/Character") \
    X(SHORT, "java/lang/Short") \
    X(INTEGER, "java/lang/Integer") \
    X(LONG, "java/lang/Long") \
    X(FLOAT, "java/lang/Float") \
    X(DOUBLE, "java/lang/Double") \
    /* Method handles */ \
    X(METHOD_HANDLE, "java/lang/invoke/MethodHandle") \
    X(METHOD_HANDLE_NATIVES, "java/lang/invoke/MethodHandleNatives") \
    X(LAMBDA_FORM, "java/lang/invoke/LambdaForm") \
    X(MEMBER_NAME, "java/lang/invoke/MemberName") \
    X(RESOLVED_METHOD_NAME, "java/lang/invoke/ResolvedMethodName") \
    X(CALL_SITE, "java/lang/invoke/CallSite") \
    X(METHOD_TYPE, "java/lang/invoke/MethodType") \
    /* Native code */ \
    X(NATIVE_LIBRARIES, "jdk/internal/loader/NativeLibraries") \
    X(ENTRY_POINT, "jdk/internal/foreign/abi/NativeEntryPoint") \
    X(STORAGE, "jdk/internal/foreign/abi/VMStorage") \
    X(UPCALL_MOVES, "jdk/internal/foreign/abi/UpcallLinker$CallRegs") \
    X(BUFFER, "java/nio/Buffer") \
    X(DIRECT_BUFFER, "sun/nio/ch/DirectBuffer") \
    X(DIRECT_BYTE_BUFFER, "java/nio/DirectByteBuffer") \
    /* Management */ \
    X(BEAN_FACTORY, "sun/management/ManagementFactoryHelper") \
    X(POOL_BEAN, "java/lang/management/MemoryPoolMXBean") \
    X(MANAGER_BEAN, "java/lang/management/MemoryManagerMXBean") \
    X(MEMORY_USAGE, "java/lang/management/MemoryUsage") \
    X(THREAD_INFO, "java/lang/management/ThreadInfo") \
    X(COLLECTION_INFO, "com/sun/management/GcInfo") \
    X(OWNABLE_SYNCHRONIZER, "java/util/concurrent/locks/AbstractOwnableSynchronizer") \
    X(VM_SUPPORT, "jdk/internal/vm/VMSupport") \
    X(JMX_AGENT, "jdk/internal/agent/Agent") \
    X(FINALIZER_HISTOGRAM, "java/lang/ref/FinalizerHistogram") \
    X(FINALIZER_ENTRY, "java/lang/ref/FinalizerHistogram$Entry") \
    /* Boot */ \
    X(ASSERTION_DIRECTIVES, "java/lang/AssertionStatusDirectives") \
    X(SET, "java/util/Set") \
    X(CONFIGURATION, "java/lang/module/Configuration") \
    X(ARCHIVED_MODULE_GRAPH, "jdk/internal/module/ArchivedModuleGraph") \
    X(MODULE_LOADER_MAP, "jdk/internal/module/ModuleLoaderMap") \
    X(SYSTEM_MODULE_FINDERS, "jdk/internal/module/SystemModuleFinders") \
    X(SHUTDOWN, "java/lang/Shutdown") \
    X(UNSAFE_CONSTANTS, "jdk/internal/misc/UnsafeConstants")

/* Members of classlib_layout: class, member, field name. */
#define VM_FIELDS(X) \
    X(STRING, string_value, "value") \
    X(STRING, string_coder, "coder") \
    X(CLASS, mirror_loader, "classLoader") \
    X(CLASS, mirror_module, "module") \
    X(CLASS, mirror_component, "componentType") \
    X(CLASS, mirror_class_data, "classData") \
    X(CLASS, mirror_redefinitions, "classRedefinedCount") \
    X(CLASS_LOADER, loader_unnamed_module, "unnamedModule") \
    X(CLASS_LOADER, loader_parallel_lock_map, "parallelLockMap") \
    X(CLASS_LOADER, loader_parent, "parent") \
    X(CLASS_LOADER, loader_name_and_id, "nameAndId") \
    X(THREAD, thread_record, "eetop") \
    X(THREAD, thread_status, "threadStatus", UNTIL(17)) \
    X(THREAD, thread_field_holder, "holder", SINCE(21)) \
    X(THREAD, thread_scoped_values, "scopedValueBindings", SINCE(21)) \
    X(THREAD, thread_interrupted, "interrupted") \
    X(THREAD, thread_name, "name") \
    X(THROWABLE, throwable_message, "detailMessage") \
    X(THROWABLE, throwable_cause, "cause") \
    X(REFERENCE, reference_referent, "referent") \
    X(REFERENCE, reference_next, "next") \
    X(REFERENCE, reference_discovered, "discovered") \
    X(SOFT_REFERENCE, soft_reference_timestamp, "timestamp") \
    X(SOFT_REFERENCE, soft_reference_clock, "clock") \
    X(METHOD_HANDLE, method_handle_form, "form") \
    X(LAMBDA_FORM, lambda_form_entry, "vmentry") \
    X(ENTRY_POINT, entry_point_signature, "downcallStubAddress", SINCE(21)) \
    X(CALL_SITE, call_site_target, "target")

/* Members of classlib_layout that Lungo adds to a class: class, member, type. */
#define VM_HIDDEN_FIELDS(X) \
    X(CLASS, mirror_class, TYPE_LONG) \
    X(CLASS, mirror_retained, TYPE_REFERENCE) \
    X(CLASS, mirror_protection_domain, TYPE_REFERENCE, UNTIL(21)) \
    X(CLASS_LOADER, loader_record, TYPE_LONG) \
    X(CONTINUATION, continuation_record, TYPE_LONG) \
    X(MODULE, module_record, TYPE_LONG) \
    X(MEMBER_NAME, member_name_target, TYPE_LONG)

/* Members of library_fields: class, member, field name. */
#define GLUE_FIELDS(X) \
    X(SYSTEM, system_security, "security", UNTIL(21)) \
    X(MODULE, module_name, "name") \
    X(MODULE, module_loader, "loader") \
    X(FINALIZER_ENTRY, finalizer_entry_count, "instanceCount") \
    X(FINALIZER_ENTRY, finalizer_entry_name, "className") \
    X(ASSERTION_DIRECTIVES, assertion_classes, "classes") \
    X(ASSERTION_DIRECTIVES, assertion_class_states, "classEnabled") \
    X(ASSERTION_DIRECTIVES, assertion_packages, "packages") \
    X(ASSERTION_DIRECTIVES, assertion_package_states, "packageEnabled") \
    X(ASSERTION_DIRECTIVES, assertion_default, "deflt") \
    /* Native code */ \
    X(CLASS_LOADER, system_class_loader, "scl") \
    X(BUFFER, buffer_address, "address") \
    X(BUFFER, buffer_capacity, "capacity") \
    /* Threads and stacks */ \
    X(THREAD, thread_daemon, "daemon", UNTIL(17)) \
    X(THREAD, thread_priority, "priority", UNTIL(17)) \
    X(THREAD, thread_group, "group", UNTIL(17)) \
    X(THREAD, thread_context_loader, "contextClassLoader") \
    X(THREAD_GROUP, group_parent, "parent") \
    X(THREAD_GROUP, group_name, "name") \
    X(THREAD_GROUP, group_max_priority, "maxPriority") \
    X(THREAD_GROUP, group_daemon, "daemon") \
    X(THREAD_GROUP, group_groups, "groups") \
    X(THREAD_GROUP, group_weak_groups, "weaks", SINCE(21)) \
    X(THREAD, thread_id, "tid") \
    X(THREAD, thread_park_blocker, "parkBlocker") \
    X(OWNABLE_SYNCHRONIZER, synchronizer_owner, "exclusiveOwnerThread") \
    X(THREAD, thread_stack_size, "stackSize", UNTIL(17)) \
    X(THREAD, thread_stillborn, "stillborn", UNTIL(17)) \
    X(THREAD, thread_access_context, "inheritedAccessControlContext", UNTIL(21)) \
    X(VIRTUAL_THREAD, virtual_continuation, "cont") \
    X(VIRTUAL_THREAD, virtual_carrier, "carrierThread") \
    X(VIRTUAL_THREAD, virtual_state, "state") \
    X(VIRTUAL_THREAD, virtual_is_notified, "notified", SINCE(25)) \
    X(VIRTUAL_THREAD, virtual_timeout, "timeout", SINCE(25)) \
    X(VIRTUAL_THREAD, virtual_is_listed, "onWaitingList", SINCE(25)) \
    X(VIRTUAL_THREAD, virtual_next, "next", SINCE(25)) \
    X(CONTINUATION, continuation_tail, "tail") \
    X(STACK_CHUNK, chunk_top, "sp") \
    X(THREAD_SNAPSHOT, snapshot_name, "name") \
    X(THREAD_SNAPSHOT, snapshot_status, "threadStatus") \
    X(THREAD_SNAPSHOT, snapshot_carrier, "carrierThread") \
    X(THREAD_SNAPSHOT, snapshot_trace, "stackTrace") \
    X(THREAD_SNAPSHOT, snapshot_locks, "locks") \
    X(THREAD_SNAPSHOT, snapshot_blocker_kind, "blockerTypeOrdinal") \
    X(THREAD_SNAPSHOT, snapshot_blocker, "blockerObject") \
    X(SNAPSHOT_LOCK, snapshot_lock_depth, "depth") \
    X(SNAPSHOT_LOCK, snapshot_lock_object, "obj") \
    X(THROWABLE, throwable_backtrace, "backtrace") \
    X(THROWABLE, throwable_depth, "depth") \
    X(CLASS_LOADER, loader_name, "name") \
    X(STACK_TRACE_ELEMENT, element_class, "declaringClassObject") \
    X(STACK_TRACE_ELEMENT, element_loader_name, "classLoaderName") \
    X(STACK_TRACE_ELEMENT, element_module_name, "moduleName") \
    X(STACK_TRACE_ELEMENT, element_module_version, "moduleVersion") \
    X(STACK_TRACE_ELEMENT, element_class_name, "declaringClass") \
    X(STACK_TRACE_ELEMENT, element_method_name, "methodName") \
    X(STACK_TRACE_ELEMENT, element_file_name, "fileName") \
    X(STACK_TRACE_ELEMENT, element_line_number, "lineNumber") \
    X(STACK_FRAME_INFO, frame_info_member_name, "memberName", UNTIL(21)) \
    X(STACK_FRAME_INFO, frame_info_bytecode_index, "bci") \
    X(STACK_FRAME_INFO, frame_info_name, "name", SINCE(25)) \
    X(STACK_FRAME_INFO, frame_info_type, "type", SINCE(25)) \
    X(CLASS_FRAME_INFO, frame_info_subject, "classOrMemberName") \
    X(CLASS_FRAME_INFO, frame_info_flags, "flags") \
    X(LIVE_FRAME_INFO, live_frame_monitors, "monitors") \
    X(LIVE_FRAME_INFO, live_frame_locals, "locals") \
    X(LIVE_FRAME_INFO, live_frame_operands, "operands") \
    X(LIVE_FRAME_INFO, live_frame_mode, "mode") \
    X(ACCESS_CONTEXT, access_context_domains, "context") \
    X(ACCESS_CONTEXT, access_context_is_privileged, "isPrivileged", UNTIL(21)) \
    X(ACCESS_CONTEXT, access_context_is_authorized, "isAuthorized", UNTIL(21)) \
    X(ACCESS_CONTEXT, access_context_privileged_context, "privilegedContext", UNTIL(21)) \
    /* Foreign functions */ \
    X(STORAGE, storage_type, "type", SINCE(21)) \
    X(STORAGE, storage_index, "indexOrOffset", SINCE(21)) \
    X(UPCALL_MOVES, upcall_arguments, "argRegs", SINCE(21)) \
    X(UPCALL_MOVES, upcall_results, "retRegs", SINCE(21)) \
    /* Reflection */ \
    X(METHOD, method_class, "clazz") \
    X(METHOD, method_slot, "slot") \
    X(METHOD, method_parameter_types, "parameterTypes") \
    X(METHOD, method_exception_types, "exceptionTypes") \
    X(METHOD, method_modifiers, "modifiers") \
    X(METHOD, method_signature, "signature") \
    X(METHOD, method_annotations, "annotations") \
    X(METHOD, method_parameter_annotations, "parameterAnnotations") \
    X(METHOD, method_name, "name") \
    X(METHOD, method_return_type, "returnType") \
    X(METHOD, method_annotation_default, "annotationDefault") \
    X(CONSTRUCTOR, constructor_class, "clazz") \
    X(CONSTRUCTOR, constructor_slot, "slot") \
    X(CONSTRUCTOR, constructor_parameter_types, "parameterTypes") \
    X(CONSTRUCTOR, constructor_exception_types, "exceptionTypes") \
    X(CONSTRUCTOR, constructor_modifiers, "modifiers") \
    X(CONSTRUCTOR, constructor_signature, "signature") \
    X(CONSTRUCTOR, constructor_annotations, "annotations") \
    X(CONSTRUCTOR, constructor_parameter_annotations, "parameterAnnotations") \
    X(FIELD, field_class, "clazz") \
    X(FIELD, field_slot, "slot") \
    X(FIELD, field_name, "name") \
    X(FIELD, field_type, "type") \
    X(FIELD, field_modifiers, "modifiers") \
    X(FIELD, field_trusted_final, "trustedFinal") \
    X(FIELD, field_signature, "signature") \
    X(FIELD, field_annotations, "annotations") \
    X(PARAMETER, parameter_name, "name") \
    X(PARAMETER, parameter_modifiers, "modifiers") \
    X(PARAMETER, parameter_executable, "executable") \
    X(PARAMETER, parameter_index, "index") \
    X(RECORD_COMPONENT, component_class, "clazz") \
    X(RECORD_COMPONENT, component_name, "name") \
    X(RECORD_COMPONENT, component_type, "type") \
    X(RECORD_COMPONENT, component_accessor, "accessor") \
    X(RECORD_COMPONENT, component_signature, "signature") \
    X(RECORD_COMPONENT, component_annotations, "annotations") \
    X(RECORD_COMPONENT, component_type_annotations, "typeAnnotations") \
    X(CONSTANT_POOL, constant_pool_mirror, "constantPoolOop") \
    X(CLASS, mirror_name, "name") \
    X(CLASS, mirror_declared_modifiers, "modifiers", SINCE(25)) \
    X(CLASS, mirror_is_primitive, "primitive", SINCE(25)) \
    X(BOOLEAN, boolean_value, "value") \
    X(BYTE, byte_value, "value") \
    X(CHARACTER, character_value, "value") \
    X(SHORT, short_value, "value") \
    X(INTEGER, integer_value, "value") \
    X(LONG, long_value, "value") \
    X(FLOAT, float_value, "value") \
    X(DOUBLE, double_value, "value") \
    /* Method handles */ \
    X(MEMBER_NAME, member_name_class, "clazz") \
    X(MEMBER_NAME, member_name_name, "name") \
    X(MEMBER_NAME, member_name_type, "type") \
    X(MEMBER_NAME, member_name_flags, "flags") \
    X(RESOLVED_METHOD_NAME, resolved_method_holder, "vmholder", SINCE(25)) \
    X(METHOD_TYPE, method_type_result, "rtype") \
    X(METHOD_TYPE, method_type_parameters, "ptypes")

/* Members of library_fields that Lungo adds to a class: class, member, type. */
#define GLUE_HIDDEN_FIELDS(X) \
    X(CLASS, mirror_signers, TYPE_REFERENCE, UNTIL(21)) \
    X(CLASS, mirror_modifiers, TYPE_INT) \
    X(RESOLVED_METHOD_NAME, resolved_method_target, TYPE_LONG, SINCE(25))

/* Where later releases have some of the above: class, offset, field name. */
#define MOVED_FIELDS(X) \
    X(THREAD_FIELDS, classlib_layout.thread_status, "threadStatus") \
    X(THREAD_FIELDS, library_fields.thread_daemon, "daemon") \
    X(THREAD_FIELDS, library_fields.thread_priority, "priority") \
    X(THREAD_FIELDS, library_fields.thread_group, "group") \
    X(THREAD_FIELDS, library_fields.thread_stack_size, "stackSize") \
    X(CLASS, classlib_layout.mirror_protection_domain, "protectionDomain", SINCE(25)) \
    X(CLASS, library_fields.mirror_signers, "signers", SINCE(25))
