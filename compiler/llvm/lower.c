/* The function, its blocks and its phis. */
#include "compiler/llvm/lowering.h"

static void declare_function(Lowering *lowering) {
    const MethodFacts *method = &lowering->graph->method->method.facts;
    LLVMTypeRef parameters[method->argument_count + 2];
    unsigned count = 0;
    parameters[count++] = lowering->pointer;
    if (lowering->graph->loop_position != METHOD_ENTRY) {
        parameters[count++] = lowering->pointer;
    } else {
        for (unsigned i = 0; i < method->argument_count; i++)
            parameters[count++] = type_of(lowering, type_widened(method->argument_types[i]));
    }
    LLVMTypeRef type =
        LLVMFunctionType(type_of(lowering, type_widened(method->result_type)), parameters, count, false);
    LLVMValueRef function = lowering->function = LLVMAddFunction(lowering->module, FUNCTION_SYMBOL, type);
    lowering->thread = LLVMGetParam(function, 0);
    add_attribute(lowering, function, LLVMAttributeFunctionIndex, "nounwind", 0);
    /* The unwind table says where the frame keeps its caller's registers. */
    add_attribute(lowering, function, LLVMAttributeFunctionIndex, "uwtable", 1);
    add_attribute(lowering, function, LLVMAttributeFunctionIndex, "null_pointer_is_valid", 0);
    LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
    /* memcpy and memset may tear elements. */
    LLVMAddTargetDependentFunctionAttr(function, "no-builtins", "");
    /* Only with a collector named does LLVM move recorded values out of the registers that a call destroys.
     */
    LLVMSetGC(function, "statepoint-example");
}

static LLVMValueRef lower_argument(const Lowering *lowering, const IrNode *node) {
    if (lowering->graph->loop_position == METHOD_ENTRY)
        return LLVMGetParam(lowering->function, (unsigned)node->number + 1);
    LLVMValueRef place =
        offset_by(lowering, LLVMGetParam(lowering->function, 1), node->number * (int64_t)sizeof(Value));
    return LLVMBuildLoad2(lowering->builder, type_of(lowering, node->type), place, "");
}

static LLVMValueRef lower_node(Lowering *lowering, const IrNode *node) {
    switch (node->op) {
    case IR_ARGUMENT: return lower_argument(lowering, node);
    case IR_CURRENT_THREAD:
        return encode_pointer(lowering,
                              load_invariant(lowering, lowering->pointer, lowering->thread, THREAD_OBJECT));
    case IR_KEEP_ALIVE: return NULL; /* Being a use, it has put its input in the bundles before it. */
    case IR_INSTANCE_OF:
    case IR_CLASS_OF:
    case IR_CLASS_DETAIL:
    case IR_MIRROR_OF:
    case IR_FIND_METHOD: return lower_type_operation(lowering, node);
    case IR_LENGTH:
    case IR_LOAD_FIELD ... IR_FENCE: return lower_memory(lowering, node);
    default:
        return ir_is(node, IR_PURE) ? lower_arithmetic(lowering, node)
                                    : lower_calling_operation(lowering, node);
    }
}

static void lower_switch(Lowering *lowering, const IrBlock *block, const IrNode *node,
                         LLVMBasicBlockRef *starts) {
    unsigned key_count = node->input_count - 1;
    LLVMValueRef choice = LLVMBuildSwitch(lowering->builder, value_of(lowering, node->inputs[0]),
                                          starts[block->successors[key_count]->order], key_count);
    float *weights = ARENA_NEW(&lowering->graph->arena, float, key_count + 1);
    weights[0] = block->weights[key_count];
    for (unsigned i = 0; i < key_count; i++) {
        LLVMAddCase(choice, value_of(lowering, node->inputs[i + 1]), starts[block->successors[i]->order]);
        weights[i + 1] = block->weights[i];
    }
    if (key_count > 0)
        set_weights(lowering, choice, weights, key_count + 1);
}

/* A constant object is a load, so it is fetched here, before the jump. */
static void lower_goto(Lowering *lowering, const IrBlock *block, LLVMBasicBlockRef *starts) {
    const IrBlock *target = block->successors[0];
    LLVMBasicBlockRef source = current_block(lowering);
    size_t index = ir_predecessor_index(target, block);
    FOR_EACH(phi, target->phis) {
        LLVMValueRef value = value_of(lowering, phi->inputs[index]);
        LLVMAddIncoming(lowering->values[phi->id], &value, &source, 1);
    }
    LLVMBuildBr(lowering->builder, starts[target->order]);
}

static void lower_end(Lowering *lowering, const IrBlock *block, const IrNode *node,
                      LLVMBasicBlockRef *starts) {
    LLVMBuilderRef builder = lowering->builder;
    switch (node->op) {
    case IR_GOTO: lower_goto(lowering, block, starts); break;
    case IR_BRANCH: {
        LLVMValueRef branch =
            LLVMBuildCondBr(builder, value_of(lowering, node->inputs[0]), starts[block->successors[0]->order],
                            starts[block->successors[1]->order]);
        set_weights(lowering, branch, block->weights, 2);
        break;
    }
    case IR_SWITCH: lower_switch(lowering, block, node, starts); break;
    case IR_RETURN:
        if (node->input_count > 0)
            LLVMBuildRet(builder, value_of(lowering, node->inputs[0]));
        else
            LLVMBuildRetVoid(builder);
        break;
    case IR_DEOPTIMIZE: deoptimize_here(lowering, node->state); break;
    default: LLVMBuildUnreachable(builder); break;
    }
}

static void lower_blocks(Lowering *lowering) {
    IrGraph *graph = lowering->graph;
    LLVMBasicBlockRef *starts = ARENA_NEW(&graph->arena, LLVMBasicBlockRef, arrlen(graph->blocks));
    FOR_EACH(block, graph->blocks) {
        move_to(lowering, starts[block->order] = new_block(lowering));
        FOR_EACH(phi, block->phis)
            lowering->values[phi->id] = LLVMBuildPhi(lowering->builder, type_of(lowering, phi->type), "");
    }
    FOR_EACH(block, graph->blocks) {
        move_to(lowering, starts[block->order]);
        FOR_EACH(node, block->nodes) {
            if (ir_is(node, IR_ENDS))
                lower_end(lowering, block, node, starts);
            else
                lowering->values[node->id] = lower_node(lowering, node);
        }
    }
}

void lower_graph(LLVMModuleRef module, IrGraph *graph) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    Arena *arena = &graph->arena;
    Lowering lowering = {
        .graph = graph,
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
    };
    declare_function(&lowering);
    lower_blocks(&lowering);
    LLVMDisposeBuilder(lowering.builder);
}
