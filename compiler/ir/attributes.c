#include "compiler/ir/attributes.h"

#include "compiler/ir/signature.h"

#include <string.h>

const char *const ir_type_names[TYPE_COUNT + 1] = {"void", "bool", "byte",  "char",   "short",
                                                   "int",  "long", "float", "double", "ref"};
const char *const ir_place_names[] = {"r",    "object", "real", "locks", "lanes", "void",   "bool", "byte",
                                      "char", "short",  "int",  "long",  "float", "double", "ref",  NULL};
static const char *const orders[] = {"plain", "one_way", "volatile", NULL};
static const char *const hoistings[] = {"likely", "certain", "none", NULL};
static const char *const exception_actions[] = {"passes", "deoptimizes", "restarts", "returns", NULL};
static const char *const cell_kinds[] = {"leaf", "scanned", NULL};

#define AS_NAME(id, function) #function,
static const char *const runtime_calls[] = {RUNTIME_CALLS(AS_NAME) NULL};
const char *const ir_exit_reason_names[] = {EXIT_REASONS(AS_NAME) NULL};

#define AS_TEXT(id, text, ...) text,
static const char *const lane_ops[] = {LANE_OPS(AS_TEXT) NULL};

const char *ir_type_name(JavaType type) {
    return type_is_vector(type) ? vector_type_name(type) : ir_type_names[type];
}

static bool calls_runtime(const void *record) {
    const IrNode *node = record;
    return node->op == IR_CALL_VM || node->op == IR_CALL_LEAF;
}

static bool has_lane_op(const void *record) {
    const IrNode *node = record;
    return node->op == IR_LANEWISE || node->op == IR_REDUCE;
}

static bool has_plain_number(const void *record) {
    return !calls_runtime(record) && !has_lane_op(record);
}

/* clang-format off */
#define AT(Type, member) offsetof(Type, member), sizeof(((Type *)0)->member)
#define FLAG(Type, member)   ATTRIBUTE_FLAG,   AT(Type, member), .mask = 1
#define HINT(bit)            ATTRIBUTE_FLAG,   AT(IrNode, hints), .mask = bit
#define NUMBER(Type, member) ATTRIBUTE_NUMBER, AT(Type, member)
#define TEXT(Type, member)   ATTRIBUTE_TEXT,   AT(Type, member)
#define STATE(Type, member)  ATTRIBUTE_STATE,  AT(Type, member)
#define CHOICE(Type, member, names) ATTRIBUTE_CHOICE, AT(Type, member), .choices = names
#define NAMED(Type, member, kind)  ATTRIBUTE_SYMBOL, AT(Type, member), .symbol_kind = kind

const Attribute graph_attributes[] = {
    {"loop_position",     NUMBER(IrGraph, loop_position)},
    {"hoisting",          CHOICE(IrGraph, hoisting, hoistings)},
    {"irreducible",       FLAG(IrGraph, is_irreducible)},
    {"loops_to_optimize", FLAG(IrGraph, has_loops_to_optimize)},
    {"vectors",           FLAG(IrGraph, has_vectors)},
    {"slots",             NUMBER(IrGraph, slot_count)},
    {"table_size",        NUMBER(IrGraph, table_size)},
    {0},
};

const Attribute node_attributes[] = {
    {"field",          NAMED(IrNode, symbol, SYMBOL_FIELD)},
    {"narrow",         CHOICE(IrNode, narrow_type, ir_type_names)},
    {"order",          CHOICE(IrNode, order, orders)},
    {"number",         NUMBER(IrNode, number), .applies = has_plain_number},
    {"calls",          CHOICE(IrNode, number, runtime_calls), .applies = calls_runtime},
    {"does",           CHOICE(IrNode, number, lane_ops), .applies = has_lane_op},
    {"reason",         CHOICE(IrNode, exit_reason, ir_exit_reason_names)},
    {"slot",           NUMBER(IrNode, slot)},
    {"restart",        STATE(IrNode, restart)},
    {"no_card_mark",   HINT(IR_NO_CARD_MARK)},
    {"stays_dirty",    HINT(IR_STAYS_DIRTY)},
    {"no_fence",       HINT(IR_NO_FENCE)},
    {"spares_fields",  HINT(IR_SPARES_FIELDS)},
    {"no_overflow",    HINT(IR_NO_OVERFLOW)},
    {"input_non_null", HINT(IR_INPUT_NON_NULL)},
    {"unused",         HINT(IR_UNUSED)},
    {"loop",           HINT(IR_LOOP_PHI)},
    {"class",          NAMED(IrNode, facts.class, SYMBOL_CLASS)},
    {"exact",          FLAG(IrNode, facts.is_exact)},
    {"non_null",       FLAG(IrNode, facts.non_null)},
    {0},
};

const Attribute state_attributes[] = {
    {"method",        NAMED(IrState, method, SYMBOL_METHOD)},
    {"position",      NUMBER(IrState, position)},
    {"resumes_after", FLAG(IrState, resumes_after)},
    {"exception",     CHOICE(IrState, on_exception, exception_actions)},
    {"hoisted",       FLAG(IrState, is_hoisted)},
    {"caller",        STATE(IrState, caller)},
    {0},
};

static const Attribute class_attributes[] = {
    {"interface",    FLAG(IrSymbol, class.facts.is_interface)},
    {"primitive",    FLAG(IrSymbol, class.facts.is_primitive)},
    {"leaf",         FLAG(IrSymbol, class.facts.is_leaf)},
    {"ready",        FLAG(IrSymbol, class.is_ready)},
    {"finalizer",    FLAG(IrSymbol, class.facts.has_finalizer)},
    {"plain",        FLAG(IrSymbol, class.facts.is_plain)},
    {"element_type", CHOICE(IrSymbol, class.facts.element_type, ir_type_names)},
    {"element",      NAMED(IrSymbol, class.element, SYMBOL_CLASS)},
    {"cell",         CHOICE(IrSymbol, class.facts.cell_kind, cell_kinds)},
    {"depth",        NUMBER(IrSymbol, class.facts.depth)},
    {"size",         NUMBER(IrSymbol, class.facts.instance_size)},
    {"access",       NUMBER(IrSymbol, class.facts.access)},
    {0},
};

static const Attribute method_attributes[] = {
    {"holder",     NAMED(IrSymbol, method.holder, SYMBOL_CLASS)},
    {"descriptor", TEXT(IrSymbol, method.facts.descriptor)},
    {"result",     CHOICE(IrSymbol, method.facts.result_type, ir_type_names)},
    {"static",     FLAG(IrSymbol, method.facts.is_static)},
    {"library",    FLAG(IrSymbol, method.facts.is_in_library)},
    {"marks",      NUMBER(IrSymbol, method.facts.marks)},
    {"dispatch",   NUMBER(IrSymbol, method.facts.dispatch_index)},
    {"weight",     NUMBER(IrSymbol, method.facts.compiled_weight)},
    {0},
};

static const Attribute field_attributes[] = {
    {"type",     CHOICE(IrSymbol, field.facts.type, ir_type_names)},
    {"offset",   NUMBER(IrSymbol, field.facts.offset)},
    {"class",    NAMED(IrSymbol, field.declared_class, SYMBOL_CLASS)},
    {"volatile", FLAG(IrSymbol, field.facts.is_volatile)},
    {"stable",   FLAG(IrSymbol, field.facts.is_stable)},
    {"trusted",  FLAG(IrSymbol, field.facts.is_trusted)},
    {0},
};

static const Attribute object_attributes[] = {
    {"class",             NAMED(IrSymbol, object.class, SYMBOL_CLASS)},
    {"mirrors",           NAMED(IrSymbol, object.mirrored, SYMBOL_CLASS)},
    {"length",            NUMBER(IrSymbol, object.length)},
    {"stable_dimensions", NUMBER(IrSymbol, object.stable_dimensions)},
    {"table_index",       NUMBER(IrSymbol, object.table_index)},
    {0},
};
/* clang-format on */

const SymbolSyntax symbol_syntax[SYMBOL_OBJECT + 1] = {
    [SYMBOL_CLASS] = {"class", class_attributes},
    [SYMBOL_METHOD] = {"method", method_attributes},
    [SYMBOL_FIELD] = {"field", field_attributes},
    [SYMBOL_OBJECT] = {"object", object_attributes},
};

bool attribute_applies(const Attribute *attribute, const void *record) {
    return !attribute->applies || attribute->applies(record);
}

const Attribute *attribute_named(const Attribute *table, const void *record, const char *name) {
    for (; table->name; table++) {
        if (strcmp(table->name, name) == 0 && attribute_applies(table, record))
            return table;
    }
    return NULL;
}

/* Members are little-endian, and those of four bytes are taken as signed. */
static int64_t read_member(const Attribute *attribute, const void *record) {
    int64_t value = 0;
    memcpy(&value, (const char *)record + attribute->offset, attribute->size);
    return attribute->size == sizeof(int32_t) ? (int32_t)value : value;
}

int64_t attribute_get(const Attribute *attribute, const void *record) {
    int64_t value = read_member(attribute, record);
    return attribute->kind == ATTRIBUTE_FLAG ? (value & attribute->mask) != 0 : value;
}

void attribute_set(const Attribute *attribute, void *record, int64_t value) {
    if (attribute->kind == ATTRIBUTE_FLAG)
        value = read_member(attribute, record) | attribute->mask;
    memcpy((char *)record + attribute->offset, &value, attribute->size);
}

JavaType default_type(IrOp op, bool has_name) {
    static const JavaType preferred[] = {TYPE_INT, TYPE_LONG, TYPE_DOUBLE, TYPE_BOOLEAN, TYPE_REFERENCE};
    TypeSet allowed = ir_letter_types(ir_op_info[op].result);
    for (size_t i = 0; has_name && i < COUNT_OF(preferred); i++) {
        if (type_set_has(allowed, preferred[i]))
            return preferred[i];
    }
    return TYPE_VOID;
}

IrNode default_node(const IrNode *node, size_t index) {
    const IrOpInfo *info = &ir_op_info[node->op];
    IrNode defaults = {.number = node->op == IR_ARGUMENT ? (int64_t)index : node->op == IR_GUARD};
    if (node->symbol) {
        const FieldFacts *field = &node->symbol->field.facts;
        defaults.narrow_type = field->type;
        defaults.number = field->offset;
        defaults.order = field->is_volatile ? ORDER_VOLATILE : ORDER_PLAIN;
    } else if (info->result == 'm') {
        defaults.narrow_type = node->type;
    } else if (strchr(info->inputs, 'm') && node->input_count > 0) {
        defaults.narrow_type = node->inputs[node->input_count - 1]->type;
    }
    return defaults;
}

IrState default_state(const IrGraph *graph) {
    return (IrState){.method = graph->method};
}

IrGraph default_graph(void) {
    return (IrGraph){.loop_position = METHOD_ENTRY};
}
