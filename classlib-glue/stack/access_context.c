/* The protection domains on the stack, for AccessController. The search ends at the innermost doPrivileged.
 */
#include "classlib-glue/builtin.h"
#include "classlib-glue/library.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame_values.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/support/containers.h"

typedef struct PrivilegedCall {
    bool is_found;
    Object *context;
    Object *caller; /* A mirror; null if native code with no Java frame made the call. */
} PrivilegedCall;

/* Escape analysis leaves the context whole, since it is passed on. */
BUILTIN("java/security/AccessController", "ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V",
        ensure_materialized) {
    return VOID_VALUE;
}

static bool is_privileged_call(const Method *method) {
    return method->info->name == SYMBOL("executePrivileged") && method->holder->loader == &boot_loader &&
           method->holder->name == SYMBOL("java/security/AccessController");
}

/* The method keeps both of these parameters alive. */
static PrivilegedCall privileged_call_at(const FrameWalk *walk) {
    enum { CONTEXT = 1, CALLER = 2 };
    FrameValues values = frame_values(walk);
    PrivilegedCall call = {true, frame_values_object(&values, CONTEXT), frame_values_object(&values, CALLER)};
    frame_values_free(&values);
    return call;
}

/* The classes on the stack keep these domains alive, but not in place. Only adjacent repeats are dropped. */
static void add_domain(Object ***domains, const Object *mirror) {
    Object *domain = mirror ? field_load(mirror, classlib_layout.mirror_protection_domain) : NULL;
    object_pin(domain);
    if (domain && (!*domains || arrlast(*domains) != domain))
        arrput(*domains, domain);
}

/* Returns the privileged call that ended the search, if one did. */
static PrivilegedCall collect_domains(const Thread *thread, Object ***domains) {
    const Class *last = NULL;
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk); last = walk.method->holder) {
        if (is_privileged_call(walk.method)) {
            PrivilegedCall call = privileged_call_at(&walk);
            add_domain(domains, call.caller);
            return call;
        }
        if (walk.method->holder != last)
            add_domain(domains, walk.method->holder->mirror);
    }
    return (PrivilegedCall){0};
}

static Array *new_domain_array(Thread *thread, Object **domains) {
    Array *array =
        array_new_of(thread, library_class_if_loaded(LIB_PROTECTION_DOMAIN), (int32_t)arrlen(domains));
    for (int32_t i = 0; array && i < array->length; i++)
        element_store(array, i, domains[i]);
    return array;
}

static Object *new_context(Thread *thread, Object **domains, PrivilegedCall call) {
    Class *class = library_class(thread, LIB_ACCESS_CONTEXT);
    Object *context = class ? instance_new(thread, class) : NULL;
    if (!context)
        return NULL;
    if (domains)
        field_store(context, library_fields.access_context_domains, new_domain_array(thread, domains));
    field_store(context, library_fields.access_context_privileged_context, call.context);
    FIELD_AT(bool, context, library_fields.access_context_is_privileged) = call.is_found;
    FIELD_AT(bool, context, library_fields.access_context_is_authorized) = true;
    return context;
}

JNIEXPORT jobject JVM_GetStackAccessControlContext(JNIEnv *env, jclass controller) {
    ENTER_VM(env);
    Object **domains = NULL;
    PrivilegedCall call = collect_domains(thread, &domains);
    if (!domains && call.is_found && !call.context)
        return NULL; /* Only privileged system code, which may do anything. */
    Object *context = new_context(thread, domains, call);
    arrfree(domains);
    return jni_local(thread, context);
}

JNIEXPORT jobject JVM_GetInheritedAccessControlContext(JNIEnv *env, jclass controller) {
    ENTER_VM(env);
    return jni_local(thread, field_load(thread->current, library_fields.thread_access_context));
}
