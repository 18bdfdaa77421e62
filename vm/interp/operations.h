/* The operations of register code, one row each, for the translator, interpreter, SSA builder and printer.
 *
 * An instruction has register operands a, b and c, and an integer x. A row's first string gives their
 * roles: I, J, F, D and A are the register types (A is a reference), `?` is the type in Instruction.type,
 * and `-` is unused. Upper case is read; lower case, or `!` for `?`, is written. Only `a` is ever written.
 * Arithmetic is Java's. Conditions come in the order EQ, NE, LT, GE, GT, LE. */
#pragma once

enum {
    OP_THROWS = 1 << 0,   /* Control may go to an exception handler. */
    OP_BRANCHES = 1 << 1, /* x is a position. A backward branch polls. */
    OP_STOPS = 1 << 2,    /* Control never goes on to the next position. */
    OP_LIST = 1 << 3,     /* Reads the registers of a RegisterList. */
};

#define ARITHMETIC_OPERATIONS(X)                                                                    \
    X(IADD, "iII", 0) X(ISUB, "iII", 0) X(IMUL, "iII", 0) X(INEG, "iI-", 0)                         \
    X(IDIV, "iII", OP_THROWS) X(IREM, "iII", OP_THROWS)                                             \
    X(IAND, "iII", 0) X(IOR, "iII", 0) X(IXOR, "iII", 0)                                            \
    X(ISHL, "iII", 0) X(ISHR, "iII", 0) X(IUSHR, "iII", 0)                                          \
    X(LADD, "jJJ", 0) X(LSUB, "jJJ", 0) X(LMUL, "jJJ", 0) X(LNEG, "jJ-", 0)                         \
    X(LDIV, "jJJ", OP_THROWS) X(LREM, "jJJ", OP_THROWS)                                             \
    X(LAND, "jJJ", 0) X(LOR, "jJJ", 0) X(LXOR, "jJJ", 0)                                            \
    X(LSHL, "jJI", 0) X(LSHR, "jJI", 0) X(LUSHR, "jJI", 0)                                          \
    X(FADD, "fFF", 0) X(FSUB, "fFF", 0) X(FMUL, "fFF", 0) X(FDIV, "fFF", 0) X(FREM, "fFF", 0)       \
    X(DADD, "dDD", 0) X(DSUB, "dDD", 0) X(DMUL, "dDD", 0) X(DDIV, "dDD", 0) X(DREM, "dDD", 0)       \
    X(FNEG, "fF-", 0) X(DNEG, "dD-", 0)                                                             \
    X(I2L, "jI-", 0) X(I2F, "fI-", 0) X(I2D, "dI-", 0)                                              \
    X(L2I, "iJ-", 0) X(L2F, "fJ-", 0) X(L2D, "dJ-", 0)                                              \
    X(F2I, "iF-", 0) X(F2L, "jF-", 0) X(F2D, "dF-", 0)                                              \
    X(D2I, "iD-", 0) X(D2L, "jD-", 0) X(D2F, "fD-", 0)                                              \
    X(I2B, "iI-", 0) X(I2C, "iI-", 0) X(I2S, "iI-", 0)                                              \
    X(LCMP, "iJJ", 0) X(FCMPL, "iFF", 0) X(FCMPG, "iFF", 0) X(DCMPL, "iDD", 0) X(DCMPG, "iDD", 0)

#define BRANCH_OPERATIONS(X)                                                                        \
    X(IF_EQ, "-II", OP_BRANCHES) X(IF_NE, "-II", OP_BRANCHES) X(IF_LT, "-II", OP_BRANCHES)          \
    X(IF_GE, "-II", OP_BRANCHES) X(IF_GT, "-II", OP_BRANCHES) X(IF_LE, "-II", OP_BRANCHES)          \
    X(IF_EQZ, "-I-", OP_BRANCHES) X(IF_NEZ, "-I-", OP_BRANCHES) X(IF_LTZ, "-I-", OP_BRANCHES)       \
    X(IF_GEZ, "-I-", OP_BRANCHES) X(IF_GTZ, "-I-", OP_BRANCHES) X(IF_LEZ, "-I-", OP_BRANCHES)       \
    X(IF_SAME, "-AA", OP_BRANCHES) X(IF_NOT_SAME, "-AA", OP_BRANCHES)                               \
    X(IF_NULL, "-A-", OP_BRANCHES) X(IF_NOT_NULL, "-A-", OP_BRANCHES)

#define OPERATIONS(X)                                                                                        \
    ARITHMETIC_OPERATIONS(X)                                                                                 \
    BRANCH_OPERATIONS(X)                                                                                     \
    X(MARKER,           "---", 0)         /* x: a MarkerKind. Only in debuggable code. */                    \
    X(MOVE,             "!?-", 0)                                                                            \
    X(CONST,            "!--", 0)         /* The bits are instruction_constant; a reference is null. */      \
    X(LOAD_CONSTANT,    "!--", OP_THROWS) /* x: pool index of anything but a number. */                      \
    X(OWN_MIRROR,       "a--", 0)         /* What a static synchronized method locks. */                     \
    X(IADD_CONST,       "iI-", 0)         /* b + x */                                                        \
    X(GOTO,             "---", OP_BRANCHES | OP_STOPS)                                                       \
    X(SWITCH,           "-I-", OP_STOPS)  /* x: see instruction_switch. A backward jump polls. */            \
    X(RETURN,           "-?-", OP_STOPS)  /* b, if the type is not void, narrowed to that type. */           \
    X(THROW,            "-A-", OP_THROWS | OP_STOPS)                                                         \
    X(CATCH,            "a--", 0)         /* Starts each handler: takes the pending exception. */            \
    X(GET_FIELD,        "!A-", OP_THROWS) /* x: pool index, here and below. */                               \
    X(PUT_FIELD,        "?A-", OP_THROWS)                                                                    \
    X(GET_STATIC,       "!--", OP_THROWS)                                                                    \
    X(PUT_STATIC,       "?--", OP_THROWS)                                                                    \
    X(NEW,              "a--", OP_THROWS)                                                                    \
    X(NEW_ARRAY,        "aI-", OP_THROWS) /* Of the type; x names the element class of references. */        \
    X(NEW_MULTI_ARRAY,  "a--", OP_THROWS | OP_LIST)                                                          \
    X(CHECK_CAST,       "-A-", OP_THROWS)                                                                    \
    X(INSTANCE_OF,      "iA-", OP_THROWS)                                                                    \
    X(INVOKE_STATIC,    "!--", OP_THROWS | OP_LIST) /* The type is the result's, and may be void. */         \
    X(INVOKE_SPECIAL,   "!--", OP_THROWS | OP_LIST)                                                          \
    X(INVOKE_VIRTUAL,   "!--", OP_THROWS | OP_LIST)                                                          \
    X(INVOKE_INTERFACE, "!--", OP_THROWS | OP_LIST)                                                          \
    X(INVOKE_DYNAMIC,   "!--", OP_THROWS | OP_LIST)                                                          \
    X(ARRAY_LENGTH,     "iA-", OP_THROWS)                                                                    \
    X(ARRAY_LOAD,       "!AI", OP_THROWS) /* TYPE_BYTE stands for boolean arrays too. */                     \
    X(ARRAY_STORE,      "?AI", OP_THROWS)                                                                    \
    X(MONITOR_ENTER,    "-A-", OP_THROWS)                                                                    \
    X(MONITOR_EXIT,     "-A-", OP_THROWS)                                                                    \
    X(REGISTER_FINALIZER, "-A-", OP_THROWS) /* Ends Object.<init>; acts if b's class has a finalizer. */

#define AS_ENUM(id, roles, effects) OP_##id,
typedef enum __attribute__((packed)) Operation { OPERATIONS(AS_ENUM) OPERATION_COUNT } Operation;
#undef AS_ENUM

typedef struct OperationInfo {
    const char *name;
    char roles[4];
    unsigned effects;
} OperationInfo;

extern const OperationInfo operation_info[OPERATION_COUNT];
