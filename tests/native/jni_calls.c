/* For JniCalls.java: every function that calls Java. */
#include "tests/native/expect.h"

/* Defines a caller of the V form of a function. The last arguments are those before the method. */
#define DEFINE_LIST_CALL(Type, Name, ...)                                                 \
    static Type list_##Name(JNIEnv *env, jobject object, jclass class, jmethodID id, ...) { \
        va_list list;                                                                     \
        va_start(list, id);                                                               \
        Type result = JNI(Name##V, __VA_ARGS__, id, list);                                \
        va_end(list);                                                                     \
        return result;                                                                    \
    }

/* Base.echo returns its argument, and Derived.echo returns zero. */
#define DEFINE_CHECK(Name, Type, letter, member, value)                                            \
    DEFINE_LIST_CALL(Type, Call##Name##Method, object)                                             \
    DEFINE_LIST_CALL(Type, CallNonvirtual##Name##Method, object, class)                            \
    DEFINE_LIST_CALL(Type, CallStatic##Name##Method, class)                                        \
    static void check_##Name(JNIEnv *env, jclass class, jobject base, jobject derived) {           \
        jvalue array[] = {{.member = value}};                                                      \
        Type sample = value;                                                                       \
        jmethodID id = JNI(GetMethodID, class, "echo", "(" letter ")" letter);                     \
        EXPECT(SAME(JNI(Call##Name##Method, base, id, sample), sample));                           \
        EXPECT(SAME(JNI(Call##Name##MethodA, base, id, array), sample));                           \
        EXPECT(SAME(list_Call##Name##Method(env, base, class, id, sample), sample));               \
        EXPECT(!JNI(Call##Name##Method, derived, id, sample));                                     \
        EXPECT(SAME(JNI(CallNonvirtual##Name##Method, derived, class, id, sample), sample));       \
        EXPECT(SAME(JNI(CallNonvirtual##Name##MethodA, derived, class, id, array), sample));       \
        EXPECT(SAME(list_CallNonvirtual##Name##Method(env, derived, class, id, sample), sample));  \
        id = JNI(GetStaticMethodID, class, "staticEcho", "(" letter ")" letter);                   \
        EXPECT(SAME(JNI(CallStatic##Name##Method, class, id, sample), sample));                    \
        EXPECT(SAME(JNI(CallStatic##Name##MethodA, class, id, array), sample));                    \
        EXPECT(SAME(list_CallStatic##Name##Method(env, NULL, class, id, sample), sample));         \
    }

#define SAME(one, other) ((one) == (other))
PRIMITIVES(DEFINE_CHECK)
#undef SAME
#define SAME(one, other) JNI(IsSameObject, one, other)
DEFINE_CHECK(Object, jobject, "Ljava/lang/Object;", l, class)
DEFINE_LIST_CALL(jobject, NewObject, class)

JNIEXPORT void Java_JniCalls_checkResults(JNIEnv *env, jclass test, jobject base, jobject derived) {
    jclass class = JNI(GetObjectClass, base);
#define RUN_CHECK(Name, ...) check_##Name(env, class, base, derived);
    PRIMITIVES(RUN_CHECK)
    RUN_CHECK(Object)
}

static void list_void_calls(JNIEnv *env, jobject object, jclass class, jmethodID id, jmethodID static_id,
                            ...) {
    va_list first, second, third;
    va_start(first, static_id);
    va_copy(second, first);
    va_copy(third, first);
    JNI(CallVoidMethodV, object, id, first);
    JNI(CallNonvirtualVoidMethodV, object, class, id, second);
    JNI(CallStaticVoidMethodV, class, static_id, third);
    va_end(first);
    va_end(second);
    va_end(third);
}

JNIEXPORT void Java_JniCalls_callVoids(JNIEnv *env, jclass test, jclass class, jobject derived) {
    jmethodID id = JNI(GetMethodID, class, "note", "(I)V");
    jmethodID static_id = JNI(GetStaticMethodID, class, "staticNote", "(I)V");
    JNI(CallVoidMethod, derived, id, 1);
    JNI(CallNonvirtualVoidMethod, derived, class, id, 1);
    JNI(CallStaticVoidMethod, class, static_id, 1);
    jvalue two[] = {{.i = 2}};
    JNI(CallVoidMethodA, derived, id, two);
    JNI(CallNonvirtualVoidMethodA, derived, class, id, two);
    JNI(CallStaticVoidMethodA, class, static_id, two);
    list_void_calls(env, derived, class, id, static_id, 3);
}

JNIEXPORT void Java_JniCalls_checkConstruction(JNIEnv *env, jclass test, jclass class) {
    jmethodID constructor = JNI(GetMethodID, class, "<init>", "(FJ)V");
    jfieldID sum = JNI(GetFieldID, class, "sum", "D");
    jvalue array[] = {{.f = 0.5f}, {.j = 2}};
    EXPECT(JNI(GetDoubleField, JNI(NewObject, class, constructor, 0.5f, (jlong)1), sum) == 1.5);
    EXPECT(JNI(GetDoubleField, JNI(NewObjectA, class, constructor, array), sum) == 2.5);
    EXPECT(JNI(GetDoubleField, list_NewObject(env, NULL, class, constructor, 0.5f, (jlong)3), sum) == 3.5);

    jobject blank = JNI(AllocObject, class);
    EXPECT(JNI(GetDoubleField, blank, sum) == 0);
    JNI(CallNonvirtualVoidMethodA, blank, class, constructor, array);
    EXPECT(JNI(GetDoubleField, blank, sum) == 2.5);

    EXPECT(!JNI(NewObject, class, constructor, 0.5f, (jlong)-1));
    EXPECT_THROWN("java.lang.IllegalStateException: negative");
    EXPECT(!JNI(AllocObject, JNI(FindClass, "java/lang/Number")));
    EXPECT_THROWN("java.lang.InstantiationException: java.lang.Number");
    EXPECT(!JNI(AllocObject, JNI(FindClass, "java/lang/Runnable")));
    EXPECT_THROWN("java.lang.InstantiationException: java.lang.Runnable");
    EXPECT(!JNI(AllocObject, JNI(FindClass, "[I")));
    EXPECT_THROWN("java.lang.InstantiationException: [I");
    EXPECT(!JNI(AllocObject, JNI(FindClass, "java/lang/Class")));
    EXPECT_THROWN("java.lang.IllegalAccessException: java.lang.Class");
}

JNIEXPORT void Java_JniCalls_checkDispatch(JNIEnv *env, jclass test) {
    jstring text = JNI(NewStringUTF, "abc");
    jclass sequence = JNI(FindClass, "java/lang/CharSequence");
    jmethodID length = JNI(GetMethodID, sequence, "length", "()I");
    EXPECT(JNI(CallIntMethod, text, length) == 3);
    EXPECT(JNI(CallIntMethod, text, JNI(GetMethodID, sequence, "hashCode", "()I")) == 96354);

    jarray array = JNI(NewIntArray, 2);
    jmethodID clone = JNI(GetMethodID, JNI(GetObjectClass, array), "clone", "()Ljava/lang/Object;");
    EXPECT(JNI(GetArrayLength, JNI(CallObjectMethod, array, clone)) == 2);

    EXPECT(JNI(CallIntMethod, NULL, length) == 0);
    EXPECT_THROWN("java.lang.NullPointerException");
    JNI(CallNonvirtualIntMethod, text, sequence, length);
    EXPECT_THROWN("java.lang.AbstractMethodError");
}

JNIEXPORT jint Java_JniCalls_descend(JNIEnv *env, jclass test, jint depth) {
    return JNI(CallStaticIntMethod, test, JNI(GetStaticMethodID, test, "descendAgain", "(I)I"), depth) + 1;
}
