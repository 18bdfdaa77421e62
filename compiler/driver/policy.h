/* When to compile a method, and how boldly. */
#pragma once

#include "compiler/driver/compile.h"

/* A running total that grows with the time that the interpreter spends on the method. */
double policy_work_done(const RegisterCode *code);

/* Serves one request from the queue. */
void policy_compile(Thread *thread, RegisterCode *code, int32_t loop_position);
