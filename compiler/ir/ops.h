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

enum { IR_ANY_COUNT = -1 };

#define IR_CALLS_OUT (IR_STOPS | IR_WRITES | IR_CLOBBERS)

/*    id              text              inputs        effects */
#define IR_OPS(X)                                                                                             \
    X(CONSTANT,       "constant",       0,            IR_PURE | IR_FLOATS) /* `number` has the bits. */       \
    X(SYMBOL,         "symbol",         0,            IR_PURE | IR_FLOATS) /* A class, method or object. */   \
    X(ARGUMENT,       "argument",       0,            IR_PURE) /* At a loop entry, `number` is a register. */ \
    X(PHI,            "phi",            IR_ANY_COUNT, IR_PURE)                                                \
                                                                                                              \
    X(ADD,            "add",            2,            IR_PURE | IR_COMMUTES)                                  \
    X(SUB,            "sub",            2,            IR_PURE)                                                \
    X(MUL,            "mul",            2,            IR_PURE | IR_COMMUTES)                                  \
    X(MUL_HIGH,       "mul_high",       2,            IR_PURE | IR_COMMUTES)                                  \
    X(DIV,            "div",            2,            IR_PURE | IR_CHECKED)                                   \
    X(REM,            "rem",            2,            IR_PURE | IR_CHECKED)                                   \
    X(NEG,            "neg",            1,            IR_PURE)                                                \
    X(AND,            "and",            2,            IR_PURE | IR_COMMUTES)                                  \
    X(OR,             "or",             2,            IR_PURE | IR_COMMUTES)                                  \
    X(XOR,            "xor",            2,            IR_PURE | IR_COMMUTES)                                  \
    X(SHL,            "shl",            2,            IR_PURE)                                                \
    X(SHR,            "shr",            2,            IR_PURE)                                                \
    X(USHR,           "ushr",           2,            IR_PURE)                                                \
    X(MIN,            "min",            2,            IR_PURE | IR_COMMUTES)                                  \
    X(MAX,            "max",            2,            IR_PURE | IR_COMMUTES)                                  \
    X(ABS,            "abs",            1,            IR_PURE)                                                \
    X(SQRT,           "sqrt",           1,            IR_PURE)                                                \
    X(FLOOR,          "floor",          1,            IR_PURE)                                                \
    X(CEIL,           "ceil",           1,            IR_PURE)                                                \
    X(RINT,           "rint",           1,            IR_PURE)                                                \
    X(FMA,            "fma",            3,            IR_PURE)                                                \
    X(BIT_COUNT,      "bit_count",      1,            IR_PURE)                                                \
    X(LEADING_ZEROS,  "leading_zeros",  1,            IR_PURE)                                                \
    X(TRAILING_ZEROS, "trailing_zeros", 1,            IR_PURE)                                                \
    X(SWAP_BYTES,     "swap_bytes",     1,            IR_PURE)                                                \
    X(CONVERT,        "convert",        1,            IR_PURE) /* Java's cast to `narrow_type`. */            \
    X(BITS,           "bits",           1,            IR_PURE) /* The same bits as another type. */           \
    X(COMPARE,        "compare",        2,            IR_PURE) /* -1, 0 or 1; `number` if unordered. */       \
    X(SELECT,         "select",         3,            IR_PURE)                                                \
                                                                                                              \
    X(EQUAL,          "equal",          2,            IR_PURE | IR_COMMUTES) /* These are false for NaN. */   \
    X(LESS,           "less",           2,            IR_PURE)                                                \
    X(LESS_EQUAL,     "less_equal",     2,            IR_PURE) /* Of floating-point values only. */           \
    X(BELOW,          "below",          2,            IR_PURE) /* Unsigned. */                                \
    X(NOT,            "not",            1,            IR_PURE)                                                \
    X(INSTANCE_OF,    "instance_of",    2,            IR_PURE) /* object, class; `number` is null's answer. */\
                                                                                                              \
    X(CLASS_OF,       "class_of",       1,            IR_PURE | IR_CHECKED)                                   \
    X(LENGTH,         "length",         1,            IR_PURE | IR_CHECKED)                                   \
    X(IDENTITY_HASH,  "identity_hash",  1,            IR_PURE)                                                \
    X(CLASS_DETAIL,   "class_detail",   1,            IR_PURE | IR_CHECKED) /* At offset `number`. */         \
    X(MIRROR_OF,      "mirror_of",      1,            IR_PURE | IR_CHECKED)                                   \
    X(FIND_METHOD,    "find_method",    2,            IR_PURE | IR_CHECKED) /* class, method; 0 if none. */   \
    X(CURRENT_THREAD, "current_thread", 0,            IR_PURE)                                                \
                                                                                                              \
    /* A field is at offset `number`; an element at an index; a raw place at a long byte offset. */       \
    X(LOAD_FIELD,     "load_field",     1,            IR_READS | IR_CHECKED)                                  \
    X(LOAD_ELEMENT,   "load_element",   2,            IR_READS | IR_CHECKED)                                  \
    X(LOAD_RAW,       "load_raw",       2,            IR_READS | IR_CHECKED)                                  \
    X(STORE_FIELD,    "store_field",    2,            IR_WRITES)                                              \
    X(STORE_ELEMENT,  "store_element",  3,            IR_WRITES)                                              \
    X(STORE_RAW,      "store_raw",      3,            IR_WRITES | IR_CLOBBERS)                                \
    X(EXCHANGE_IF,    "exchange_if",    4,            IR_WRITES | IR_CLOBBERS) /* Gives the old value. */     \
    X(EXCHANGE,       "exchange",       3,            IR_WRITES | IR_CLOBBERS)                                \
    X(FETCH_ADD,      "fetch_add",      3,            IR_WRITES | IR_CLOBBERS)                                \
    X(FENCE,          "fence",          0,            IR_CLOBBERS)                                            \
    X(KEEP_ALIVE,     "keep_alive",     1,            0)                                                      \
                                                                                                              \
    X(NEW,            "new",            1,            IR_STOPS) /* class */                                   \
    X(NEW_ARRAY,      "new_array",      2,            IR_STOPS) /* array class, length */                     \
    X(MONITOR_ENTER,  "monitor_enter",  1,            IR_CALLS_OUT)                                           \
    X(MONITOR_EXIT,   "monitor_exit",   1,            IR_STOPS | IR_WRITES)                                   \
    X(INITIALIZE,     "initialize",     1,            IR_CALLS_OUT)                                           \
    X(CALL,           "call",           IR_ANY_COUNT, IR_CALLS_OUT) /* method, arguments */                   \
    X(CALL_VM,        "call_vm",        IR_ANY_COUNT, IR_CALLS_OUT) /* `number` is a RuntimeCall. */          \
    X(CALL_LEAF,      "call_leaf",      IR_ANY_COUNT, IR_WRITES | IR_CLOBBERS)                                \
    X(POLL,           "poll",           0,            IR_STOPS)                                               \
    X(CHECK_STACK,    "check_stack",    0,            IR_STOPS)                                               \
    X(HAS_EXCEPTION,  "has_exception",  0,            0)                                                      \
    X(TAKE_EXCEPTION, "take_exception", 0,            IR_WRITES)                                              \
    X(GUARD,          "guard",          1,            IR_EXITS) /* Exits unless the input is `number`. */     \
                                                                                                              \
    X(GOTO,           "goto",           0,            IR_ENDS)                                                \
    X(BRANCH,         "branch",         1,            IR_ENDS) /* To the first successor if true. */          \
    X(SWITCH,         "switch",         IR_ANY_COUNT, IR_ENDS) /* value, keys; the default is last. */        \
    X(RETURN,         "return",         IR_ANY_COUNT, IR_ENDS)                                                \
    X(DEOPTIMIZE,     "deoptimize",     0,            IR_ENDS | IR_EXITS)                                     \
    X(UNREACHABLE,    "unreachable",    0,            IR_ENDS)

#define AS_ENUM(id, text, inputs, effects) IR_##id,
typedef enum __attribute__((packed)) IrOp { IR_OPS(AS_ENUM) IR_OP_COUNT } IrOp;
#undef AS_ENUM

typedef struct IrOpInfo {
    const char *text;
    int input_count;
    unsigned effects;
} IrOpInfo;

extern const IrOpInfo ir_op_info[IR_OP_COUNT];
