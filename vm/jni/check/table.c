/* Assembles the checking table, and holds the functions that need little more than their arguments checked.
 */
#include "vm/classfile/names.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/later_functions.h"
#include "vm/link/known_classes.h"

#include <string.h>

static void check_text(Check check, const char *text) {
    if (!text)
        check_fail(check, "null where a name or descriptor is needed");
    if (!is_modified_utf8(text, strlen(text), false))
        check_fail(check, "a name or descriptor is not modified UTF-8");
}

static void check_class_name(Check check, const char *name) {
    if (!name)
        return;
    check_text(check, name);
    if (name[0] == 'L' && name[strlen(name) - 1] == ';')
        check_warn(check, "\"%s\" is a descriptor; a class's name has no L and semicolon", name);
}

static void check_member_name(Check check, jclass class, const char *name, const char *descriptor) {
    check_class(check, class);
    check_text(check, name);
    check_text(check, descriptor);
}

static void check_throwable_class(Check check, const Class *class) {
    if (class_is_primitive(class) || !class_is_subtype(class, known_classes[KNOWN_THROWABLE]))
        check_fail(check, "%s is not a Throwable", class_external_name(class));
}

static void check_registrations(Check check, jclass class, const JNINativeMethod *entries, jint count) {
    check_class(check, class);
    for (jint i = 0; i < count; i++)
        check_member_name(check, class, entries[i].name, entries[i].signature);
}

static void check_reflected(Check check, jobject reference, const char *class_name) {
    const Class *actual = object_class(check_object(check, reference));
    for (const Class *class = actual; class; class = class->super) {
        if (strcmp(class_external_name(class), class_name) == 0)
            return;
    }
    check_fail(check, "an instance of %s is not a %s", class_external_name(actual), class_name);
}

static void check_deletion(Check check, jobject reference, unsigned tag) {
    static const char *const kinds[JNI_TAG_MASK + 1] = {
        [JNI_TAG_LOCAL] = "local", [JNI_TAG_GLOBAL] = "global", [JNI_TAG_WEAK] = "weak"};
    if (!reference)
        return;
    check_reference(check, reference);
    unsigned actual = (uintptr_t)reference & JNI_TAG_MASK;
    if (actual != tag)
        check_fail(check, "the reference is %s, not %s", kinds[actual], kinds[tag]);
    if (tag != JNI_TAG_LOCAL)
        loan_end(reference);
}

/* Result, name, allowances; parameters; arguments; the checks. */
#define FORWARDED(X)                                                                                         \
    X(jint, GetVersion, ORDINARY, (), (), (void)0)                                                           \
    X(jint, GetJavaVM, ORDINARY, (JavaVM **vm), (vm), (void)0)                                               \
    X(jclass, DefineClass, ORDINARY, (const char *name, jobject loader, const jbyte *bytes, jsize length),   \
      (name, loader, bytes, length), (check_class_name(check, name), check_reference(check, loader)))        \
    X(jclass, FindClass, ORDINARY, (const char *name), (name), check_class_name(check, name))                \
    X(jclass, GetSuperclass, ORDINARY, (jclass class), (class), check_class(check, class))                   \
    X(jboolean, IsAssignableFrom, ORDINARY, (jclass from, jclass to), (from, to),                            \
      (check_class(check, from), check_class(check, to)))                                                    \
    X(jobject, GetModule, ORDINARY, (jclass class), (class), check_reference(check, class))                  \
    X(jobject, ToReflectedMethod, ORDINARY, (jclass class, jmethodID id, jboolean is_static),                \
      (class, id, is_static), (check_class(check, class), check_method_id(check, id, is_static)))            \
    X(jobject, ToReflectedField, ORDINARY, (jclass class, jfieldID id, jboolean is_static),                  \
      (class, id, is_static), (check_class(check, class), check_field_id(check, id, is_static)))             \
    X(jint, RegisterNatives, ORDINARY, (jclass class, const JNINativeMethod *entries, jint count),           \
      (class, entries, count), check_registrations(check, class, entries, count))                            \
    X(jint, UnregisterNatives, ORDINARY, (jclass class), (class), check_class(check, class))                 \
                                                                                                             \
    X(jint, Throw, ORDINARY, (jthrowable thrown), (thrown),                                                  \
      check_throwable_class(check, object_class(check_object(check, thrown))))                               \
    X(jint, ThrowNew, ORDINARY, (jclass class, const char *message), (class, message),                       \
      check_throwable_class(check, check_class(check, class)))                                               \
    X(jboolean, ExceptionCheck, SEES_EXCEPTION, (), (), (void)0)                                             \
    X(jthrowable, ExceptionOccurred, SEES_EXCEPTION, (), (), (void)0)                                        \
    X(void, ExceptionClear, SEES_EXCEPTION, (), (), (void)0)                                                 \
    X(void, ExceptionDescribe, SEES_EXCEPTION, (), (), (void)0)                                              \
    X(void, FatalError, WITH_EXCEPTION, (const char *message), (message), (void)0)                           \
                                                                                                             \
    X(jint, EnsureLocalCapacity, ORDINARY, (jint capacity), (capacity), (void)0)                             \
    X(jint, PushLocalFrame, WITH_EXCEPTION, (jint capacity), (capacity), (void)0)                            \
    X(jobject, PopLocalFrame, WITH_EXCEPTION, (jobject result), (result), check_reference(check, result))    \
    X(jobject, NewLocalRef, ORDINARY, (jobject object), (object), check_reference(check, object))            \
    X(void, DeleteLocalRef, WITH_EXCEPTION, (jobject object), (object),                                      \
      check_deletion(check, object, JNI_TAG_LOCAL))                                                          \
    X(void, DeleteGlobalRef, WITH_EXCEPTION, (jobject object), (object),                                     \
      check_deletion(check, object, JNI_TAG_GLOBAL))                                                         \
    X(void, DeleteWeakGlobalRef, WITH_EXCEPTION, (jweak object), (object),                                   \
      check_deletion(check, object, JNI_TAG_WEAK))                                                           \
    X(jboolean, IsSameObject, WITH_EXCEPTION, (jobject one, jobject other), (one, other),                    \
      (check_reference(check, one), check_reference(check, other)))                                          \
    X(jobjectRefType, GetObjectRefType, ORDINARY, (jobject object), (object),                                \
      check_reference(check, object))                                                                        \
                                                                                                             \
    X(jobject, AllocObject, ORDINARY, (jclass class), (class), check_class(check, class))                    \
    X(jclass, GetObjectClass, ORDINARY, (jobject object), (object), check_object(check, object))             \
    X(jboolean, IsInstanceOf, ORDINARY, (jobject object, jclass class), (object, class),                     \
      (check_reference(check, object), check_class(check, class)))                                           \
    X(jint, MonitorEnter, ORDINARY, (jobject object), (object), check_reference(check, object))              \
    X(jint, MonitorExit, WITH_EXCEPTION, (jobject object), (object), check_reference(check, object))         \
    X(jobject, NewDirectByteBuffer, ORDINARY, (void *address, jlong capacity), (address, capacity), (void)0) \
    X(void *, GetDirectBufferAddress, ORDINARY, (jobject buffer), (buffer), check_reference(check, buffer))  \
    X(jlong, GetDirectBufferCapacity, ORDINARY, (jobject buffer), (buffer), check_reference(check, buffer))  \
    X(jstring, NewString, ORDINARY, (const jchar *chars, jsize length), (chars, length), (void)0)            \
    X(jstring, NewStringUTF, ORDINARY, (const char *text), (text), (void)0)                                  \
    X(jobjectArray, NewObjectArray, ORDINARY, (jsize length, jclass class, jobject initial),                 \
      (length, class, initial), (check_class(check, class), check_reference(check, initial)))

/* As above, with the kind of loan that the result is in place of the allowances. */
#define LENDING(X)                                                                                           \
    X(jobject, NewGlobalRef, LOAN_REFERENCE, (jobject object), (object), check_reference(check, object))     \
    X(jweak, NewWeakGlobalRef, LOAN_REFERENCE, (jobject object), (object), check_reference(check, object))   \
    X(jmethodID, FromReflectedMethod, LOAN_METHOD_ID, (jobject method), (method),                            \
      check_reflected(check, method, "java.lang.reflect.Executable"))                                        \
    X(jfieldID, FromReflectedField, LOAN_FIELD_ID, (jobject field), (field),                                 \
      check_reflected(check, field, "java.lang.reflect.Field"))                                              \
    LOOKUP(X, jmethodID, GetMethodID, LOAN_METHOD_ID)                                                        \
    LOOKUP(X, jmethodID, GetStaticMethodID, LOAN_METHOD_ID)                                                  \
    LOOKUP(X, jfieldID, GetFieldID, LOAN_FIELD_ID)                                                           \
    LOOKUP(X, jfieldID, GetStaticFieldID, LOAN_FIELD_ID)

#define LOOKUP(X, Result, Name, kind)                                                                        \
    X(Result, Name, kind, (jclass class, const char *name, const char *descriptor),                          \
      (class, name, descriptor), check_member_name(check, class, name, descriptor))

#define AFTER_ENV(...) __VA_OPT__(, ) __VA_ARGS__

#define DEFINE_FORWARDED(Result, Name, allowances, parameters, arguments, checks) \
    static Result Name(JNIEnv *env AFTER_ENV parameters) {                        \
        BEGIN_CHECK(allowances);                                                  \
        checks;                                                                   \
        return PLAIN->Name(env AFTER_ENV arguments);                              \
    }
FORWARDED(DEFINE_FORWARDED)

#define DEFINE_LENDING(Result, Name, kind, parameters, arguments, checks)         \
    static Result Name(JNIEnv *env AFTER_ENV parameters) {                        \
        BEGIN_CHECK(ORDINARY);                                                    \
        checks;                                                                   \
        return loan_begin(PLAIN->Name(env AFTER_ENV arguments), (Loan){kind});    \
    }
LENDING(DEFINE_LENDING)

static jboolean IsVirtualThread(JNIEnv *env, jobject object) {
    BEGIN_CHECK(ORDINARY);
    check_reference(check, object);
    return later_functions(PLAIN)->IsVirtualThread(env, object);
}

static LaterJniTable table;

#define ADD(Result, Name, ...) table.of_17.Name = Name;

static void fill_table(void) {
    FORWARDED(ADD)
    LENDING(ADD)
    table.IsVirtualThread = IsVirtualThread;
    check_add_call_functions(&table.of_17);
    check_add_data_functions(&table.of_17);
}

const JniTable *jni_checked_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return &table.of_17;
}
