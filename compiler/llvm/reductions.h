/* The least or greatest of floating-point lanes, which LLVM finds slowly, since each step must mind NaN and
 * the signs of zero. */
#pragma once

#include <llvm-c/Types.h>

/* Finds them among integers of the same order instead. For after the vectorizer, which makes most of them. */
void reduce_floats_as_integers(LLVMModuleRef module);
