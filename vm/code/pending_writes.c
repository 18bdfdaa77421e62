#include "vm/code/pending_writes.h"

#include "vm/code/native_frame.h"
#include "vm/heap/handles.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

/* thread->pending_writes is an stb_ds array of these, oldest first. It exists only while it has entries. */
typedef struct PendingWrite {
    const NativeFrame *link;
    const InlinedScope *scope;
    uint16_t number;
    Value value;
    Handle *pin; /* If the value is an object. */
} PendingWrite;

void pending_write_add(const FrameWalk *walk, uint16_t number, JavaType type, Value value) {
    Thread *thread = (Thread *)walk->thread;
    Handle *pin = type == TYPE_REFERENCE && value.ref ? handle_new(value_object(value)) : NULL;
    arrput(thread->pending_writes, ((PendingWrite){walk->link, walk->scope, number, value, pin}));
    divert_return(thread, (NativeFrame *)walk->link);
}

void pending_writes_apply(const Thread *thread, const NativeFrame *link, const InlinedScope *scope,
                          Value *registers) {
    for (ptrdiff_t i = 0; i < arrlen(thread->pending_writes); i++) {
        const PendingWrite *write = &thread->pending_writes[i];
        if (write->link == link && write->scope == scope)
            registers[write->number] = write->value;
    }
}

void pending_writes_drop(Thread *thread, const NativeFrame *link) {
    for (ptrdiff_t i = arrlen(thread->pending_writes); i-- > 0;) {
        if (thread->pending_writes[i].link != link)
            continue;
        if (thread->pending_writes[i].pin)
            handle_free(thread->pending_writes[i].pin);
        arrdel(thread->pending_writes, i);
    }
    if (arrlen(thread->pending_writes) == 0)
        arrfree(thread->pending_writes);
}
