/* The natives of jdk.internal.vm.Continuation. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/jvmti/agents.h"
#include "classlib-glue/library.h"
#include "classlib-glue/releases/release.h"
#include "classlib-glue/routines/routines.h"
#include "classlib-glue/virtual/virtual_threads.h"
#include "vm/heap/handles.h"
#include "vm/interp/debugging.h"
#include "vm/jni/entry.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/support/flags.h"
#include "vm/thread/continuation/continuation.h"

#define CONTINUATION "jdk/internal/vm/Continuation"

static Method *entry;

/* The library asserts that a parked continuation has a chunk of stack that is not empty. All share this one.
 */
static Handle *stand_in_chunk;

/* Otherwise the library gives each virtual thread a platform thread, which a debugger can stop and step. */
JNIEXPORT jboolean JVM_IsContinuationsSupported(void) {
    return flags.use_continuations && !is_debuggable && !agents_follow_virtual_threads;
}

JNIEXPORT void JVM_RegisterContinuationMethods(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    entry = class_declared_method(jni_class(class), SYMBOL("enter"), SYMBOL("(L" CONTINUATION ";Z)V"));
    Class *chunk_class = library_class(thread, LIB_STACK_CHUNK);
    Object *chunk = chunk_class ? instance_new(thread, chunk_class) : NULL;
    if (chunk) {
        FIELD_AT(int32_t, chunk, library_fields.chunk_top) = 1;
        stand_in_chunk = handle_new(chunk);
    }
}

BUILTIN(CONTINUATION, "enterSpecial", "(L" CONTINUATION ";ZZ)V", enter_special) {
    Object *continuation = value_object(arguments[0]);
    ContinuationKind virtual_kind =
        release->unmounts_in_monitors ? CONTINUATION_VIRTUAL_WITH_MONITORS : CONTINUATION_VIRTUAL;
    /* No card is needed for null, or for an object that has a handle. */
    Ref *tail = &FIELD_AT(Ref, continuation, library_fields.continuation_tail);
    ref_store_unmarked(tail, 0);
    if (!continuation_run(thread, continuation, arguments[2].i ? virtual_kind : CONTINUATION_PLAIN, entry))
        return VOID_VALUE;
    ref_store_unmarked(tail, ref_encode(stand_in_chunk->object));
    Continuation *record = continuation_of(continuation);
    Object *successor = record->successor;
    if (successor) {
        record->successor = NULL;
        virtual_thread_unblock_now(thread, successor);
    }
    return VOID_VALUE;
}

BUILTIN(CONTINUATION, "doYield", "()I", do_yield) {
    PinReason reason = continuation_pin_reason(thread);
    if (reason == NOT_PINNED)
        continuation_yield(thread);
    return int_value(reason);
}

BUILTIN(CONTINUATION, "isPinned0", "(Ljdk/internal/vm/ContinuationScope;)I", is_pinned) {
    return int_value(thread->continuation ? continuation_pin_reason(thread) : NOT_PINNED);
}

ROUTINE(ROUTINE_WRITES, CONTINUATION, "pin", "()V", add_pin, void) {
    Thread *thread = thread_current();
    thread->requested_pins += thread->continuation != NULL;
    return 0;
}

ROUTINE(ROUTINE_WRITES, CONTINUATION, "unpin", "()V", try_unpin, void) {
    Thread *thread = thread_current();
    if (thread->requested_pins == 0)
        return thread->continuation ? ROUTINE_DECLINES : 0;
    thread->requested_pins--;
    return 0;
}

BUILTIN(CONTINUATION, "pin", "()V", pin) {
    add_pin();
    return VOID_VALUE;
}

BUILTIN(CONTINUATION, "unpin", "()V", unpin) {
    if (try_unpin() == ROUTINE_DECLINES)
        throw_new(thread, EXC_ILLEGAL_STATE, "Not pinned");
    return VOID_VALUE;
}
