/* Takes the compiler's place in the client library. */
#include "vm/compiler_hooks.h"

const CompilerHooks *const linked_compiler = NULL;
