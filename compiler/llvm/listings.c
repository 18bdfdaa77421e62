#include "compiler/llvm/listings.h"

#include "vm/support/fatal.h"

char *list_module(LLVMModuleRef module) {
    char *message = LLVMPrintModuleToString(module);
    char *text = format_text("%s", message);
    LLVMDisposeMessage(message);
    return text;
}

/* Making code changes a module, so this works on a copy. */
char *list_assembly(LLVMTargetMachineRef machine, LLVMModuleRef module) {
    LLVMModuleRef copy = LLVMCloneModule(module);
    LLVMMemoryBufferRef assembly;
    char *error, *text;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, copy, LLVMAssemblyFile, &error, &assembly)) {
        text = format_text("# %s\n", error);
        LLVMDisposeMessage(error);
    } else {
        text = format_text("%.*s", (int)LLVMGetBufferSize(assembly), LLVMGetBufferStart(assembly));
        LLVMDisposeMemoryBuffer(assembly);
    }
    LLVMDisposeModule(copy);
    return text;
}
