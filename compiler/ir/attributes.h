/* What the printer and the parser share: the members of graphs, symbols, nodes and states that the text form
 * spells as `name=value` or as a bare flag. A new member needs one row in attributes.c. */
#pragma once

#include "compiler/ir/graph.h"

typedef enum AttributeKind {
    ATTRIBUTE_FLAG,
    ATTRIBUTE_NUMBER,
    ATTRIBUTE_CHOICE,
    ATTRIBUTE_TEXT,
    ATTRIBUTE_SYMBOL,
    ATTRIBUTE_STATE,
} AttributeKind;

typedef struct Attribute {
    const char *name;
    AttributeKind kind;
    size_t offset, size;
    uint64_t mask;                       /* Of a flag. */
    const char *const *choices;          /* Ends with NULL. */
    unsigned symbol_kind;                /* That a symbol must have. */
    bool (*applies)(const void *record); /* NULL if it always does. */
} Attribute;

/* Each table ends with a zeroed row. */
extern const Attribute graph_attributes[], node_attributes[], state_attributes[];

typedef struct SymbolSyntax {
    const char *keyword;
    const Attribute *attributes;
} SymbolSyntax;

extern const SymbolSyntax symbol_syntax[SYMBOL_OBJECT + 1];
extern const char *const ir_type_names[TYPE_COUNT + 1];
extern const char *const ir_place_names[]; /* By StatePlace; ends with NULL. */
extern const char *const ir_exit_reason_names[];

const char *ir_type_name(JavaType type); /* Of a vector's too. */

bool attribute_applies(const Attribute *attribute, const void *record);

/* NULL if the record has none of that name. */
const Attribute *attribute_named(const Attribute *table, const void *record, const char *name);

/* A flag reads as 0 or 1, and can only be set. A pointer is its address. */
int64_t attribute_get(const Attribute *attribute, const void *record);
void attribute_set(const Attribute *attribute, void *record, int64_t value);

/* What the text may leave out. A node's defaults follow from its op, type, inputs and field, and from its
 * index among its block's nodes. */
JavaType default_type(IrOp op, bool has_name);
IrNode default_node(const IrNode *node, size_t index);
IrState default_state(const IrGraph *graph);
IrGraph default_graph(void);
