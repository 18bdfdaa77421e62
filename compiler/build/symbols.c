/* Giving the graph one symbol for each class, method, field and object that the queries name. */
#include "compiler/build/builder.h"

#include <stdio.h>

static IrSymbol *find(Builder *builder, uintptr_t key) {
    return hmget(builder->symbols, key);
}

static IrSymbol *add(Builder *builder, uintptr_t key, int kind, const char *name) {
    IrSymbol *symbol = ir_new_symbol(builder->graph, kind, name);
    symbol->handle = (void *)key;
    hmput(builder->symbols, key, symbol);
    return symbol;
}

static const char *qualified(Builder *builder, const IrSymbol *holder, const char *name) {
    size_t size = (size_t)snprintf(NULL, 0, "%s.%s", holder->name, name) + 1;
    char *text = arena_alloc(&builder->graph->arena, size);
    snprintf(text, size, "%s.%s", holder->name, name);
    return text;
}

IrSymbol *class_symbol(Builder *builder, Class *class) {
    IrSymbol *symbol = class ? find(builder, (uintptr_t)class) : NULL;
    if (symbol || !class)
        return symbol;
    query_pin_class(builder->query, class);
    ClassFacts facts = query_class(class);
    symbol = add(builder, (uintptr_t)class, SYMBOL_CLASS, facts.name);
    symbol->class.facts = facts;
    if (facts.element_type == TYPE_REFERENCE)
        symbol->class.element = class_symbol(builder, facts.element_class);
    return symbol;
}

IrSymbol *method_symbol(Builder *builder, Method *method) {
    IrSymbol *symbol = find(builder, (uintptr_t)method);
    if (symbol)
        return symbol;
    if (builder->query->prepare_method)
        builder->query->prepare_method(builder->query->thread, method);
    MethodFacts facts = query_method(method);
    IrSymbol *holder = class_symbol(builder, facts.holder);
    symbol = add(builder, (uintptr_t)method, SYMBOL_METHOD, qualified(builder, holder, facts.name));
    symbol->method.facts = facts;
    symbol->method.holder = holder;
    return symbol;
}

IrSymbol *field_symbol(Builder *builder, Field *field) {
    IrSymbol *symbol = find(builder, (uintptr_t)field);
    if (symbol)
        return symbol;
    FieldFacts facts = query_field(builder->query, field);
    const char *name = qualified(builder, class_symbol(builder, facts.holder), facts.name);
    symbol = add(builder, (uintptr_t)field, SYMBOL_FIELD, name);
    symbol->field.facts = facts;
    symbol->field.declared_class = declared_facts(builder, facts.holder, facts.descriptor).class;
    return symbol;
}

IrNode *class_node(Builder *builder, Class *class) {
    return ir_symbol_node(builder->graph, class_symbol(builder, class));
}

IrNode *object_node(Builder *builder, Ref object) {
    if (!object)
        return ir_null(builder->graph);
    uintptr_t address = (uintptr_t)object << REF_SHIFT;
    IrSymbol *symbol = find(builder, address);
    if (!symbol) {
        ObjectFacts facts = query_object(builder->query, object);
        IrSymbol *class = class_symbol(builder, facts.class);
        symbol = add(builder, address, SYMBOL_OBJECT, class->name);
        symbol->object.ref = object;
        symbol->object.class = class;
        symbol->object.mirrored = class_symbol(builder, facts.mirrored);
        symbol->object.length = facts.length;
    }
    return ir_symbol_node(builder->graph, symbol);
}

IrNode *value_node(Builder *builder, JavaType type, Value value) {
    if (type == TYPE_REFERENCE)
        return object_node(builder, value.ref);
    return ir_constant(builder->graph, type_widened(type), value.j);
}

RefFacts declared_facts(Builder *builder, const Class *user, const char *descriptor) {
    return (RefFacts){.class = class_symbol(builder, query_declared_class(user, descriptor))};
}
