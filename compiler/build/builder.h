/* The builder's state, for compiler/build/ and the intrinsics. */
#pragma once

#include "compiler/build/flow.h"
#include "compiler/ir/emitter.h"

/* A path that has ended, for now, at the end of `block`, and waits to be merged with others. */
typedef struct Edge {
    IrBlock *block;
    IrNode **values;
    IrState *checkpoint, *restart;
} Edge;

/* A method being walked: the one to compile, or one that is inlined. */
typedef struct Scope {
    struct Scope *caller;
    IrState *caller_state;
    uint32_t number; /* See IrDecision. */
    uint16_t callers_origin;
    bool is_in_handle; /* It or a caller is a lambda form. */
    IrSymbol *method;
    const RegisterCode *code;
    Flow flow;
    /* One for each register, and a last one for the exception that a handler is about to catch. */
    IrNode **registers;
    const FlowBlock *block;
    uint32_t position;
    Edge *returns;
    double frequency_per_count;
    double frequency; /* Of the present block, for each run of the compiled code. */
} Scope;

typedef struct Builder {
    IrGraph *graph;
    Query *query;
    Emitter emitter;
    Scope *scope;
    bool is_reachable; /* False once the present path has ended. */
    bool speculates, counts;
    /* Nothing that counts has happened since this state, so a guard can exit to it and let the interpreter
     * repeat the steps in between. Sharing exits that way makes LLVM's work much smaller. */
    IrState *checkpoint;
    /* Likewise, but as late as can be: where an allocation that escape analysis has moved resumes. */
    IrState *restart;
    bool has_allocated;
    uint32_t excused_nodes; /* They do not count against the budgets for inlining. */
    const char *failure;
    struct {
        uintptr_t key; /* The address of the class, method, field or object. */
        IrSymbol *value;
    } *symbols;
} Builder;

static inline const Instruction *current_instruction(const Builder *builder) {
    return &builder->scope->code->instructions[builder->scope->position];
}

static inline bool is_quick(const Builder *builder) {
    return builder->graph->tier == TIER_QUICK;
}

/* Whether Thread.currentThread() may change within the code. Only such code inlines methods that change it.
 */
static inline bool may_change_thread(const Builder *builder) {
    const Scope *outermost = builder->scope;
    while (outermost->caller)
        outermost = outermost->caller;
    return outermost->method->method.facts.marks & MARK_CHANGES_THREAD;
}

static inline bool has_thrown_here(const Builder *builder) {
    return query_has_thrown(builder->scope->code, builder->scope->position);
}

/* symbols.c */
IrSymbol *class_symbol(Builder *builder, Class *class); /* NULL for NULL. */
IrSymbol *method_symbol(Builder *builder, Method *method);
IrSymbol *field_symbol(Builder *builder, Field *field);
IrNode *class_node(Builder *builder, Class *class);
IrNode *object_node(Builder *builder, Ref object);
IrNode *value_node(Builder *builder, JavaType type, Value value);
RefFacts declared_facts(Builder *builder, const Class *user, const char *descriptor);

/* paths.c: emitting, and splitting and merging paths. */
IrNode *build(Builder *builder, IrNode *node);
#define BUILD(builder, op, type, ...) build(builder, IR_NODE((builder)->graph, op, type, __VA_ARGS__))

void end_path(Builder *builder, IrNode *last);

/* Goes on along the path where the condition holds, and returns the other. */
Edge split_path(Builder *builder, IrNode *condition, double holds_weight, double fails_weight);
Edge start_successor(Builder *builder, IrBlock *from, double weight);

/* Ends the present path, with a copy of `values`. */
Edge suspend_path(Builder *builder, IrNode *const *values, size_t count);
void resume_path(Builder *builder, Edge edge);

/* Goes on from all the edges, with `count` merged values written to `values`. Frees the stb_ds array. */
void merge_paths(Builder *builder, Edge *edges, IrNode **values, size_t count);

/* states.c */
IrState *state_before(Builder *builder, const Scope *scope);
IrState *state_across(Builder *builder, const Scope *scope);

/* At the start of an instruction that may let an object escape. */
void note_restart(Builder *builder, const Scope *scope);

/* Deoptimizes unless the condition holds. The interpreter must then record in the profile what happened. */
void build_guard(Builder *builder, IrNode *condition, ExitReason reason);
void build_deoptimize(Builder *builder, ExitReason reason);

/* exceptions.c */

/* Emits a node that can stop or throw. With `completes` it is the last step of its instruction. */
IrNode *build_site(Builder *builder, IrNode *node, bool completes);

/* Unless the condition holds, throws through the runtime call with these arguments, which may be NULL. */
void build_check(Builder *builder, IrNode *condition, RuntimeCall thrower, IrNode *first, IrNode *second);
void build_null_check(Builder *builder, IrNode *reference);
void build_throw(Builder *builder, IrNode *exception);

/* scope.c */
void jump_to(Builder *builder, Scope *scope, uint32_t position);

/* Walks a method from the given registers, or at `position` for a loop entry. Returns its result. */
IrNode *build_scope(Builder *builder, Scope *scope, uint32_t position);
Scope scope_new(Builder *builder, IrSymbol *method, uint32_t position);

typedef struct Arguments {
    IrNode **values;
    uint32_t count;
} Arguments;

/* instructions.c, objects.c, calls.c, routines.c */
IrNode *build_call(Builder *builder, IrNode *target, const IrSymbol *declared, Arguments arguments);
IrNode *build_routine(Builder *builder, IrSymbol *callee, Arguments arguments);
void build_instruction(Builder *builder, const Instruction *instruction);
IrNode *read_register(Builder *builder, uint16_t index);
IrNode *build_object_instruction(Builder *builder, const Instruction *instruction);
IrNode *build_invoke(Builder *builder, const Instruction *instruction);

bool rely_on_initialization(IrSymbol *class); /* False if it is not over. */
void build_initialize(Builder *builder, IrSymbol *class);
IrNode *build_field_load(Builder *builder, IrNode *object, IrSymbol *field);
void build_field_store(Builder *builder, IrNode *object, IrSymbol *field, IrNode *value);
IrNode *build_class_of(Builder *builder, IrNode *object);
IrNode *build_class_detail(Builder *builder, IrNode *class, int offset, JavaType narrow_type);
IrNode *build_instance_of(Builder *builder, IrNode *object, IrNode *class, bool null_answer);
void build_unchecked_store(Builder *builder, IrNode *array, IrNode *index, IrNode *value, JavaType type);
RefFacts facts_of_new(IrSymbol *class); /* NULL if the class is not known. */
IrNode *build_new(Builder *builder, IrSymbol *class);
IrNode *build_new_array(Builder *builder, IrNode *class, JavaType element_type, IrNode *length,
                        bool completes);

/* multi_arrays.c */
IrNode *build_new_multi_array(Builder *builder, const Instruction *instruction, IrSymbol *class);

/* Deoptimizes for null too. */
void guard_exact_class(Builder *builder, IrNode *object, IrSymbol *class);

/* If the profile has seen just one class here, and never null, makes sure of that. Or adds to the profile. */
void speculate_on_class(Builder *builder, IrNode *object);

/* A field that Java code cannot name, or whose value may change unseen. */
IrNode *build_hidden_load(Builder *builder, IrNode *object, uint32_t offset, JavaType type);

/* counting.c. Each does nothing, or makes a node that does not count, unless the builder counts. */
IrNode *new_counting_node(Builder *builder, IrOp poll_or_check_stack, bool counts);
void count_inlined_call(Builder *builder, const Scope *callee);
void count_branch(Builder *builder, IrNode *is_taken);
void count_case(Builder *builder, uint32_t target_index);
void count_class(Builder *builder, IrNode *object);

/* inlining.c */

/* A method that a call may run. */
typedef struct Callee {
    IrSymbol *method;
    CallBinding binding;
    double share; /* Of the site's calls. */
} Callee;

typedef struct Verdict {
    bool inlines;
    const char *reason;
} Verdict;

Verdict judge_inlining(const Builder *builder, const IrSymbol *callee, double share);

/* Why a method with this flow cannot be inlined after all, or NULL. */
const char *objection_to_flow(const Builder *builder, const Flow *flow);

/* For the present call. Returns the decision's number, or 0 if the graph keeps none. */
uint32_t note_decision(const Builder *builder, Callee callee, CallOutcome outcome, const char *reason);
