/* A routine is a C function that does the work of a method of the class library, for the interpreter and for
 * compiled code alike. It has no frame, and never stops, throws or allocates. It takes the method's
 * arguments, at most six, as integers and Refs. Where the method would throw, or has more to do, it declines,
 * having done nothing that cannot be done again; the method then runs. */
#pragma once

#include "vm/support/basics.h"

#define ROUTINE_DECLINES INT64_MIN

typedef enum RoutineUse {
    ROUTINE_FOR_CLIENT, /* It beats only the interpreter, and would hide the method's profile from a compiler.
                         */
    ROUTINE_FOR_INTERPRETER, /* For a native method that the compiler has its own way with. */
} RoutineUse;

typedef struct Routine {
    const char *class_name, *name, *descriptor;
    const void *function;
    RoutineUse use;
} Routine;
