#include "compiler/intrinsics/intrinsics.h"

#include <string.h>

static const Intrinsic *const families[] = {math_intrinsics,   exact_intrinsics,    object_intrinsics,
                                            array_intrinsics,  box_intrinsics,      thread_intrinsics,
                                            unsafe_intrinsics, downcall_intrinsics, vector_intrinsics};

static bool matches(const Intrinsic *row, const char *class_name, const MethodFacts *method) {
    if ((row->name[0] != method->name[0] && row->name[0] != '*') || strcmp(row->class_name, class_name) != 0)
        return false;
    size_t fixed = strcspn(row->name, "*");
    bool is_named = row->name[fixed] ? strncmp(row->name, method->name, fixed) == 0
                                     : strcmp(row->name, method->name) == 0;
    return is_named && (!row->descriptor || strcmp(row->descriptor, method->descriptor) == 0);
}

bool build_intrinsic(Builder *builder, const IrSymbol *callee, IrNode **arguments, IrNode **result) {
    const MethodFacts *method = &callee->method.facts;
    for (size_t i = 0; method->is_in_library && i < COUNT_OF(families); i++) {
        for (const Intrinsic *row = families[i]; row->name; row++) {
            if (!matches(row, callee->method.holder->name, method))
                continue;
            IntrinsicCall call = {method, arguments, row->variant};
            bool is_built = row->build(builder, &call);
            *result = call.result;
            return is_built;
        }
    }
    return false;
}
