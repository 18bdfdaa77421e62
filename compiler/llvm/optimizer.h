/* LLVM's passes over peak code. Failures are as in object_file.h. */
#pragma once

#include "compiler/llvm/target.h"

/* Backend.set_passes. */
const char *optimizer_set_passes(const char *pipeline);

/* The module defines one function, which must not be used afterwards: a pass may have replaced it. */
const char *optimizer_run(LLVMTargetMachineRef machine, LLVMValueRef function, bool has_loops);
