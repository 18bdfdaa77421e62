/* The checking functions for fields, arrays and the contents of strings. */
#include "vm/classfile/descriptor.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/later_functions.h"
#include "vm/jni/locals.h"
#include "vm/link/known_classes.h"
#include "vm/support/fatal.h"

#include <stdlib.h>
#include <string.h>

static const char *kind_name(JavaType type) {
    return type == TYPE_REFERENCE ? "objects" : type_name(type);
}

static void check_field(Check check, jobject target, jfieldID id, bool is_static, JavaType type) {
    const Field *field = check_field_id(check, id, is_static);
    check_holder(check, is_static ? check_class(check, target) : object_class(check_object(check, target)),
                 field->holder);
    if (field->type != type)
        check_fail(check, "the field %s holds %s", field->info->name->text, kind_name(field->type));
}

/* Only a reference can be a bad value. */
#define CHECK_VALUE(value) check_reference(check, _Generic(value, jobject: value, default: NULL))

#define DEFINE_ACCESSORS(Name, Type, java_type, is_static)                               \
    static Type Get##Name##Field(JNIEnv *env, jobject target, jfieldID id) {             \
        BEGIN_CHECK(ORDINARY);                                                           \
        check_field(check, target, id, is_static, java_type);                            \
        return PLAIN->Get##Name##Field(env, target, id);                                 \
    }                                                                                    \
    static void Set##Name##Field(JNIEnv *env, jobject target, jfieldID id, Type value) { \
        BEGIN_CHECK(ORDINARY);                                                           \
        check_field(check, target, id, is_static, java_type);                            \
        CHECK_VALUE(value);                                                              \
        PLAIN->Set##Name##Field(env, target, id, value);                                 \
    }

#define DEFINE_FOR_FIELD(Name, Type, java_type, ...) \
    DEFINE_ACCESSORS(Name, Type, java_type, false)   \
    DEFINE_ACCESSORS(Static##Name, Type, java_type, true)
JNI_PRIMITIVES(DEFINE_FOR_FIELD)
DEFINE_FOR_FIELD(Object, jobject, TYPE_REFERENCE)

static JavaType element_type(const Array *array) {
    return object_class(&array->object)->element_type;
}

static const Array *check_array(Check check, jarray reference) {
    const Object *object = check_object(check, reference);
    if (!class_is_array(object_class(object)))
        check_fail(check, "an instance of %s where an array is needed",
                   class_external_name(object_class(object)));
    return (const Array *)object;
}

static const Array *check_array_of(Check check, jarray reference, JavaType type) {
    const Array *array = check_array(check, reference);
    if (element_type(array) != type)
        check_fail(check, "the array holds %s", kind_name(element_type(array)));
    return array;
}

static jsize GetArrayLength(JNIEnv *env, jarray array) {
    BEGIN_CHECK(ORDINARY);
    check_array(check, array);
    return PLAIN->GetArrayLength(env, array);
}

static jobject GetObjectArrayElement(JNIEnv *env, jobjectArray array, jsize index) {
    BEGIN_CHECK(ORDINARY);
    check_array_of(check, array, TYPE_REFERENCE);
    return PLAIN->GetObjectArrayElement(env, array, index);
}

static void SetObjectArrayElement(JNIEnv *env, jobjectArray array, jsize index, jobject element) {
    BEGIN_CHECK(ORDINARY);
    check_array_of(check, array, TYPE_REFERENCE);
    check_reference(check, element);
    PLAIN->SetObjectArrayElement(env, array, index, element);
}

static Loan check_loan(Check check, const void *address, LoanKind kind, const Object *source) {
    Loan loan = loan_find(address);
    if (loan.kind != kind || loan.source != source)
        check_fail(check, "the pointer was released before, or not got from this object in the matching way");
    return loan;
}

static void check_mode(Check check, jint mode) {
    if (mode != 0 && mode != JNI_COMMIT && mode != JNI_ABORT)
        check_fail(check, "%d is not a mode of release", mode);
}

/* Native code gets its elements between two of these, which show a write outside them. */
static const char guard[32] = "Lungo guards the array's bounds";

static size_t byte_count(const Array *array) {
    return (size_t)array->length << type_size_shift(element_type(array));
}

static void *guard_elements(const Array *array, void *plain) {
    if (!plain)
        return NULL;
    size_t size = byte_count(array);
    char *elements = (char *)checked_calloc(1, size + 2 * sizeof guard) + sizeof guard;
    memcpy(elements - sizeof guard, guard, sizeof guard);
    memcpy(elements, plain, size);
    memcpy(elements + size, guard, sizeof guard);
    return loan_begin(elements, (Loan){LOAN_ELEMENTS, &array->object, plain});
}

/* Returns the plain copy, brought up to date. */
static void *unguard_elements(Check check, const Array *array, char *elements, jint mode) {
    void *plain = check_loan(check, elements, LOAN_ELEMENTS, &array->object).plain_elements;
    check_mode(check, mode);
    size_t size = byte_count(array);
    if (memcmp(elements - sizeof guard, guard, sizeof guard) != 0 ||
        memcmp(elements + size, guard, sizeof guard) != 0)
        check_fail(check, "native code wrote outside the array's %d elements", array->length);
    memcpy(plain, elements, size);
    if (mode != JNI_COMMIT) {
        loan_end(elements);
        free(elements - sizeof guard);
    }
    return plain;
}

#define DEFINE_FOR_ELEMENT(Name, Type, java_type, member)                                                    \
    static jarray New##Name##Array(JNIEnv *env, jsize length) {                                              \
        BEGIN_CHECK(ORDINARY);                                                                               \
        return PLAIN->New##Name##Array(env, length);                                                         \
    }                                                                                                        \
    static Type *Get##Name##ArrayElements(JNIEnv *env, jarray reference, jboolean *is_copy) {                \
        BEGIN_CHECK(ORDINARY);                                                                               \
        const Array *array = check_array_of(check, reference, java_type);                                    \
        return guard_elements(array, PLAIN->Get##Name##ArrayElements(env, reference, is_copy));              \
    }                                                                                                        \
    static void Release##Name##ArrayElements(JNIEnv *env, jarray reference, Type *elements, jint mode) {     \
        BEGIN_CHECK(WITH_EXCEPTION);                                                                         \
        const Array *array = check_array_of(check, reference, java_type);                                    \
        Type *plain = unguard_elements(check, array, (char *)elements, mode);                                \
        PLAIN->Release##Name##ArrayElements(env, reference, plain, mode);                                    \
    }                                                                                                        \
    static void Get##Name##ArrayRegion(JNIEnv *env, jarray array, jsize start, jsize count, Type *buffer) {  \
        BEGIN_CHECK(ORDINARY);                                                                               \
        check_array_of(check, array, java_type);                                                             \
        PLAIN->Get##Name##ArrayRegion(env, array, start, count, buffer);                                     \
    }                                                                                                        \
    static void Set##Name##ArrayRegion(JNIEnv *env, jarray array, jsize start, jsize count,                  \
                                       const Type *buffer) {                                                 \
        BEGIN_CHECK(ORDINARY);                                                                               \
        check_array_of(check, array, java_type);                                                             \
        PLAIN->Set##Name##ArrayRegion(env, array, start, count, buffer);                                     \
    }
JNI_PRIMITIVES(DEFINE_FOR_ELEMENT)

static void enter_critical(Check check) {
    env_thread(check.env)->jni_locals->critical_depth++;
}

static void leave_critical(Check check) {
    if (env_thread(check.env)->jni_locals->critical_depth-- == 0)
        check_fail(check, "no critical section is open");
}

static void *GetPrimitiveArrayCritical(JNIEnv *env, jarray array, jboolean *is_copy) {
    BEGIN_CHECK(WITHIN_CRITICAL);
    if (element_type(check_array(check, array)) == TYPE_REFERENCE)
        check_fail(check, "the array holds objects");
    enter_critical(check);
    return PLAIN->GetPrimitiveArrayCritical(env, array, is_copy);
}

static void ReleasePrimitiveArrayCritical(JNIEnv *env, jarray array, void *elements, jint mode) {
    BEGIN_CHECK(WITHIN_CRITICAL | WITH_EXCEPTION);
    if (elements != check_array(check, array)->data)
        check_fail(check, "the pointer was not got from this array");
    check_mode(check, mode);
    leave_critical(check);
    PLAIN->ReleasePrimitiveArrayCritical(env, array, elements, mode);
}

static const Object *check_string(Check check, jstring string) {
    return check_instance(check, string, known_classes[KNOWN_STRING]);
}

static const jchar *GetStringCritical(JNIEnv *env, jstring string, jboolean *is_copy) {
    BEGIN_CHECK(WITHIN_CRITICAL);
    check_string(check, string);
    enter_critical(check);
    return PLAIN->GetStringCritical(env, string, is_copy);
}

static void ReleaseStringCritical(JNIEnv *env, jstring string, const jchar *chars) {
    BEGIN_CHECK(WITHIN_CRITICAL | WITH_EXCEPTION);
    check_string(check, string);
    leave_critical(check);
    PLAIN->ReleaseStringCritical(env, string, chars);
}

/* `Name` is String or StringUTF. Releasing NULL does nothing, and the string is then not read. */
#define DEFINE_FOR_ENCODING(Name, Char, loan_kind)                                                           \
    static jsize Get##Name##Length(JNIEnv *env, jstring string) {                                            \
        BEGIN_CHECK(ORDINARY);                                                                               \
        check_string(check, string);                                                                         \
        return PLAIN->Get##Name##Length(env, string);                                                        \
    }                                                                                                        \
    static void Get##Name##Region(JNIEnv *env, jstring string, jsize start, jsize count, Char *buffer) {     \
        BEGIN_CHECK(ORDINARY);                                                                               \
        check_string(check, string);                                                                         \
        PLAIN->Get##Name##Region(env, string, start, count, buffer);                                         \
    }                                                                                                        \
    static const Char *Get##Name##Chars(JNIEnv *env, jstring string, jboolean *is_copy) {                    \
        BEGIN_CHECK(ORDINARY);                                                                               \
        Loan loan = {loan_kind, check_string(check, string)};                                                \
        return loan_begin(PLAIN->Get##Name##Chars(env, string, is_copy), loan);                              \
    }                                                                                                        \
    static void Release##Name##Chars(JNIEnv *env, jstring string, const Char *chars) {                       \
        BEGIN_CHECK(WITH_EXCEPTION);                                                                         \
        if (!chars)                                                                                          \
            return;                                                                                          \
        check_loan(check, chars, loan_kind, check_string(check, string));                                    \
        loan_end(chars);                                                                                     \
        PLAIN->Release##Name##Chars(env, string, chars);                                                     \
    }
DEFINE_FOR_ENCODING(String, jchar, LOAN_CHARS)
DEFINE_FOR_ENCODING(StringUTF, char, LOAN_UTF_CHARS)

#define ADD(Name) table->Name = Name;

#define ADD_FOR_FIELD(Name, ...) \
    ADD(Get##Name##Field) ADD(Set##Name##Field) ADD(GetStatic##Name##Field) ADD(SetStatic##Name##Field)

#define ADD_FOR_ENCODING(Name) \
    ADD(Get##Name##Length) ADD(Get##Name##Region) ADD(Get##Name##Chars) ADD(Release##Name##Chars)

static jlong GetStringUTFLengthAsLong(JNIEnv *env, jstring string) {
    BEGIN_CHECK(ORDINARY);
    check_string(check, string);
    return later_functions(PLAIN)->GetStringUTFLengthAsLong(env, string);
}

void check_add_data_functions(JniTable *table) {
    JNI_PRIMITIVES(ADD_FOR_FIELD)
    ADD_FOR_FIELD(Object)
    JNI_PRIMITIVES(JNI_ADD_FOR_ELEMENT)
    ADD_FOR_ENCODING(String)
    ADD_FOR_ENCODING(StringUTF)
    later_functions(table)->GetStringUTFLengthAsLong = GetStringUTFLengthAsLong;
    ADD(GetArrayLength)
    ADD(GetObjectArrayElement)
    ADD(SetObjectArrayElement)
    ADD(GetPrimitiveArrayCritical)
    ADD(ReleasePrimitiveArrayCritical)
    ADD(GetStringCritical)
    ADD(ReleaseStringCritical)
}
