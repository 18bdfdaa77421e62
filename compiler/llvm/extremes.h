/* The least or greatest of floating-point values, which LLVM finds slowly, since it must mind NaN and the
 * signs of zero. */
#pragma once

#include <llvm-c/Types.h>

/* For after the vectorizer, which understands only LLVM's own operations, and makes most reductions. */
void rewrite_floating_extremes(LLVMModuleRef module);
