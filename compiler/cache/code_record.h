/* Peak code as it is kept between runs: its conditions, and then the code and its description with every
 * address taken out. Both directions need the Java state. */
#pragma once

#include "compiler/driver/compile.h"
#include "vm/query/wire.h"

/* For a job whose code is linked but not yet installed. False if the code cannot be kept. */
MUST_CHECK bool code_record_write(Wire *wire, Job *job);

typedef struct RecordOutcome {
    const char *obstacle; /* NULL if the code was installed. */
    bool is_stale;
    Hoisting hoisting; /* Of the compile, in either case. */
    uint32_t code_size;
} RecordOutcome;

/* Installs the code if its conditions hold. May stop at a safepoint. */
RecordOutcome code_record_install(Thread *thread, Wire *wire, Method *method, int32_t loop_position);
