/* The one table through which vm/ reaches the class library. */
#include "classlib-glue/boot/boot.h"
#include "classlib-glue/dumps/heap_dump.h"
#include "classlib-glue/invoke/invoke_hooks.h"
#include "classlib-glue/loading/loading_hooks.h"
#include "classlib-glue/memory/memory_hooks.h"
#include "classlib-glue/native/jni_hooks.h"
#include "classlib-glue/reflect/reflection.h"
#include "classlib-glue/routines/routines.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/stack/callers.h"
#include "classlib-glue/verify/inference.h"
#include "classlib-glue/virtual/virtual_threads.h"

const ClasslibHooks classlib_hooks = {
    .hidden_fields = hidden_fields,
    .class_laid_out = class_laid_out,
    .mirror_created = mirror_created,
    .is_any_virtual_thread = is_any_virtual_thread,
    .virtual_thread_is_running = virtual_thread_is_running,
    .virtual_thread_blocks = virtual_thread_blocks,
    .virtual_thread_waits = virtual_thread_waits,
    .virtual_thread_is_notified = virtual_thread_is_notified,
    .virtual_thread_unblock = virtual_thread_unblock,
    .loader_is_privileged = loader_is_privileged,
    .loader_is_builtin = loader_is_builtin,
    .has_security_manager = has_security_manager,
    .check_package_access = check_package_access,
    .is_reflection_accessor = is_reflection_accessor,
    .only_passes_call_on = only_passes_call_on,
    .verify_by_inference = verify_by_inference,

    .link_method_type = link_method_type,
    .link_method_handle = link_method_handle,
    .link_dynamic_constant = link_dynamic_constant,
    .link_call_site = link_call_site,
    .link_polymorphic = link_polymorphic,

    .find_native = find_native,
    .find_routine = routine_for,
    .native_caller_loader = native_caller_loader,
    .method_to_reflected = method_to_reflected,
    .field_to_reflected = field_to_reflected,
    .reflected_method = reflected_method,
    .reflected_field = reflected_field,
    .direct_buffer_new = direct_buffer_new,
    .direct_buffer_extent = direct_buffer_extent,

    .print_stack = print_stack,
    .dump_heap = heap_dump_as_flags_say,
    .finish_files = boot_finish_files,
    .fill_stack_trace = backtrace_fill,
    .register_finalizer = register_finalizer,
};
