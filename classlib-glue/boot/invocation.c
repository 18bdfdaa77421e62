/* JNI's invocation API. A process has at most one VM, and cannot make another after destroying it.
 * Each function is called from native code and returns to it, so an attached thread is safe at both ends. */
#include "classlib-glue/boot/boot.h"
#include "classlib-glue/boot/system_properties.h"
#include "classlib-glue/jvmti/agents.h"
#include "classlib-glue/jvmti/environment.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/jni/entry.h"
#include "vm/jni/java_vm.h"
#include "vm/options/options.h"
#include "vm/support/jdk_release.h"
#include "vm/thread/safepoint.h"

typedef enum VmState { VM_ABSENT, VM_STARTING, VM_RUNNING, VM_DESTROYED } VmState;

static _Atomic VmState state;

static jint attach(void **env, const JavaVMAttachArgs *arguments, bool is_daemon) {
    if (state == VM_DESTROYED)
        return JNI_ERR;
    Thread *thread = thread_current();
    if (!thread) {
        if (arguments && !jni_version_is_supported(arguments->version))
            arguments = NULL;
        thread = thread_attach(is_daemon);
        if (!java_thread_attach(thread, arguments ? arguments->name : NULL,
                                arguments ? jni_object(arguments->group) : NULL)) {
            thread_detach(thread);
            return JNI_ERR;
        }
        thread_enter_safe(thread);
    }
    *env = thread_env(thread);
    return JNI_OK;
}

static jint attach_current_thread(JavaVM *vm, void **env, void *arguments) {
    return attach(env, arguments, false);
}

static jint attach_current_thread_as_daemon(JavaVM *vm, void **env, void *arguments) {
    return attach(env, arguments, true);
}

static jint detach_current_thread(JavaVM *vm) {
    Thread *thread = thread_current();
    if (!thread || state == VM_DESTROYED)
        return JNI_OK;
    if (thread->top_frame)
        return JNI_ERR;
    thread_leave_safe(thread);
    java_thread_end(thread);
    thread_detach(thread);
    return JNI_OK;
}

static jint destroy_java_vm(JavaVM *vm) {
    void *env;
    JavaVMAttachArgs arguments = {.version = JNI_VERSION_1_2, .name = "DestroyJavaVM"};
    if (attach(&env, &arguments, false) != JNI_OK)
        return JNI_ERR;
    Thread *thread = thread_current();
    if (thread->top_frame)
        return JNI_ERR;
    thread_leave_safe(thread);
    thread->exception = NULL;
    threads_await_last(thread);
    boot_run_shutdown_hooks(thread);
    agents_stop(thread);
    java_thread_end(thread);
    thread_detach(thread);
    state = VM_DESTROYED;
    boot_prepare_exit();
    safepoint_stop_for_good(); /* Daemon threads run no more Java code. */
    return JNI_OK;
}

static jint get_env(JavaVM *vm, void **env, jint version) {
    *env = NULL;
    Thread *thread = thread_current();
    if ((version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI)
        return thread || jvmti_phase == JVMTI_PHASE_ONLOAD ? environment_new(env, version) : JNI_EDETACHED;
    if (!thread || state == VM_DESTROYED)
        return JNI_EDETACHED;
    if (!jni_version_is_supported(version))
        return JNI_EVERSION;
    *env = thread_env(thread);
    return JNI_OK;
}

static const struct JNIInvokeInterface_ functions = {
    .DestroyJavaVM = destroy_java_vm,
    .AttachCurrentThread = attach_current_thread,
    .DetachCurrentThread = detach_current_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_current_thread_as_daemon,
};

static JavaVM the_vm = &functions;

/* Version 1.1 had another structure of arguments. */
static bool takes_init_arguments(jint version) {
    if (state == VM_ABSENT)
        free(jdk_release_read(vm_home()));
    return version != JNI_VERSION_1_1 && jni_version_is_supported(version);
}

JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
    return takes_init_arguments(((JavaVMInitArgs *)arguments)->version) ? JNI_OK : JNI_EVERSION;
}

JNIEXPORT jint JNI_CreateJavaVM(JavaVM **vm, void **env, void *arguments) {
    const JavaVMInitArgs *init_arguments = arguments;
    if (!takes_init_arguments(init_arguments->version))
        return JNI_EVERSION;
    if (!atomic_compare_exchange_strong(&state, &(VmState){VM_ABSENT}, VM_STARTING))
        return JNI_EEXIST;
    system_properties_set_defaults();
    if (!options_parse(init_arguments)) {
        state = VM_ABSENT;
        return JNI_EINVAL;
    }
    java_vm = &the_vm;
    Thread *thread = boot();
    state = VM_RUNNING;
    *vm = &the_vm;
    *env = thread_env(thread);
    thread_enter_safe(thread);
    return JNI_OK;
}

JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    bool exists = state == VM_RUNNING || (state == VM_STARTING && java_vm); /* For agents. */
    if (count)
        *count = exists;
    if (exists && capacity > 0)
        vms[0] = &the_vm;
    return JNI_OK;
}
