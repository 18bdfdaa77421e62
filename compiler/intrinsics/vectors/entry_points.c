/* The methods of VectorSupport in each release, and reading a call's arguments by them. */
#include "compiler/build/vector_api.h"
#include "compiler/intrinsics/vectors/vector_call.h"

#include <string.h>

/* `roles` has a letter for each argument, up to the last that matters. These must be constants:
 *     o the opcode, C the class, E its element type, n its length, M the class of its masks or null,
 *     S the class of its shuffles, I that of its indices, D the class to convert to, with F and N as E and n
 * and these need not:
 *     a b c of class C, m of class M, s of class S or I, x y numbers, B O a base and an offset, - unused */
typedef struct EntryPoint {
    const char *name;
    int since; /* Of the rows with one name, the last that the release has reached applies. */
    const char *roles;
    VectorIntrinsic *build;
} EntryPoint;

/* clang-format off */
static const EntryPoint entry_points[] = {
    {"unaryOp",                    17, "oCEna",     vector_lanewise},
    {"unaryOp",                    21, "oCMEnam",   vector_lanewise},
    {"binaryOp",                   17, "oCEnab",    vector_lanewise},
    {"binaryOp",                   21, "oCMEnabm",  vector_lanewise},
    {"ternaryOp",                  17, "oCEnabc",   vector_lanewise},
    {"ternaryOp",                  21, "oCMEnabcm", vector_lanewise},
    {"broadcastInt",               17, "oCEnax",    vector_shift},
    {"broadcastInt",               21, "oCMEnaxm",  vector_shift},
    {"libraryUnaryOp",             25, "xCEn-a",    vector_library_function},
    {"libraryBinaryOp",            25, "xCEn-ab",   vector_library_function},
    {"reductionCoerced",           17, "oCEna",     vector_reduce},
    {"reductionCoerced",           21, "oCMEnam",   vector_reduce},
    {"compare",                    17, "oCMEnab",   vector_compare},
    {"compare",                    21, "oCMEnabm",  vector_compare},
    {"blend",                      17, "CMEnabm",   vector_blend},

    {"broadcastCoerced",           17, "CEnx",      vector_broadcast},
    {"fromBitsCoerced",            21, "CEnxo",     vector_broadcast},
    {"indexVector",                17, "CEnax",     vector_add_index},
    {"extract",                    17, "CEnax",     vector_extract},
    {"insert",                     17, "CEnaxy",    vector_insert},
    {"convert",                    17, "oCEnDFNa",  vector_convert},
    {"compressExpandOp",           21, "oCMEnam",   vector_compress},

    {"test",                       17, "oCEna",     mask_test},
    {"maskReductionCoerced",       17, "oCEna",     mask_reduce},
    {"indexPartiallyInUpperRange", 21, "CEnxy",     mask_below_limit},

    {"rearrangeOp",                17, "CSEnas",    vector_rearrange},
    {"rearrangeOp",                21, "CSMEnasm",  vector_rearrange},
    {"selectFromOp",               25, "CMEnabm",   vector_select_from},
    {"selectFromTwoVectorOp",      25, "CEnabc",    vector_select_from_two},
    {"shuffleIota",                17, "EC-nxyo",   shuffle_iota},
    {"shuffleToVector",            17, "CESsn",     shuffle_to_vector},

    {"load",                       17, "CEnBO",     vector_load},
    {"loadMasked",                 21, "CMEnBOm",   vector_load},
    {"loadMasked",                 25, "CMEnBO-m",  vector_load},
    {"store",                      17, "CEnBOa",    vector_store},
    {"store",                      25, "CEnBO-a",   vector_store},
    {"storeMasked",                21, "CMEnBOam",  vector_store},
    {"storeMasked",                25, "CMEnBO-am", vector_store},
    {"loadWithMap",                17, "CEnIBOs",   vector_gather},
    {"loadWithMap",                21, "CMEnIBOsm", vector_gather},
    {"storeWithMap",               17, "CEnIBOsa",  vector_scatter},
    {"storeWithMap",               21, "CMEnIBOsam", vector_scatter},
};
/* clang-format on */

enum {
    FIRST_WITH_UNSIGNED_CAST = 21, /* Before it, the opcodes after CAST are one lower. */
    FIRST_WITH_WIDE_SHUFFLES = 25, /* Before it, a shuffle's indices are bytes. */
};

/* The nodes that the library's layers take for one operation. Nearly all of them fold away. */
enum { NODES_FOR_AN_OPERATION = 60 };

typedef struct Reader {
    VectorCall *call;
    const EntryPoint *entry;
    IrNode **arguments;
    int release;
} Reader;

static const EntryPoint *find_entry_point(const char *name, int release) {
    const EntryPoint *found = NULL;
    for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
        if (entry_points[i].since <= release && strcmp(entry_points[i].name, name) == 0)
            found = &entry_points[i];
    }
    return found;
}

/* NULL if the method has none. */
static IrNode *argument(const Reader *reader, char role) {
    const char *letter = strchr(reader->entry->roles, role);
    return letter ? emitter_decide(&reader->call->builder->emitter,
                                   reader->arguments[letter - reader->entry->roles])
                  : NULL;
}

static bool is_given(const Reader *reader, char role) {
    return argument(reader, role) && !ir_is_constant(argument(reader, role), 0);
}

static IrSymbol *constant_class(const Reader *reader, char role) {
    const IrSymbol *mirror = ir_as_symbol(argument(reader, role));
    return mirror ? mirror->object.mirrored : NULL;
}

/* Void if it is not a constant. */
static JavaType element_type(const Reader *reader, char role) {
    static const char *const names[TYPE_COUNT] = {[TYPE_BYTE] = "byte",   [TYPE_SHORT] = "short",
                                                  [TYPE_INT] = "int",     [TYPE_LONG] = "long",
                                                  [TYPE_FLOAT] = "float", [TYPE_DOUBLE] = "double"};
    const IrSymbol *class = constant_class(reader, role);
    for (JavaType type = TYPE_BYTE; class && type < TYPE_COUNT; type++) {
        if (names[type] && strcmp(class->name, names[type]) == 0)
            return type;
    }
    return TYPE_VOID;
}

static bool read_class(const Reader *reader, char role, JavaType element, char length_role,
                       VectorClass *class) {
    const IrNode *length = argument(reader, length_role);
    class->symbol = constant_class(reader, role);
    VectorKind kind = vector_kind(class->symbol);
    if (kind == NOT_OF_VECTORS || element == TYPE_VOID || length->op != IR_CONSTANT ||
        __builtin_popcountll((uint64_t)length->number) != 1 ||
        (uint64_t)length->number << type_size_shift(element) > MAX_VECTOR_BYTES)
        return false;
    class->type = vector_type(element, (unsigned)length->number);
    if (kind == OF_MASKS)
        class->type = mask_type(class->type);
    else if (kind == OF_SHUFFLES)
        class->type = reader->release >= FIRST_WITH_WIDE_SHUFFLES ? integral_vector_type(class->type)
                                                                  : with_lanes_of(TYPE_BYTE, class->type);
    return true;
}

static bool read_classes(const Reader *reader) {
    VectorCall *call = reader->call;
    call->element = element_type(reader, 'E');
    if (!read_class(reader, 'C', call->element, 'n', &call->class) ||
        (is_given(reader, 'M') && !read_class(reader, 'M', call->element, 'n', &call->mask_class)))
        return false;
    if (argument(reader, 'S'))
        return read_class(reader, 'S', call->element, 'n', &call->other_class);
    if (argument(reader, 'I'))
        return read_class(reader, 'I', TYPE_INT, 'n', &call->other_class);
    return !argument(reader, 'D') ||
           read_class(reader, 'D', element_type(reader, 'F'), 'N', &call->other_class);
}

static bool read_opcode(const Reader *reader) {
    const IrNode *opcode = argument(reader, 'o');
    if (!opcode || opcode->op != IR_CONSTANT)
        return !opcode;
    bool is_renumbered = reader->release < FIRST_WITH_UNSIGNED_CAST && opcode->number > OPCODE_CAST &&
                         reader->entry->build != vector_compare;
    reader->call->opcode = (int)opcode->number + is_renumbered;
    return true;
}

/* The library lets a null through now and then, for the lambda to throw at. */
static bool read_operand(const Reader *reader, char role, VectorClass class, IrNode **lanes) {
    Builder *builder = reader->call->builder;
    IrNode *object = argument(reader, role);
    if (!object)
        return true;
    RefFacts facts = emitter_facts(&builder->emitter, object);
    bool is_certain = facts.non_null && facts.is_exact && facts.class == class.symbol;
    if (!class.symbol || ir_is_constant(object, 0) || (!is_certain && has_thrown_here(builder)))
        return false;
    *lanes = unbox_vector(builder, object, class);
    return true;
}

static bool read_operands(const Reader *reader) {
    VectorCall *call = reader->call;
    for (int i = 0; i < MAX_VECTOR_OPERANDS; i++) {
        if (!read_operand(reader, "abc"[i], call->class, &call->vectors[i]))
            return false;
    }
    for (int i = 0; i < MAX_SCALAR_OPERANDS; i++)
        call->scalars[i] = argument(reader, "xy"[i]);
    call->base = argument(reader, 'B');
    call->offset = argument(reader, 'O');
    /* An unmasked comparison has a class for its result, and a null mask. */
    bool is_masked =
        call->mask_class.symbol && (is_given(reader, 'm') || reader->entry->build != vector_compare);
    return read_operand(reader, 's', call->other_class, &call->other) &&
           (is_masked ? read_operand(reader, 'm', call->mask_class, &call->mask) : !is_given(reader, 'm'));
}

static bool call_vector_support(Builder *builder, IntrinsicCall *intrinsic) {
    if (is_quick(builder))
        return false;
    VectorCall call = {builder, intrinsic->method};
    int release = query_jdk_release();
    Reader reader = {&call, find_entry_point(call.method->name, release), intrinsic->arguments, release};
    if (!reader.entry || !read_classes(&reader) || !read_opcode(&reader) || !read_operands(&reader) ||
        !reader.entry->build(&call))
        return false;
    builder->graph->has_vectors = true;
    builder->excused_nodes += NODES_FOR_AN_OPERATION;
    intrinsic->result = call.result;
    return true;
}

/* Java code wants the array, so a box that escape analysis removes can be made again here. */
static bool get_payload(Builder *builder, IntrinsicCall *call) {
    IrNode *vector = call->arguments[0];
    if (!builder->graph->has_vectors || (vector->op != IR_VECTOR_BOX && vector->op != IR_PHI))
        return false;
    call->result = build_hidden_load(builder, vector, VECTOR_PAYLOAD, TYPE_REFERENCE);
    call->result->restart = builder->restart;
    return true;
}

/* As one range check, which can move out of a loop even if the array is shorter than a vector. */
static bool check_from_index_size(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    IrGraph *graph = builder->graph;
    IrNode *index = call->arguments[0], *size = call->arguments[1], *length = call->arguments[2];
    IrNode *starts =
        BUILD(builder, IR_ADD, TYPE_INT, BUILD(builder, IR_SUB, TYPE_INT, length, size), ir_int(graph, 1));
    IrNode *limit = BUILD(builder, IR_MAX, TYPE_INT, starts, ir_int(graph, 0));
    build_guard(builder, BUILD(builder, IR_BELOW, TYPE_BOOLEAN, index, limit), EXIT_FOR_RANGE);
    call->result = index;
    return true;
}

#define VECTOR_SUPPORT "jdk/internal/vm/vector/VectorSupport"

const Intrinsic vector_intrinsics[] = {
    {VECTOR_SUPPORT, "*", NULL, call_vector_support},
    {VECTOR_SUPPORT "$VectorPayload", "getPayload", NULL, get_payload},
    {VECTOR_PACKAGE "VectorIntrinsics", "checkFromIndexSize", "(III)I", check_from_index_size},
    {0},
};
