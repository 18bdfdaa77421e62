/* A routine is a C function that does the work of a method of the class library, for the interpreter and for
 * compiled code alike. It has no frame, and never stops or throws. It takes the method's arguments, at most
 * six, as integers and Refs, and a double as its bits. Where the method would throw, or has more to do, it
 * declines, having done nothing that cannot be done again; the method then runs. Compiled code takes a null
 * result for a refusal, unless the routine only computes. */
#pragma once

#include "vm/support/basics.h"

#define ROUTINE_DECLINES INT64_MIN

typedef enum RoutineUse {
    ROUTINE_FOR_CLIENT, /* It beats only the interpreter, and would hide the method's profile from a compiler.
                         */
    ROUTINE_FOR_INTERPRETER, /* For a native method that the compiler has its own way with. */
    /* The rest are for compiled code too. */
    ROUTINE_COMPUTES, /* From its arguments alone. Compiled code takes every result, even ROUTINE_DECLINES. */
    ROUTINE_READS,    /* This and the next decline hardly ever, unless the method throws. */
    ROUTINE_WRITES,
    ROUTINE_TRIES, /* It may write, and may well decline. */
} RoutineUse;

typedef struct Routine {
    const char *class_name, *name, *descriptor;
    const void *function;
    RoutineUse use;
    bool is_only_for_native; /* Some releases have the method in Java, which is then left alone. */
} Routine;
