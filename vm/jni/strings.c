/* JNI's functions for strings. */
#include "vm/classlib_hooks.h"
#include "vm/jni/functions.h"
#include "vm/jni/later_functions.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"

#include <stdlib.h>

static void report_copy(jboolean *is_copy, bool value) {
    if (is_copy)
        *is_copy = value;
}

static jstring NewString(JNIEnv *env, const jchar *chars, jsize length) {
    ENTER_VM(env);
    if (length < 0) {
        throw_new(thread, EXC_NEGATIVE_ARRAY_SIZE, "%d", length);
        return NULL;
    }
    return jni_local(thread, string_from_utf16(thread, chars, length));
}

static jstring NewStringUTF(JNIEnv *env, const char *text) {
    ENTER_VM(env);
    return text ? jni_local(thread, string_from_text(thread, text)) : NULL;
}

static jsize GetStringLength(JNIEnv *env, jstring string) {
    ENTER_VM(env);
    return string_length(jni_object(string));
}

static jlong GetStringUTFLengthAsLong(JNIEnv *env, jstring string) {
    ENTER_VM(env);
    return (jlong)string_utf8_length(jni_object(string));
}

static jsize GetStringUTFLength(JNIEnv *env, jstring string) {
    jlong length = GetStringUTFLengthAsLong(env, string);
    return length < INT32_MAX ? (jsize)length : INT32_MAX - 1; /* Callers add one for the terminator. */
}

/* Ends with a zero, which JNI does not promise but libraries expect. NULL if memory is short. */
static const jchar *copy_chars(const Object *string) {
    int32_t length = string_length(string);
    jchar *chars = malloc(((size_t)length + 1) * sizeof(jchar));
    if (chars) {
        string_get_chars(string, 0, length, chars);
        chars[length] = 0;
    }
    return chars;
}

static const jchar *GetStringChars(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER_VM(env);
    report_copy(is_copy, true);
    return copy_chars(jni_object(string));
}

static void ReleaseStringChars(JNIEnv *env, jstring string, const jchar *chars) {
    free((void *)chars);
}

static const char *GetStringUTFChars(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER_VM(env);
    report_copy(is_copy, true);
    return string_to_utf8(jni_object(string));
}

static void ReleaseStringUTFChars(JNIEnv *env, jstring string, const char *text) {
    free((void *)text);
}

static bool check_region(Thread *thread, const Object *string, jsize start, jsize count) {
    if (region_fits(start, count, string_length(string)))
        return true;
    throw_plain(thread, EXC_STRING_INDEX);
    return false;
}

static void GetStringRegion(JNIEnv *env, jstring reference, jsize start, jsize count, jchar *buffer) {
    ENTER_VM(env);
    const Object *string = jni_object(reference);
    if (check_region(thread, string, start, count) && count)
        string_get_chars(string, start, count, buffer);
}

static void GetStringUTFRegion(JNIEnv *env, jstring reference, jsize start, jsize count, char *buffer) {
    ENTER_VM(env);
    const Object *string = jni_object(reference);
    if (check_region(thread, string, start, count) && buffer)
        string_get_utf8(string, start, count, buffer);
}

/* The string's own storage if that is UTF-16; NULL if it is Latin-1, which must be widened. */
static const jchar *stored_chars(const Object *string) {
    if (!FIELD_AT(uint8_t, string, classlib_layout.string_coder))
        return NULL;
    return (const jchar *)((const Array *)field_load(string, classlib_layout.string_value))->data;
}

static const jchar *GetStringCritical(JNIEnv *env, jstring reference, jboolean *is_copy) {
    ENTER_VM(env);
    const Object *string = jni_object(reference);
    const jchar *stored = stored_chars(string);
    object_pin(field_load(string, classlib_layout.string_value));
    report_copy(is_copy, !stored);
    return stored ? stored : copy_chars(string);
}

static void ReleaseStringCritical(JNIEnv *env, jstring string, const jchar *chars) {
    if (!stored_chars(jni_object(string)))
        free((void *)chars);
}

void jni_add_string_functions(JniTable *table) {
    table->NewString = NewString;
    table->NewStringUTF = NewStringUTF;
    table->GetStringLength = GetStringLength;
    table->GetStringUTFLength = GetStringUTFLength;
    later_functions(table)->GetStringUTFLengthAsLong = GetStringUTFLengthAsLong;
    table->GetStringChars = GetStringChars;
    table->ReleaseStringChars = ReleaseStringChars;
    table->GetStringUTFChars = GetStringUTFChars;
    table->ReleaseStringUTFChars = ReleaseStringUTFChars;
    table->GetStringRegion = GetStringRegion;
    table->GetStringUTFRegion = GetStringUTFRegion;
    table->GetStringCritical = GetStringCritical;
    table->ReleaseStringCritical = ReleaseStringCritical;
}
