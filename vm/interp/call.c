#include "vm/interp/call.h"

#include "vm/code/stubs.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/frames.h"
#include "vm/link/class_init.h"
#include "vm/link/resolve.h"
#include "vm/object/exception.h"

Value call_method_unpinned(Thread *thread, Method *method, const Value *arguments) {
    VALUES_ON_STACK(copy, method->argument_count);
    for (unsigned i = 0; i < method->argument_count; i++)
        copy[i] = arguments[i];
    if (!method->compiled)
        return interpreter_call(thread, method, copy);
    return thread_enter_method(thread) ? call_compiled(thread, method, copy) : VOID_VALUE;
}

Value call_method(Thread *thread, Method *method, const Value *arguments) {
    thread->c_pins++;
    Value result = call_method_unpinned(thread, method, arguments);
    thread->c_pins--;
    return result;
}

Method *call_select(Thread *thread, Method *method, const Object *receiver) {
    if (!receiver) {
        throw_null_pointer(thread);
        return NULL;
    }
    Method *selected = method_select(object_class(receiver), method);
    if (!selected)
        throw_bad_receiver(thread, JVM_OPC_invokeinterface, object_class(receiver), method->holder);
    return selected;
}

Value call_virtual(Thread *thread, Method *method, const Value *arguments) {
    Method *selected = call_select(thread, method, value_object(arguments[0]));
    return selected ? call_method(thread, selected, arguments) : VOID_VALUE;
}

Value call_named(Thread *thread, Class *class, const char *name, const char *descriptor,
                 const Value *arguments) {
    if (!class_initialize(thread, class))
        return VOID_VALUE;
    Method *method = class_find_method(class, symbol_of(name), symbol_of(descriptor));
    if (!method) {
        throw_new(thread, EXC_NO_SUCH_METHOD, "%s.%s%s", class_external_name(class), name, descriptor);
        return VOID_VALUE;
    }
    if (!method_is_static(method))
        return call_virtual(thread, method, arguments);
    return call_method(thread, method, arguments);
}
