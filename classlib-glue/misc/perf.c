/* The library's performance counters. Each lives in private memory for the life of the process: Lungo
 * publishes no hsperfdata file, so there is nothing to attach to, as with HotSpot's -XX:-UsePerfData. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/native/jni_hooks.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"

#include <string.h>

#define PERF "jdk/internal/perf/Perf"
#define BYTE_BUFFER "Ljava/nio/ByteBuffer;"

/* The codes that sun.management.counter.Variability and Units give. */
enum { CONSTANT = 1, MONOTONIC = 2, VARIABLE = 3 };
enum { FIRST_UNITS = 1, STRING_UNITS = 5, LAST_UNITS = 6 };

/* Both kinds of counter start with a name, a variability and units. */
static bool check_counter(Thread *thread, const Value *arguments, bool is_string) {
    int32_t variability = arguments[2].i, units = arguments[3].i;
    if (!arguments[1].ref)
        throw_plain(thread, EXC_NULL_POINTER);
    else if (variability != CONSTANT && variability != VARIABLE && (is_string || variability != MONOTONIC))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "unexpected variability: %d", variability);
    else if (is_string ? units != STRING_UNITS : units < FIRST_UNITS || units > LAST_UNITS)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "unexpected units: %d", units);
    else
        return true;
    return false;
}

static Value new_counter(Thread *thread, int32_t size, const void *initial, int32_t initial_size) {
    void *memory = checked_calloc((size_t)size + 1, 1);
    memcpy(memory, initial, (size_t)(initial_size < size ? initial_size : size));
    return object_value(direct_buffer_new(thread, memory, size));
}

BUILTIN(PERF, "createLong", "(Ljava/lang/String;IIJ)" BYTE_BUFFER, create_long) {
    if (!check_counter(thread, arguments, false))
        return VOID_VALUE;
    return new_counter(thread, sizeof(int64_t), &arguments[4].j, sizeof(int64_t));
}

BUILTIN(PERF, "createByteArray", "(Ljava/lang/String;II[BI)" BYTE_BUFFER, create_byte_array) {
    const Array *initial = (const Array *)value_object(arguments[4]);
    int32_t size = arguments[5].i;
    if (!initial)
        throw_plain(thread, EXC_NULL_POINTER);
    else if (size < 0)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "negative length: %d", size);
    else if (check_counter(thread, arguments, true))
        return new_counter(thread, size, initial->data, initial->length);
    return VOID_VALUE;
}

BUILTIN(PERF, "attach", "(Ljava/lang/String;II)" BYTE_BUFFER, attach) {
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Lungo does not share performance counters between processes");
    return VOID_VALUE;
}

BUILTIN(PERF, "detach", "(" BYTE_BUFFER ")V", detach) {
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "the buffer is not attached");
    return VOID_VALUE;
}
