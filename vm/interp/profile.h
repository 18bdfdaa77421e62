/* What the interpreter and quick code have seen at each position. They count only when there is a compiler,
 * and without locks: counts may be a little off, but a path that ran never counts zero. Nothing here stops or
 * throws. */
#pragma once

#include "vm/interp/register_code.h"
#include "vm/link/resolve.h"

typedef struct Heat {
    uint32_t calls, back_edges; /* Both saturate. */
} Heat;

Heat profile_heat(const RegisterCode *code);

/* Asks for the compiler's hooks to be called after this many more calls, or this many more back edges. */
void profile_set_alarm(RegisterCode *code, uint32_t calls, uint32_t back_edges);

/* The same, unless they are to be called sooner already. */
void profile_hasten_alarm(RegisterCode *code, uint32_t calls, uint32_t back_edges);

static inline bool profile_call_alarm_is_due(const RegisterCode *code) {
    return code->calls >= code->call_alarm;
}

static inline bool profile_loop_alarm_is_due(const RegisterCode *code) {
    return code->back_edges >= code->back_edge_alarm;
}

/* These two return whether the alarm is due. */
static inline bool profile_count_call(RegisterCode *code) {
    code->calls++;
    return profile_call_alarm_is_due(code);
}

static inline bool profile_count_back_edge(RegisterCode *code) {
    code->back_edges++;
    return profile_loop_alarm_is_due(code);
}

typedef struct BranchProfile {
    uint32_t taken, not_taken;
} BranchProfile;

/* For BRANCH_OPERATIONS. */
BranchProfile profile_branch(const RegisterCode *code, uint32_t position);

/* By index into SwitchTable.targets. */
uint32_t profile_switch(const RegisterCode *code, uint32_t position, uint32_t target_index);

enum { PROFILED_CLASSES = 3 };

/* Receivers of virtual and interface calls; operands of CHECK_CAST and INSTANCE_OF; the arrays of an
 * ARRAY_STORE of references. In order of first appearance. */
typedef struct TypeProfile {
    Class *classes[PROFILED_CLASSES];
    uint32_t counts[PROFILED_CLASSES];
    uint32_t other_count;
    bool saw_null;
} TypeProfile;

TypeProfile profile_types(const RegisterCode *code, uint32_t position);

/* Where quick code counts. */
const uint64_t *profile_call_counter(const RegisterCode *code);
const uint64_t *profile_branch_counter(const RegisterCode *code, uint32_t position, bool is_taken);
const uint64_t *profile_switch_counter(const RegisterCode *code, uint32_t position, uint32_t target_index);
const struct TypeCounters *profile_type_counters(const RegisterCode *code, uint32_t position);

/* A profile keeps no class alive. The world is stopped. */
void profile_forget_unloading(RegisterCode *code);

/* Whether an exception was raised at this position, or passed through the call there. */
bool profile_has_thrown(const RegisterCode *code, uint32_t position);

/* What an instruction has resolved to; NULL if it has not run that far, or a debugger watches the field. */
const CallTarget *profile_call_target(const RegisterCode *code, uint32_t position);
Field *profile_field(const RegisterCode *code, uint32_t position);
