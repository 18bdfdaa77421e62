/* jdk.internal.perf.Perf, by which the library adds counters and reads those of any VM. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/counters/counter_area.h"
#include "classlib-glue/counters/other_vms.h"
#include "classlib-glue/counters/vm_counters.h"
#include "classlib-glue/native/jni_hooks.h"
#include "vm/link/describe.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"

#include <sys/mman.h>

#define PERF "jdk/internal/perf/Perf"
#define BYTE_BUFFER "Ljava/nio/ByteBuffer;"

enum { MODE_READ_ONLY = 0 };

/* Both kinds of counter start with a name, a variability and units. */
static bool check_counter(Thread *thread, const Value *arguments, bool is_string) {
    int32_t variability = arguments[2].i, units = arguments[3].i;
    if (!arguments[1].ref)
        throw_plain(thread, EXC_NULL_POINTER);
    else if (variability != COUNTER_CONSTANT && variability != COUNTER_VARIABLE &&
             (is_string || variability != COUNTER_MONOTONIC))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "unexpected variability: %d", variability);
    else if (is_string ? units != UNITS_STRING : units < UNITS_NONE || units > UNITS_HERTZ)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "unexpected units: %d", units);
    else
        return true;
    return false;
}

static Value buffer_over(Thread *thread, const void *start, size_t size) {
    return object_value(direct_buffer_new(thread, (void *)start, (int32_t)size));
}

BUILTIN(PERF, "createLong", "(Ljava/lang/String;IIJ)" BYTE_BUFFER, create_long) {
    if (!check_counter(thread, arguments, false))
        return VOID_VALUE;
    SCOPED_TEXT name = string_to_utf8(value_object(arguments[1]));
    int64_t *place = counter_add_number(name, arguments[2].i, arguments[3].i, arguments[4].j);
    return buffer_over(thread, place, sizeof *place);
}

BUILTIN(PERF, "createByteArray", "(Ljava/lang/String;II[BI)" BYTE_BUFFER, create_byte_array) {
    const Array *initial = (const Array *)value_object(arguments[4]);
    int32_t size = arguments[5].i;
    if (!initial) {
        throw_plain(thread, EXC_NULL_POINTER);
    } else if (size < 0) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "negative length: %d", size);
    } else if (check_counter(thread, arguments, true)) {
        SCOPED_TEXT name = string_to_utf8(value_object(arguments[1]));
        char *place = counter_add_text(name, arguments[2].i, (const char *)initial->data,
                                       (size_t)initial->length, (size_t)size);
        return buffer_over(thread, place, (size_t)size);
    }
    return VOID_VALUE;
}

/* The id 0 stands for this VM. */
static Value counters_of(Thread *thread, pid_t process) {
    if (process == 0) {
        vm_counters_sample();
        return buffer_over(thread, counter_area(), COUNTER_AREA_SIZE);
    }
    size_t size;
    const uint8_t *mapping = counters_map_of(process, &size);
    if (mapping)
        return buffer_over(thread, mapping, size);
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The process %d shares no counters with this user", process);
    return VOID_VALUE;
}

/* The name of the user is only a hint, and is not needed. */
BUILTIN(PERF, "attach", "(Ljava/lang/String;II)" BYTE_BUFFER, attach_in_mode) {
    if (arguments[2].i == 0 || arguments[3].i == MODE_READ_ONLY)
        return counters_of(thread, arguments[2].i);
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "The counters of another process can only be read");
    return VOID_VALUE;
}

BUILTIN(PERF, "attach0", "(I)" BYTE_BUFFER, attach) {
    return counters_of(thread, arguments[1].i);
}

/* Only the library's cleaner calls this, once for each buffer of another process. */
BUILTIN(PERF, "detach", "(" BYTE_BUFFER ")V", detach) {
    void *start;
    int32_t size;
    if (direct_buffer_extent(value_object(arguments[1]), &start, &size))
        munmap(start, (size_t)size);
    return VOID_VALUE;
}
