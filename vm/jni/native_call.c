/* Linking native methods, and calling them: directly if all goes in integer registers, or else through
 * libffi. */
#include "vm/jni/native_call.h"

#include "vm/agent_hooks.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/functions.h"
#include "vm/jni/locals.h"
#include "vm/jni/native_name.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/log/log.h"
#include "vm/thread/monitor.h"

#include <ffi.h>
#include <stdlib.h>

enum { INTEGER_REGISTERS = 6 };

/* Made once for a method. Only `function` ever changes. */
typedef struct NativeCall {
    void *_Atomic function;
    bool is_direct;
    ffi_cif cif;
    ffi_type *parameters[]; /* The JNIEnv, the receiver or class, and then the method's own. */
} NativeCall;

static ffi_type *const ffi_types[TYPE_COUNT] = {
    [TYPE_VOID] = &ffi_type_void,         [TYPE_BOOLEAN] = &ffi_type_uint8, [TYPE_BYTE] = &ffi_type_sint8,
    [TYPE_CHAR] = &ffi_type_uint16,       [TYPE_SHORT] = &ffi_type_sint16,  [TYPE_INT] = &ffi_type_sint32,
    [TYPE_LONG] = &ffi_type_sint64,       [TYPE_FLOAT] = &ffi_type_float,   [TYPE_DOUBLE] = &ffi_type_double,
    [TYPE_REFERENCE] = &ffi_type_pointer,
};

/* The C parameters that come before the method's arguments. */
static unsigned leading_parameters(const Method *method) {
    return method_is_static(method) ? 2 : 1;
}

static NativeCall *prepare_call(const Method *method) {
    unsigned leading = leading_parameters(method), count = leading + method->argument_count;
    NativeCall *call = checked_calloc(1, sizeof(NativeCall) + count * sizeof(ffi_type *));
    for (unsigned i = 0; i < count; i++)
        call->parameters[i] = ffi_types[i < leading ? TYPE_REFERENCE : method->argument_types[i - leading]];
    if (ffi_prep_cif(&call->cif, FFI_DEFAULT_ABI, count, ffi_types[method->result_type], call->parameters))
        fatal("libffi cannot call %s", method_external_name(method));
    call->is_direct = count <= INTEGER_REGISTERS && !type_is_floating(method->result_type);
    for (unsigned i = 0; i < method->argument_count; i++)
        call->is_direct &= !type_is_floating(method->argument_types[i]);
    return call;
}

static NativeCall *call_for(Method *method) {
    NativeCall *call = atomic_load_explicit(&method->native, memory_order_acquire);
    if (LIKELY(call))
        return call;
    NativeCall *fresh = prepare_call(method);
    if (atomic_compare_exchange_strong(&method->native, &call, fresh))
        return fresh;
    free(fresh);
    return call;
}

void native_call_free(Method *method) {
    free(method->native);
}

void native_bind(Method *method, void *function) {
    atomic_store(&call_for(method)->function, function);
}

static void *find_symbol(Thread *thread, const Method *method, const char *own_name, const char *descriptor) {
    char *name = native_name(method->holder->name->text, own_name, descriptor);
    void *function = name ? classlib_hooks.find_native(thread, method, name) : NULL;
    free(name);
    return function;
}

static void *find_by_name(Thread *thread, const Method *method, const char *own_name) {
    void *function = find_symbol(thread, method, own_name, NULL);
    return function || thread->exception
               ? function
               : find_symbol(thread, method, own_name, method->info->descriptor->text);
}

/* Returns NULL with an exception pending if no library has the function. */
static void *link_native(Thread *thread, Method *method) {
    void *function = find_by_name(thread, method, method->info->name->text);
    const char *unwrapped = agent_hooks.native_name(method);
    if (!function && !thread->exception && unwrapped != method->info->name->text)
        function = find_by_name(thread, method, unwrapped);
    if (function) {
        log_debug(TOPIC_JNI_RESOLVE, "[Dynamic-linking native method %s.%s ... JNI]",
                  class_external_name(method->holder), method->info->name->text);
        native_bind(method, function);
    } else if (!thread->exception) {
        char *name = method_external_name(method);
        throw_new(thread, EXC_UNSATISFIED_LINK, "'%s'", name);
        free(name);
    }
    return function;
}

/* One C argument. An object's local reference is the address of `object`: the collector scans this stack. */
typedef struct Argument {
    Value value;
    Object *object;
} Argument;

static void pass_object(Argument *argument, Object *object) {
    argument->object = object;
    argument->value.bits = object ? (uintptr_t)&argument->object : 0;
}

/* -Xcheck:jni can tell whether a reference is still valid only if it is among the thread's locals. */
static void pass_objects_as_locals(Thread *thread, Argument *arguments, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (arguments[i].object)
            arguments[i].value.bits = (uintptr_t)jni_local(thread, arguments[i].object);
    }
}

static jvalue call_directly(void *function, const Argument *arguments, unsigned count) {
    typedef jlong (*Function)(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
#define ARGUMENT(index) (index < count ? arguments[index].value.bits : 0)
    return (jvalue){.j = ((Function)function)(ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3), ARGUMENT(4),
                                              ARGUMENT(5))};
#undef ARGUMENT
}

static jvalue call_through_libffi(NativeCall *call, void *function, Argument *arguments, unsigned count) {
    void *addresses[count];
    for (unsigned i = 0; i < count; i++)
        addresses[i] = &arguments[i].value;
    jvalue returned = {.j = 0};
    ffi_call(&call->cif, FFI_FN(function), &returned, addresses);
    return returned;
}

static Value call_function(Thread *thread, const Method *method, NativeCall *call, void *function,
                           const Value *values) {
    unsigned count = call->cif.nargs, leading = leading_parameters(method);
    Argument arguments[count];
    arguments[0] = (Argument){.value.bits = (uintptr_t)thread_env(thread)};
    if (method_is_static(method))
        pass_object(&arguments[1], method->holder->mirror);
    for (unsigned i = leading; i < count; i++) {
        if (method->argument_types[i - leading] == TYPE_REFERENCE)
            pass_object(&arguments[i], value_object(values[i - leading]));
        else
            arguments[i] = (Argument){.value = values[i - leading]};
    }

    LocalFrame enclosing = jni_locals_enter(thread->jni_locals);
    if (UNLIKELY(flags.check_jni))
        pass_objects_as_locals(thread, arguments, count);
    thread_enter_safe(thread);
    jvalue returned = call->is_direct ? call_directly(function, arguments, count)
                                      : call_through_libffi(call, function, arguments, count);
    thread_leave_safe(thread);
    if (UNLIKELY(flags.check_jni))
        check_native_return(thread, method, returned);
    /* A function that throws may return anything, even a bad reference. */
    Value result = thread->exception ? VOID_VALUE : value_from_jni(returned, method->result_type);
    jni_locals_leave(thread->jni_locals, enclosing);
    return result;
}

Value native_call(Thread *thread, Method *method, const Value *arguments) {
    NativeCall *call = call_for(method);
    void *function = atomic_load_explicit(&call->function, memory_order_acquire);
    if (UNLIKELY(!function) && !(function = link_native(thread, method)))
        return VOID_VALUE;
    if (LIKELY(!(method->info->access & JVM_ACC_SYNCHRONIZED)))
        return call_function(thread, method, call, function, arguments);

    Object *lock = method_is_static(method) ? method->holder->mirror : value_object(arguments[0]);
    monitor_enter(thread, lock);
    Value result = call_function(thread, method, call, function, arguments);
    monitor_exit(thread, lock);
    return result;
}
