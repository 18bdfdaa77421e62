/* Maximally-specific methods, and the methods that stand in a table where selection fails. */
#include "vm/link/selection.h"

#include "vm/code/frame.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/thread/thread.h"

bool class_inherits(const Class *class, const Method *method) {
    if (!class_is_interface(class) || method->holder == class)
        return true;
    return (method->info->access & (JVM_ACC_PUBLIC | JVM_ACC_STATIC)) == JVM_ACC_PUBLIC;
}

static Method *declared_virtual(const Class *interface, const Symbol *name, const Symbol *descriptor) {
    Method *method = class_declared_method(interface, name, descriptor);
    return method && info_is_virtual(method->info) ? method : NULL;
}

/* The method of the interface at `index` in all_interfaces, unless a subinterface declares it again.
 * Subinterfaces come later in that list. */
static Method *maximally_specific(const Class *class, uint32_t index, const Symbol *name,
                                  const Symbol *descriptor) {
    Method *method = declared_virtual(class->all_interfaces[index], name, descriptor);
    for (uint32_t i = index + 1; method && i < class->all_interface_count; i++) {
        const Class *later = class->all_interfaces[i];
        if (class_is_subtype(later, method->holder) && declared_virtual(later, name, descriptor))
            return NULL;
    }
    return method;
}

Selection select_in_interfaces(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Selection selection = {0};
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        Method *method = maximally_specific(class, i, name, descriptor);
        if (!method)
            continue;
        if (!selection.method || (method_is_abstract(selection.method) && !method_is_abstract(method)))
            selection.method = method;
        else if (!method_is_abstract(method))
            selection.is_ambiguous = true;
    }
    return selection;
}

char *describe_ambiguity(const Class *class, const MemberInfo *info) {
    char *text = format_text("Conflicting default methods:");
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        const Method *method = maximally_specific(class, i, info->name, info->descriptor);
        if (!method || method_is_abstract(method))
            continue;
        SCOPED_TEXT start = text;
        text = format_text("%s %s.%s", start, method->holder->name->text, info->name->text);
    }
    return text;
}

char *describe_abstract_selection(const Class *receiver, const Method *resolved, const Method *selected) {
    SCOPED_TEXT signature = describe_method(NULL, resolved->info->name, resolved->info->descriptor);
    SCOPED_TEXT selected_name = method_external_name(selected);
    SCOPED_TEXT selected_text = selected == resolved || class_is_interface(selected->holder)
                                    ? NULL
                                    : format_text(" Selected method is 'abstract %s'.", selected_name);
    return format_text(
        "Receiver class %s does not define or inherit an implementation of the resolved method "
        "'%s%s' of %s %s.%s",
        class_external_name(receiver), method_is_abstract(resolved) ? "abstract " : "", signature,
        class_kind(resolved->holder), class_external_name(resolved->holder),
        selected_text ? selected_text : "");
}

Value abstract_method_called(Thread *thread, const Value *arguments) {
    const Method *method = thread->top_frame->method;
    SCOPED_TEXT message =
        describe_abstract_selection(object_class(value_object(arguments[0])), method, method);
    throw_new(thread, EXC_ABSTRACT_METHOD, "%s", message);
    return VOID_VALUE;
}

typedef struct FailingMethod {
    Method method;
    MemberInfo info;
    KnownClass error;
    const char *message;
} FailingMethod;

static Value failing_method_called(Thread *thread, const Value *arguments) {
    const FailingMethod *failing = (const FailingMethod *)thread->top_frame->method;
    throw_new(thread, failing->error, "%s", failing->message);
    return VOID_VALUE;
}

Method *failing_method_new(Thread *thread, Class *owner, const Method *model, KnownClass error,
                           char *message) {
    static const uint8_t no_attributes[2];
    const char *kept_message = class_keep_text(owner, message);
    FailingMethod *failing = class_alloc_low(thread, owner, sizeof(FailingMethod));
    if (!failing)
        return NULL;
    failing->info = (MemberInfo){
        .name = model->info->name,
        .descriptor = model->info->descriptor,
        .attributes = no_attributes,
        .access = JVM_ACC_PUBLIC | JVM_ACC_ABSTRACT | JVM_ACC_SYNTHETIC,
    };
    failing->error = error;
    failing->message = kept_message;
    method_init(&failing->method, owner, &failing->info);
    failing->method.builtin = failing_method_called;
    return &failing->method;
}
