#include "compiler/ir/emitter.h"

#include <string.h>

/* Elements are divided by type, and fields are spread over the remaining classes. */
enum { ALIAS_COUNT = 32, FIELD_ALIAS_COUNT = ALIAS_COUNT - TYPE_COUNT };

/* Two loads of a place give the same value if its alias class has the same version at both. */
typedef struct MemoryState {
    uint32_t versions[ALIAS_COUNT];
} MemoryState;

/* Something learnt of a node, which holds in the rest of `block` and in the blocks that it dominates. */
typedef struct Fact {
    struct Fact *next;
    IrBlock *block;
    RefFacts reference;
    IrNode *constant; /* What the node equals. */
} Fact;

typedef struct ValueKey {
    uint32_t op_and_types, version;
    uint32_t inputs[3];
    uint32_t symbol;
    int64_t number;
} ValueKey;

typedef struct Place {
    struct Place *next;
    IrBlock *block;
    IrNode *value;
} Place;

typedef struct KnownValue {
    ValueKey key;
    Place *value;
} KnownValue;

static AliasSet alias_of(const IrNode *node) {
    if (node->order != ORDER_PLAIN)
        return ALL_ALIASES;
    if (node->op == IR_LOAD_ELEMENT || node->op == IR_STORE_ELEMENT)
        return 1u << node->narrow_type;
    return node->symbol ? 1u << (TYPE_COUNT + node->symbol->index % FIELD_ALIAS_COUNT) : ALL_ALIASES;
}

AliasSet ir_aliases_read(const IrNode *node) {
    return ir_is(node, IR_READS) ? alias_of(node) : 0;
}

AliasSet ir_aliases_written(const IrNode *node) {
    if (node->hints & IR_SPARES_FIELDS || node->op == IR_VECTOR_STORE || node->op == IR_SCATTER)
        return ((1u << TYPE_COUNT) - 1) & ~(1u << TYPE_REFERENCE);
    if (ir_is(node, IR_CLOBBERS) || (ir_is(node, IR_READS) && node->order != ORDER_PLAIN))
        return ALL_ALIASES;
    return node->op == IR_STORE_FIELD || node->op == IR_STORE_ELEMENT ? alias_of(node) : 0;
}

void emitter_free(Emitter *emitter) {
    arrfree(emitter->dominators);
    arrfree(emitter->memory);
    arrfree(emitter->facts);
    hmfree(emitter->values);
}

static bool dominates_here(const Emitter *emitter, const IrBlock *block) {
    return block->dominator_depth <= emitter->block->dominator_depth &&
           emitter->dominators[block->dominator_depth] == block;
}

void emitter_resume(Emitter *emitter, IrBlock *block) {
    size_t valid = arrlenu(emitter->dominators);
    emitter->block = block;
    arrsetlen(emitter->dominators, block->dominator_depth + 1);
    for (; block; block = block->dominator) {
        if (block->dominator_depth < valid && emitter->dominators[block->dominator_depth] == block)
            break;
        emitter->dominators[block->dominator_depth] = block;
    }
}

static MemoryState *memory_of(const Emitter *emitter, const IrBlock *block) {
    return block->id < arrlenu(emitter->memory) ? emitter->memory[block->id] : NULL;
}

static void clobber(Emitter *emitter, AliasSet aliases) {
    uint32_t version = ++emitter->last_version;
    for (; aliases; aliases &= aliases - 1)
        memory_of(emitter, emitter->block)->versions[__builtin_ctz(aliases)] = version;
}

static void learn(Emitter *emitter, IrNode *node, RefFacts reference, IrNode *constant) {
    if (ir_is(node, IR_FLOATS))
        return;
    while (arrlenu(emitter->facts) <= node->id)
        arrput(emitter->facts, NULL);
    Fact *fact = ARENA_NEW(&emitter->graph->arena, Fact, 1);
    *fact = (Fact){emitter->facts[node->id], emitter->block, reference, constant};
    emitter->facts[node->id] = fact;
}

/* Each fact includes all that was known before it, so the newest one that applies is the best. */
static const Fact *fact_about(const Emitter *emitter, const IrNode *node) {
    const Fact *fact = node->id < arrlenu(emitter->facts) ? emitter->facts[node->id] : NULL;
    while (fact && !dominates_here(emitter, fact->block))
        fact = fact->next;
    return fact;
}

RefFacts emitter_facts(const Emitter *emitter, const IrNode *reference) {
    const Fact *fact = fact_about(emitter, reference);
    RefFacts facts = fact ? fact->reference : reference->facts;
    facts.is_exact |= facts.class && facts.class->class.facts.is_leaf;
    return facts;
}

IrNode *emitter_decide(const Emitter *emitter, IrNode *condition) {
    if (condition->op == IR_NOT) {
        IrNode *inner = emitter_decide(emitter, condition->inputs[0]);
        return inner->op == IR_CONSTANT ? ir_constant(emitter->graph, TYPE_BOOLEAN, !inner->number)
                                        : condition;
    }
    const Fact *fact = fact_about(emitter, condition);
    return fact && fact->constant ? fact->constant : condition;
}

static void learn_class(Emitter *emitter, IrNode *reference, IrSymbol *class, bool is_exact, bool non_null) {
    RefFacts facts = emitter_facts(emitter, reference);
    facts.non_null |= non_null;
    if (class &&
        (is_exact || !facts.class || (!facts.is_exact && emitter->graph->is_subtype(class, facts.class)))) {
        facts.class = class;
        facts.is_exact = is_exact;
    }
    const Fact *known = fact_about(emitter, reference);
    learn(emitter, reference, facts, known ? known->constant : NULL);
}

static void assume_equality(Emitter *emitter, IrNode *value, IrNode *other, bool holds) {
    if (!holds) {
        if (value->type == TYPE_REFERENCE && ir_is_constant(other, 0))
            learn_class(emitter, value, NULL, false, true);
        return;
    }
    /* Floating-point equality does not make two values the same: think of the two zeros. */
    if (!ir_is(other, IR_FLOATS) || value->type == TYPE_FLOAT || value->type == TYPE_DOUBLE)
        return;
    learn(emitter, value, other->facts, other);
    if (value->op == IR_CLASS_OF && ir_as_symbol(other))
        learn_class(emitter, value->inputs[0], other->symbol, true, true);
}

static void assume(Emitter *emitter, IrNode *condition, bool holds) {
    learn(emitter, condition, (RefFacts){0}, ir_constant(emitter->graph, TYPE_BOOLEAN, holds));
    IrNode **inputs = condition->inputs;
    if (condition->op == IR_NOT) {
        assume(emitter, inputs[0], !holds);
    } else if (condition->op == IR_EQUAL) {
        assume_equality(emitter, inputs[0], inputs[1], holds);
    } else if (condition->op == IR_INSTANCE_OF) {
        bool excludes_null = holds != (bool)condition->number;
        learn_class(emitter, inputs[0], holds ? ir_as_symbol(inputs[1]) : NULL, false, excludes_null);
    }
}

static void start(Emitter *emitter, IrBlock *block, bool is_loop, AliasSet changed) {
    MemoryState *memory = ARENA_NEW(&emitter->graph->arena, MemoryState, 1);
    IrBlock *dominator = NULL;
    FOR_EACH(predecessor, block->predecessors) {
        const MemoryState *incoming = memory_of(emitter, predecessor);
        if (!incoming)
            continue;
        if (!dominator)
            *memory = *incoming;
        for (unsigned alias = 0; alias < ALIAS_COUNT; alias++)
            changed |= (AliasSet)(memory->versions[alias] != incoming->versions[alias]) << alias;
        dominator = dominator ? ir_common_dominator(dominator, predecessor) : predecessor;
    }
    if (is_loop && emitter->graph->is_irreducible) {
        dominator = emitter->graph->all_blocks[0];
        changed = ALL_ALIASES;
    }
    block->dominator = dominator;
    block->dominator_depth = dominator ? dominator->dominator_depth + 1 : 0;
    while (arrlenu(emitter->memory) <= block->id)
        arrput(emitter->memory, NULL);
    emitter->memory[block->id] = memory;
    emitter_resume(emitter, block);
    clobber(emitter, changed);
}

void emitter_start(Emitter *emitter, IrBlock *block) {
    start(emitter, block, false, 0);
    if (arrlen(block->predecessors) != 1)
        return;
    IrBlock *predecessor = block->predecessors[0];
    IrNode *last = ir_last_node(predecessor);
    if (last->op == IR_BRANCH)
        assume(emitter, last->inputs[0], predecessor->successors[0] == block);
}

void emitter_start_loop(Emitter *emitter, IrBlock *block, AliasSet written_in_loop) {
    start(emitter, block, true, written_in_loop);
}

RefFacts ref_facts_merge(const IrGraph *graph, RefFacts one, RefFacts other) {
    RefFacts merged = {.non_null = one.non_null && other.non_null};
    if (!one.class || !other.class)
        return merged;
    if (graph->is_subtype(one.class, other.class))
        merged.class = other.class;
    else if (graph->is_subtype(other.class, one.class))
        merged.class = one.class;
    merged.is_exact = one.class == other.class && one.is_exact && other.is_exact;
    return merged;
}

RefFacts emitter_phi_facts(Emitter *emitter, const IrNode *phi) {
    RefFacts merged = {0};
    bool saw_object = false, saw_null = false;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        if (ir_is_constant(phi->inputs[i], 0)) {
            saw_null = true;
            continue;
        }
        emitter_resume(emitter, phi->block->predecessors[i]);
        RefFacts facts = emitter_facts(emitter, phi->inputs[i]);
        merged = saw_object ? ref_facts_merge(emitter->graph, merged, facts) : facts;
        saw_object = true;
    }
    merged.non_null &= !saw_null;
    return merged;
}

/* The key of a pure node or a plain load. A store has the key of the load that would read it back. */
static ValueKey key_of(const Emitter *emitter, const IrNode *node) {
    bool is_store = ir_is(node, IR_WRITES);
    IrOp op = !is_store ? node->op : node->op == IR_STORE_FIELD ? IR_LOAD_FIELD : IR_LOAD_ELEMENT;
    JavaType type = is_store ? type_widened(node->narrow_type) : node->type;
    ValueKey key = {
        .op_and_types = (uint32_t)op | (uint32_t)type << 8 | (uint32_t)node->narrow_type << 16,
        .symbol = node->symbol ? node->symbol->index : 0,
        .number = node->number,
    };
    for (uint32_t i = 0; i < node->input_count - is_store; i++)
        key.inputs[i] = node->inputs[i]->id;
    if (!ir_is(node, IR_PURE))
        key.version = memory_of(emitter, emitter->block)->versions[__builtin_ctz(alias_of(node))];
    return key;
}

static IrNode *find_value(Emitter *emitter, ValueKey key) {
    Place *place = hmget(emitter->values, key);
    while (place && !dominates_here(emitter, place->block))
        place = place->next;
    return place ? place->value : NULL;
}

static void remember_value(Emitter *emitter, ValueKey key, IrNode *value) {
    Place *place = ARENA_NEW(&emitter->graph->arena, Place, 1);
    *place = (Place){hmget(emitter->values, key), emitter->block, value};
    hmput(emitter->values, key, place);
}

/* Once the constructor has stored it, a trusted final field is the same under every version of memory. */
static bool is_trusted_access(const IrNode *node) {
    return node->symbol && node->symbol->field.facts.is_trusted;
}

static ValueKey timeless(ValueKey key) {
    key.version = UINT32_MAX;
    return key;
}

static IrNode *emit_numbered(Emitter *emitter, IrNode *node) {
    ValueKey key = key_of(emitter, node);
    IrNode *known = find_value(emitter, key);
    if (!known && node->op == IR_LOAD_FIELD && is_trusted_access(node))
        known = find_value(emitter, timeless(key));
    if (known)
        return emitter_decide(emitter, known);
    remember_value(emitter, key, node);
    ir_append(emitter->block, node);
    return node;
}

static void remember_store(Emitter *emitter, const IrNode *store) {
    IrNode *value = store->inputs[store->input_count - 1];
    if (alias_of(store) == ALL_ALIASES || !ir_fits(value, store->narrow_type))
        return;
    ValueKey key = key_of(emitter, store);
    remember_value(emitter, key, value);
    if (is_trusted_access(store) && store->inputs[0]->op == IR_NEW)
        remember_value(emitter, timeless(key), value);
}

static IrNode *emit_guard(Emitter *emitter, IrNode *guard) {
    while (guard->inputs[0]->op == IR_NOT) {
        guard->inputs[0] = guard->inputs[0]->inputs[0];
        guard->number = !guard->number;
    }
    IrNode *condition = guard->inputs[0] = emitter_decide(emitter, guard->inputs[0]);
    if (ir_is_constant(condition, guard->number))
        return condition;
    ir_append(emitter->block, guard);
    assume(emitter, condition, guard->number);
    return guard;
}

IrNode *emit(Emitter *emitter, IrNode *node) {
    if (node->op == IR_GUARD)
        return emit_guard(emitter, node);
    /* An element load keeps the inputs that its range check tested, or it could be hoisted without it. */
    for (uint32_t i = 0; node->op != IR_LOAD_ELEMENT && i < node->input_count; i++)
        node->inputs[i] = emitter_decide(emitter, node->inputs[i]);
    if (ir_is(node, IR_PURE)) {
        IrNode *folded = fold_arithmetic(emitter, node);
        folded = folded ? folded : fold_condition(emitter, node);
        return folded ? folded : emit_numbered(emitter, node);
    }
    if (node->op == IR_LOAD_FIELD && node->inputs[0]->op == IR_BOX && node->symbol == node->inputs[0]->symbol)
        return ir_resolved(node->inputs[0]->inputs[BOXED_VALUE]);
    if (ir_is(node, IR_READS) && alias_of(node) != ALL_ALIASES)
        return emit_numbered(emitter, node);
    ir_append(emitter->block, node);
    AliasSet written = ir_aliases_written(node);
    if (written)
        clobber(emitter, written);
    if (node->op == IR_STORE_FIELD || node->op == IR_STORE_ELEMENT)
        remember_store(emitter, node);
    return node;
}

IrNode *emit_not(Emitter *emitter, IrNode *condition) {
    return EMIT(emitter, IR_NOT, TYPE_BOOLEAN, condition);
}

IrNode *emit_convert(Emitter *emitter, IrNode *value, JavaType narrow_type) {
    IrNode *node = IR_NODE(emitter->graph, IR_CONVERT, type_widened(narrow_type), value);
    node->narrow_type = narrow_type;
    return emit(emitter, node);
}

IrNode *emit_is_null(Emitter *emitter, IrNode *reference) {
    return EMIT(emitter, IR_EQUAL, TYPE_BOOLEAN, reference, ir_null(emitter->graph));
}
