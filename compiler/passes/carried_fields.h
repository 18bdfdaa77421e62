/* A field that a loop both reads and writes is read once before it, and then carried in phis. The stores
 * stay, so every exit finds memory up to date. */
#pragma once

#include "compiler/ir/loops.h"

/* For a load from an invariant object: whether only plain stores to that very object can change the field. */
bool can_carry_field(const IrLoop *loop, const IrNode *load);

/* The load must be safe before the loop. Leaves replacements pending, and trivial phis. */
void carry_field(IrGraph *graph, const IrLoop *loop, const IrNode *load);
