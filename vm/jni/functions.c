/* Assembles JNI's function table, and holds the functions about the VM as a whole. */
#include "vm/jni/functions.h"

#include "vm/jni/java_vm.h"

JavaVM *java_vm;

bool jni_version_is_supported(jint version) {
    switch (version) {
    case JNI_VERSION_1_1:
    case JNI_VERSION_1_2:
    case JNI_VERSION_1_4:
    case JNI_VERSION_1_6:
    case JNI_VERSION_1_8:
    case JNI_VERSION_9:
    case JNI_VERSION_10: return true;
    default: return false;
    }
}

static jint GetVersion(JNIEnv *env) {
    return JNI_VERSION_10;
}

static jint GetJavaVM(JNIEnv *env, JavaVM **vm) {
    *vm = java_vm;
    return JNI_OK;
}

static JniTable table;

static void fill_table(void) {
    table.GetVersion = GetVersion;
    table.GetJavaVM = GetJavaVM;
    jni_add_array_functions(&table);
    jni_add_call_functions(&table);
    jni_add_class_functions(&table);
    jni_add_exception_functions(&table);
    jni_add_field_functions(&table);
    jni_add_member_functions(&table);
    jni_add_object_functions(&table);
    jni_add_reference_functions(&table);
    jni_add_string_functions(&table);
}

const JniTable *jni_function_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return &table;
}
