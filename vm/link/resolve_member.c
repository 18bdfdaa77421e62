/* Resolving fields and methods (JVMS 5.4.3.2 to 5.4.3.4), and the linking checks of the instructions that
 * use them (JVMS 6.5). A slot holds the Field or Method. An instruction's own checks are repeated for each
 * one. */
#include "vm/link/resolve.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classlib_hooks.h"
#include "vm/code/dependencies.h"
#include "vm/link/access.h"
#include "vm/link/constraints.h"
#include "vm/link/describe.h"
#include "vm/link/failed_selection.h"
#include "vm/link/resolved_pool.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/jdk_release.h"
#include "vm/thread/thread.h"

/* `member` reads "method 'void p.A.m()'" or "field p.A.f". */
static void throw_inaccessible_member(Thread *thread, const Class *from, const Class *holder, uint16_t access,
                                      const char *member) {
    SCOPED_TEXT origins = describe_origins(from, holder);
    const char *from_error = from->nest_host_error, *holder_error = holder->nest_host_error;
    SCOPED_TEXT nest_errors = NULL;
    if ((access & JVM_ACC_PRIVATE) && (from_error || holder_error))
        nest_errors = format_text(", (%s%s%s)", from_error ? from_error : "",
                                  from_error && holder_error ? ", " : "", holder_error ? holder_error : "");
    throw_new(thread, EXC_ILLEGAL_ACCESS, "class %s tried to access %s%s%s%s (%s)%s",
              class_external_name(from), access & JVM_ACC_ABSTRACT ? "abstract " : "",
              access & JVM_ACC_PROTECTED ? "protected " : "", access & JVM_ACC_PRIVATE ? "private " : "",
              member, origins, nest_errors ? nest_errors : "");
}

Field *link_field(Thread *thread, Class *from, Class *class, const Symbol *name, const Symbol *descriptor) {
    Field *field = class_find_field(class, name, descriptor);
    if (!field) {
        throw_new(thread, EXC_NO_SUCH_FIELD, "%s", name->text);
        return NULL;
    }
    if (!from)
        return field;
    if (member_is_accessible(thread, from, class, field->holder, field->info->access))
        return constrain_field(thread, from, field) ? field : NULL;
    if (!thread->exception) {
        SCOPED_TEXT member = format_text("field %s.%s", class_external_name(field->holder), name->text);
        throw_inaccessible_member(thread, from, field->holder, field->info->access, member);
    }
    return NULL;
}

static bool check_final_write(Thread *thread, const MemberInfo *user, const Class *named, Field *field) {
    const Class *from = user->file->class;
    const char *kind = field_is_static(field) ? "static" : "non-static";
    if (from != field->holder) {
        throw_new(thread, EXC_ILLEGAL_ACCESS,
                  "Update to %s final field %s.%s attempted from a different class (%s) than the field's "
                  "declaring class",
                  kind, class_external_name(named), field->info->name->text, class_external_name(from));
        return false;
    }
    const Symbol *initializer = field_is_static(field) ? SYMBOL("<clinit>") : SYMBOL("<init>");
    if (user->name == initializer)
        return true;
    if (user->file->major_version < STRICT_FINALS_VERSION) {
        dependencies_final_reassigned(thread, field);
        return true;
    }
    throw_new(thread, EXC_ILLEGAL_ACCESS,
              "Update to %s final field %s.%s attempted from a different method (%s) than the initializer "
              "method %s ",
              kind, class_external_name(named), field->info->name->text, user->name->text, initializer->text);
    return false;
}

Field *resolve_field(Thread *thread, const MemberInfo *user, unsigned index, uint8_t opcode) {
    Class *from = user->file->class;
    PoolMember member = pool_member(user->file, index);
    Class *named = resolve_class(thread, user->file, member.owner);
    if (!named)
        return NULL;
    ResolvedSlot *slot = resolved_slot(user->file, index);
    Field *field = *slot ? slot_outcome(thread, slot)
                         : slot_settle(thread, from, slot,
                                       link_field(thread, from, named, member.name, member.descriptor));
    if (!field)
        return NULL;
    bool wants_static = opcode == JVM_OPC_getstatic || opcode == JVM_OPC_putstatic;
    if (field_is_static(field) != wants_static) {
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "Expected %s field %s.%s",
                  wants_static ? "static" : "non-static", class_external_name(named), member.name->text);
        return NULL;
    }
    bool writes = opcode == JVM_OPC_putfield || opcode == JVM_OPC_putstatic;
    if (writes && (field->info->access & JVM_ACC_FINAL) && !check_final_write(thread, user, named, field))
        return NULL;
    return field;
}

/* A call as its instruction or method handle names it. `from` is NULL if nothing is to be checked. */
typedef struct Call {
    Class *from, *named;
    const Symbol *name, *descriptor;
    uint8_t opcode;
} Call;

/* Always returns false. The message has the method, in quotes, between `before` and `after`. */
static bool refuse_call(Thread *thread, KnownClass error, const char *before, const Call *call,
                        const char *after) {
    SCOPED_TEXT method = describe_method(call->named, call->name, call->descriptor);
    throw_new(thread, error, "%s'%s'%s", before, method, after);
    return false;
}

static bool check_named_kind(Thread *thread, const Call *call) {
    bool is_interface = class_is_interface(call->named);
    if (call->opcode != (is_interface ? JVM_OPC_invokevirtual : JVM_OPC_invokeinterface))
        return true;
    throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "Found %s %s, but %s was expected",
              is_interface ? "interface" : "class", class_external_name(call->named),
              is_interface ? "class" : "interface");
    return false;
}

static bool check_method_access(Thread *thread, const Call *call, const Method *method) {
    bool is_array_clone = class_is_array(call->named) && call->name == SYMBOL("clone");
    if (is_array_clone ||
        member_is_accessible(thread, call->from, call->named, method->holder, method->info->access))
        return true;
    if (!thread->exception) {
        SCOPED_TEXT name = method_external_name(method);
        SCOPED_TEXT member = format_text("method '%s'", name);
        throw_inaccessible_member(thread, call->from, method->holder, method->info->access, member);
    }
    return false;
}

static Method *link_method(Thread *thread, const Call *call) {
    Method *method = class_find_method(call->named, call->name, call->descriptor);
    if (!method)
        method = class_find_polymorphic_method(call->named, call->name);
    if (!method) {
        refuse_call(thread, EXC_NO_SUCH_METHOD, "", call, "");
        return NULL;
    }
    if (!call->from)
        return method;
    return check_method_access(thread, call, method) &&
                   constrain_method(thread, call->from, call->named, method)
               ? method
               : NULL;
}

bool member_exists(Thread *thread, Class *class, const Symbol *name, const Symbol *descriptor) {
    if (descriptor->text[0] != '(')
        return link_field(thread, NULL, class, name, descriptor);
    return link_method(thread, &(Call){.named = class, .name = name, .descriptor = descriptor});
}

static bool check_static(Thread *thread, const Call *call, const Method *method) {
    if (method_is_static(method) == (call->opcode == JVM_OPC_invokestatic))
        return true;
    const char *complaint = call->opcode == JVM_OPC_invokestatic      ? "Expected static method "
                            : call->opcode == JVM_OPC_invokeinterface ? "Expected instance not static method "
                                                                      : "Expecting non-static method ";
    Call declared = *call;
    declared.named = method->holder;
    return refuse_call(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, complaint, &declared, "");
}

static bool is_self_or_direct_interface(const Class *class, const Class *interface) {
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (class->interfaces[i] == interface)
            return true;
    return class == interface;
}

/* The look-up of invokespecial, which passes over static methods. */
static Selection select_special(const Class *start, const MemberInfo *info) {
    for (const Class *holder = start; holder; holder = holder->super) {
        Method *method = class_declared_method(holder, info->name, info->descriptor);
        if (method && !method_is_static(method) && class_inherits(start, method))
            return (Selection){.method = method};
    }
    return select_in_interfaces(start, info->name, info->descriptor);
}

static bool target_constructor(Thread *thread, const Call *call, Method *method, CallTarget *target) {
    *target = (CallTarget){.kind = CALL_DIRECT, .method = method};
    if (method->holder == call->named)
        return true;
    SCOPED_TEXT signature = describe_method(NULL, call->name, call->descriptor);
    throw_new(thread, EXC_NO_SUCH_METHOD, "%s: method '%s' not found", class_external_name(call->named),
              signature);
    return false;
}

static bool target_special(Thread *thread, const Call *call, Method *method, CallTarget *target) {
    if (call->name == SYMBOL("<init>"))
        return target_constructor(thread, call, method, target);
    Class *from = call->from;
    const Class *start = call->named;
    if (from && class_is_interface(start)) {
        if (!is_self_or_direct_interface(from, start) && !classlib_hooks.is_reflection_accessor(from)) {
            SCOPED_TEXT after = format_text(", is %s superinterface of %s",
                                            jdk_release >= 25 ? "not in a direct" : "in an indirect",
                                            class_external_name(from));
            return refuse_call(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "Interface method reference: ", call,
                               after);
        }
    } else if (from && from != start && class_is_subtype(from, start)) {
        start = from->super;
    }
    Selection selection = select_special(start, method->info);
    if (selection.is_ambiguous || method_is_abstract(selection.method)) {
        throw_failed_special(thread, start, call->named, selection);
        return false;
    }
    *target = (CallTarget){
        .kind = CALL_DIRECT,
        .method = selection.method,
        .receiver_interface = from && class_is_interface(from) ? from : NULL,
    };
    return true;
}

/* For invokevirtual and invokeinterface. */
static CallTarget target_dispatched(const Call *call, Method *method) {
    CallTarget target = {.kind = class_is_interface(method->holder) ? CALL_INTERFACE : CALL_VIRTUAL,
                         .method = method};
    if (method->dispatch_index == NO_DISPATCH || (method->info->access & JVM_ACC_FINAL)) {
        target.kind = CALL_DIRECT;
    } else if (call->named->access & JVM_ACC_FINAL) {
        Method *selected = method_select(call->named, method);
        if (!method_is_abstract(selected))
            target = (CallTarget){.kind = CALL_DIRECT, .method = selected};
    }
    bool dispatch_checks_receiver = target.kind == CALL_INTERFACE && method->holder == call->named;
    if (call->opcode == JVM_OPC_invokeinterface && !dispatch_checks_receiver)
        target.receiver_interface = call->named;
    return target;
}

static bool target_polymorphic(Thread *thread, const Call *call, Method *method, CallTarget *target) {
    *target = (CallTarget){0};
    return classlib_hooks.link_polymorphic(thread, call->from, method, call->descriptor, target) &&
           (!call->from || class_retain(thread, call->from, target->appendix));
}

static bool target_of(Thread *thread, const Call *call, Method *method, CallTarget *target) {
    if (!check_static(thread, call, method))
        return false;
    if (method_is_polymorphic(method))
        return target_polymorphic(thread, call, method, target);
    switch (call->opcode) {
    case JVM_OPC_invokespecial: return target_special(thread, call, method, target);
    case JVM_OPC_invokestatic: *target = (CallTarget){.kind = CALL_STATIC, .method = method}; return true;
    default: *target = target_dispatched(call, method); return true;
    }
}

bool link_call(Thread *thread, Class *from, Class *class, const Symbol *name, const Symbol *descriptor,
               uint8_t opcode, CallTarget *target) {
    Call call = {from, class, name, descriptor, opcode};
    Method *method = check_named_kind(thread, &call) ? link_method(thread, &call) : NULL;
    return method && target_of(thread, &call, method, target);
}

static bool check_tag(Thread *thread, const Call *call, uint8_t tag) {
    bool is_interface = class_is_interface(call->named);
    if (is_interface == (tag == JVM_CONSTANT_InterfaceMethodref))
        return true;
    return refuse_call(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "Method ", call,
                       is_interface ? " must be InterfaceMethodref constant" : " must be Methodref constant");
}

bool resolve_call(Thread *thread, const ClassFile *from, unsigned index, uint8_t opcode, CallTarget *target) {
    PoolMember member = pool_member(from, index);
    Call call = {from->class, resolve_class(thread, from, member.owner), member.name, member.descriptor,
                 opcode};
    if (!call.named || !check_named_kind(thread, &call) || !check_tag(thread, &call, pool_tag(from, index)))
        return false;
    ResolvedSlot *slot = resolved_slot(from, index);
    Method *method = *slot ? slot_outcome(thread, slot)
                           : slot_settle(thread, from->class, slot, link_method(thread, &call));
    return method && target_of(thread, &call, method, target);
}

void throw_bad_receiver(Thread *thread, uint8_t opcode, const Class *receiver, const Class *interface) {
    if (opcode == JVM_OPC_invokespecial)
        throw_new(thread, EXC_ILLEGAL_ACCESS,
                  "Receiver class %s must be the current class or a subtype of interface %s",
                  class_external_name(receiver), class_external_name(interface));
    else
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE,
                  "Class %s does not implement the requested interface %s", class_external_name(receiver),
                  class_external_name(interface));
}
