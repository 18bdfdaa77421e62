#include "compiler/build/vector_api.h"

#include "vm/support/prefix.h"

#include <string.h>

VectorKind vector_kind(const IrSymbol *class) {
    static const char *const endings[] = {
        [OF_VECTORS] = "Vector", [OF_MASKS] = "Mask", [OF_SHUFFLES] = "Shuffle"};
    if (!class || !class->class.facts.is_leaf || !starts_with(class->name, VECTOR_PACKAGE))
        return NOT_OF_VECTORS;
    const char *end = strchr(class->name, '\0');
    for (VectorKind kind = OF_VECTORS; kind <= OF_SHUFFLES; kind++) {
        if (strcmp(end - strlen(endings[kind]), endings[kind]) == 0)
            return kind;
    }
    return NOT_OF_VECTORS;
}

bool passes_vectors(const Builder *builder, const MethodFacts *callee) {
    return !is_quick(builder) && !callee->is_in_library && strstr(callee->descriptor, "L" VECTOR_PACKAGE);
}

static bool is_of_vector_api(const IrSymbol *method) {
    return method->method.facts.is_in_library && starts_with(method->name, VECTOR_PACKAGE);
}

bool finds_species(const Builder *builder, const IrSymbol *callee) {
    return !is_quick(builder) && is_of_vector_api(callee) &&
           strstr(callee->method.facts.result_descriptor, "Species;");
}

bool is_worth_waiting_for(const Builder *builder, const IrSymbol *callee) {
    const MethodFacts *facts = &callee->method.facts;
    return builder->speculates && !facts->code && facts->marks & MARK_FORCE_INLINE &&
           is_of_vector_api(callee);
}

RefFacts lasting_facts(const Builder *builder, const IrNode *value) {
    if (value->type != TYPE_REFERENCE || !builder->speculates || current_instruction(builder)->op == OP_CATCH)
        return (RefFacts){0};
    RefFacts facts = emitter_facts(&builder->emitter, value);
    return facts.non_null && vector_kind(facts.class) != NOT_OF_VECTORS ? facts : (RefFacts){0};
}
