/* What the two passes that move guards out of loops share. */
#pragma once

#include "compiler/ir/loops.h"

/* Whether the guards of this block may be tested once before the loop instead. */
bool may_hoist_guards(const IrGraph *graph, const IrLoop *loop, const IrBlock *block,
                      const float *frequencies);
