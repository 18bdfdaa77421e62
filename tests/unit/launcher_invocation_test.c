/* JNI's invocation API, as a program that embeds the VM uses it. The tests share one VM, in this order. */
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static typeof(JNI_CreateJavaVM) *create_vm;
static typeof(JNI_GetCreatedJavaVMs) *get_created_vms;
static JavaVM *vm;

static int load_library(void **state) {
    void *library = dlopen(LUNGO_HOME "/lib/client/libjvm.so", RTLD_NOW | RTLD_GLOBAL);
    if (!library)
        return -1;
    create_vm = dlsym(library, "JNI_CreateJavaVM");
    get_created_vms = dlsym(library, "JNI_GetCreatedJavaVMs");
    return 0;
}

static jint create(jint version, char *text, bool ignores_unknown) {
    JavaVMOption option = {.optionString = text};
    JavaVMInitArgs arguments = {version, 1, &option, ignores_unknown};
    void *env;
    return create_vm(&vm, &env, &arguments);
}

static jsize vm_count(void) {
    JavaVM *found;
    jsize count = -1;
    get_created_vms(&found, 1, &count);
    return count;
}

static void creation_can_be_tried_again(void **state) {
    assert_int_equal(create(JNI_VERSION_1_1, "-Xint", false), JNI_EVERSION);
    assert_int_equal(create(JNI_VERSION_10, "-Xunknown", false), JNI_EINVAL);
    assert_int_equal(vm_count(), 0);
    assert_int_equal(create(JNI_VERSION_10, "-Xunknown", true), JNI_OK);
    assert_int_equal(vm_count(), 1);
    assert_int_equal(create(JNI_VERSION_10, "-Xint", false), JNI_EEXIST);
}

typedef struct Visit {
    jint before, with_bad_version, after;
    bool has_name, is_daemon;
} Visit;

static void *visit_vm(void *context) {
    Visit *visit = context;
    JNIEnv *env;
    void *other;
    visit->before = (*vm)->GetEnv(vm, &other, JNI_VERSION_10);
    JavaVMAttachArgs arguments = {.version = JNI_VERSION_10, .name = "visitor"};
    if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, &arguments) != JNI_OK)
        return NULL;
    visit->with_bad_version = (*vm)->GetEnv(vm, &other, 7);

    jclass class = (*env)->FindClass(env, "java/lang/Thread");
    jmethodID current = (*env)->GetStaticMethodID(env, class, "currentThread", "()Ljava/lang/Thread;");
    jobject thread = (*env)->CallStaticObjectMethod(env, class, current);
    jmethodID get_name = (*env)->GetMethodID(env, class, "getName", "()Ljava/lang/String;");
    jstring name = (*env)->CallObjectMethod(env, thread, get_name);
    const char *text = (*env)->GetStringUTFChars(env, name, NULL);
    visit->has_name = strcmp(text, "visitor") == 0;
    (*env)->ReleaseStringUTFChars(env, name, text);
    visit->is_daemon =
        (*env)->CallBooleanMethod(env, thread, (*env)->GetMethodID(env, class, "isDaemon", "()Z"));

    (*vm)->DetachCurrentThread(vm);
    visit->after = (*vm)->GetEnv(vm, &other, JNI_VERSION_10);
    return NULL;
}

static void a_native_thread_attaches_and_detaches(void **state) {
    Visit visit = {0};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, visit_vm, &visit), 0);
    pthread_join(thread, NULL);
    assert_int_equal(visit.before, JNI_EDETACHED);
    assert_int_equal(visit.with_bad_version, JNI_EVERSION);
    assert_true(visit.has_name);
    assert_true(visit.is_daemon);
    assert_int_equal(visit.after, JNI_EDETACHED);
}

static void a_destroyed_vm_is_gone(void **state) {
    assert_int_equal((*vm)->DestroyJavaVM(vm), JNI_OK);
    assert_int_equal(vm_count(), 0);
    void *env;
    assert_int_equal((*vm)->AttachCurrentThread(vm, &env, NULL), JNI_ERR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creation_can_be_tried_again),
        cmocka_unit_test(a_native_thread_attaches_and_detaches),
        cmocka_unit_test(a_destroyed_vm_is_gone),
    };
    return cmocka_run_group_tests(tests, load_library, NULL);
}
