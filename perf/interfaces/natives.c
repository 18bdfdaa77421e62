/* The C half of Jni.java. */
#include <jni.h>
#include <stdbool.h>

typedef enum Use {
    CALL,
    CALL_STATIC,
    NEW_OBJECT,
    INT_FIELD,
    OBJECT_FIELD,
    FIND_METHOD,
    GLOBAL_REFERENCE,
    THROW
} Use;

enum { MAX_LENGTH = 10000 };

static jclass jni_class, failure_class;
static jmethodID plus, twice, constructor;
static jfieldID number, next;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *unused) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    jni_class = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "Jni"));
    failure_class = (*env)->NewGlobalRef(env, (*env)->FindClass(env, "java/io/IOException"));
    plus = (*env)->GetMethodID(env, jni_class, "plus", "(I)I");
    twice = (*env)->GetStaticMethodID(env, jni_class, "twice", "(DLjava/lang/Object;)D");
    constructor = (*env)->GetMethodID(env, jni_class, "<init>", "()V");
    number = (*env)->GetFieldID(env, jni_class, "number", "I");
    next = (*env)->GetFieldID(env, jni_class, "next", "Ljava/lang/Object;");
    return JNI_VERSION_1_8;
}

JNIEXPORT jint Java_Jni_add(JNIEnv *env, jclass class, jint one, jint other) {
    return one + other;
}

JNIEXPORT jdouble Java_Jni_mix(JNIEnv *env, jclass class, jint one, jdouble two, jlong three, jfloat four) {
    return one + two + (jdouble)three + four;
}

JNIEXPORT jlong Java_Jni_addEight(JNIEnv *env, jclass class, jint a, jint b, jint c, jint d, jint e, jint f,
                                  jint g, jint h) {
    return a + b + c + d + e + f + g + h;
}

JNIEXPORT jobject Java_Jni_same(JNIEnv *env, jobject self, jobject object) {
    return object;
}

/* Whether there was an object. */
static bool drop(JNIEnv *env, jobject local) {
    (*env)->DeleteLocalRef(env, local);
    return local;
}

static bool finds_method(JNIEnv *env) {
    jclass class = (*env)->FindClass(env, "Jni");
    return (*env)->GetMethodID(env, class, "plus", "(I)I") == plus && drop(env, class);
}

static bool makes_global(JNIEnv *env, jobject object) {
    jobject global = (*env)->NewGlobalRef(env, object);
    (*env)->DeleteGlobalRef(env, global);
    return global;
}

static bool throws(JNIEnv *env) {
    (*env)->ThrowNew(env, failure_class, "failed");
    bool is_pending = (*env)->ExceptionCheck(env);
    (*env)->ExceptionClear(env);
    return is_pending;
}

static bool use_once(JNIEnv *env, jobject self, Use kind) {
    switch (kind) {
    case CALL: return (*env)->CallIntMethod(env, self, plus, 2) == 3;
    case CALL_STATIC: return (*env)->CallStaticDoubleMethod(env, jni_class, twice, 1.5, self) == 3;
    case NEW_OBJECT: return drop(env, (*env)->NewObject(env, jni_class, constructor));
    case INT_FIELD:
        (*env)->SetIntField(env, self, number, 1);
        return (*env)->GetIntField(env, self, number) == 1;
    case OBJECT_FIELD: return drop(env, (*env)->GetObjectField(env, self, next));
    case FIND_METHOD: return finds_method(env);
    case GLOBAL_REFERENCE: return makes_global(env, self);
    default: return throws(env);
    }
}

JNIEXPORT jint Java_Jni_use(JNIEnv *env, jobject self, jint kind, jint count) {
    jint right = 0;
    for (jint i = 0; i < count; i++)
        right += use_once(env, self, (Use)kind);
    return right;
}

JNIEXPORT jint Java_Jni_lastOfRegion(JNIEnv *env, jclass class, jintArray array) {
    jint copy[MAX_LENGTH];
    jsize length = (*env)->GetArrayLength(env, array);
    (*env)->GetIntArrayRegion(env, array, 0, length, copy);
    return copy[length - 1];
}

JNIEXPORT jint Java_Jni_lastOfElements(JNIEnv *env, jclass class, jintArray array) {
    jint *elements = (*env)->GetIntArrayElements(env, array, NULL);
    jint last = elements[(*env)->GetArrayLength(env, array) - 1];
    (*env)->ReleaseIntArrayElements(env, array, elements, 0);
    return last;
}

JNIEXPORT jint Java_Jni_lastOfCritical(JNIEnv *env, jclass class, jintArray array) {
    jsize length = (*env)->GetArrayLength(env, array);
    jint *elements = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    jint last = elements[length - 1];
    (*env)->ReleasePrimitiveArrayCritical(env, array, elements, 0);
    return last;
}

JNIEXPORT jstring Java_Jni_throughUtf8(JNIEnv *env, jclass class, jstring string) {
    const char *text = (*env)->GetStringUTFChars(env, string, NULL);
    jstring copy = (*env)->NewStringUTF(env, text);
    (*env)->ReleaseStringUTFChars(env, string, text);
    return copy;
}

JNIEXPORT jstring Java_Jni_throughUtf16(JNIEnv *env, jclass class, jstring string) {
    const jchar *chars = (*env)->GetStringChars(env, string, NULL);
    jstring copy = (*env)->NewString(env, chars, (*env)->GetStringLength(env, string));
    (*env)->ReleaseStringChars(env, string, chars);
    return copy;
}
