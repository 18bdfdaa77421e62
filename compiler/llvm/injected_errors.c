/* -XX:InjectLLVMError: makes LLVM fail in each of the ways in which it can. */
#include "compiler/llvm/lowering.h"

#include <stdlib.h>

void *llvm_allocate_buffer(size_t size, size_t alignment) __asm__("_ZN4llvm15allocate_bufferEmm");

enum { UNMAPPED_ADDRESS = 64 }; /* Not null, at which UBSan would stop the process first. */

/* Each level allocates, as LLVM's recursions do. */
static __attribute__((noinline)) size_t recurse(size_t depth) {
    enum { BEYOND_MALLOCS_CACHE = 2000 };
    void *volatile block = malloc(BEYOND_MALLOCS_CACHE);
    free(block);
    volatile size_t deepest = depth == SIZE_MAX ? depth : recurse(depth + 1);
    return deepest;
}

void inject_error(InjectedError error, const BackendHost *host, LLVMValueRef function) {
    switch (error) {
    case INJECT_FATAL_ERROR: LLVMSetGC(function, "injected"); break;
    case INJECT_ABORT: abort();
    case INJECT_FAULT: LLVMGetFirstBasicBlock(NULL); break;
    case INJECT_STACK_OVERFLOW: recurse(0); break;
    case INJECT_OUT_OF_MEMORY: llvm_allocate_buffer(SIZE_MAX / 2, sizeof(void *)); break;
    case INJECT_VM_FAULT: host->routine_address((const Routine *)UNMAPPED_ADDRESS); break;
    default: break;
    }
}
