/* Downcalls through libffi. Peak code makes its own: see compiler/intrinsics/downcalls.c. */
#include "classlib-glue/foreign/downcalls.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/foreign/c_signature.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <jni.h>
#include <stdlib.h>

#define ENTRY_POINT "jdk/internal/foreign/abi/NativeEntryPoint"
#define STORAGES "[Ljdk/internal/foreign/abi/VMStorage;"

JNIEXPORT jboolean JVM_IsForeignLinkerSupported(void) {
    return JNI_TRUE;
}

/* What the library takes for a stub is the signature. */
BUILTIN(ENTRY_POINT, "makeDowncallStub",
        "(Ljava/lang/invoke/MethodType;Ljdk/internal/foreign/abi/ABIDescriptor;" STORAGES STORAGES "ZIZ)J",
        make_downcall_stub) {
    enum { ARGUMENT_MOVES = 2, RESULT_MOVES = 3, NEEDS_TRANSITION = 6 };
    CSignature *signature = c_signature_new(thread, (Array *)value_object(arguments[ARGUMENT_MOVES]),
                                            (Array *)value_object(arguments[RESULT_MOVES]));
    if (signature)
        signature->shape.is_critical = !arguments[NEEDS_TRANSITION].i;
    return long_value((intptr_t)signature);
}

BUILTIN(ENTRY_POINT, "freeDowncallStub0", "(J)Z", free_downcall_stub) {
    free((CSignature *)arguments[0].j);
    return int_value(true);
}

static uint64_t as_word(Value value, JavaType type) {
    if (type == TYPE_REFERENCE)
        return (uintptr_t)value_object(value);
    return type == TYPE_LONG || type == TYPE_DOUBLE ? value.bits : (uint64_t)(int64_t)value.i;
}

static Value call_with_words(CSignature *signature, uint64_t *words) {
    void *parameters[signature->cif.nargs + 1];
    for (unsigned i = 0; i < signature->cif.nargs; i++)
        parameters[i] = &words[word_of_parameter(&signature->shape, i)];
    uint64_t halves[2], *buffer = (uint64_t *)words[WORD_RESULT_BUFFER];
    ffi_call(&signature->cif, FFI_FN(words[WORD_FUNCTION]), halves, parameters);
    if (signature->shape.captures_errno)
        *(int *)words[WORD_ERRNO_PLACE] = errno;
    if (buffer) {
        *buffer = halves[0];
        *second_half_in(buffer, signature->shape.result) = halves[1];
    }
    return (Value){.bits = halves[0]};
}

/* Only a critical function gets an array's address, and no collection can start while it runs. */
Value link_to_native(Thread *thread, const Value *arguments) {
    const Method *method = thread->top_frame->method;
    /* A root for the whole call: the signature is freed with it. */
    Object *volatile entry_point = value_object(arguments[method->argument_count - 1]);
    CSignature *signature = FIELD_AT(CSignature *, entry_point, classlib_layout.entry_point_signature);
    const CShape *shape = &signature->shape;
    uint64_t words[FIRST_STACK_WORD + shape->stack_count];
    __builtin_memset(words, 0, sizeof words);
    for (unsigned i = 0; i < shape->argument_count; i++)
        words[shape->words[i]] += as_word(arguments[i], method->argument_types[i]);
    if (shape->is_critical)
        return call_with_words(signature, words);
    thread_enter_safe(thread);
    Value result = call_with_words(signature, words);
    thread_leave_safe(thread);
    entry_point = NULL;
    return result;
}
