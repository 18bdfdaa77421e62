/* A function here that fails leaves an exception pending, which detaching the thread then reports. */
#include "launcher/launch.h"

#include "launcher/help.h"
#include "launcher/main_method.h"
#include "launcher/support.h"

#include <pthread.h>
#include <stdlib.h>

enum { DEFAULT_STACK_SIZE = 1 << 20, MAX_STACK_SIZE = 1 << 30, VM_STACK_SIZE = 256 << 10 };

static const char helper_class[] = "sun/launcher/LauncherHelper";

typedef struct Launch {
    const VmLibrary *library;
    const CommandLine *line;
    int status;
} Launch;

static bool has_failed(JNIEnv *env) {
    return (*env)->ExceptionCheck(env);
}

/* Calls a static method that returns an object or nothing. Does nothing after a failure. */
static jobject call_static(JNIEnv *env, const char *class_name, const char *name, const char *descriptor,
                           ...) {
    jclass class = has_failed(env) ? NULL : (*env)->FindClass(env, class_name);
    jmethodID method = class ? (*env)->GetStaticMethodID(env, class, name, descriptor) : NULL;
    if (!method)
        return NULL;
    va_list arguments;
    va_start(arguments, descriptor);
    jobject result = NULL;
    if (text_ends_with(descriptor, ")V"))
        (*env)->CallStaticVoidMethodV(env, class, method, arguments);
    else
        result = (*env)->CallStaticObjectMethodV(env, class, method, arguments);
    va_end(arguments);
    (*env)->DeleteLocalRef(env, class);
    return has_failed(env) ? NULL : result;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

/* Decodes text that is in the locale's encoding. */
static jstring platform_string(JNIEnv *env, const char *text) {
    if (has_failed(env))
        return NULL;
    if (is_ascii(text))
        return (*env)->NewStringUTF(env, text);
    jsize length = (jsize)strlen(text);
    jbyteArray bytes = (*env)->NewByteArray(env, length);
    if (!bytes)
        return NULL;
    (*env)->SetByteArrayRegion(env, bytes, 0, length, (const jbyte *)text);
    jstring string =
        call_static(env, helper_class, "makePlatformString", "(Z[B)Ljava/lang/String;", true, bytes);
    (*env)->DeleteLocalRef(env, bytes);
    return string;
}

static jobjectArray platform_strings(JNIEnv *env, const char **words) {
    jclass string_class = (*env)->FindClass(env, "java/lang/String");
    jobjectArray array = (*env)->NewObjectArray(env, (jsize)arrlen(words), string_class, NULL);
    for (jsize i = 0; array && i < arrlen(words); i++) {
        jstring string = platform_string(env, words[i]);
        if (!string)
            return NULL;
        (*env)->SetObjectArrayElement(env, array, i, string);
        (*env)->DeleteLocalRef(env, string);
    }
    return array;
}

/* The helper itself reports a class or method that is missing or unsuitable, and exits. */
static void run_program(JNIEnv *env, const CommandLine *line) {
    trace("Loading the main class of '%s'", line->target);
    jclass class =
        call_static(env, helper_class, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;", true,
                    line->mode, platform_string(env, line->target));
    if (!class || line->action == ACTION_DRY_RUN)
        return;
    jobjectArray arguments = platform_strings(env, line->program_arguments);
    jclass helper = arguments ? (*env)->FindClass(env, helper_class) : NULL;
    if (!helper)
        return;
    trace("Calling main");
    for (ptrdiff_t i = 0; i < arrlen(line->program_arguments); i++)
        trace("    argv[%2td] = '%s'", i, line->program_arguments[i]);
    main_method_call(env, helper, class, arguments);
}

/* Returns whether all went well. */
static bool act(JNIEnv *env, const CommandLine *line) {
    if (line->settings_option) {
        call_static(env, helper_class, "showSettings", "(ZLjava/lang/String;JJJ)V", true,
                    platform_string(env, line->settings_option), line->initial_heap_size, line->max_heap_size,
                    line->stack_size);
    }
    if (line->shows_version || line->action == ACTION_VERSION)
        call_static(env, "java/lang/VersionProps", "print", "(Z)V", !line->prints_to_stdout);

    switch (line->action) {
    case ACTION_RUN:
    case ACTION_DRY_RUN:
        if (!line->target) {
            help_print(stderr);
            return false;
        }
        run_program(env, line);
        break;
    case ACTION_LIST_MODULES: call_static(env, helper_class, "listModules", "()V"); break;
    case ACTION_DESCRIBE_MODULE:
        call_static(env, helper_class, "describeModule", "(Ljava/lang/String;)V",
                    platform_string(env, line->target));
        break;
    default: break; /* Modules are validated as the VM boots. */
    }
    return !has_failed(env);
}

static JavaVM *create_vm(const Launch *launch, JNIEnv **env) {
    char **texts = launch->line->vm_options;
    JavaVMInitArgs arguments = {.version = JNI_VERSION_1_8};
    if (launch->library->get_default_arguments(&arguments) != JNI_OK)
        fail("Error: This VM does not support JNI 1.8.");
    arguments.nOptions = (jint)arrlen(texts);
    arguments.options = NULL;
    trace("JavaVM args:");
    for (jint i = 0; i < arguments.nOptions; i++) {
        trace("    option[%2d] = '%s'", i, texts[i]);
        arrput(arguments.options, ((JavaVMOption){.optionString = texts[i]}));
    }
    JavaVM *vm;
    if (launch->library->create_vm(&vm, (void **)env, &arguments) != JNI_OK) {
        fail("Error: Could not create the Java Virtual Machine.\n"
             "Error: A fatal exception has occurred. Program will exit.");
    }
    arrfree(arguments.options);
    jsize count = 0;
    launch->library->get_created_vms(&vm, 1, &count);
    trace("Created %d VM", count);
    return vm;
}

static void *main_thread(void *context) {
    Launch *launch = context;
    JNIEnv *env;
    JavaVM *vm = create_vm(launch, &env);
    launch->status = act(env, launch->line) ? EXIT_SUCCESS : EXIT_FAILURE;
    /* To the program, its main thread now ends; threads that have joined it go on. */
    (*vm)->DetachCurrentThread(vm);
    trace("Waiting for non-daemon threads");
    (*vm)->DestroyJavaVM(vm);
    return NULL;
}

int launch(const VmLibrary *library, const CommandLine *line) {
    Launch launch = {.library = library, .line = line};
    /* The VM has to start in order to refuse a size that is out of range. */
    size_t java_size =
        line->stack_size && line->stack_size <= MAX_STACK_SIZE ? line->stack_size : DEFAULT_STACK_SIZE;
    /* As for the threads that the VM starts: its own frames need room beside those of Java. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 2 * java_size + VM_STACK_SIZE);
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, main_thread, &launch);
    if (error)
        fail("Error: Could not start the main thread: %s", strerror(error));
    pthread_attr_destroy(&attributes);
    pthread_join(thread, NULL);
    return launch.status;
}
