#include "vm/code/c_call.h"

/* clang-format off */
__attribute__((naked)) AnyResult c_call(const void *function, CArguments *arguments, size_t stack_count) {
    __asm__(
        "   mov %%rdi, %%r11\n"
        "   mov %%rsi, %%r10\n"
        "   test %%rdx, %%rdx\n"
        "   jnz .Lwith_stack\n"

        "   .macro load_arguments\n"
        "   .set .Lplace, %c[integers]\n"
        "   .irp register, %%rdi, %%rsi, %%rdx, %%rcx, %%r8, %%r9\n"
        "   mov .Lplace(%%r10), \\register\n"
        "   movq $0, .Lplace(%%r10)\n"
        "   .set .Lplace, .Lplace + 8\n"
        "   .endr\n"
        "   .irp number, 0, 1, 2, 3, 4, 5, 6, 7\n"
        "   movq %c[vectors]+8*\\number(%%r10), %%xmm\\number\n"
        "   .endr\n"
        "   .endm\n"

        "   load_arguments\n"
        "   jmp *%%r11\n"

        ".Lwith_stack:\n"
        "   push %%rbp\n"
        "   .cfi_def_cfa_offset 16\n"
        "   .cfi_offset %%rbp, -16\n"
        "   mov %%rsp, %%rbp\n"
        "   .cfi_def_cfa_register %%rbp\n"
        "   mov %c[on_stack](%%r10), %%rax\n"
        "   test $1, %%dl\n"
        "   jz .Lpush_word\n"
        "   push $0\n" /* Keeps the stack aligned. */
        ".Lpush_word:\n"
        "   push -8(%%rax, %%rdx, 8)\n"
        "   dec %%rdx\n"
        "   jnz .Lpush_word\n"
        "   load_arguments\n"
        "   call *%%r11\n"
        "   leave\n"
        "   .cfi_def_cfa %%rsp, 8\n"
        "   ret\n"
        :
        : [integers] "i"(offsetof(CArguments, integers)), [vectors] "i"(offsetof(CArguments, vectors)),
          [on_stack] "i"(offsetof(CArguments, on_stack)));
}
/* clang-format on */
