#include "vm/interp/call_site.h"

#include "vm/interp/call.h"
#include "vm/link/class_init.h"
#include "vm/object/exception.h"
#include "vm/object/method_handle.h"

#include <pthread.h>

/* Racing threads may be given different adapters for one call; all must use the first that is recorded. */
static pthread_mutex_t recording_lock = PTHREAD_MUTEX_INITIALIZER;

static uint8_t call_opcode(const Instruction *call) {
    switch (call->op) {
    case OP_INVOKE_STATIC: return JVM_OPC_invokestatic;
    case OP_INVOKE_SPECIAL: return JVM_OPC_invokespecial;
    case OP_INVOKE_VIRTUAL: return JVM_OPC_invokevirtual;
    default: return JVM_OPC_invokeinterface;
    }
}

static bool resolve_target(Thread *thread, const RegisterCode *code, const Instruction *call,
                           CallTarget *target) {
    if (call->op != OP_INVOKE_DYNAMIC)
        return resolve_call(thread, code->source->file, (unsigned)call->x, call_opcode(call), target);
    unsigned bytecode_index = code->bytecode_indices[instruction_position(code, call)];
    return resolve_call_site(thread, code->source, bytecode_index, (unsigned)call->x, target);
}

const CallTarget *call_site_resolve(Thread *thread, const RegisterCode *code, const Instruction *call) {
    ListRecord *site = instruction_record(code, call);
    if (!site->has_target) {
        CallTarget target = {0};
        if (!resolve_target(thread, code, call, &target))
            return NULL;
        pthread_mutex_lock(&recording_lock);
        if (!site->has_target) {
            site->target = target;
            atomic_store_explicit(&site->has_target, true, memory_order_release);
        }
        pthread_mutex_unlock(&recording_lock);
    }
    return &site->target;
}

const CallTarget *call_site_link(Thread *thread, const RegisterCode *code, const Instruction *call) {
    const CallTarget *target = call_site_resolve(thread, code, call);
    if (target && target->kind == CALL_STATIC && !class_initialize(thread, target->method->holder))
        return NULL;
    return target;
}

Method *call_site_select(Thread *thread, const Instruction *call, const CallTarget *target,
                         const Value *arguments, uint32_t count) {
    if (target->kind == CALL_STATIC && (call->op == OP_INVOKE_STATIC || call->op == OP_INVOKE_DYNAMIC))
        return target->method;
    const Object *receiver = value_object(arguments[0]), *last = value_object(arguments[count - 1]);
    if (target->kind == CALL_LINK_TO_STATIC)
        return member_name_method(last);
    if (!receiver) {
        throw_null_pointer(thread);
        return NULL;
    }
    if (target->receiver_interface && !object_is_instance(receiver, target->receiver_interface)) {
        throw_bad_receiver(thread, call_opcode(call), object_class(receiver), target->receiver_interface);
        return NULL;
    }
    switch (target->kind) {
    case CALL_STATIC: /* The adapter of a signature-polymorphic method. */
    case CALL_DIRECT: return target->method;
    case CALL_INVOKE_BASIC: return method_handle_entry(receiver);
    case CALL_LINK_TO_SPECIAL: return member_name_method(last);
    case CALL_LINK_TO_VIRTUAL:
    case CALL_LINK_TO_INTERFACE: return call_select(thread, member_name_method(last), receiver);
    default: return call_select(thread, target->method, receiver);
    }
}
