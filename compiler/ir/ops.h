/* The operations of the IR, one row each, for the printer, parser, verifier, passes and back end.
 *
 * Values have Java's widened types, and conditions TYPE_BOOLEAN. Arithmetic is Java's, at the node's type.
 * A class is an int, its class word, and a method an int, its low address. */
#pragma once

enum {
    IR_PURE = 1 << 0,    /* Depends on its inputs alone. */
    IR_CHECKED = 1 << 1, /* Safe only after the checks that precede it. */
    IR_COMMUTES = 1 << 2,
    IR_READS = 1 << 3,    /* Reads the heap. */
    IR_WRITES = 1 << 4,   /* Has an effect that a deoptimized frame must not repeat. */
    IR_CLOBBERS = 1 << 5, /* Any field or element may have changed afterwards. */
    IR_STOPS = 1 << 6,    /* A safepoint; it has a state. */
    IR_EXITS = 1 << 7,    /* May deoptimize to its state. */
    IR_ENDS = 1 << 8,     /* Ends a block. */
    IR_FLOATS = 1 << 9,   /* Belongs to no block. */
};

#define IR_CALLS_OUT (IR_STOPS | IR_WRITES | IR_CLOBBERS)

/* The types of the result and of each input, a letter each:
 *     v void, b boolean, i int, l long, r reference
 *     w int or long, x those or boolean, f float or double, n any number, a any value, ? a value or void
 *     V a vector (vectors.h), e a value or a vector
 *     = the node's type, 1 the first input's, m the widened `narrow_type`
 * A letter before * stands for any number of inputs.
 *
 *    id              text              types         effects */
#define IR_OPS(X)                                                                                             \
    X(CONSTANT,       "constant",       'a', "",      IR_PURE | IR_FLOATS) /* `number` has the bits. */       \
    X(SYMBOL,         "symbol",         'a', "",      IR_PURE | IR_FLOATS) /* A class, method or object. */   \
    X(ARGUMENT,       "argument",       'a', "",      IR_PURE) /* At a loop entry, `number` is a register. */ \
    X(PHI,            "phi",            'e', "=*",    IR_PURE)                                                \
                                                                                                              \
    X(ADD,            "add",            'n', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(SUB,            "sub",            'n', "==",    IR_PURE)                                                \
    X(MUL,            "mul",            'n', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(MUL_HIGH,       "mul_high",       'l', "ll",    IR_PURE | IR_COMMUTES)                                  \
    X(DIV,            "div",            'n', "==",    IR_PURE | IR_CHECKED)                                   \
    X(REM,            "rem",            'n', "==",    IR_PURE | IR_CHECKED)                                   \
    X(NEG,            "neg",            'n', "=",     IR_PURE)                                                \
    X(AND,            "and",            'x', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(OR,             "or",             'x', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(XOR,            "xor",            'x', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(SHL,            "shl",            'w', "=i",    IR_PURE)                                                \
    X(SHR,            "shr",            'w', "=i",    IR_PURE)                                                \
    X(USHR,           "ushr",           'w', "=i",    IR_PURE)                                                \
    X(MIN,            "min",            'n', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(MAX,            "max",            'n', "==",    IR_PURE | IR_COMMUTES)                                  \
    X(ABS,            "abs",            'n', "=",     IR_PURE)                                                \
    X(SQRT,           "sqrt",           'f', "=",     IR_PURE)                                                \
    X(FLOOR,          "floor",          'f', "=",     IR_PURE)                                                \
    X(CEIL,           "ceil",           'f', "=",     IR_PURE)                                                \
    X(RINT,           "rint",           'f', "=",     IR_PURE)                                                \
    X(FMA,            "fma",            'f', "===",   IR_PURE)                                                \
    X(BIT_COUNT,      "bit_count",      'w', "=",     IR_PURE)                                                \
    X(LEADING_ZEROS,  "leading_zeros",  'w', "=",     IR_PURE)                                                \
    X(TRAILING_ZEROS, "trailing_zeros", 'w', "=",     IR_PURE)                                                \
    X(SWAP_BYTES,     "swap_bytes",     'w', "=",     IR_PURE)                                                \
    X(CONVERT,        "convert",        'm', "a",     IR_PURE) /* Java's cast to `narrow_type`. */            \
    X(BITS,           "bits",           'n', "n",     IR_PURE) /* The same bits as another type. */           \
    X(COMPARE,        "compare",        'i', "n1",    IR_PURE) /* -1, 0 or 1; `number` if unordered. */       \
    X(SELECT,         "select",         'a', "b==",   IR_PURE)                                                \
                                                                                                              \
    X(EQUAL,          "equal",          'b', "a1",    IR_PURE | IR_COMMUTES) /* These are false for NaN. */   \
    X(LESS,           "less",           'b', "n1",    IR_PURE)                                                \
    X(LESS_EQUAL,     "less_equal",     'b', "f1",    IR_PURE) /* Of floating-point values only. */           \
    X(BELOW,          "below",          'b', "w1",    IR_PURE) /* Unsigned. */                                \
    X(NOT,            "not",            'b', "b",     IR_PURE)                                                \
    X(INSTANCE_OF,    "instance_of",    'b', "ri",    IR_PURE) /* object, class; `number` is null's answer. */\
                                                                                                              \
    X(CLASS_OF,       "class_of",       'i', "r",     IR_PURE | IR_CHECKED)                                   \
    X(LENGTH,         "length",         'i', "r",     IR_PURE | IR_CHECKED)                                   \
    X(IDENTITY_HASH,  "identity_hash",  'i', "r",     IR_PURE)                                                \
    X(CLASS_DETAIL,   "class_detail",   'm', "i",     IR_PURE | IR_CHECKED) /* At offset `number`. */         \
    X(MIRROR_OF,      "mirror_of",      'r', "i",     IR_PURE | IR_CHECKED)                                   \
    X(FIND_METHOD,    "find_method",    'i', "ii",    IR_PURE | IR_CHECKED) /* class, method; 0 if none. */   \
    X(CURRENT_THREAD, "current_thread", 'r', "",      IR_PURE)                                                \
                                                                                                              \
    /* A field is at offset `number`; an element at an index; a raw place at a long byte offset. */       \
    X(LOAD_FIELD,     "load_field",     'm', "r",     IR_READS | IR_CHECKED)                                  \
    X(LOAD_ELEMENT,   "load_element",   'm', "rw",    IR_READS | IR_CHECKED)                                  \
    X(LOAD_RAW,       "load_raw",       'm', "rl",    IR_READS | IR_CHECKED)                                  \
    X(STORE_FIELD,    "store_field",    'v', "rm",    IR_WRITES)                                              \
    X(STORE_ELEMENT,  "store_element",  'v', "rwm",   IR_WRITES)                                              \
    X(STORE_RAW,      "store_raw",      'v', "rlm",   IR_WRITES | IR_CLOBBERS)                                \
    X(EXCHANGE_IF,    "exchange_if",    'm', "rlmm",  IR_WRITES | IR_CLOBBERS) /* Gives the old value. */     \
    X(EXCHANGE,       "exchange",       'm', "rlm",   IR_WRITES | IR_CLOBBERS)                                \
    X(FETCH_ADD,      "fetch_add",      'm', "rlm",   IR_WRITES | IR_CLOBBERS)                                \
    X(FENCE,          "fence",          'v', "",      IR_CLOBBERS)                                            \
    X(COUNT,          "count",          'v', "l",     0) /* Adds one to the counter at that address. */       \
    X(COUNT_CLASS,    "count_class",    'v', "lr",    0) /* type counters, object */                          \
    X(ADDRESS_OF,     "address_of",     'l', "r",     0) /* It holds while the object is kept alive. */       \
    X(KEEP_ALIVE,     "keep_alive",     'v', "r",     0)                                                      \
    X(CONSUME,        "consume",        'v', "a",     0) /* The value must be computed, and escapes. */       \
                                                                                                              \
    X(IOTA,           "iota",           'V', "",      IR_PURE) /* Each lane has its index. */                 \
    X(SPLAT,          "splat",          'V', "n",     IR_PURE)                                                \
    X(LANEWISE,       "lanewise",       'V', "VV*",   IR_PURE) /* `number` is a LaneOp, here and next. */     \
    X(REDUCE,         "reduce",         'm', "V",     IR_PURE)                                                \
    X(EXTRACT_LANE,   "extract_lane",   'm', "Vi",    IR_PURE)                                                \
    X(INSERT_LANE,    "insert_lane",    'V', "=in",   IR_PURE)                                                \
    /* The address of a C function of one or two vectors, and those. */                                       \
    X(VECTOR_CALL,    "vector_call",    'V', "l==*",  IR_PURE | IR_CHECKED)                                   \
    X(BITS_OF_MASK,   "bits_of_mask",   'l', "V",     IR_PURE)                                                \
    X(MASK_OF_BITS,   "mask_of_bits",   'V', "l",     IR_PURE)                                                \
    /* A raw place, what is stored, for the last two an index for each lane, and perhaps a mask. */           \
    X(VECTOR_LOAD,    "vector_load",    'V', "rlV*",  IR_READS | IR_CHECKED)                                  \
    X(VECTOR_STORE,   "vector_store",   'v', "rlVV*", IR_WRITES)                                              \
    X(GATHER,         "gather",         'V', "rlVV*", IR_READS | IR_CHECKED)                                  \
    X(SCATTER,        "scatter",        'v', "rlVVV*", IR_WRITES)                                             \
    /* The Vector API's object: its class, the class of its array, and the lanes. */                          \
    X(VECTOR_BOX,     "vector_box",     'r', "iiV",   IR_STOPS)                                               \
    X(VECTOR_UNBOX,   "vector_unbox",   'V', "r",     IR_PURE | IR_CHECKED)                                   \
                                                                                                              \
    X(NEW,            "new",            'r', "i",     IR_STOPS) /* class */                                   \
    X(NEW_ARRAY,      "new_array",      'r', "ii",    IR_STOPS) /* array class, length */                     \
    /* valueOf: class, the array of cached boxes, value. It names the field, as a load does. */              \
    X(BOX,            "box",            'r', "irm",   IR_STOPS)                                               \
    /* Stands in states for an object that is not allocated. It has the first inputs of its allocation. */   \
    X(VIRTUAL,        "virtual",        'r', "ia*",   0)                                                      \
    X(MONITOR_ENTER,  "monitor_enter",  'v', "r",     IR_CALLS_OUT)                                           \
    X(MONITOR_EXIT,   "monitor_exit",   'v', "r",     IR_STOPS | IR_WRITES)                                   \
    X(INITIALIZE,     "initialize",     'v', "i",     IR_CALLS_OUT)                                           \
    X(CALL,           "call",           'm', "ia*",   IR_CALLS_OUT) /* method, arguments */                   \
    X(CALL_VM,        "call_vm",        '?', "a*",    IR_CALLS_OUT) /* `number` is a RuntimeCall. */          \
    X(CALL_LEAF,      "call_leaf",      '?', "a*",    IR_WRITES | IR_CLOBBERS)                                \
    X(CALL_C,         "call_c",         '?', "n*",    IR_CALLS_OUT) /* The arguments of downcall_stub. */     \
    X(CALL_CRITICAL,  "call_critical",  '?', "ln*",   IR_WRITES | IR_CLOBBERS) /* C function, arguments */    \
    /* The routine (vm/link/routine.h) of a method, and its arguments. */                                     \
    X(ROUTINE,        "routine",        'a', "ia*",   IR_WRITES | IR_CLOBBERS)                                \
    X(READ_ROUTINE,   "read_routine",   'a', "ia*",   IR_READS | IR_CHECKED)                                  \
    /* Given the address of register code, these two count a back edge or a call there. */                   \
    X(POLL,           "poll",           'v', "l*",    IR_STOPS)                                               \
    X(CHECK_STACK,    "check_stack",    'v', "l*",    IR_STOPS)                                               \
    X(LOAD_THREAD,    "load_thread",    'r', "",      0) /* The Thread's member at offset `number`. */        \
    X(STORE_THREAD,   "store_thread",   'v', "r",     IR_WRITES)                                              \
    X(HAS_EXCEPTION,  "has_exception",  'b', "",      0)                                                      \
    X(TAKE_EXCEPTION, "take_exception", 'r', "",      IR_WRITES)                                              \
    X(GUARD,          "guard",          'v', "b",     IR_EXITS) /* Exits unless the input is `number`. */     \
                                                                                                              \
    X(GOTO,           "goto",           'v', "",      IR_ENDS)                                                \
    X(BRANCH,         "branch",         'v', "b",     IR_ENDS) /* To the first successor if true. */          \
    X(SWITCH,         "switch",         'v', "ii*",   IR_ENDS) /* value, keys; the default is last. */        \
    X(RETURN,         "return",         'v', "a*",    IR_ENDS)                                                \
    X(DEOPTIMIZE,     "deoptimize",     'v', "",      IR_ENDS | IR_EXITS)                                     \
    X(UNREACHABLE,    "unreachable",    'v', "",      IR_ENDS)

#define AS_ENUM(id, ...) IR_##id,
typedef enum __attribute__((packed)) IrOp { IR_OPS(AS_ENUM) IR_OP_COUNT } IrOp;
#undef AS_ENUM

typedef struct IrOpInfo {
    const char *text;
    char result;
    const char *inputs;
    unsigned effects;
} IrOpInfo;

extern const IrOpInfo ir_op_info[IR_OP_COUNT];
