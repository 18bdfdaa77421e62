/* One compile, from register code to installed machine code. For the compiler's thread. */
#pragma once

#include "compiler/build/build.h"

typedef struct CompileRequest {
    BuildRequest build;
    Hoisting hoisting;
} CompileRequest;

typedef enum CompileOutcome {
    COMPILE_INSTALLED,
    COMPILE_OUTDATED, /* An assumption failed meanwhile; another try may do. */
    COMPILE_REFUSED,
} CompileOutcome;

/* Loads LLVM. If that fails, warns and returns false. */
bool compile_prepare(Thread *thread);

CompileOutcome compile_method(Thread *thread, CompileRequest request);

/* Whether -XX:CompileOnly lets this method be compiled. */
bool compile_is_allowed(const Method *method);

/* Waits until LLVM is idle, and keeps it so. */
void compile_stop(void);

uint64_t compile_milliseconds(void);
