/* Upcalls: C function pointers that run a method handle. Each is a closure of libffi. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/foreign/c_signature.h"
#include "classlib-glue/library.h"
#include "vm/heap/handles.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/jni/java_vm.h"
#include "vm/object/exception.h"
#include "vm/object/method_handle.h"
#include "vm/support/containers.h"
#include "vm/support/fatal.h"

#include <stdlib.h>

typedef struct Upcall {
    ffi_closure closure;
    CSignature *signature;
    Handle *target;
} Upcall;

static pthread_mutex_t upcalls_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const void *key; /* The function pointer. */
    Upcall *value;
} *upcalls;

static pthread_key_t detaching_key;

static void detach(void *unused) {
    (*java_vm)->DetachCurrentThread(java_vm);
}

static void create_detaching_key(void) {
    if (pthread_key_create(&detaching_key, detach) != 0)
        fatal("cannot create a key for thread-local data");
}

/* A thread that C made is a daemon from its first upcall until it ends. */
static JNIEnv *attach_for_good(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_detaching_key);
    void *env;
    if ((*java_vm)->AttachCurrentThreadAsDaemon(java_vm, &env, NULL) != JNI_OK)
        fatal("cannot attach a thread for an upcall");
    pthread_setspecific(detaching_key, env);
    return env;
}

/* The library's handle catches what its target throws, and exits. This is for what it could not catch. */
static _Noreturn void give_up(Thread *thread) {
    JNIEnv *env = thread_env(thread);
    (*env)->ExceptionDescribe(env);
    fatal("an upcall ended with an exception, which C cannot take");
}

static Value call_target(JNIEnv *env, const Upcall *upcall, const uint64_t *words) {
    ENTER_VM(env);
    if (!vm_entry.was_safe)
        fatal("a function that was linked as critical made an upcall");
    const CShape *shape = &upcall->signature->shape;
    Value arguments[shape->argument_count + 1];
    arguments[0] = object_value(upcall->target->object);
    for (unsigned i = 0; i < shape->argument_count; i++)
        arguments[i + 1].bits = words[shape->words[i]];
    Value result = call_method(thread, method_handle_entry(upcall->target->object), arguments);
    if (thread->exception)
        give_up(thread);
    return result;
}

/* The target may free its own stub, so nothing of that is read after the call. */
static void run_upcall(ffi_cif *cif, void *returned, void **parameters, void *context) {
    const Upcall *upcall = context;
    const CShape *shape = &upcall->signature->shape;
    CResult result = shape->result;
    uint64_t buffer[4], words[FIRST_STACK_WORD + shape->stack_count], *halves = returned;
    words[WORD_RESULT_BUFFER] = (uintptr_t)buffer;
    words[FIRST_INTEGER_WORD] = 0;
    for (unsigned i = 0; i < cif->nargs; i++)
        words[word_of_parameter(shape, i)] = *(const uint64_t *)parameters[i];
    Thread *thread = thread_current();
    halves[0] = call_target(thread ? thread_env(thread) : attach_for_good(), upcall, words).bits;
    if (result.count == 0) {
        halves[0] = words[FIRST_INTEGER_WORD]; /* Of a struct in memory, C wants the address back. */
    } else if (result.count == 2) {
        halves[0] = buffer[0];
        halves[1] = *second_half_in(buffer, result);
    }
}

BUILTIN("jdk/internal/foreign/abi/UpcallLinker", "makeUpcallStub",
        "(Ljava/lang/invoke/MethodHandle;Ljdk/internal/foreign/abi/ABIDescriptor;"
        "Ljdk/internal/foreign/abi/UpcallLinker$CallRegs;ZJ)J",
        make_upcall_stub) {
    const Object *moves = value_object(arguments[2]);
    CSignature *signature =
        c_signature_new(thread, (Array *)field_load(moves, library_fields.upcall_arguments),
                        (Array *)field_load(moves, library_fields.upcall_results));
    if (!signature)
        return VOID_VALUE;
    void *function;
    Upcall *upcall = ffi_closure_alloc(sizeof *upcall, &function);
    if (!upcall) {
        free(signature);
        throw_out_of_memory(thread, "Failed to allocate upcall stub");
        return VOID_VALUE;
    }
    if (ffi_prep_closure_loc(&upcall->closure, &signature->cif, run_upcall, upcall, function))
        fatal("libffi cannot make a closure");
    upcall->signature = signature;
    upcall->target = handle_new(value_object(arguments[0]));
    pthread_mutex_lock(&upcalls_lock);
    hmput(upcalls, function, upcall);
    pthread_mutex_unlock(&upcalls_lock);
    return long_value((intptr_t)function);
}

BUILTIN("jdk/internal/foreign/abi/UpcallStubs", "freeUpcallStub0", "(J)Z", free_upcall_stub) {
    const void *function = (const void *)arguments[0].j;
    pthread_mutex_lock(&upcalls_lock);
    Upcall *upcall = hmget(upcalls, function);
    (void)hmdel(upcalls, function);
    pthread_mutex_unlock(&upcalls_lock);
    if (!upcall)
        return int_value(false);
    handle_free(upcall->target);
    free(upcall->signature);
    ffi_closure_free(upcall);
    return int_value(true);
}
