#include "launcher/main_method.h"

#include "vm/support/jdk_release.h"

#include <stdbool.h>

typedef struct MainForm {
    bool is_static, takes_arguments;
} MainForm;

static MainForm form_in_21(JNIEnv *env, jclass helper) {
    enum { WITHOUT_ARGUMENTS = 1, OF_INSTANCE = 2 };
    jfieldID field = (*env)->GetStaticFieldID(env, helper, "mainType", "I");
    jint type = field ? (*env)->GetStaticIntField(env, helper, field) : 0;
    return (MainForm){!(type & OF_INSTANCE), !(type & WITHOUT_ARGUMENTS)};
}

static bool read_flag(JNIEnv *env, jclass helper, const char *name) {
    jfieldID field = (*env)->ExceptionCheck(env) ? NULL : (*env)->GetStaticFieldID(env, helper, name, "Z");
    return field && (*env)->GetStaticBooleanField(env, helper, field);
}

/* The helper notes which method it has chosen. */
static MainForm chosen_form(JNIEnv *env, jclass helper) {
    if (jdk_release >= 25)
        return (MainForm){read_flag(env, helper, "isStaticMain"), !read_flag(env, helper, "noArgMain")};
    return jdk_release >= 21 ? form_in_21(env, helper) : (MainForm){true, true};
}

static void call_static_main(JNIEnv *env, jclass class, const char *descriptor, jobjectArray arguments) {
    jmethodID main = (*env)->GetStaticMethodID(env, class, "main", descriptor);
    if (main)
        (*env)->CallStaticVoidMethod(env, class, main, arguments);
}

static void call_instance_main(JNIEnv *env, jclass class, const char *descriptor, jobjectArray arguments) {
    jmethodID constructor = (*env)->GetMethodID(env, class, "<init>", "()V");
    jmethodID main = constructor ? (*env)->GetMethodID(env, class, "main", descriptor) : NULL;
    jobject instance = main ? (*env)->NewObject(env, class, constructor) : NULL;
    if (instance)
        (*env)->CallVoidMethod(env, instance, main, arguments);
}

/* A method that takes no arguments leaves them unread. */
void main_method_call(JNIEnv *env, jclass helper, jclass class, jobjectArray arguments) {
    MainForm form = chosen_form(env, helper);
    if ((*env)->ExceptionCheck(env))
        return;
    const char *descriptor = form.takes_arguments ? "([Ljava/lang/String;)V" : "()V";
    if (form.is_static)
        call_static_main(env, class, descriptor, arguments);
    else
        call_instance_main(env, class, descriptor, arguments);
}
