/* Declarations, and the subtype relation that follows from them. No VM stands behind a parsed graph. */
#include "compiler/ir/parser.h"

#include <string.h>

/* A parsed class's handle points to the head of its list. */
typedef struct Supertype {
    struct Supertype *next;
    const IrSymbol *class;
} Supertype;

IrSymbol *declare_symbol(Parser *parser, unsigned kind, const char *name) {
    if (name[0] != '@' || !name[1]) {
        parser_fail(parser, "a %s needs a name that starts with @", symbol_syntax[kind].keyword);
        return NULL;
    }
    IrSymbol *symbol =
        ir_new_symbol(parser->graph, (int)kind, parser_copy(parser, name + 1, strcspn(name + 1, "#")));
    if (kind == SYMBOL_CLASS) {
        symbol->handle = ARENA_NEW(&parser->graph->arena, Supertype *, 1);
        symbol->class.facts.name = symbol->name;
        /* To the compiler, it only says that the class is not the root. */
        symbol->class.facts.super = symbol->handle;
    }
    return symbol;
}

bool is_declared_subtype(const IrSymbol *class, const IrSymbol *target) {
    if (class == target || class->class.facts.is_primitive || target->class.facts.is_primitive)
        return class == target;
    if (!target->class.facts.super)
        return true;
    for (const Supertype *supertype = *(Supertype **)class->handle; supertype; supertype = supertype->next) {
        if (is_declared_subtype(supertype->class, target))
            return true;
    }
    return class->class.element && target->class.element &&
           is_declared_subtype(class->class.element, target->class.element);
}

static void add_supertype(Parser *parser, IrSymbol *class, const char *name) {
    const IrSymbol *other = parse_symbol(parser, name, SYMBOL_CLASS);
    if (other && is_declared_subtype(other, class))
        parser_fail(parser, "@%s would be its own supertype", class->name);
    if (parser->error)
        return;
    Supertype **head = class->handle, *supertype = ARENA_NEW(&parser->graph->arena, Supertype, 1);
    *supertype = (Supertype){*head, other};
    *head = supertype;
}

static void check_elements(Parser *parser, const IrSymbol *class) {
    for (const IrSymbol *element = class->class.element; element && !parser->error;
         element = element->class.element) {
        if (element == class)
            parser_fail(parser, "@%s would be its own element", class->name);
    }
}

static void parse_class_fact(Parser *parser, IrSymbol *class) {
    const char *supertype = accept_prefix(parser, "extends=");
    if (supertype)
        add_supertype(parser, class, supertype);
    else if (accept_word(parser, "root"))
        class->class.facts.super = NULL;
    else
        parse_attribute(parser, symbol_syntax[SYMBOL_CLASS].attributes, class);
    check_elements(parser, class);
}

void parse_symbol_facts(Parser *parser, IrSymbol *symbol) {
    while (*peek_word(parser)) {
        if (symbol->kind == SYMBOL_CLASS)
            parse_class_fact(parser, symbol);
        else
            parse_attribute(parser, symbol_syntax[symbol->kind].attributes, symbol);
    }
    if (symbol->kind == SYMBOL_OBJECT && !symbol->object.class)
        parser_fail(parser, "an object needs a class");
}
