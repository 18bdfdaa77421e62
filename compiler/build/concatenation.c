#include "compiler/build/concatenation.h"

#include "compiler/build/short_copies.h"

enum {
    LATIN1,
    UTF16,
    NULL_LENGTH = sizeof "null" - 1,
    MAX_LENGTH = 1 << 29, /* Of the strings together. With the other parts, their bytes then fit an array. */
};

/* Against 1 for the other way. */
#define NULL_WEIGHT 0.01
#define UTF16_WEIGHT 0.1

typedef struct Measure {
    IrNode *length, *coder;
} Measure;

static IrNode *string_field(Builder *builder, IrNode *string, StringField which) {
    return build_field_load(builder, string, field_symbol(builder, query_string_field(which)));
}

static Measure measure_string(Builder *builder, IrNode *string) {
    IrNode *coder = string_field(builder, string, STRING_CODER);
    IrNode *size = BUILD(builder, IR_LENGTH, TYPE_INT, string_field(builder, string, STRING_BYTES));
    return (Measure){BUILD(builder, IR_SHR, TYPE_INT, size, coder), coder};
}

static Measure measure_string_or_null(Builder *builder, IrNode *string) {
    IrNode *values[] = {ir_int(builder->graph, NULL_LENGTH), ir_int(builder->graph, LATIN1)};
    IrNode *is_null = emitter_decide(&builder->emitter, emit_is_null(&builder->emitter, string));
    if (is_null->op == IR_CONSTANT)
        return is_null->number ? (Measure){values[0], values[1]} : measure_string(builder, string);
    Edge *edges = NULL, is_there = split_path(builder, is_null, NULL_WEIGHT, 1);
    arrput(edges, suspend_path(builder, values, COUNT_OF(values)));
    resume_path(builder, is_there);
    Measure measure = measure_string(builder, string);
    arrput(edges, suspend_path(builder, (IrNode *[]){measure.length, measure.coder}, COUNT_OF(values)));
    merge_paths(builder, edges, values, COUNT_OF(values));
    return (Measure){values[0], values[1]};
}

static IrNode *as_long(Builder *builder, IrNode *value) {
    return emit_convert(&builder->emitter, value, TYPE_LONG);
}

static IrNode *call_vm(Builder *builder, RuntimeCall function, JavaType type, uint32_t count,
                       IrNode **arguments) {
    IrNode *call = ir_new_node(builder->graph, IR_CALL_LEAF, type, count, arguments);
    call->number = function;
    return build(builder, call);
}

static Measure measure_primitive(Builder *builder, Part part) {
    IrGraph *graph = builder->graph;
    if (part.type != TYPE_CHAR)
        return (Measure){
            call_vm(builder, RUNTIME_NUMBER_LENGTH, TYPE_INT, 1, (IrNode *[]){as_long(builder, part.value)}),
            ir_int(graph, LATIN1)};
    IrNode *is_wide = BUILD(builder, IR_LESS, TYPE_BOOLEAN, ir_int(graph, UINT8_MAX),
                            emit_convert(&builder->emitter, part.value, TYPE_CHAR));
    return (Measure){ir_int(graph, 1), emit_convert(&builder->emitter, is_wide, TYPE_INT)};
}

/* The strings come first, since their guard must precede any call. */
static Measure *measure_parts(Builder *builder, const Part *parts) {
    Measure *measures = ARENA_NEW(&builder->graph->arena, Measure, arrlen(parts));
    IrNode *total = ir_constant(builder->graph, TYPE_LONG, 0);
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        if (parts[i].type != TYPE_REFERENCE)
            continue;
        measures[i] = measure_string_or_null(builder, parts[i].value);
        total = BUILD(builder, IR_ADD, TYPE_LONG, total, as_long(builder, measures[i].length));
    }
    build_guard(
        builder,
        BUILD(builder, IR_LESS, TYPE_BOOLEAN, total, ir_constant(builder->graph, TYPE_LONG, MAX_LENGTH)),
        EXIT_FOR_RANGE);
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        if (parts[i].type != TYPE_REFERENCE)
            measures[i] = measure_primitive(builder, parts[i]);
    }
    return measures;
}

/* Where a part goes. */
typedef struct Target {
    IrNode *bytes, *start;
    int coder;
} Target;

static ArrayPlace place_of(Builder *builder, Target target) {
    IrNode *start = BUILD(builder, IR_SHL, TYPE_LONG, as_long(builder, target.start),
                          ir_int(builder->graph, target.coder));
    return (ArrayPlace){target.bytes, BUILD(builder, IR_ADD, TYPE_LONG, start,
                                            ir_constant(builder->graph, TYPE_LONG, ARRAY_DATA))};
}

static void put_string(Builder *builder, Target target, IrNode *string, Measure measure) {
    IrGraph *graph = builder->graph;
    if (ir_as_symbol(string) && ir_is_constant(measure.coder, target.coder) &&
        measure.length->op == IR_CONSTANT && measure.length->number << target.coder <= MAX_SHORT_COPY) {
        ArrayPlace source = {string_field(builder, string, STRING_BYTES),
                             ir_constant(graph, TYPE_LONG, ARRAY_DATA)};
        build_short_copy(builder, place_of(builder, target), source,
                         (int32_t)measure.length->number << target.coder);
        return;
    }
    IrNode *arguments[] = {target.bytes, ir_int(graph, target.coder), target.start, string};
    call_vm(builder, RUNTIME_PUT_STRING, TYPE_VOID, COUNT_OF(arguments), arguments);
}

static void put_primitive(Builder *builder, Target target, Part part, IrNode *end) {
    if (part.type == TYPE_CHAR) {
        build_store_at(builder, place_of(builder, target), target.coder == LATIN1 ? TYPE_BYTE : TYPE_CHAR,
                       part.value);
        return;
    }
    IrNode *arguments[] = {target.bytes, ir_int(builder->graph, target.coder), end,
                           as_long(builder, part.value)};
    call_vm(builder, RUNTIME_PUT_NUMBER, TYPE_VOID, COUNT_OF(arguments), arguments);
}

static void put_parts(Builder *builder, IrNode *bytes, int coder, const Part *parts,
                      const Measure *measures) {
    Target target = {bytes, ir_int(builder->graph, 0), coder};
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        IrNode *end = BUILD(builder, IR_ADD, TYPE_INT, target.start, measures[i].length);
        if (parts[i].type == TYPE_REFERENCE)
            put_string(builder, target, parts[i].value, measures[i]);
        else
            put_primitive(builder, target, parts[i], end);
        target.start = end;
    }
}

static void put_parts_by_coder(Builder *builder, IrNode *bytes, IrNode *coder, const Part *parts,
                               const Measure *measures) {
    IrNode *is_latin1 = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, coder, ir_int(builder->graph, LATIN1));
    if (is_latin1->op == IR_CONSTANT) {
        put_parts(builder, bytes, is_latin1->number ? LATIN1 : UTF16, parts, measures);
        return;
    }
    Edge *edges = NULL, is_wide = split_path(builder, is_latin1, 1, UTF16_WEIGHT);
    put_parts(builder, bytes, LATIN1, parts, measures);
    arrput(edges, suspend_path(builder, NULL, 0));
    resume_path(builder, is_wide);
    put_parts(builder, bytes, UTF16, parts, measures);
    arrput(edges, suspend_path(builder, NULL, 0));
    merge_paths(builder, edges, NULL, 0);
}

static IrNode *new_string(Builder *builder, IrNode *bytes, IrNode *coder) {
    IrSymbol *bytes_field = field_symbol(builder, query_string_field(STRING_BYTES));
    IrSymbol *class = class_symbol(builder, bytes_field->field.facts.holder);
    IrNode *string = IR_NODE(builder->graph, IR_NEW, TYPE_REFERENCE, ir_symbol_node(builder->graph, class));
    string->facts = (RefFacts){class, .is_exact = true, .non_null = true};
    build_site(builder, string, false);
    build_field_store(builder, string, bytes_field, bytes);
    build_field_store(builder, string, field_symbol(builder, query_string_field(STRING_CODER)), coder);
    return string;
}

bool is_never_empty(Builder *builder, const Part *parts) {
    for (ptrdiff_t i = 0; i < arrlen(parts); i++) {
        if (parts[i].type != TYPE_REFERENCE)
            return true;
        IrNode *length = ir_as_symbol(parts[i].value) ? measure_string(builder, parts[i].value).length : NULL;
        if (length && length->op == IR_CONSTANT && length->number > 0)
            return true;
    }
    return false;
}

IrNode *build_concatenation(Builder *builder, const Part *parts) {
    const Measure *measures = measure_parts(builder, parts);
    Measure whole = measures[0];
    for (ptrdiff_t i = 1; i < arrlen(parts); i++) {
        whole.length = BUILD(builder, IR_ADD, TYPE_INT, whole.length, measures[i].length);
        whole.coder = BUILD(builder, IR_OR, TYPE_INT, whole.coder, measures[i].coder);
    }
    IrNode *bytes =
        build_new_array(builder, class_node(builder, query_primitive_array_class(TYPE_BYTE)), TYPE_BYTE,
                        BUILD(builder, IR_SHL, TYPE_INT, whole.length, whole.coder), false);
    put_parts_by_coder(builder, bytes, whole.coder, parts, measures);
    return new_string(builder, bytes, whole.coder);
}
