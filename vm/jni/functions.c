/* Assembles JNI's function table, and holds the functions about the VM as a whole. */
#include "vm/jni/functions.h"

#include "vm/jni/java_vm.h"
#include "vm/jni/later_functions.h"
#include "vm/support/jdk_release.h"

JavaVM *java_vm;

static jint GetVersion(JNIEnv *env) {
    if (jdk_release >= 25)
        return JNI_VERSION_OF_24;
    return jdk_release >= 21 ? JNI_VERSION_OF_21 : JNI_VERSION_10;
}

bool jni_version_is_supported(jint version) {
    switch (version) {
    case JNI_VERSION_1_1:
    case JNI_VERSION_1_2:
    case JNI_VERSION_1_4:
    case JNI_VERSION_1_6:
    case JNI_VERSION_1_8:
    case JNI_VERSION_9:
    case JNI_VERSION_10:
    case JNI_VERSION_OF_19:
    case JNI_VERSION_OF_20:
    case JNI_VERSION_OF_21:
    case JNI_VERSION_OF_24: return version <= GetVersion(NULL);
    default: return false;
    }
}

static jint GetJavaVM(JNIEnv *env, JavaVM **vm) {
    *vm = java_vm;
    return JNI_OK;
}

static LaterJniTable whole_table;

static void fill_table(void) {
    JniTable *table = &whole_table.of_17;
    table->GetVersion = GetVersion;
    table->GetJavaVM = GetJavaVM;
    jni_add_array_functions(table);
    jni_add_call_functions(table);
    jni_add_class_functions(table);
    jni_add_exception_functions(table);
    jni_add_field_functions(table);
    jni_add_member_functions(table);
    jni_add_object_functions(table);
    jni_add_reference_functions(table);
    jni_add_string_functions(table);
}

const JniTable *jni_function_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return &whole_table.of_17;
}
