#include "vm/code/native_frame.h"

#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/exit_stub.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

#include <string.h>

/* thread->diverted_returns is an stb_ds map of these. It exists only while it has entries. */
typedef struct DivertedReturn {
    const NativeFrame *key;
    const void *value;
} DivertedReturn;

static bool is_diverted(const NativeFrame *link) {
    return link->return_address == (const void *)diverted_return_stub;
}

void divert_return(Thread *thread, NativeFrame *link) {
    if (is_diverted(link))
        return;
    hmput(thread->diverted_returns, link, link->return_address);
    link->return_address = (const void *)diverted_return_stub;
}

const void *true_return_address(const Thread *thread, const NativeFrame *link) {
    if (LIKELY(!is_diverted(link)))
        return link->return_address;
    DivertedReturn *diverted = thread->diverted_returns;
    return hmget(diverted, link);
}

void undivert_return(Thread *thread, NativeFrame *link) {
    if (!is_diverted(link))
        return;
    link->return_address = true_return_address(thread, link);
    (void)hmdel(thread->diverted_returns, link);
    if (hmlen(thread->diverted_returns) == 0)
        hmfree(thread->diverted_returns);
}

void diverted_returns_free(Thread *thread) {
    hmfree(thread->diverted_returns);
}

static uint64_t read_register(const ExitFrame *exit, unsigned number) {
    if (number == RBP)
        return (uintptr_t)exit->link->caller;
    if (number == RSP)
        return (uintptr_t)(exit->link + 1);
    return exit->registers[number];
}

uint64_t exit_read(const ExitFrame *exit, const CodeDescription *code, ValueLocation location) {
    uint64_t bits = 0;
    switch (location.kind) {
    case IN_REGISTER: return read_register(exit, location.base);
    case IN_MEMORY:
        memcpy(&bits, (const char *)read_register(exit, location.base) + location.number, sizeof bits);
        return bits;
    case IS_CONSTANT: return (uint64_t)(int64_t)location.number;
    default: return code->wide_constants[location.number];
    }
}

Value exit_read_value(const ExitFrame *exit, const CodeDescription *code, ValueLocation location,
                      Object *const *objects) {
    if (location.kind == IS_VIRTUAL)
        return object_value(objects ? objects[location.number] : NULL);
    return (Value){.bits = exit_read(exit, code, location)};
}

const ValueLocation *exit_read_scope(const ExitFrame *exit, const CodeDescription *code,
                                     const ValueLocation *location, Object *const *objects,
                                     Value *registers) {
    for (; location->kind != END_OF_SCOPE; location++)
        registers[location->target] = exit_read_value(exit, code, *location, objects);
    return location + 1;
}

void exit_drop_frame(ExitFrame *exit, const CompiledCode *code) {
    static const MachineRegister callee_saved[] = {RBX, R12, R13, R14, R15};
    NativeFrame *frame = exit->link->caller;
    for (size_t i = 0; i < COUNT_OF(callee_saved); i++) {
        int word = code->description.saved_at[callee_saved[i]];
        if (word)
            exit->registers[callee_saved[i]] = ((const uint64_t *)frame)[word];
    }
    exit->link = frame;
}

void exit_unwind(Thread *thread, ExitFrame *exit) {
    /* The loop ends at a caller written in C, and at a diverted return: both look for the exception. */
    for (const CompiledCode *code; (code = code_returned_to(exit->link->return_address));) {
        switch (code_site(code, exit->link, exit->link->return_address)->on_exception) {
        case EXCEPTION_PASSES: exit_drop_frame(exit, code); break;
        case EXCEPTION_RESTARTS:
        case EXCEPTION_DEOPTIMIZES: divert_return(thread, exit->link); return;
        case EXCEPTION_RETURNS: return;
        }
    }
}
