/* What the builder made of each call, and why. Kept only for pages and the compile log. */
#pragma once

#include "vm/support/basics.h"

typedef enum CallOutcome {
    OUTCOME_INLINED,
    OUTCOME_INTRINSIC,
    OUTCOME_ROUTINE,
    OUTCOME_CALLED,
    OUTCOME_DISPATCHED, /* The callee is found at run time. */
    OUTCOME_UNTESTED,   /* A receiver class of the profile gets no test of its own. */
    OUTCOME_EXIT,
} CallOutcome;

/* How the callee came to be known. */
typedef enum CallBinding {
    BOUND_AT_RUN_TIME,
    BOUND_STATICALLY,
    BOUND_BY_EXACT_CLASS,
    BOUND_BY_HIERARCHY,
    BOUND_BY_PROFILE,
    BOUND_BY_HANDLE,
} CallBinding;

/* Decisions are counted from 1. The number of one that inlined also stands for the copy of the callee that it
 * made, a scope; the compiled method itself is scope 0. */
typedef struct IrDecision {
    uint32_t scope, position;      /* Of the call. */
    const struct IrSymbol *callee; /* NULL if not even the declared method is known. */
    CallBinding binding;
    CallOutcome outcome;
    const char *reason;
    double frequency;    /* Calls for each run of the compiled code. */
    uint32_t node_count; /* Of the graph so far. */
} IrDecision;
