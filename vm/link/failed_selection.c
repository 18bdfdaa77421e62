/* Which error a failed selection gives, and its message, depend on the calling instruction: on the method
 * that it resolved, and on whether it names a class or an interface. One table entry serves all callers, so
 * that is worked out from the caller's frame when the call fails. */
#include "vm/link/failed_selection.h"

#include "vm/classfile/constant_pool.h"
#include "vm/code/frame.h"
#include "vm/interp/call.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/link/resolve.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

static void throw_conflict(Thread *thread, const Class *class, const MemberInfo *info) {
    Method **methods = maximally_specific_methods(class, info->name, info->descriptor);
    SCOPED_TEXT names = format_text("%s", "");
    while (arrlen(methods) > 0) {
        SCOPED_TEXT start = names;
        const Method *method = arrpop(methods);
        names = format_text("%s %s.%s", start, method->holder->name->text, info->name->text);
    }
    arrfree(methods);
    throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "Conflicting default methods:%s", names);
}

static bool inherits_default_methods(const Class *class) {
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        if (class->all_interfaces[i]->declares_default_methods)
            return true;
    return false;
}

/* The errors of a class that has only its interfaces' methods to choose from. Returns whether one applies. */
static bool throw_about_defaults(Thread *thread, const Class *class, Selection selection) {
    const MemberInfo *info = selection.method->info;
    if (selection.is_ambiguous) {
        throw_conflict(thread, class, info);
        return true;
    }
    if (!class_is_interface(selection.method->holder) || selection.method->holder == class ||
        !inherits_default_methods(class))
        return false;
    throw_new(thread, EXC_ABSTRACT_METHOD, "Method %s.%s%s is abstract", class->name->text, info->name->text,
              info->descriptor->text);
    return true;
}

void throw_failed_special(Thread *thread, const Class *start, const Class *named, Selection selection) {
    if (throw_about_defaults(thread, start, selection))
        return;
    const Method *method = selection.method;
    const Class *blamed = class_is_interface(method->holder) ? method->holder : named;
    SCOPED_TEXT name = describe_method(blamed, method->info->name, method->info->descriptor);
    throw_new(thread, EXC_ABSTRACT_METHOD, "'%s'", name);
}

/* `selected` is NULL if no superclass has such a method. */
static void throw_unimplemented(Thread *thread, const Class *receiver, const Class *named,
                                const Method *resolved, const Method *selected) {
    const MemberInfo *info = resolved->info;
    bool is_named_ambiguous = named != resolved->holder && class_is_interface(named) &&
                              select_in_interfaces(named, info->name, info->descriptor).is_ambiguous;
    const Class *holder = is_named_ambiguous ? named : resolved->holder;
    SCOPED_TEXT signature = describe_method(NULL, info->name, info->descriptor);
    SCOPED_TEXT selected_name = selected && selected != resolved ? method_external_name(selected) : NULL;
    SCOPED_TEXT selected_text =
        selected_name ? format_text(" Selected method is 'abstract %s'.", selected_name) : NULL;
    throw_new(thread, EXC_ABSTRACT_METHOD,
              "Receiver class %s does not define or inherit an implementation of the resolved method "
              "'%s%s' of %s %s.%s",
              class_external_name(receiver), method_is_abstract(resolved) ? "abstract " : "", signature,
              class_kind(holder), class_external_name(holder), selected_text ? selected_text : "");
}

/* The class in the instruction that called the newest frame's method. NULL for a call from a method handle,
 * reflection or JNI. */
static const Class *class_named_by_caller(const Thread *thread) {
    FrameWalk walk = frame_walk(thread);
    frame_walk_next(&walk);
    const MemberInfo *called = walk.method->info;
    if (!frame_walk_next(&walk) || walk.bytecode_index == NATIVE_BYTECODE_INDEX)
        return NULL;
    const ClassFile *from = walk.method->info->file;
    const uint8_t *call = code_attribute(walk.method->info).bytecode.data + walk.bytecode_index;
    if (*call != JVM_OPC_invokevirtual && *call != JVM_OPC_invokeinterface)
        return NULL;
    PoolMember member = pool_member(from, read_u2(call + 1));
    bool is_this_call = member.name == called->name && member.descriptor == called->descriptor;
    return is_this_call ? resolved_class(from, member.owner) : NULL;
}

/* `presumed` is taken for the resolved method if the caller does not tell. */
static Value fail_call(Thread *thread, const Method *presumed, const Value *arguments) {
    const Class *receiver = object_class(value_object(arguments[0]));
    const Symbol *name = presumed->info->name, *descriptor = presumed->info->descriptor;
    const Class *named = class_named_by_caller(thread);
    const Method *resolved = named ? class_find_method(named, name, descriptor) : presumed;
    if (!named)
        named = presumed->holder;
    if (!class_is_interface(presumed->holder)) {
        throw_unimplemented(thread, receiver, named, resolved, presumed);
        return VOID_VALUE;
    }

    Method *selected = class_nearest_virtual(receiver, name, descriptor);
    bool names_class = !class_is_interface(named);
    /* Only invokeinterface demands a public method. */
    if (selected && names_class && !method_is_abstract(selected))
        return call_method_unpinned(thread, selected, arguments);
    if (selected && !names_class && !(selected->info->access & JVM_ACC_PUBLIC)) {
        SCOPED_TEXT text = describe_method(receiver, name, descriptor);
        throw_new(thread, EXC_ILLEGAL_ACCESS, "'%s'", text);
    } else if (selected || !names_class ||
               !throw_about_defaults(thread, receiver, select_in_interfaces(receiver, name, descriptor))) {
        throw_unimplemented(thread, receiver, named, resolved, selected);
    }
    return VOID_VALUE;
}

Value abstract_method_called(Thread *thread, const Value *arguments) {
    return fail_call(thread, thread->top_frame->method, arguments);
}

typedef struct FailingMethod {
    Method method;
    MemberInfo info;
    const Method *resolved;
} FailingMethod;

static Value failing_method_called(Thread *thread, const Value *arguments) {
    return fail_call(thread, ((const FailingMethod *)thread->top_frame->method)->resolved, arguments);
}

Method *failing_method_new(Thread *thread, Class *owner, const Method *resolved) {
    static const uint8_t no_attributes[2];
    FailingMethod *failing = class_alloc_low(thread, owner, sizeof(FailingMethod));
    if (!failing)
        return NULL;
    failing->info = (MemberInfo){
        .file = resolved->info->file,
        .name = resolved->info->name,
        .descriptor = resolved->info->descriptor,
        .attributes = no_attributes,
        .access = JVM_ACC_PUBLIC | JVM_ACC_ABSTRACT | JVM_ACC_SYNTHETIC,
    };
    failing->resolved = resolved;
    method_init(&failing->method, owner, &failing->info);
    failing->method.builtin = failing_method_called;
    return &failing->method;
}
