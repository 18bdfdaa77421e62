/* For JniData.java: fields, arrays, strings and direct buffers. */
#include "tests/native/expect.h"

JNIEXPORT void Java_JniData_checkFields(JNIEnv *env, jclass class, jobject object) {
    jfieldID id;
#define CHECK_FIELDS(Name, Type, letter, member, value)          \
    id = JNI(GetFieldID, class, "field" #Name, letter);          \
    EXPECT(JNI(Get##Name##Field, object, id) == 0);              \
    JNI(Set##Name##Field, object, id, value);                    \
    EXPECT(JNI(Get##Name##Field, object, id) == value);          \
    id = JNI(GetStaticFieldID, class, "static" #Name, letter);   \
    EXPECT(JNI(GetStatic##Name##Field, class, id) == 0);         \
    JNI(SetStatic##Name##Field, class, id, value);               \
    EXPECT(JNI(GetStatic##Name##Field, class, id) == value);
    PRIMITIVES(CHECK_FIELDS)

    jstring text = JNI(NewStringUTF, "text");
    id = JNI(GetFieldID, class, "fieldObject", "Ljava/lang/Object;");
    EXPECT(!JNI(GetObjectField, object, id));
    JNI(SetObjectField, object, id, text);
    EXPECT(JNI(IsSameObject, JNI(GetObjectField, object, id), text));
    id = JNI(GetStaticFieldID, class, "staticObject", "Ljava/lang/Object;");
    JNI(SetStaticObjectField, class, id, text);
    EXPECT(JNI(IsSameObject, JNI(GetStaticObjectField, class, id), text));

    id = JNI(GetFieldID, class, "fieldBoolean", "Z");
    JNI(SetBooleanField, object, id, 3);
    EXPECT(JNI(GetBooleanField, object, id) == JNI_TRUE);
}

#define DEFINE_CHECK(Name, Type, letter, member, value)                 \
    static void check_##Name##_array(JNIEnv *env) {                     \
        jarray array = JNI(New##Name##Array, 4);                        \
        EXPECT(JNI(IsInstanceOf, array, JNI(FindClass, "[" letter)));   \
        EXPECT(JNI(GetArrayLength, array) == 4);                        \
        JNI(Set##Name##ArrayRegion, array, 1, 2, (Type[]){0, value});   \
        Type *elements = JNI(Get##Name##ArrayElements, array, NULL);    \
        EXPECT(elements[1] == 0 && elements[2] == value);               \
        elements[3] = value;                                            \
        JNI(Release##Name##ArrayElements, array, elements, 0);          \
        Type read[3];                                                   \
        JNI(Get##Name##ArrayRegion, array, 1, 3, read);                 \
        EXPECT(read[0] == 0 && read[1] == value && read[2] == value);   \
    }
PRIMITIVES(DEFINE_CHECK)

static void check_release_modes(JNIEnv *env) {
    jintArray array = JNI(NewIntArray, 1);
    jboolean is_copy = JNI_FALSE;
    jint *elements = JNI(GetIntArrayElements, array, &is_copy);
    EXPECT(is_copy);
    elements[0] = 1;
    JNI(ReleaseIntArrayElements, array, elements, JNI_COMMIT);
    elements[0] = 2;
    JNI(ReleaseIntArrayElements, array, elements, JNI_ABORT);
    jint read;
    JNI(GetIntArrayRegion, array, 0, 1, &read);
    EXPECT(read == 1);

    array = JNI(NewIntArray, 0);
    elements = JNI(GetIntArrayElements, array, NULL);
    EXPECT(elements);
    JNI(ReleaseIntArrayElements, array, elements, 0);
}

JNIEXPORT void Java_JniData_checkPrimitiveArrays(JNIEnv *env, jclass class) {
#define RUN_CHECK(Name, ...) check_##Name##_array(env);
    PRIMITIVES(RUN_CHECK)
    check_release_modes(env);

    jint buffer[4] = {0};
    jintArray array = JNI(NewIntArray, 4);
    JNI(GetIntArrayRegion, array, 4, 0, NULL);
    EXPECT(!JNI(ExceptionCheck));
    JNI(GetIntArrayRegion, array, 2, 3, buffer);
    EXPECT_THROWN("java.lang.ArrayIndexOutOfBoundsException: Array region 2..5 out of bounds for length 4");
    JNI(SetIntArrayRegion, array, 0x7fffffff, 1, buffer);
    EXPECT_THROWN("java.lang.ArrayIndexOutOfBoundsException: Array region 2147483647..2147483648 out of");
    JNI(SetIntArrayRegion, array, 0, -1, buffer);
    EXPECT_THROWN("java.lang.ArrayIndexOutOfBoundsException: Length -1 is negative");
    EXPECT(!JNI(NewIntArray, -1));
    EXPECT_THROWN("java.lang.NegativeArraySizeException: -1");
}

JNIEXPORT void Java_JniData_checkObjectArrays(JNIEnv *env, jclass class) {
    jstring text = JNI(NewStringUTF, "text");
    jobjectArray array = JNI(NewObjectArray, 3, JNI(GetObjectClass, text), text);
    JNI(SetObjectArrayElement, array, 0, NULL);
    EXPECT(!JNI(GetObjectArrayElement, array, 0));
    EXPECT(JNI(IsSameObject, JNI(GetObjectArrayElement, array, 2), text));

    EXPECT(!JNI(GetObjectArrayElement, array, 3));
    EXPECT_THROWN("java.lang.ArrayIndexOutOfBoundsException: Index 3 out of bounds for length 3");
    JNI(SetObjectArrayElement, array, -1, text);
    EXPECT_THROWN("java.lang.ArrayIndexOutOfBoundsException: Index -1 out of bounds for length 3");
    JNI(SetObjectArrayElement, array, 1, class);
    EXPECT_THROWN("java.lang.ArrayStoreException: type mismatch: can not store java.lang.Class to "
                  "java.lang.String[1]");
    JNI(SetObjectArrayElement, JNI(NewObjectArray, 1, JNI(FindClass, "[[I"), NULL), 0, text);
    EXPECT_THROWN(
        "java.lang.ArrayStoreException: type mismatch: can not store java.lang.String to int[0][][]");
}

static void check_string(JNIEnv *env, jstring string, const jchar *chars, jsize length, const char *utf) {
    size_t size = (size_t)length * sizeof(jchar);
    EXPECT(JNI(GetStringLength, string) == length);
    EXPECT(JNI(GetStringUTFLength, string) == (jsize)strlen(utf));
    const jchar *got = JNI(GetStringChars, string, NULL);
    EXPECT(memcmp(got, chars, size) == 0);
    JNI(ReleaseStringChars, string, got);
    got = JNI(GetStringCritical, string, NULL);
    EXPECT(memcmp(got, chars, size) == 0);
    JNI(ReleaseStringCritical, string, got);
    const char *got_utf = JNI(GetStringUTFChars, string, NULL);
    EXPECT(strcmp(got_utf, utf) == 0);
    JNI(ReleaseStringUTFChars, string, got_utf);
}

/* The string from Java, and the same text made here in both ways. */
static void check_text(JNIEnv *env, jstring string, const jchar *chars, jsize length, const char *utf) {
    jmethodID equals = JNI(GetMethodID, JNI(GetObjectClass, string), "equals", "(Ljava/lang/Object;)Z");
    check_string(env, string, chars, length, utf);
    EXPECT(JNI(CallBooleanMethod, string, equals, JNI(NewString, chars, length)));
    EXPECT(JNI(CallBooleanMethod, string, equals, JNI(NewStringUTF, utf)));
}

JNIEXPORT void Java_JniData_checkStrings(JNIEnv *env, jclass class, jstring latin1, jstring wide) {
    check_text(env, latin1, (jchar[]){'c', 'a', 'f', 0xe9}, 4, "caf\xc3\xa9");
    check_text(env, wide, (jchar[]){'a', 0, 0x20ac, 0xd83d, 0xde00}, 5,
               "a\xc0\x80\xe2\x82\xac\xed\xa0\xbd\xed\xb8\x80");
    check_string(env, JNI(NewString, NULL, 0), (jchar[]){0}, 0, "");
    EXPECT(!JNI(NewStringUTF, NULL));

    jchar chars[2];
    char utf[8] = "garbage";
    JNI(GetStringRegion, latin1, 2, 2, chars);
    EXPECT(chars[0] == 'f' && chars[1] == 0xe9);
    JNI(GetStringUTFRegion, wide, 1, 2, utf);
    EXPECT(strcmp(utf, "\xc0\x80\xe2\x82\xac") == 0);
    JNI(GetStringRegion, latin1, 3, 2, chars);
    EXPECT_THROWN("java.lang.StringIndexOutOfBoundsException");
    JNI(GetStringUTFRegion, latin1, -1, 1, utf);
    EXPECT_THROWN("java.lang.StringIndexOutOfBoundsException");
}

JNIEXPORT void Java_JniData_fillCritically(JNIEnv *env, jclass class, jintArray array) {
    jsize length = JNI(GetArrayLength, array);
    jboolean is_copy = JNI_TRUE;
    jint *elements = JNI(GetPrimitiveArrayCritical, array, &is_copy);
    EXPECT(!is_copy);
    for (jsize i = 0; i < length; i++)
        elements[i] = i;
    JNI(ReleasePrimitiveArrayCritical, array, elements, 0);
}

JNIEXPORT jobject Java_JniData_checkBuffers(JNIEnv *env, jclass class, jobject direct, jobject heap) {
    EXPECT(JNI(GetDirectBufferCapacity, direct) == 12);
    EXPECT(*(char *)JNI(GetDirectBufferAddress, direct) == 7);
    EXPECT(JNI(GetDirectBufferCapacity, heap) == -1);
    EXPECT(!JNI(GetDirectBufferAddress, heap));
    EXPECT(!JNI(GetDirectBufferAddress, class));
    EXPECT(JNI(GetDirectBufferCapacity, NULL) == -1);

    static char memory[] = {1, 2, 3};
    EXPECT(!JNI(NewDirectByteBuffer, memory, -1));
    EXPECT_THROWN("java.lang.IllegalArgumentException");
    return JNI(NewDirectByteBuffer, memory, sizeof memory);
}
