/* When to compile a method, in which tier, and how boldly. */
#pragma once

#include "compiler/driver/compile.h"

CompileRequest policy_plan(RegisterCode *code, int32_t loop_position, Tier tier);
void policy_learn(const CompileRequest *request, CompileOutcome outcome);
