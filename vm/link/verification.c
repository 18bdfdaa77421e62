/* Which classes are verified and how, and the answers to the verifier's questions. */
#include "vm/link/verification.h"

#include "vm/classfile/attribute_kinds.h"
#include "vm/classlib_hooks.h"
#include "vm/link/access.h"
#include "vm/link/describe.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/support/flags.h"
#include "vm/thread/thread.h"
#include "vm/verify/verifier.h"

typedef struct Subject {
    Thread *thread;
    Class *class;
} Subject;

/* No loader knows a hidden class by its name. */
static Class *load(const Subject *subject, const Symbol *name) {
    Class *class = subject->class;
    return name == class->name ? class : class_load(subject->thread, class->loader, name);
}

static Answer answer(bool is_true) {
    return is_true ? ANSWER_YES : ANSWER_NO;
}

static Answer is_interface(void *subject, const Symbol *name) {
    const Class *class = load(subject, name);
    return class ? answer(class_is_interface(class)) : ANSWER_UNAVAILABLE;
}

static Answer is_subclass(void *subject, const Symbol *name, const Symbol *super_name) {
    const Class *super = load(subject, super_name);
    const Class *class = super ? load(subject, name) : NULL;
    return class ? answer(class_is_subtype(class, super)) : ANSWER_UNAVAILABLE;
}

static Answer is_foreign_protected(void *context, const Symbol *owner_name, PoolMember member) {
    const Subject *subject = context;
    const Class *super = subject->class->super;
    while (super && super->name != owner_name)
        super = super->super;
    if (!super)
        return ANSWER_NO;
    const Class *owner = load(subject, owner_name);
    if (!owner)
        return ANSWER_UNAVAILABLE;
    if (member.descriptor->text[0] == '(') {
        const Method *method = class_find_method(owner, member.name, member.descriptor);
        return answer(method && (method->info->access & JVM_ACC_PROTECTED) &&
                      !classes_share_package(subject->class, method->holder));
    }
    const Field *field = class_find_field(owner, member.name, member.descriptor);
    return answer(field && (field->info->access & JVM_ACC_PROTECTED) &&
                  !classes_share_package(subject->class, field->holder));
}

/* Lambda forms are the boot loader's, and so exempt with the rest of its classes. */
static bool needs_verifying(const ClassFile *file) {
    const Class *class = file->class;
    bool is_redefinition = file != class->file;
    if (class->loader == &boot_loader && !is_redefinition)
        return flags.verify_local;
    return (flags.verify_remote || flags.verify_local) && !classlib_hooks.is_reflection_accessor(class);
}

/* A file of version 50 need have no frames (JVMS 4.10). Leaves pending only what is not a verdict. */
static bool passes_by_inference_instead(Thread *thread, const ClassFile *file, Verdict verdict) {
    if (file->major_version != JAVA_6 || verdict == VERDICT_MALFORMED)
        return false;
    if (classlib_hooks.verify_by_inference(thread, file))
        return true;
    if (exception_is(thread, EXC_VERIFY) || exception_is(thread, EXC_CLASS_FORMAT))
        exception_take(thread);
    return false;
}

static void throw_verdict(Thread *thread, const Class *class, const Verification *result) {
    if (result->verdict == VERDICT_MISFIT) {
        SCOPED_TEXT method = describe_method(class, result->method->name, result->method->descriptor);
        throw_new(thread, EXC_CLASS_FORMAT, "%s in method '%s'", result->message, method);
    } else {
        throw_new(thread, result->verdict == VERDICT_UNSOUND ? EXC_VERIFY : EXC_CLASS_FORMAT, "%s",
                  result->message);
    }
}

bool class_verify(Thread *thread, const ClassFile *file) {
    Class *class = file->class;
    if (!needs_verifying(file))
        return true;
    if (file->major_version < JAVA_6)
        return classlib_hooks.verify_by_inference(thread, file);

    ClassQuestions questions = {&(Subject){thread, class}, is_interface, is_subclass, is_foreign_protected};
    Verification result = verify_class(file, &questions);
    if (result.verdict == VERDICT_SOUND || result.verdict == VERDICT_UNANSWERED)
        return result.verdict == VERDICT_SOUND;
    bool passes = passes_by_inference_instead(thread, file, result.verdict);
    if (!passes && !thread->exception)
        throw_verdict(thread, class, &result);
    free(result.message);
    return passes;
}
