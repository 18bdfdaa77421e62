/* Checks of references and IDs, and the record of loans by which a bad one is known without reading it. */
#include "vm/jni/check/checks.h"
#include "vm/jni/locals.h"
#include "vm/link/known_classes.h"
#include "vm/support/containers.h"

static pthread_mutex_t loans_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const void *key;
    Loan value;
} *loans;

void *loan_begin(const void *address, Loan loan) {
    object_pin(loan.source);
    if (!address)
        return NULL;
    pthread_mutex_lock(&loans_lock);
    hmput(loans, address, loan);
    pthread_mutex_unlock(&loans_lock);
    return (void *)address;
}

Loan loan_find(const void *address) {
    pthread_mutex_lock(&loans_lock);
    Loan loan = hmget(loans, address);
    pthread_mutex_unlock(&loans_lock);
    return loan;
}

void loan_end(const void *address) {
    pthread_mutex_lock(&loans_lock);
    (void)hmdel(loans, address);
    pthread_mutex_unlock(&loans_lock);
}

const Object *check_reference(Check check, jobject reference) {
    if (!reference)
        return NULL;
    if (((uintptr_t)reference & JNI_TAG_MASK) != JNI_TAG_LOCAL) {
        if (loan_find(reference).kind != LOAN_REFERENCE)
            check_fail(check, "bad global reference: it was deleted, or never made");
    } else if (!jni_local_is_live(env_thread(check.env)->jni_locals, (Object **)reference)) {
        check_fail(check, "bad local reference: it was deleted, outlived its frame, or is another thread's");
    }
    return jni_object(reference);
}

const Object *check_object(Check check, jobject reference) {
    const Object *object = check_reference(check, reference);
    if (!object)
        check_fail(check, "null where an object is needed");
    return object;
}

const Object *check_instance(Check check, jobject reference, const Class *class) {
    const Object *object = check_object(check, reference);
    if (!object_is_instance(object, class))
        check_fail(check, "an instance of %s where one of %s is needed",
                   class_external_name(object_class(object)), class_external_name(class));
    return object;
}

const Class *check_class(Check check, jclass reference) {
    return mirror_class(check_instance(check, reference, known_classes[KNOWN_CLASS]));
}

static void check_staticness(Check check, const MemberInfo *member, bool is_static) {
    if (!!(member->access & JVM_ACC_STATIC) != is_static)
        check_fail(check, "%s is %s", member->name->text, is_static ? "not static" : "static");
}

const Method *check_method_id(Check check, jmethodID id, bool is_static) {
    if (loan_find(id).kind != LOAN_METHOD_ID)
        check_fail(check, "bad method ID");
    check_staticness(check, ((const Method *)id)->info, is_static);
    return (const Method *)id;
}

const Field *check_field_id(Check check, jfieldID id, bool is_static) {
    if (loan_find(id).kind != LOAN_FIELD_ID)
        check_fail(check, "bad field ID");
    check_staticness(check, ((const Field *)id)->info, is_static);
    return (const Field *)id;
}

void check_holder(Check check, const Class *class, const Class *holder) {
    if (class_is_primitive(class) || !class_is_subtype(class, holder))
        check_fail(check, "the ID is of a member of %s, which %s does not have", class_external_name(holder),
                   class_external_name(class));
}
