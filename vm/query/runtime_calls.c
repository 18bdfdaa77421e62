#include "vm/query/runtime_calls.h"

#include "vm/classlib_hooks.h"
#include "vm/code/code_region.h"
#include "vm/code/downcall_stub.h"
#include "vm/code/exit_stub.h"
#include "vm/code/virtual_objects.h"
#include "vm/interp/arithmetic.h"
#include "vm/interp/profile.h"
#include "vm/link/class_init.h"
#include "vm/object/array.h"
#include "vm/object/elements_move.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string_parts.h"
#include "vm/query/layout.h"
#include "vm/query/quick_calls.h"
#include "vm/support/containers.h"
#include "vm/support/low_memory.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

#include <math.h>

static Object *object_in(const ExitFrame *exit, MachineRegister number) {
    return ref_decode((Ref)exit->registers[number]);
}

static uint64_t exit_poll(Thread *thread, ExitFrame *exit) {
    return thread_poll(thread);
}

/* Checks the exit's own frame, which lies a little below the place that the compiled code compared. */
static uint64_t exit_check_stack(Thread *thread, ExitFrame *exit) {
    return thread_check_stack(thread, (uintptr_t)exit);
}

static uint64_t exit_call_alarm(Thread *thread, ExitFrame *exit) {
    RegisterCode *code = (RegisterCode *)exit->registers[RDI];
    if (exit_check_stack(thread, exit) && profile_call_alarm_is_due(code))
        compiler_hooks->method_is_hot(thread, code);
    return 0;
}

static uint64_t exit_initialize(Thread *thread, ExitFrame *exit) {
    return class_initialize(thread, class_of_word((uint32_t)exit->registers[RDI]));
}

static uint64_t exit_new(Thread *thread, ExitFrame *exit) {
    virtual_objects_keep_reserve(thread);
    return ref_encode(instance_new(thread, class_of_word((uint32_t)exit->registers[RDI])));
}

static uint64_t exit_new_array(Thread *thread, ExitFrame *exit) {
    virtual_objects_keep_reserve(thread);
    return ref_encode(
        array_new(thread, class_of_word((uint32_t)exit->registers[RDI]), (int32_t)exit->registers[RSI]));
}

static uint64_t exit_new_multi_array(Thread *thread, ExitFrame *exit) {
    const Array *lengths = (const Array *)object_in(exit, RSI);
    Class *class = class_of_word((uint32_t)exit->registers[RDI]);
    return ref_encode(array_new_multi(thread, class, lengths->length, (const int32_t *)lengths->data));
}

static uint64_t exit_new_vector(Thread *thread, ExitFrame *exit) {
    virtual_objects_keep_reserve(thread);
    Array *lanes =
        array_new(thread, class_of_word((uint32_t)exit->registers[RSI]), (int32_t)exit->registers[RDX]);
    Object *box = lanes ? instance_new(thread, class_of_word((uint32_t)exit->registers[RDI])) : NULL;
    if (box)
        field_store(box, VECTOR_PAYLOAD, &lanes->object);
    return ref_encode(box);
}

static uint64_t exit_register_finalizer(Thread *thread, ExitFrame *exit) {
    return classlib_hooks.register_finalizer(thread, object_in(exit, RDI));
}

static uint64_t exit_monitor_enter(Thread *thread, ExitFrame *exit) {
    monitor_enter_unpinned(thread, object_in(exit, RDI));
    return 0;
}

static uint64_t exit_monitor_exit(Thread *thread, ExitFrame *exit) {
    return monitor_exit(thread, object_in(exit, RDI));
}

static uint64_t exit_throw(Thread *thread, ExitFrame *exit) {
    thread->exception = object_in(exit, RDI);
    return 0;
}

static uint64_t exit_throw_null(Thread *thread, ExitFrame *exit) {
    throw_null_pointer(thread);
    return 0;
}

static uint64_t exit_throw_division(Thread *thread, ExitFrame *exit) {
    throw_division_by_zero(thread);
    return 0;
}

static uint64_t exit_throw_index(Thread *thread, ExitFrame *exit) {
    throw_index_out_of_bounds(thread, (int32_t)exit->registers[RDI], (int32_t)exit->registers[RSI]);
    return 0;
}

static uint64_t exit_throw_cast(Thread *thread, ExitFrame *exit) {
    throw_class_cast(thread, object_in(exit, RDI), class_of_word((uint32_t)exit->registers[RSI]));
    return 0;
}

static uint64_t exit_throw_store(Thread *thread, ExitFrame *exit) {
    throw_array_store(thread, object_in(exit, RDI));
    return 0;
}

static uint32_t leaf_is_subtype(uint32_t class_word, uint32_t target_word) {
    return class_is_subtype(class_of_word(class_word), class_of_word(target_word));
}

static uint32_t leaf_select_method(uint32_t class_word, uint32_t method) {
    return low_address(method_select(class_of_word(class_word), low_pointer(method)));
}

static uint32_t leaf_try_array_copy(Ref source, int32_t source_index, Ref target, int32_t target_index,
                                    int32_t count) {
    return array_try_copy(ref_decode(source), source_index, ref_decode(target), target_index, count);
}

static void leaf_copy_elements(Ref target, size_t target_offset, Ref source, size_t source_offset,
                               size_t bytes) {
    elements_move((char *)ref_decode(target) + target_offset, (char *)ref_decode(source) + source_offset,
                  bytes);
}

/* Compiled code reaches only low memory with a direct call, so each function has one of these there:
 *     movabs r11, function
 *     jmp [rip + target] */
typedef struct __attribute__((packed, aligned(8))) Trampoline {
    uint8_t load_r11[2];
    const void *function;
    uint8_t jump[6];
    const void *target;
} Trampoline;

#define TRAMPOLINE(function, target) {{0x49, 0xbb}, (const void *)function, {0xff, 0x25}, (const void *)target},
#define AS_EXIT(id, function) TRAMPOLINE(function, exit_stub)
#define AS_LEAF(id, function) TRAMPOLINE(function, function)

static pthread_mutex_t placing_lock = PTHREAD_MUTEX_INITIALIZER;
static uint8_t *placed;

static uint8_t *place(const Trampoline *trampolines, size_t size) {
    uint8_t *start = code_region_allocate(size);
    if (start)
        code_region_write(start, trampolines, size);
    return start;
}

bool runtime_calls_place(void) {
    pthread_mutex_lock(&placing_lock);
    if (!placed) {
        const Trampoline trampolines[] = {EXIT_CALLS(AS_EXIT) LEAF_CALLS(AS_LEAF) QUICK_CALLS(AS_LEAF)};
        placed = place(trampolines, sizeof trampolines);
    }
    bool is_placed = placed;
    pthread_mutex_unlock(&placing_lock);
    return is_placed;
}

uint32_t runtime_call_address(RuntimeCall call) {
    return low_address(placed + call * sizeof(Trampoline));
}

uintptr_t runtime_call_target(RuntimeCall call) {
    const Trampoline *trampoline = low_pointer(runtime_call_address(call));
    return (uintptr_t)(trampoline->target == trampoline->function ? trampoline->target : trampoline);
}

uint32_t runtime_routine_address(const Routine *routine) {
    static struct {
        const Routine *key;
        uint8_t *value;
    } *places;
    pthread_mutex_lock(&placing_lock);
    uint8_t *start = hmget(places, routine);
    if (!start) {
        start = place((Trampoline[]){TRAMPOLINE(routine->function, routine->function)}, sizeof(Trampoline));
        hmput(places, routine, start);
    }
    pthread_mutex_unlock(&placing_lock);
    return low_address(start);
}
