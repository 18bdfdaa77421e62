/* Linking and initialization. A class moves LOADED -> LINKED -> INITIALIZING -> READY or FAILED, and never
 * back. Linking has no effect that cannot be repeated, so threads may do it side by side. The later changes
 * are made under one lock for all classes, which is never held while Java code runs. */
#include "vm/link/class_init.h"

#include "vm/agent_hooks.h"
#include "vm/classfile/constant_pool.h"
#include "vm/classlib_hooks.h"
#include "vm/interp/call.h"
#include "vm/link/constraints.h"
#include "vm/link/describe.h"
#include "vm/link/verification.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/fatal.h"
#include "vm/thread/safepoint.h"

static pthread_mutex_t init_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t init_ended = PTHREAD_COND_INITIALIZER;

/* Both steps recurse through the supertypes, which may be any number deep. */
static bool has_stack(Thread *thread) {
    return thread_check_stack(thread, (uintptr_t)__builtin_frame_address(0));
}

static bool become_linked(Class *class) {
    ClassState loaded = CLASS_LOADED;
    return atomic_compare_exchange_strong(&class->state, &loaded, CLASS_LINKED);
}

/* A debugger sets its breakpoints in a class when it hears of it, so no other thread may run it until then.
 */
static void become_linked_and_announce(Thread *thread, Class *class) {
    thread_lock_mutex(thread, &init_lock);
    bool is_first = become_linked(class);
    if (is_first)
        class->announcer = thread;
    pthread_mutex_unlock(&init_lock);
    if (!is_first)
        return;
    TELL_AGENTS(thread, CLASS_PREPARE, .class = class);
    thread_lock_mutex(thread, &init_lock);
    class->announcer = NULL;
    pthread_cond_broadcast(&init_ended);
    pthread_mutex_unlock(&init_lock);
}

bool class_link(Thread *thread, Class *class) {
    if (class->state != CLASS_LOADED)
        return true;
    if (!has_stack(thread) || (class->super && !class_link(thread, class->super)))
        return false;
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (!class_link(thread, class->interfaces[i]))
            return false;
    if ((class->file && !class_verify(thread, class->file)) || !constrain_overrides(thread, class))
        return false;
    if (class->file && agents_want(thread, JVMTI_EVENT_CLASS_PREPARE))
        become_linked_and_announce(thread, class);
    else
        become_linked(class);
    return true;
}

static bool set_constant_values(Thread *thread, Class *class) {
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!field_is_static(field))
            continue;
        Bytes attribute = member_attribute(field->info, "ConstantValue");
        if (!attribute.data)
            continue;
        unsigned index = read_u2(attribute.data);
        Value value = field->type == TYPE_REFERENCE
                          ? object_value(string_intern_symbol(thread, pool_text(class->file, index)))
                          : pool_number(class->file, index);
        if (thread->exception)
            return false;
        value_store((char *)class->mirror + field->offset, field->type, value);
    }
    return true;
}

static bool initialize_supertypes(Thread *thread, const Class *class) {
    if (class_is_interface(class))
        return true;
    if (class->super && !class_initialize(thread, class->super))
        return false;
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        Class *interface = class->all_interfaces[i];
        if (interface->declares_default_methods && !class_initialize(thread, interface))
            return false;
    }
    return true;
}

static Object *initializer_error_new(Thread *thread, const char *descriptor, Object *argument) {
    Class *error_class = known_class(thread, EXC_INITIALIZER);
    return error_class
               ? instance_construct(thread, error_class, descriptor, (Value[]){object_value(argument)})
               : NULL;
}

/* Tells what was thrown, where and on which thread, without keeping the throwable's objects alive. */
static Object *summarize_failure(Thread *thread, Object *thrown) {
    SCOPED_TEXT what = describe_throwable(thrown);
    const Object *name = thread->object ? field_load(thread->object, classlib_layout.thread_name) : NULL;
    SCOPED_TEXT thread_name = name ? string_to_utf8(name) : format_text("main");
    SCOPED_TEXT text = format_text("Exception %s [in thread \"%s\"]", what, thread_name);
    Object *message = string_from_text(thread, text);
    Object *summary = message ? initializer_error_new(thread, "(Ljava/lang/String;)V", message) : NULL;
    if (!summary)
        return NULL;
    Class *throwable = known_classes[KNOWN_THROWABLE];
    Value trace = call_named(thread, throwable, "getStackTrace", "()[Ljava/lang/StackTraceElement;",
                             (Value[]){object_value(thrown)});
    if (!thread->exception)
        call_named(thread, throwable, "setStackTrace", "([Ljava/lang/StackTraceElement;)V",
                   (Value[]){object_value(summary), trace});
    exception_take(thread);
    return summary;
}

/* Keeps a cause for later attempts, if heap and stack allow, and turns what is pending into an Error. */
static void handle_failure(Thread *thread, Class *class) {
    bool is_error = exception_is(thread, EXC_ERROR);
    Object *thrown = exception_take(thread);
    Object *summary = summarize_failure(thread, thrown);
    if (summary && class_retain(thread, class, summary))
        class->initializer_error = summary;
    exception_take(thread);
    Object *error = is_error ? thrown : initializer_error_new(thread, "(Ljava/lang/Throwable;)V", thrown);
    if (error)
        thread->exception = error;
}

static bool run_initialization(Thread *thread, Class *class) {
    if (set_constant_values(thread, class) && initialize_supertypes(thread, class)) {
        Method *initializer = class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V"));
        if (initializer && method_is_static(initializer))
            call_method(thread, initializer, NULL);
    }
    if (!thread->exception)
        return true;
    handle_failure(thread, class);
    return false;
}

/* An initializer stays on its carrier, and a continuation that it runs counts as the same thread. */
static bool is_in_other_hands(const Thread *thread, const Class *class) {
    if (class->state == CLASS_LINKED)
        return class->announcer && class->announcer != thread;
    return class->state == CLASS_INITIALIZING && class->initializer->carrier != thread->carrier;
}

/* Waits for any other thread's initialization, and returns the state that it finds. If that is
 * CLASS_LINKED, the initialization is now this thread's. */
static ClassState claim_initialization(Thread *thread, Class *class) {
    thread_lock_mutex(thread, &init_lock);
    while (is_in_other_hands(thread, class)) {
        thread->awaited_class = class;
        thread_wait_condition(thread, &init_ended, &init_lock);
    }
    thread->awaited_class = NULL;
    ClassState state = class->state;
    if (state == CLASS_LINKED) {
        class->initializer = thread;
        class->state = CLASS_INITIALIZING;
    }
    pthread_mutex_unlock(&init_lock);
    thread_await_resume(thread);
    return state;
}

static void end_initialization(Thread *thread, Class *class, ClassState state) {
    thread_lock_mutex(thread, &init_lock);
    class->initializer = NULL;
    class->state = state;
    pthread_cond_broadcast(&init_ended);
    pthread_mutex_unlock(&init_lock);
}

static void throw_earlier_failure(Thread *thread, const Class *class) {
    thread->exception = class->initializer_error;
    throw_caused(thread, EXC_NO_CLASS_DEF, "Could not initialize class %s", class_external_name(class));
}

bool class_run_initializer(Thread *thread, Class *class) {
    /* Only this thread can have stored itself there. An initializer comes here at each use of its class. */
    if (__atomic_load_n(&class->initializer, __ATOMIC_RELAXED) == thread)
        return true;
    if (!class_link(thread, class) || !has_stack(thread))
        return false;
    switch (claim_initialization(thread, class)) {
    case CLASS_LINKED: break;
    case CLASS_FAILED: throw_earlier_failure(thread, class); return false;
    default: return true;
    }
    bool ok = run_initialization(thread, class);
    end_initialization(thread, class, ok ? CLASS_READY : CLASS_FAILED);
    return ok;
}
