/* Checks of the state in which a call is made or returns, and the reports. */
#include "vm/classlib_hooks.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/locals.h"
#include "vm/support/embedder.h"

static void report(const char *severity, Check check, const char *format, va_list arguments) {
    FILE *out = vm_stdout();
    fprintf(out, "%s in native method: %s: ", severity, check.function);
    vfprintf(out, format, arguments);
    fputc('\n', out);
    if (thread_current()) {
        ENTER_VM(thread_env(thread_current()));
        classlib_hooks.print_stack(thread);
    }
    fflush(stdout);
}

void check_fail(Check check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("FATAL ERROR", check, format, arguments);
    va_end(arguments);
    vm_abort();
}

void check_warn(Check check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("WARNING", check, format, arguments);
    va_end(arguments);
}

Check check_begin(JNIEnv *env, const char *function, unsigned allowances) {
    Check check = {env, function};
    Thread *thread = thread_current();
    if (!thread)
        check_fail(check, "this thread is not attached to the VM");
    if (env != thread_env(thread))
        check_fail(check, "the JNIEnv belongs to another thread");

    JniLocals *locals = thread->jni_locals;
    if (locals->critical_depth > 0 && !(allowances & WITHIN_CRITICAL))
        check_warn(check, "JNI call made within a critical section");
    if (allowances & WITH_EXCEPTION)
        return check;
    if (!(allowances & SEES_EXCEPTION)) {
        if (thread->exception)
            check_warn(check, "JNI call made with exception pending");
        else if (locals->unchecked_call)
            check_warn(check, "JNI call made without checking for an exception from %s",
                       locals->unchecked_call);
    }
    locals->unchecked_call = NULL;
    return check;
}

void check_native_return(Thread *thread, const Method *method, jvalue result) {
    Check check = {thread_env(thread), method->info->name->text};
    JniLocals *locals = thread->jni_locals;
    if (locals->critical_depth > 0)
        check_warn(check, "returned within a critical section");
    locals->critical_depth = 0;
    locals->unchecked_call = NULL;
    if (method->result_type == TYPE_REFERENCE && !thread->exception)
        check_reference(check, result.l);
}
