/* The function, its blocks and its phis. */
#include "compiler/llvm/lowering.h"

#include <stdio.h>

/* Where an argument comes: as a parameter or, counted from 0, in a word above the return address. */
typedef struct ArgumentPlace {
    bool is_parameter;
    unsigned index;
} ArgumentPlace;

/* FastISel takes no parameter from the stack, so quick code declares none and reads them itself. */
static ArgumentPlace place_of_argument(const Lowering *lowering, unsigned number) {
    const MethodFacts *method = &lowering->graph->method->method.facts;
    unsigned integers = 0, vectors = 0, on_stack = 0;
    for (unsigned i = 0;; i++) {
        bool has_register = type_is_floating(method->argument_types[i]) ? vectors++ < VECTOR_ARGUMENT_COUNT
                                                                        : integers++ < INTEGER_ARGUMENT_COUNT;
        bool is_parameter = has_register || !lowering->is_quick;
        if (i == number)
            return (ArgumentPlace){is_parameter, is_parameter ? 1 + i - on_stack : on_stack};
        on_stack += !is_parameter;
    }
}

static void declare_function(Lowering *lowering, unsigned index) {
    const MethodFacts *method = &lowering->graph->method->method.facts;
    LLVMTypeRef parameters[method->argument_count + 2];
    unsigned count = 0;
    parameters[count++] = lowering->pointer;
    if (lowering->graph->loop_position != METHOD_ENTRY) {
        parameters[count++] = lowering->pointer;
    } else {
        for (unsigned i = 0; i < method->argument_count; i++) {
            if (place_of_argument(lowering, i).is_parameter)
                parameters[count++] = type_of(lowering, type_widened(method->argument_types[i]));
        }
    }
    LLVMTypeRef type =
        LLVMFunctionType(type_of(lowering, type_widened(method->result_type)), parameters, count, false);
    char name[32];
    snprintf(name, sizeof name, FUNCTION_PREFIX "%u", index);
    LLVMValueRef function = lowering->function = LLVMAddFunction(lowering->module, name, type);
    /* ORC needs one symbol to look up, and keeps a record of each that it can see. */
    if (index > 0)
        LLVMSetLinkage(function, LLVMInternalLinkage);
    lowering->thread = LLVMGetParam(function, 0);
    add_attribute(lowering, function, LLVMAttributeFunctionIndex, "nounwind", 0);
    add_attribute(lowering, function, LLVMAttributeFunctionIndex, "null_pointer_is_valid", 0);
    LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
    if (lowering->is_quick)
        return;
    /* The unwind table says where the frame keeps its caller's registers. */
    add_attribute(lowering, function, LLVMAttributeFunctionIndex, "uwtable", 1);
    /* memcpy and memset may tear elements. */
    LLVMAddTargetDependentFunctionAttr(function, "no-builtins", "");
    /* Only with a collector named does LLVM move recorded values out of the registers that a call destroys.
     */
    LLVMSetGC(function, "statepoint-example");
}

static LLVMValueRef load_word(const Lowering *lowering, const IrNode *node, LLVMValueRef words,
                              int64_t index) {
    LLVMValueRef address = offset_by(lowering, words, index * (int64_t)sizeof(Value));
    return LLVMBuildLoad2(lowering->builder, type_of(lowering, node->type), address, "");
}

static LLVMValueRef lower_argument(Lowering *lowering, const IrNode *node) {
    if (lowering->graph->loop_position != METHOD_ENTRY)
        return load_word(lowering, node, LLVMGetParam(lowering->function, 1), node->number);
    ArgumentPlace place = place_of_argument(lowering, (unsigned)node->number);
    if (place.is_parameter)
        return LLVMGetParam(lowering->function, place.index);
    enum { LINK_WORDS = 2 };
    LLVMValueRef depth = int32(lowering, 0);
    LLVMValueRef frame = call_intrinsic(lowering, "llvm.frameaddress", &lowering->pointer, 1, &depth, 1);
    return load_word(lowering, node, frame, LINK_WORDS + place.index);
}

/* Unlike empty assembly, this lets LLVM unroll the loop and keep fields in registers. */
static void consume(Lowering *lowering, const IrNode *node) {
    LLVMValueRef value = value_of(lowering, node);
    call_intrinsic(lowering, "llvm.fake.use", NULL, 0, &value, 1);
}

static LLVMValueRef lower_node(Lowering *lowering, const IrNode *node) {
    switch (node->op) {
    case IR_ARGUMENT: return lower_argument(lowering, node);
    case IR_CURRENT_THREAD:
        return encode_pointer(lowering,
                              load_invariant(lowering, lowering->pointer, lowering->thread, THREAD_CURRENT));
    case IR_LOAD_THREAD:
        return encode_pointer(
            lowering, load_from(lowering, lowering->pointer, lowering->thread, node->number, ALIAS_THREAD));
    case IR_STORE_THREAD:
        store_to(lowering, object_pointer(lowering, value_of(lowering, node->inputs[0])), lowering->thread,
                 node->number, ALIAS_THREAD);
        return NULL;
    case IR_ADDRESS_OF:
        return LLVMBuildPtrToInt(lowering->builder,
                                 object_pointer(lowering, value_of(lowering, node->inputs[0])), lowering->i64,
                                 "");
    case IR_CONSUME: consume(lowering, node->inputs[0]); return NULL;
    case IR_VIRTUAL: return NULL;
    case IR_KEEP_ALIVE: return NULL; /* Being a use, it has put its input in the bundles before it. */
    case IR_INSTANCE_OF:
    case IR_CLASS_OF:
    case IR_CLASS_DETAIL:
    case IR_MIRROR_OF:
    case IR_FIND_METHOD: return lower_type_operation(lowering, node);
    case IR_IOTA ... IR_MASK_OF_BITS: return lower_vector_operation(lowering, node);
    case IR_VECTOR_LOAD ... IR_VECTOR_UNBOX: return lower_vector_memory(lowering, node);
    case IR_LENGTH:
    case IR_COUNT:
    case IR_LOAD_FIELD ... IR_FENCE: return lower_memory(lowering, node);
    default:
        return ir_is(node, IR_PURE) ? lower_arithmetic(lowering, node)
                                    : lower_calling_operation(lowering, node);
    }
}

/* Such a block only splits an edge, and needs no code. */
static bool only_jumps(const IrBlock *block) {
    const IrBlock *target = arrlen(block->successors) == 1 ? block->successors[0] : NULL;
    return block->order > 0 && target && target->order > block->order && arrlen(block->nodes) == 1 &&
           ir_last_node(block)->op == IR_GOTO && arrlen(block->phis) == 0 && arrlen(target->phis) == 0;
}

static void declare_blocks(Lowering *lowering) {
    IrGraph *graph = lowering->graph;
    FOR_EACH(block, graph->blocks) {
        if (only_jumps(block))
            continue;
        move_to(lowering, lowering->starts[block->order] = new_block(lowering));
        for (ptrdiff_t i = 0; !lowering->is_quick && i < arrlen(block->phis); i++)
            lowering->values[block->phis[i]->id] =
                LLVMBuildPhi(lowering->builder, type_of(lowering, block->phis[i]->type), "");
    }
    for (ptrdiff_t i = arrlen(graph->blocks); i-- > 0;) {
        if (!lowering->starts[i])
            lowering->starts[i] = lowering->starts[graph->blocks[i]->successors[0]->order];
    }
}

static void lower_block(Lowering *lowering, const IrBlock *block) {
    move_to(lowering, lowering->starts[block->order]);
    FOR_EACH(node, block->nodes) {
        origins_move_to(lowering, node);
        if (ir_is(node, IR_ENDS)) {
            lower_end(lowering, block, node);
            continue;
        }
        lowering->values[node->id] = lower_node(lowering, node);
        if (node->slot)
            frame_keep(lowering, node, lowering->values[node->id]);
    }
}

static void lower_blocks(Lowering *lowering) {
    IrGraph *graph = lowering->graph;
    const IrState **site_at_end = ARENA_NEW(&graph->arena, const IrState *, arrlen(graph->blocks));
    FOR_EACH(block, graph->blocks) {
        bool has_one_way_in = arrlen(block->predecessors) == 1;
        lowering->frame.site = has_one_way_in ? site_at_end[block->predecessors[0]->order] : NULL;
        if (!only_jumps(block))
            lower_block(lowering, block);
        site_at_end[block->order] = lowering->frame.site;
    }
}

LLVMValueRef lower_graph(LLVMModuleRef module, const BackendHost *host, IrGraph *graph, unsigned index) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    Arena *arena = &graph->arena;
    Lowering lowering = {
        .graph = graph,
        .host = host,
        .context = context,
        .module = module,
        .builder = LLVMCreateBuilderInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .pointer = LLVMPointerTypeInContext(context, 0),
        .values = ARENA_NEW(arena, LLVMValueRef, graph->node_count),
        .symbols = ARENA_NEW(arena, LLVMValueRef, arrlen(graph->symbols)),
        .alias_tags = ARENA_NEW(arena, LLVMValueRef, ALIAS_FIRST_FIELD + arrlen(graph->symbols)),
        .exits = ARENA_NEW(arena, LLVMBasicBlockRef, arrlen(graph->states)),
        .starts = ARENA_NEW(arena, LLVMBasicBlockRef, arrlen(graph->blocks)),
        .is_quick = graph->tier == TIER_QUICK,
    };
    declare_function(&lowering, index);
    if (arrlen(graph->origins) > 1)
        origins_declare(&lowering);
    declare_blocks(&lowering);
    move_to(&lowering, lowering.starts[0]);
    if (lowering.is_quick)
        frame_declare(&lowering, index);
    lower_blocks(&lowering);
    LLVMDisposeBuilder(lowering.builder);
    return lowering.function;
}
