/* Objects, classes, references and the hints of java.lang.invoke. */
#include "compiler/intrinsics/intrinsics.h"

RefFacts some_instance_of(Builder *builder, WellKnown class) {
    return (RefFacts){class_symbol(builder, query_well_known(class)), .non_null = true};
}

static IrNode *mirror_of(Builder *builder, IrNode *class) {
    if (ir_as_symbol(class))
        return object_node(builder, class->symbol->class.facts.mirror);
    IrNode *mirror = IR_NODE(builder->graph, IR_MIRROR_OF, TYPE_REFERENCE, class);
    mirror->facts = some_instance_of(builder, THE_CLASS_CLASS);
    return build(builder, mirror);
}

/* The class word of the class that a java.lang.Class stands for. */
static IrNode *class_in_mirror(Builder *builder, IrNode *mirror) {
    if (mirror->op == IR_MIRROR_OF)
        return mirror->inputs[0];
    if (ir_as_symbol(mirror) && mirror->symbol->object.mirrored)
        return ir_symbol_node(builder->graph, mirror->symbol->object.mirrored);
    IrNode *address = build_hidden_load(builder, mirror, query_handle_layout().mirror_class, TYPE_INT);
    return BUILD(builder, IR_ADD, TYPE_INT, address, ir_int(builder->graph, 1));
}

static IrNode *as_int(Builder *builder, IrNode *condition) {
    return emit_convert(&builder->emitter, condition, TYPE_INT);
}

static bool get_class(Builder *builder, IntrinsicCall *call) {
    call->result = mirror_of(builder, build_class_of(builder, call->arguments[0]));
    return true;
}

static bool identity_hash(Builder *builder, IntrinsicCall *call) {
    call->result = BUILD(builder, IR_IDENTITY_HASH, TYPE_INT, call->arguments[0]);
    return true;
}

static bool is_instance(Builder *builder, IntrinsicCall *call) {
    IrNode *class = class_in_mirror(builder, call->arguments[0]);
    call->result = as_int(builder, build_instance_of(builder, call->arguments[1], class, false));
    return true;
}

static bool cast(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    IrNode *class = class_in_mirror(builder, call->arguments[0]);
    build_guard(builder, build_instance_of(builder, call->arguments[1], class, true), EXIT_FOR_TYPE);
    call->result = call->arguments[1];
    return true;
}

static bool is_assignable_from(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    build_null_check(builder, call->arguments[1]);
    IrNode *target = class_in_mirror(builder, call->arguments[0]);
    IrNode *class = class_in_mirror(builder, call->arguments[1]);
    if (ir_as_symbol(target) && ir_as_symbol(class)) {
        call->result = ir_int(builder->graph, builder->graph->is_subtype(class->symbol, target->symbol));
        return true;
    }
    IrNode *test = IR_NODE(builder->graph, IR_CALL_LEAF, TYPE_INT, class, target);
    test->number = RUNTIME_IS_SUBTYPE;
    call->result = build(builder, test);
    return true;
}

static bool is_array(Builder *builder, IntrinsicCall *call) {
    IrNode *class = class_in_mirror(builder, call->arguments[0]);
    if (ir_as_symbol(class)) {
        call->result = ir_int(builder->graph, class->symbol->class.facts.element_type != TYPE_VOID);
        return true;
    }
    _Static_assert(SHAPE_REFERENCE_ARRAY == SHAPE_PRIMITIVE_ARRAY + 1, "the array shapes are neighbours");
    IrNode *shape = build_class_detail(builder, class, CLASS_SHAPE, TYPE_BYTE);
    IrNode *distance = BUILD(builder, IR_SUB, TYPE_INT, shape, ir_int(builder->graph, SHAPE_PRIMITIVE_ARRAY));
    call->result =
        as_int(builder, BUILD(builder, IR_BELOW, TYPE_BOOLEAN, distance, ir_int(builder->graph, 2)));
    return true;
}

static bool is_primitive(Builder *builder, IntrinsicCall *call) {
    IrNode *class = class_in_mirror(builder, call->arguments[0]);
    if (ir_as_symbol(class)) {
        call->result = ir_int(builder->graph, class->symbol->class.facts.is_primitive);
        return true;
    }
    IrNode *shape = build_class_detail(builder, class, CLASS_SHAPE, TYPE_BYTE);
    call->result = as_int(
        builder, BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, shape, ir_int(builder->graph, SHAPE_PRIMITIVE)));
    return true;
}

static bool is_interface(Builder *builder, IntrinsicCall *call) {
    IrNode *access =
        build_class_detail(builder, class_in_mirror(builder, call->arguments[0]), CLASS_ACCESS, TYPE_CHAR);
    IrNode *shifted =
        BUILD(builder, IR_USHR, TYPE_INT, access, ir_int(builder->graph, __builtin_ctz(JVM_ACC_INTERFACE)));
    call->result = emit_convert(&builder->emitter, shifted, TYPE_BOOLEAN);
    return true;
}

/* The collector may clear it at any safepoint, so no two loads of it are the same value. */
static IrNode *load_referent(Builder *builder, IrNode *reference) {
    return build_hidden_load(builder, reference, query_handle_layout().referent, TYPE_REFERENCE);
}

static bool get_referent(Builder *builder, IntrinsicCall *call) {
    call->result = load_referent(builder, call->arguments[0]);
    return true;
}

static bool refers_to(Builder *builder, IntrinsicCall *call) {
    IrNode *referent = load_referent(builder, call->arguments[0]);
    call->result = as_int(builder, BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, referent, call->arguments[1]));
    return true;
}

static bool keep_alive(Builder *builder, IntrinsicCall *call) {
    BUILD(builder, IR_KEEP_ALIVE, TYPE_VOID, call->arguments[0]);
    return true;
}

/* It is left to the VM unless the caller is in this compile too. */
static bool get_caller_class(Builder *builder, IntrinsicCall *call) {
    const Scope *caller = builder->scope->caller;
    while (caller && caller->method->method.facts.only_passes_call_on)
        caller = caller->caller;
    if (!caller || !(builder->scope->method->method.facts.marks & MARK_CALLER_SENSITIVE))
        return false;
    call->result = object_node(builder, caller->method->method.holder->class.facts.mirror);
    return true;
}

static bool first_argument(Builder *builder, IntrinsicCall *call) {
    call->result = call->arguments[0];
    return true;
}

static bool is_compile_constant(Builder *builder, IntrinsicCall *call) {
    call->result = ir_int(builder->graph, ir_is(call->arguments[0], IR_FLOATS));
    return true;
}

const Intrinsic object_intrinsics[] = {
    {"java/lang/Object", "getClass", NULL, get_class},
    {"java/lang/Object", "hashCode", NULL, identity_hash},
    {"java/lang/System", "identityHashCode", NULL, identity_hash},
    {"java/lang/Class", "isInstance", NULL, is_instance},
    {"java/lang/Class", "cast", NULL, cast},
    {"java/lang/Class", "isAssignableFrom", NULL, is_assignable_from},
    {"java/lang/Class", "isArray", NULL, is_array},
    {"java/lang/Class", "isPrimitive", NULL, is_primitive},
    {"java/lang/Class", "isInterface", NULL, is_interface},
    {"java/lang/ref/Reference", "get", NULL, get_referent},
    {"java/lang/ref/Reference", "refersTo0", NULL, refers_to},
    {"java/lang/ref/PhantomReference", "refersTo0", NULL, refers_to},
    {"java/lang/ref/Reference", "reachabilityFence", NULL, keep_alive},
    {"jdk/internal/reflect/Reflection", "getCallerClass", NULL, get_caller_class},
    {"java/lang/invoke/MethodHandleImpl", "profileBoolean", NULL, first_argument},
    {"java/lang/invoke/MethodHandleImpl", "isCompileConstant", NULL, is_compile_constant},
    {0},
};
