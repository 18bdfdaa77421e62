/* What libverify asks about a class file. It checks the pool's tags before it asks about an entry.
 * Texts are those of symbols that the class holds. A query enters the VM only if it may look up a symbol. */
#include "classlib-glue/verify/inference.h"
#include "vm/classfile/bytecodes.h"
#include "vm/classfile/constant_pool.h"
#include "vm/classfile/names.h"
#include "vm/jni/entry.h"

#include <string.h>

enum { NO_SUCH_MEMBER = -1 };

typedef struct ExceptionTableEntry {
    jint start, end, handler, class_index;
} ExceptionTableEntry;

static const ClassFile *file_of(jclass class) {
    return file_being_verified(jni_class(class));
}

static const MemberInfo *method_of(jclass class, jint index) {
    return &file_of(class)->methods[index];
}

static CodeAttribute code_of(jclass class, jint index) {
    return code_attribute(method_of(class, index));
}

static PoolMember member_of(jclass class, jint index) {
    return pool_member(file_of(class), (unsigned)index);
}

JNIEXPORT void JVM_ReleaseUTF(const char *text) {}

JNIEXPORT const char *JVM_GetClassNameUTF(JNIEnv *env, jclass class) {
    return jni_class(class)->name->text;
}

JNIEXPORT jint JVM_GetClassFieldsCount(JNIEnv *env, jclass class) {
    return (jint)jni_class(class)->field_count;
}

JNIEXPORT jint JVM_GetClassMethodsCount(JNIEnv *env, jclass class) {
    return (jint)jni_class(class)->method_count;
}

JNIEXPORT jint JVM_GetClassCPEntriesCount(JNIEnv *env, jclass class) {
    return file_of(class) ? file_of(class)->pool_count : 0;
}

JNIEXPORT void JVM_GetClassCPTypes(JNIEnv *env, jclass class, unsigned char *tags) {
    const ClassFile *file = file_of(class);
    for (unsigned i = 0; file && i < file->pool_count; i++)
        tags[i] = pool_tag(file, i);
}

JNIEXPORT const char *JVM_GetCPClassNameUTF(JNIEnv *env, jclass class, jint index) {
    ENTER_VM(env);
    return pool_text(file_of(class), (unsigned)index)->text;
}

JNIEXPORT const char *JVM_GetCPFieldClassNameUTF(JNIEnv *env, jclass class, jint index) {
    ENTER_VM(env);
    return JVM_GetCPClassNameUTF(env, class, member_of(class, index).owner);
}

JNIEXPORT const char *JVM_GetCPMethodClassNameUTF(JNIEnv *env, jclass class, jint index) {
    return JVM_GetCPFieldClassNameUTF(env, class, index);
}

JNIEXPORT const char *JVM_GetCPMethodNameUTF(JNIEnv *env, jclass class, jint index) {
    ENTER_VM(env);
    return member_of(class, index).name->text;
}

JNIEXPORT const char *JVM_GetCPFieldSignatureUTF(JNIEnv *env, jclass class, jint index) {
    ENTER_VM(env);
    return member_of(class, index).descriptor->text;
}

JNIEXPORT const char *JVM_GetCPMethodSignatureUTF(JNIEnv *env, jclass class, jint index) {
    return JVM_GetCPFieldSignatureUTF(env, class, index);
}

JNIEXPORT jint JVM_GetCPFieldModifiers(JNIEnv *env, jclass class, jint index, jclass holder) {
    ENTER_VM(env);
    PoolMember member = member_of(class, index);
    const Field *field = class_declared_field(jni_class(holder), member.name, member.descriptor);
    return field ? field->info->access : NO_SUCH_MEMBER;
}

JNIEXPORT jint JVM_GetCPMethodModifiers(JNIEnv *env, jclass class, jint index, jclass holder) {
    ENTER_VM(env);
    PoolMember member = member_of(class, index);
    const Method *method = class_declared_method(jni_class(holder), member.name, member.descriptor);
    return method ? method->info->access : NO_SUCH_MEMBER;
}

JNIEXPORT jint JVM_GetFieldIxModifiers(JNIEnv *env, jclass class, jint index) {
    return file_of(class)->fields[index].access;
}

JNIEXPORT jint JVM_GetMethodIxModifiers(JNIEnv *env, jclass class, jint index) {
    return method_of(class, index)->access;
}

JNIEXPORT const char *JVM_GetMethodIxNameUTF(JNIEnv *env, jclass class, jint index) {
    return method_of(class, index)->name->text;
}

JNIEXPORT const char *JVM_GetMethodIxSignatureUTF(JNIEnv *env, jclass class, jint index) {
    return method_of(class, index)->descriptor->text;
}

JNIEXPORT jboolean JVM_IsConstructorIx(JNIEnv *env, jclass class, jint index) {
    ENTER_VM(env);
    return method_of(class, index)->name == SYMBOL("<init>");
}

/* A class's methods are those of its file, and no others. */
JNIEXPORT jboolean JVM_IsVMGeneratedMethodIx(JNIEnv *env, jclass class, jint index) {
    return false;
}

JNIEXPORT jint JVM_GetMethodIxArgsSize(JNIEnv *env, jclass class, jint index) {
    const MemberInfo *method = method_of(class, index);
    return method_descriptor_slots(method->descriptor->text, method->descriptor->length) +
           !(method->access & JVM_ACC_STATIC);
}

JNIEXPORT jint JVM_GetMethodIxLocalsCount(JNIEnv *env, jclass class, jint index) {
    return code_of(class, index).max_locals;
}

JNIEXPORT jint JVM_GetMethodIxMaxStack(JNIEnv *env, jclass class, jint index) {
    return code_of(class, index).max_stack;
}

JNIEXPORT jint JVM_GetMethodIxByteCodeLength(JNIEnv *env, jclass class, jint index) {
    return (jint)code_of(class, index).bytecode.length;
}

JNIEXPORT void JVM_GetMethodIxByteCode(JNIEnv *env, jclass class, jint index, unsigned char *copy) {
    Bytes bytecode = code_of(class, index).bytecode;
    if (bytecode.data)
        memcpy(copy, bytecode.data, bytecode.length);
}

JNIEXPORT jint JVM_GetMethodIxExceptionTableLength(JNIEnv *env, jclass class, jint index) {
    return code_of(class, index).handler_count;
}

JNIEXPORT void JVM_GetMethodIxExceptionTableEntry(JNIEnv *env, jclass class, jint index, jint row,
                                                  ExceptionTableEntry *copy) {
    CodeAttribute code = code_of(class, index);
    HandlerEntry entry = handler_entry(&code, (unsigned)row);
    *copy = (ExceptionTableEntry){entry.start, entry.end, entry.handler, entry.class_index};
}

static Bytes declared_exceptions(jclass class, jint index) {
    return attribute_find(file_of(class), method_of(class, index)->attributes, "Exceptions");
}

JNIEXPORT jint JVM_GetMethodIxExceptionsCount(JNIEnv *env, jclass class, jint index) {
    Bytes list = declared_exceptions(class, index);
    return list.data ? read_u2(list.data) : 0;
}

JNIEXPORT void JVM_GetMethodIxExceptionIndexes(JNIEnv *env, jclass class, jint index, unsigned short *copy) {
    Bytes list = declared_exceptions(class, index);
    for (uint32_t at = 2; at < list.length; at += 2)
        *copy++ = read_u2(list.data + at);
}
