/* What the policy remembers of each method. */
#pragma once

#include "compiler/ir/graph.h"

typedef struct History {
    uint8_t recompiles[TIER_COUNT]; /* Because of exits. */
    bool has_exited[TIER_COUNT];    /* Since the last compile. */
    bool is_refused[TIER_COUNT], are_loops_refused[TIER_COUNT];
    uint8_t quick_loop_exits;
    Hoisting hoisting;
    bool hoisting_has_failed; /* Since the last compile. */
    uint8_t lagging_alarms;   /* From loops in frames that are older than the method's code. */
} History;

History history_of(const RegisterCode *code);

/* For changing one. Nothing between the two may stop at a safepoint. */
History *history_open(const RegisterCode *code);
void history_close(void);

void history_forget_unloading(void);
