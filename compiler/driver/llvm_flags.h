/* -XX:LLVMPasses, -XX:LLVMCPU and -XX:LLVMFeatures. Only LLVM can judge their values. */
#pragma once

#include "compiler/llvm/backend.h"

bool llvm_flags_are_given(void);

/* Once, before any session is opened. `runs_code` keeps the target within what this processor has.
 * Returns NULL, or what is wrong with the flags; the back end is then of no further use. */
char *llvm_flags_apply(const Backend *backend, bool runs_code);
