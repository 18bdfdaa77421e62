/* Which classes are verified and how, and the answers to the verifier's questions. */
#include "vm/link/verification.h"

#include "vm/classfile/attribute_kinds.h"
#include "vm/classlib_hooks.h"
#include "vm/link/access.h"
#include "vm/link/describe.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/support/flags.h"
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
static bool needs_verifying(const Class *class) {
    if (class->loader == &boot_loader)
        return flags.verify_local;
    return (flags.verify_remote || flags.verify_local) && !classlib_hooks.is_reflection_accessor(class);
}

bool class_verify(Thread *thread, Class *class) {
    if (!class->file || !needs_verifying(class))
        return true;
    if (class->file->major_version < JAVA_6)
        return classlib_hooks.verify_by_inference(thread, class);

    ClassQuestions questions = {&(Subject){thread, class}, is_interface, is_subclass, is_foreign_protected};
    SCOPED_TEXT message = NULL;
    Verdict verdict = verify_class(class->file, &questions, &message);
    if (verdict == VERDICT_SOUND || verdict == VERDICT_UNANSWERED)
        return verdict == VERDICT_SOUND;
    if (class->file->major_version == JAVA_6) /* Its frames are optional (JVMS 4.10). */
        return classlib_hooks.verify_by_inference(thread, class);
    throw_new(thread, verdict == VERDICT_UNSOUND ? EXC_VERIFY : EXC_CLASS_FORMAT, "%s", message);
    return false;
}
