/* A failure leaves no trace: its error is never made, so no pool entry remembers it. */
#include "vm/interp/early_linking.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classlib_hooks.h"
#include "vm/interp/call_site.h"
#include "vm/interp/field_site.h"
#include "vm/interp/interpreter.h"
#include "vm/link/constraints.h"
#include "vm/link/loader.h"
#include "vm/link/resolved_pool.h"
#include "vm/object/exception.h"

/* Returns the exception that was pending. */
static Object *begin(Thread *thread) {
    thread->is_linking_early = true;
    return exception_take(thread);
}

static void end(Thread *thread, Object *pending) {
    thread->is_linking_early = false;
    thread->exception = pending;
}

RegisterCode *early_register_code(Thread *thread, Method *method) {
    if (method->code)
        return method->code;
    if (method->holder->state == CLASS_LOADED || method->builtin || method_is_native(method))
        return NULL;
    Object *pending = begin(thread);
    RegisterCode *code = method_register_code(thread, method);
    end(thread, pending);
    return code;
}

static bool is_nest_host_loaded(const Class *class) {
    Bytes attribute = class->nest_host ? (Bytes){0} : class_attribute(class, "NestHost");
    return !attribute.data || resolved_class(class->file, read_u2(attribute.data));
}

static bool is_access_decided(const Class *from, const Class *holder, const MemberInfo *info) {
    return from == holder || !(info->access & JVM_ACC_PRIVATE) ||
           (is_nest_host_loaded(from) && is_nest_host_loaded(holder));
}

static bool is_link_decided(const Class *from, const Class *holder, const MemberInfo *info) {
    return is_access_decided(from, holder, info) && constraints_are_decided(info->descriptor, from, holder);
}

static bool can_link_field(const ClassFile *from, const Class *named, PoolMember member) {
    const Field *field = class_find_field(named, member.name, member.descriptor);
    return field && is_link_decided(from->class, field->holder, field->info);
}

/* The library links the signature-polymorphic methods that are public, and the VM the rest. */
static bool can_link_call(const ClassFile *from, const Class *named, PoolMember member) {
    const Method *polymorphic = class_find_polymorphic_method(named, member.name);
    if (polymorphic)
        return !(polymorphic->info->access & JVM_ACC_PUBLIC);
    const Method *method = class_find_method(named, member.name, member.descriptor);
    return method && is_link_decided(from->class, method->holder, method->info);
}

void early_link(Thread *thread, RegisterCode *code, uint32_t position) {
    const Instruction *instruction = &code->instructions[position];
    bool is_field = instruction_accesses_field(instruction);
    bool is_linked = is_field ? !!profile_field(code, position) : !!profile_call_target(code, position);
    if (is_linked || instruction->op == OP_INVOKE_DYNAMIC || classlib_hooks.has_security_manager())
        return;
    const ClassFile *from = code->source->file;
    PoolMember member = pool_member(from, (unsigned)instruction->x);
    const Class *named = resolved_class(from, member.owner);
    if (!named)
        return;
    Object *pending = begin(thread);
    if (is_field && (resolved_result(from, (unsigned)instruction->x) || can_link_field(from, named, member)))
        (void)!field_site_resolve(thread, code, instruction);
    else if (!is_field && can_link_call(from, named, member))
        (void)!call_site_resolve(thread, code, instruction);
    end(thread, pending);
}

void early_resolve_constant(Thread *thread, const RegisterCode *code, unsigned index) {
    if (pool_tag(code->source->file, index) != JVM_CONSTANT_String)
        return;
    Value unused;
    Object *pending = begin(thread);
    (void)!resolve_constant(thread, code->source->file, index, &unused);
    end(thread, pending);
}

Class *early_array_class(Thread *thread, Class *element) {
    Object *pending = begin(thread);
    Class *array = class_array_of(thread, element);
    end(thread, pending);
    return array;
}
