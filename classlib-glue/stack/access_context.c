/* The protection domains on the stack, for AccessController. The search ends at the innermost doPrivileged
 * and needs that call's arguments, so executePrivileged is a builtin which records them: no walk has to dig
 * values out of interpreted or compiled frames. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/library.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/support/containers.h"

typedef struct PrivilegedCall {
    Object *context;
    Object *caller; /* A mirror; null if native code with no Java frame made the call. */
} PrivilegedCall;

/* The arguments are the action, the context and the caller. `run` caches the action interface's method. */
static Value run_privileged(Thread *thread, const Value *arguments, const Symbol *interface_name,
                            Method *_Atomic *run) {
    if (!*run) {
        Class *interface = class_load(thread, &boot_loader, interface_name);
        if (!interface)
            return VOID_VALUE;
        *run = class_declared_method(interface, SYMBOL("run"), SYMBOL("()Ljava/lang/Object;"));
    }
    Method *selected = call_select(thread, *run, value_object(arguments[0]));
    if (!selected)
        return VOID_VALUE;
    PrivilegedCall call = {.context = value_object(arguments[1]), .caller = value_object(arguments[2])};
    const PrivilegedCall *outer = thread->privileged_call;
    thread->privileged_call = &call;
    Value result = call_method_unpinned(thread, selected, arguments);
    thread->privileged_call = outer;
    return result;
}

#define EXECUTE_DESCRIPTOR(action) \
    "(L" action ";Ljava/security/AccessControlContext;Ljava/lang/Class;)Ljava/lang/Object;"

BUILTIN("java/security/AccessController", "executePrivileged",
        EXECUTE_DESCRIPTOR("java/security/PrivilegedAction"), execute_action) {
    static Method *_Atomic run;
    return run_privileged(thread, arguments, SYMBOL("java/security/PrivilegedAction"), &run);
}

BUILTIN("java/security/AccessController", "executePrivileged",
        EXECUTE_DESCRIPTOR("java/security/PrivilegedExceptionAction"), execute_exception_action) {
    static Method *_Atomic run;
    return run_privileged(thread, arguments, SYMBOL("java/security/PrivilegedExceptionAction"), &run);
}

/* The classes on the stack keep these domains alive, but not in place. Only adjacent repeats are dropped. */
static void add_domain(Object ***domains, const Object *mirror) {
    Object *domain = mirror ? field_load(mirror, classlib_layout.mirror_protection_domain) : NULL;
    object_pin(domain);
    if (domain && (!*domains || arrlast(*domains) != domain))
        arrput(*domains, domain);
}

/* Returns the privileged call that ended the search, or NULL. */
static const PrivilegedCall *collect_domains(const Thread *thread, Object ***domains) {
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        Builtin builtin = walk.method->builtin;
        if (builtin == execute_action || builtin == execute_exception_action) {
            add_domain(domains, walk.thread->privileged_call->caller);
            return walk.thread->privileged_call;
        }
        add_domain(domains, walk.method->holder->mirror);
    }
    return NULL;
}

static Array *new_domain_array(Thread *thread, Object **domains) {
    Array *array =
        array_new_of(thread, library_class_if_loaded(LIB_PROTECTION_DOMAIN), (int32_t)arrlen(domains));
    for (int32_t i = 0; array && i < array->length; i++)
        element_store(array, i, domains[i]);
    return array;
}

static Object *new_context(Thread *thread, Object **domains, const PrivilegedCall *call) {
    Class *class = library_class(thread, LIB_ACCESS_CONTEXT);
    Object *context = class ? instance_new(thread, class) : NULL;
    if (!context)
        return NULL;
    if (domains)
        field_store(context, library_fields.access_context_domains, new_domain_array(thread, domains));
    field_store(context, library_fields.access_context_privileged_context, call ? call->context : NULL);
    FIELD_AT(bool, context, library_fields.access_context_is_privileged) = call != NULL;
    FIELD_AT(bool, context, library_fields.access_context_is_authorized) = true;
    return context;
}

JNIEXPORT jobject JVM_GetStackAccessControlContext(JNIEnv *env, jclass controller) {
    ENTER_VM(env);
    Object **domains = NULL;
    const PrivilegedCall *call = collect_domains(thread, &domains);
    if (!domains && call && !call->context)
        return NULL; /* Only privileged system code, which may do anything. */
    Object *context = new_context(thread, domains, call);
    arrfree(domains);
    return jni_local(thread, context);
}

JNIEXPORT jobject JVM_GetInheritedAccessControlContext(JNIEnv *env, jclass controller) {
    ENTER_VM(env);
    return jni_local(thread, field_load(thread->current, library_fields.thread_access_context));
}
