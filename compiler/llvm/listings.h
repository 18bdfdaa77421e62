/* A module as text: LLVM's IR, and the assembly that it becomes. Each text is released with free(). */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

char *list_module(LLVMModuleRef module);
char *list_assembly(LLVMTargetMachineRef machine, LLVMModuleRef module);
