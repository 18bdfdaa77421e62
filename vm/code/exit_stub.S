/* Leaving compiled code: builds an ExitFrame (native_frame.h), runs a C function, and returns to whichever
 * frame the ExitFrame then names. exit_stub.c asserts the offsets. */
    .intel_syntax noprefix

#define LINK 24
#define REGISTER(number) (32 + 8 * number)
#define VECTOR(number) (160 + 8 * number)
#define EXIT_FRAME_SIZE 224
#define STACK_LIMIT 0

    .macro function name
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 4
\name:
    .endm

.macro open_exit_frame
    push rbp
    .cfi_def_cfa_offset 16
    .cfi_offset rbp, -16
    mov rbp, rsp
    .cfi_def_cfa_register rbp
    sub rsp, EXIT_FRAME_SIZE
    mov [rsp + LINK], rbp
.endm

    /* These run `action` on registers, with their DWARF numbers: those that a call keeps, and those that an exit does. */
    .macro each_kept_register action
    \action rbx, 3
    .irp number, 12, 13, 14, 15
    \action r\number, \number
    .endr
    .endm

    .macro each_register action
    \action rax, 0
    \action rdx, 1
    \action rcx, 2
    \action rsi, 4
    \action rdi, 5
    .irp number, 8, 9, 10
    \action r\number, \number
    .endr
    each_kept_register \action
    .endm

    .macro save register, number
    mov [rsp + REGISTER(\number)], \register
    .endm

    .macro restore register, number
    mov \register, [rsp + REGISTER(\number)]
    .endm

    /* C would save these again, in frames where the collector takes every word for a root. */
    .macro clear_kept_registers
    .irp register, ebx, r12d, r13d, r14d, r15d
    xor \register, \register
    .endr
    .endm

    .macro leave_by_link
    mov rsp, [rsp + LINK]
    .cfi_def_cfa rsp, 16
    pop rbp
    .cfi_def_cfa_offset 8
    .cfi_same_value rbp
    ret
    .endm

    .text

    /* Reached by a return. Pushing its own address makes the stack look as it did before that. */
function diverted_return_stub
    lea r11, [rip + diverted_return_stub]
    push r11
    lea r11, [rip + exit_diverted]
    jmp exit_stub

function compiled_to_interpreted
    lea r11, [rip + exit_to_interpreter]
    jmp exit_stub

    /* Leaves the arguments where they are for short_call_run (vm/jni/short_call.h), whose first is the
     * ExitFrame. That has only the registers that a call keeps. */
function compiled_to_native
    cmp rsp, [rdi + STACK_LIMIT]
    jb compiled_to_interpreted

    /* A debugger that has no unwind tables wants a function to start with its prologue. */
short_call_stub:
    .type short_call_stub, @function
    .cfi_startproc
    open_exit_frame
    save r10, 10
    each_kept_register save
    clear_kept_registers
    mov rdi, rsp
    call short_call_run
    each_kept_register restore
    leave_by_link
    .cfi_endproc
    .size short_call_stub, . - short_call_stub

function exit_stub
    .cfi_startproc
    open_exit_frame
    each_register save
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movq [rsp + VECTOR(\number)], xmm\number
    .endr
    clear_kept_registers
    mov rdi, rsp
    mov rsi, r11
    call exit_run
    each_register restore
    movq xmm0, [rsp + VECTOR(0)]
    leave_by_link
    .cfi_endproc
    .size exit_stub, . - exit_stub

    .section .note.GNU-stack, "", @progbits
