/* Linking native methods, and calling them. */
#include "vm/jni/native_call.h"

#include "vm/agent_hooks.h"
#include "vm/classlib_hooks.h"
#include "vm/code/c_call.h"
#include "vm/heap/stack_wipe.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/functions.h"
#include "vm/jni/locals.h"
#include "vm/jni/native_name.h"
#include "vm/jni/short_call.h"
#include "vm/object/exception.h"
#include "vm/support/flags.h"
#include "vm/support/log/log.h"
#include "vm/thread/monitor.h"

#include <stdlib.h>

void native_bind(Method *method, void *function) {
    method->native = function;
    short_call_bind(method, function);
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

/* A local reference is the address of `slot`, since the collector scans this stack. But -Xcheck:jni can tell
 * whether a reference is still valid only if it is among the thread's locals. */
static Value as_reference(Thread *thread, Object *object, Value *slot) {
    if (UNLIKELY(flags.check_jni))
        return (Value){.bits = (uintptr_t)jni_local(thread, object)};
    slot->bits = (uintptr_t)object;
    return (Value){.bits = object ? (uintptr_t)slot : 0};
}

static Value call_function(Thread *thread, const Method *method, void *function, const Value *values) {
    LocalFrame enclosing = jni_locals_enter(thread->jni_locals);
    unsigned count = method->argument_count;
    VALUES_ON_STACK(slots, count + 1);
    Value on_stack[count | 1];
    CArguments arguments = {.integers = {{.bits = (uintptr_t)thread_env(thread)}}, .on_stack = on_stack};
    CArgumentCounts counts = {.integers = 1};
    if (method_is_static(method))
        c_arguments_add(&arguments, &counts, as_reference(thread, method->holder->mirror, &slots[count]),
                        false);
    for (unsigned i = 0; i < count; i++) {
        JavaType type = method->argument_types[i];
        slots[i] = VOID_VALUE;
        Value value =
            type == TYPE_REFERENCE ? as_reference(thread, value_object(values[i]), &slots[i]) : values[i];
        c_arguments_add(&arguments, &counts, value, type_is_floating(type));
    }

    thread_enter_safe(thread);
    AnyResult returned = c_call(function, &arguments, counts.on_stack);
    thread_leave_safe(thread);
    if (UNLIKELY(flags.check_jni))
        check_native_return(thread, method, (jvalue){.j = (jlong)returned.integer});
    Value result = native_result(thread, method, returned);
    jni_locals_leave(thread->jni_locals, enclosing);
    return result;
}

Value native_call(Thread *thread, Method *method, const Value *arguments) {
    void *function = atomic_load_explicit(&method->native, memory_order_acquire);
    if (UNLIKELY(!function) && !(function = link_native(thread, method)))
        return VOID_VALUE;
    if (LIKELY(!(method->info->access & JVM_ACC_SYNCHRONIZED)))
        return call_function(thread, method, function, arguments);

    Object *lock = method_is_static(method) ? method->holder->mirror : value_object(arguments[0]);
    monitor_enter(thread, lock);
    Value result = call_function(thread, method, function, arguments);
    monitor_exit(thread, lock);
    return result;
}
