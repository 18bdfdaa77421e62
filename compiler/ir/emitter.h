/* Appends nodes to blocks, simplifying as it goes: it folds constants and identities, reuses equal values
 * and loads, and drops checks whose answer is known. The SSA builder and the `simplify` pass both emit
 * through it. Blocks must be started after their forward predecessors have ended. */
#pragma once

#include "compiler/ir/graph.h"

/* A set of the classes into which fields and elements are divided, one bit each. */
typedef uint32_t AliasSet;
#define ALL_ALIASES UINT32_MAX

AliasSet ir_aliases_read(const IrNode *node);
AliasSet ir_aliases_written(const IrNode *node);

typedef struct Emitter {
    IrGraph *graph;
    IrBlock *block;
    IrBlock **dominators;        /* Of `block`, by depth. */
    struct MemoryState **memory; /* By block id. */
    struct Fact **facts;         /* By node id. */
    struct KnownValue *values;
    uint32_t last_version;
} Emitter;

void emitter_free(Emitter *emitter);

/* Starts a block whose predecessors so far have all ended. If back edges are to come, `written_in_loop`
 * says what they may change. */
void emitter_start(Emitter *emitter, IrBlock *block);
void emitter_start_loop(Emitter *emitter, IrBlock *block, AliasSet written_in_loop);

/* Goes back to the end of a block that has been started. */
void emitter_resume(Emitter *emitter, IrBlock *block);

/* Returns the node's value: the node itself, now appended, or another that makes it needless. */
IrNode *emit(Emitter *emitter, IrNode *node);
#define EMIT(emitter, op, type, ...) emit(emitter, IR_NODE((emitter)->graph, op, type, __VA_ARGS__))

IrNode *emit_not(Emitter *emitter, IrNode *condition);
IrNode *emit_convert(Emitter *emitter, IrNode *value, JavaType narrow_type);
IrNode *emit_is_null(Emitter *emitter, IrNode *reference);

/* What is known at the end of the current block. */
RefFacts emitter_facts(const Emitter *emitter, const IrNode *reference);
IrNode *emitter_decide(const Emitter *emitter, IrNode *condition); /* A constant, if it is known. */

/* What is true of either. */
RefFacts ref_facts_merge(const IrGraph *graph, RefFacts one, RefFacts other);

/* What holds for each input of a phi, at the end of its predecessor. Leaves the emitter at the last. */
RefFacts emitter_phi_facts(Emitter *emitter, const IrNode *phi);

/* For emitter.c: a simpler value for the node, or NULL. It may rewrite the node's own inputs. */
IrNode *fold_arithmetic(Emitter *emitter, IrNode *node);
IrNode *fold_condition(Emitter *emitter, IrNode *node);

/* Whether every value of the int node fits the narrow type, or is not negative. */
bool ir_fits(const IrNode *node, JavaType narrow_type);
bool ir_is_non_negative(const IrNode *node);
