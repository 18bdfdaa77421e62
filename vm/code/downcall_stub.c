/* The stub leaves an ExitFrame as exit_stub.S does, but with only the registers that a C function keeps, and
 * it changes state as thread_enter_safe and thread_leave_safe do. Whatever is not usual is left to C. */
#include "vm/code/downcall_stub.h"

#include "vm/code/exit_stub.h"
#include "vm/thread/safepoint.h"

#include <errno.h>

static void store_result(const ExitFrame *exit, uint64_t *buffer, CResult result) {
    _Static_assert(RDX == RAX + 1, "the integer results are neighbours, here and in the stub");
    const uint64_t *integers = &exit->registers[RAX];
    size_t second = result.is_vector[0] == result.is_vector[1];
    *buffer = (result.is_vector[0] ? exit->vectors : integers)[0];
    *second_half_in(buffer, result) = (result.is_vector[1] ? exit->vectors : integers)[second];
}

static void finish_downcall(Thread *thread, ExitFrame *exit) {
    const DowncallStack *stack = (const DowncallStack *)(exit->link + 1);
    if (stack->errno_place)
        *stack->errno_place = errno;
    if (stack->result_buffer)
        store_result(exit, stack->result_buffer, stack->form.result);
    thread_leave_safe(thread);
    exit_finish(thread, exit);
}

#define IN_EXIT(member) "i"(offsetof(ExitFrame, member))
#define IN_THREAD(member) "i"(offsetof(Thread, member))
#define IN_STACK(member) "i"(sizeof(NativeFrame) + offsetof(DowncallStack, member))

/* rbx is the Thread, r12 the ExitFrame and r13 the Carrier. */
/* clang-format off */
__attribute__((naked)) void downcall_stub(void) {
    __asm__(
        "   push %%rbp\n"
        "   .cfi_def_cfa_offset 16\n"
        "   .cfi_offset %%rbp, -16\n"
        "   mov %%rsp, %%rbp\n"
        "   .cfi_def_cfa_register %%rbp\n"
        "   sub %[exit_size], %%rsp\n"
        "   mov %%rbp, %c[link](%%rsp)\n"
        "   mov %%rbx, %c[rbx](%%rsp)\n"
        "   mov %%r12, %c[r12](%%rsp)\n"
        "   mov %%r13, %c[r12]+8(%%rsp)\n"
        "   mov %%r14, %c[r12]+16(%%rsp)\n"
        "   mov %%r15, %c[r12]+24(%%rsp)\n"
        "   mov thread_of_this_carrier@gottpoff(%%rip), %%rbx\n"
        "   mov %%fs:(%%rbx), %%rbx\n"
        "   mov %%rsp, %%r12\n"
        "   mov %c[carrier](%%rbx), %%r13\n"

        /* Publish the frame, and become safe. It has all the roots, so the thread's record needs no register. */
        "   mov %c[top_frame](%%rbx), %%rax\n"
        "   mov %%rax, %c[caller](%%r12)\n"
        "   movl %[frame_exit], %c[kind](%%r12)\n"
        "   mov %%r12, %c[top_frame](%%rbx)\n"
        "   mov %%r12, %c[saved_top](%%rbx)\n"
        "   xorps %%xmm8, %%xmm8\n"
        "   .irp offset, 0, 16, 32\n"
        "   movups %%xmm8, %c[saved_registers]+\\offset(%%rbx)\n"
        "   .endr\n"
        "   movl %[safe], %c[state](%%r13)\n"
        "   cmpq %[armed], %c[limit](%%rbx)\n"
        "   je .Lannounce\n"
        ".Lis_safe:\n"
        "   mov %c[word_count](%%rbp), %%eax\n"
        "   test %%eax, %%eax\n"
        "   jnz .Lcopy_words\n"
        ".Lcall:\n"
        "   mov %[vector_count], %%eax\n"
        "   call *%c[function](%%rbp)\n"

        "   mov %c[result_buffer](%%rbp), %%rcx\n"
        "   or %c[errno_place](%%rbp), %%rcx\n"
        "   jnz .Lfinish_in_c\n"
        "   movl %[in_java], %c[state](%%r13)\n"
        "   cmpq %[armed], %c[limit](%%rbx)\n"
        "   je .Lfinish_in_c\n"
        "   cmpq $0, %c[exception](%%rbx)\n"
        "   jne .Lfinish_in_c\n"
        "   mov %c[caller](%%r12), %%rcx\n"
        "   mov %%rcx, %c[top_frame](%%rbx)\n"
        ".Lreturn:\n"
        "   mov %c[rbx](%%r12), %%rbx\n"
        "   mov %c[r12]+8(%%r12), %%r13\n"
        "   mov %c[r12](%%r12), %%r12\n"
        "   .cfi_remember_state\n"
        "   leave\n"
        "   .cfi_def_cfa %%rsp, 8\n"
        "   ret\n"
        "   .cfi_restore_state\n"

        ".Lannounce:\n"
        "   call %P[announce]\n"
        "   jmp .Lis_safe\n"

        ".Lcopy_words:\n"
        "   test $1, %%al\n"
        "   jz .Lpush_word\n"
        "   push %%rax\n" /* Keeps the stack aligned. */
        ".Lpush_word:\n"
        "   push %c[words]-8(%%rbp, %%rax, 8)\n"
        "   dec %%eax\n"
        "   jnz .Lpush_word\n"
        "   jmp .Lcall\n"

        /* As from any exit, C may have the stub return to an older frame. */
        ".Lfinish_in_c:\n"
        "   mov %%rax, %c[rax](%%r12)\n"
        "   mov %%rdx, %c[rax]+8(%%r12)\n"
        "   movq %%xmm0, %c[vectors](%%r12)\n"
        "   movq %%xmm1, %c[vectors]+8(%%r12)\n"
        "   mov %%rbx, %%rdi\n"
        "   mov %%r12, %%rsi\n"
        "   call %P[finish]\n"
        "   mov %c[rax](%%r12), %%rax\n"
        "   movq %c[vectors](%%r12), %%xmm0\n"
        "   mov %c[r12]+16(%%r12), %%r14\n"
        "   mov %c[r12]+24(%%r12), %%r15\n"
        "   mov %c[link](%%r12), %%rbp\n"
        "   jmp .Lreturn\n"
        :
        : [exit_size] "i"(sizeof(ExitFrame)), [link] IN_EXIT(link), [vectors] IN_EXIT(vectors),
          [rax] IN_EXIT(registers[RAX]), [rbx] IN_EXIT(registers[RBX]), [r12] IN_EXIT(registers[R12]),
          [caller] IN_EXIT(frame.caller), [kind] IN_EXIT(frame.kind), [frame_exit] "i"(FRAME_EXIT),
          [carrier] IN_THREAD(carrier), [top_frame] IN_THREAD(top_frame), [exception] IN_THREAD(exception),
          [saved_top] IN_THREAD(saved.stack_pointer), [saved_registers] IN_THREAD(saved.callee_saved),
          [limit] IN_THREAD(stack_limit), [armed] "i"((intptr_t)POLL_ARMED),
          [state] "i"(offsetof(Carrier, state)), [safe] "i"(CARRIER_SAFE), [in_java] "i"(CARRIER_IN_JAVA),
          [function] IN_STACK(function), [result_buffer] IN_STACK(result_buffer),
          [errno_place] IN_STACK(errno_place), [word_count] IN_STACK(form.word_count), [words] IN_STACK(words),
          [vector_count] "i"(C_VECTOR_REGISTERS), [announce] "i"(thread_announce_safety), [finish] "i"(finish_downcall));
}
/* clang-format on */
