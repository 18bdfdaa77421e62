/* jdk.internal.misc.Unsafe. Its accesses take the Unsafe, an object and an offset, and then any values. */
#include "compiler/intrinsics/intrinsics.h"
#include "vm/support/prefix.h"

#include <string.h>

enum { BASE = 1, OFFSET = 2, FIRST_VALUE = 3 };

static bool is_access(const MethodFacts *method, unsigned value_count) {
    return method->argument_count == FIRST_VALUE + value_count && !method->is_static &&
           method->argument_types[BASE] == TYPE_REFERENCE && method->argument_types[OFFSET] == TYPE_LONG;
}

/* An access is named for its verb, its type and its order: getIntAcquire. */
static bool order_of(const char *name, JavaType type, MemoryOrder *order) {
    static const char *const types[TYPE_COUNT] = {"",    "Boolean", "Byte",  "Char",   "Short",
                                                  "Int", "Long",    "Float", "Double", "Reference"};
    static const struct {
        const char *suffix;
        MemoryOrder order;
    } orders[] = {{"", ORDER_PLAIN},          {"Unaligned", ORDER_PLAIN}, {"Opaque", ORDER_ONE_WAY},
                  {"Acquire", ORDER_ONE_WAY}, {"Release", ORDER_ONE_WAY}, {"Volatile", ORDER_VOLATILE}};
    const char *after_verb = name + strlen("get");
    if (!starts_with(after_verb, types[type]))
        return false;
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (strcmp(after_verb + strlen(types[type]), orders[i].suffix) == 0) {
            *order = orders[i].order;
            return true;
        }
    }
    return false;
}

static bool has_no_fields(Builder *builder, IrNode *base) {
    const IrSymbol *class = emitter_facts(&builder->emitter, base).class;
    JavaType element_type = class ? class->class.facts.element_type : TYPE_VOID;
    return ir_is_constant(emitter_decide(&builder->emitter, base), 0) ||
           (element_type != TYPE_VOID && element_type != TYPE_REFERENCE);
}

static IrNode *build_access(Builder *builder, const IntrinsicCall *call, IrOp op, JavaType type,
                            MemoryOrder order) {
    JavaType result_type = op == IR_STORE_RAW ? TYPE_VOID : type_widened(type);
    IrNode *node = ir_new_node(builder->graph, op, result_type, call->method->argument_count - BASE,
                               call->arguments + BASE);
    node->narrow_type = type;
    node->order = order;
    if (op == IR_STORE_RAW && order == ORDER_PLAIN && has_no_fields(builder, node->inputs[0]))
        node->hints |= IR_SPARES_FIELDS;
    return build(builder, node);
}

static bool get(Builder *builder, IntrinsicCall *call) {
    JavaType type = call->method->result_type;
    MemoryOrder order;
    if (!is_access(call->method, 0) || !order_of(call->method->name, type, &order))
        return false;
    call->result = build_access(builder, call, IR_LOAD_RAW, type, order);
    if (type == TYPE_BOOLEAN) {
        IrNode *is_false = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, call->result, ir_int(builder->graph, 0));
        call->result = emit_convert(&builder->emitter, emit_not(&builder->emitter, is_false), TYPE_INT);
    }
    return true;
}

static bool put(Builder *builder, IntrinsicCall *call) {
    MemoryOrder order;
    if (!is_access(call->method, 1) ||
        !order_of(call->method->name, call->method->argument_types[FIRST_VALUE], &order))
        return false;
    build_access(builder, call, IR_STORE_RAW, call->method->argument_types[FIRST_VALUE], order);
    return true;
}

static bool is_word(JavaType type) {
    return type == TYPE_INT || type == TYPE_LONG || type == TYPE_REFERENCE;
}

/* The weaker orders and the other types are written in Java on top of these. */
static bool update(Builder *builder, IntrinsicCall *call) {
    IrOp op = (IrOp)call->variant;
    if (!is_access(call->method, op == IR_EXCHANGE_IF ? 2 : 1) ||
        !is_word(call->method->argument_types[FIRST_VALUE]))
        return false;
    call->result = build_access(builder, call, op, call->method->argument_types[FIRST_VALUE], ORDER_VOLATILE);
    if (call->method->result_type == TYPE_BOOLEAN) {
        IrNode *was_expected =
            BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, call->result, call->arguments[FIRST_VALUE]);
        call->result = emit_convert(&builder->emitter, was_expected, TYPE_INT);
    }
    return true;
}

static bool fence(Builder *builder, IntrinsicCall *call) {
    IrNode *node = ir_new_node(builder->graph, IR_FENCE, TYPE_VOID, 0, NULL);
    node->order = (MemoryOrder)call->variant;
    build(builder, node);
    return true;
}

/* How a method handle runs a constructor. */
static bool allocate_instance(Builder *builder, IntrinsicCall *call) {
    IrSymbol *mirror = ir_as_symbol(call->arguments[1]);
    IrSymbol *class = mirror ? mirror->object.mirrored : NULL;
    const ClassFacts *facts = class ? &class->class.facts : NULL;
    if (!facts || !rely_on_initialization(class) || !facts->is_plain ||
        facts->access & (JVM_ACC_ABSTRACT | JVM_ACC_INTERFACE))
        return false;
    call->result = build_new(builder, class);
    return true;
}

#define UNSAFE "jdk/internal/misc/Unsafe"

const Intrinsic unsafe_intrinsics[] = {
    {UNSAFE, "getAndAdd*", NULL, update, IR_FETCH_ADD},
    {UNSAFE, "getAndSet*", NULL, update, IR_EXCHANGE},
    {UNSAFE, "compareAndSet*", NULL, update, IR_EXCHANGE_IF},
    {UNSAFE, "compareAndExchange*", NULL, update, IR_EXCHANGE_IF},
    {UNSAFE, "weakCompareAndSet*", NULL, update, IR_EXCHANGE_IF},
    {UNSAFE, "get*", NULL, get},
    {UNSAFE, "put*", NULL, put},
    {UNSAFE, "loadFence", NULL, fence, ORDER_ONE_WAY},
    {UNSAFE, "storeFence", NULL, fence, ORDER_ONE_WAY},
    {UNSAFE, "fullFence", NULL, fence, ORDER_VOLATILE},
    {UNSAFE, "allocateInstance", NULL, allocate_instance},
    {0},
};
