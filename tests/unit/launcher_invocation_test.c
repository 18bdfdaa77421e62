/* JNI's invocation API, as a program that embeds the VM uses it. The tests of the hooks make a VM in a child
 * process; the others then share one, in this order. */
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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

enum { STATUS_FROM_EXIT_HOOK = 100, STATUS_FROM_ABORT_HOOK = 50 };

static FILE *hooked_output;

static jint print_hook(FILE *stream, const char *format, va_list arguments) {
    jint length = vfprintf(hooked_output, format, arguments);
    fflush(hooked_output);
    return length;
}

static void exit_hook(jint status) {
    _exit(STATUS_FROM_EXIT_HOOK + status);
}

static void abort_hook(void) {
    _exit(STATUS_FROM_ABORT_HOOK);
}

/* A child makes a VM with the hooks and `option`, and runs `use`. If it cannot, its status is JNI's error. */
static void expect_of_child(char *option, void (*use)(JNIEnv *env), int status, const char *text) {
    hooked_output = tmpfile();
    pid_t child = fork();
    if (child == 0) {
        JavaVMOption options[] = {
            {"vfprintf", print_hook}, {"exit", exit_hook}, {"abort", abort_hook}, {option}};
        JNIEnv *env;
        jint error = create_vm(&vm, (void **)&env, &(JavaVMInitArgs){JNI_VERSION_10, 4, options});
        if (error == JNI_OK && use)
            use(env);
        _exit(-error);
    }
    int ending;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(WIFEXITED(ending));
    assert_int_equal(WEXITSTATUS(ending), status);
    char output[4096] = "";
    assert_true(pread(fileno(hooked_output), output, sizeof output - 1, 0) >= 0);
    assert_non_null(strstr(output, text));
    fclose(hooked_output);
}

static void exit_with_seven(JNIEnv *env) {
    jclass system = (*env)->FindClass(env, "java/lang/System");
    (*env)->CallStaticVoidMethod(env, system, (*env)->GetStaticMethodID(env, system, "exit", "(I)V"), 7);
}

static void give_up(JNIEnv *env) {
    (*env)->FatalError(env, "100% lost");
}

static void messages_go_to_the_print_hook(void **state) {
    expect_of_child("-Xunknown%s", NULL, -JNI_EINVAL, "Unrecognized option: -Xunknown%s\n");
    expect_of_child("-Xmx1q", NULL, -JNI_EINVAL, "Invalid maximum heap size: -Xmx1q\n");
}

static void system_exit_calls_the_exit_hook(void **state) {
    expect_of_child("-XX:+PrintFlagsFinal", exit_with_seven, STATUS_FROM_EXIT_HOOK + 7, "[Global flags]");
}

static void failures_call_the_abort_hook(void **state) {
    expect_of_child("-Xint", give_up, STATUS_FROM_ABORT_HOOK, "FATAL ERROR in native method: 100% lost\n");
    expect_of_child("-Xmx1k", NULL, STATUS_FROM_ABORT_HOOK, "Too small maximum heap");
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

static atomic_long daemon_calls;

static void *call_for_ever(void *context) {
    JNIEnv *env;
    if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, NULL) != JNI_OK)
        _exit(1);
    jclass class = (*env)->FindClass(env, "java/lang/Thread");
    jmethodID yield = (*env)->GetStaticMethodID(env, class, "yield", "()V");
    for (;; daemon_calls++)
        (*env)->CallStaticVoidMethod(env, class, yield);
}

static void a_destroyed_vm_is_gone(void **state) {
    pthread_t daemon;
    assert_int_equal(pthread_create(&daemon, NULL, call_for_ever, NULL), 0);
    while (daemon_calls == 0)
        usleep(1000);
    assert_int_equal((*vm)->DestroyJavaVM(vm), JNI_OK);
    /* A call that had already returned may still be counted. */
    long calls = daemon_calls;
    usleep(50000);
    assert_in_range(daemon_calls, calls, calls + 1);
    assert_int_equal(vm_count(), 0);
    void *env;
    assert_int_equal((*vm)->AttachCurrentThread(vm, &env, NULL), JNI_ERR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_go_to_the_print_hook),
        cmocka_unit_test(system_exit_calls_the_exit_hook),
        cmocka_unit_test(failures_call_the_abort_hook),
        cmocka_unit_test(creation_can_be_tried_again),
        cmocka_unit_test(a_native_thread_attaches_and_detaches),
        cmocka_unit_test(a_destroyed_vm_is_gone),
    };
    return cmocka_run_group_tests(tests, load_library, NULL);
}
