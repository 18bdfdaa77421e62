/* The machine that code is made for. Failures are as in object_file.h. */
#pragma once

#include "compiler/llvm/backend.h"

#include <llvm-c/TargetMachine.h>

#define TRIPLE "x86_64-pc-linux-gnu"

const char *target_start(void);
Target target_for_peak(void);

/* Of peak code. False throughout once a target has been set, since features imply each other. */
bool target_surely_has(const char *feature);

/* For a function that calls C with vectors of that size, which this processor's registers are known to fit.
 */
void target_pass_in_registers(LLVMValueRef function, unsigned vector_bytes);

LLVMTargetMachineRef target_new_machine(Tier tier);

/* Backend.set_target. */
const char *target_set(const char *processor, const char *features, bool runs_code);

/* Gives `test` the peak tier's machine and a module with one small function, which has a loop, and returns
 * its result. */
const char *target_probe(const char *(*test)(LLVMTargetMachineRef machine, LLVMModuleRef module));
