/* The interpreter, as the rest of the VM sees it. */
#pragma once

#include "vm/code/frame.h"
#include "vm/interp/register_code.h"
#include "vm/link/member.h"

/* On the thread's interpreter stack. The interpreter stores `at`, and makes the frame thread->top_frame,
 * before anything that can stop, throw or walk the stack. */
typedef struct InterpretedFrame {
    Frame frame;
    const Instruction *at; /* In frame.method->code. */
    bool returns_to_c;     /* Otherwise its caller is an interpreted frame, in the middle of a call. */
    Value registers[];
} InterpretedFrame;

/* Translates the method if need be. NULL with an exception pending if its bytecode makes no sense. */
MUST_CHECK RegisterCode *method_register_code(Thread *thread, Method *method);

/* Runs any method but not its compiled code: bytecode, a builtin or a native. Neither selects by receiver
 * nor initializes the class. The result means nothing if an exception is pending.
 * It wipes `arguments` once it has copied them, or they would be roots for as long as the method runs. */
Value interpreter_call(Thread *thread, Method *method, Value *arguments);

/* A frame that compiled code has given up. */
typedef struct ResumedFrame {
    Method *method;
    uint32_t position;
    Value *registers; /* All of the method's; the dead ones are zero. Wiped once copied. */
} ResumedFrame;

typedef enum ResumeMode {
    RESUME_BEFORE,       /* Runs the instruction at the position. */
    RESUME_IN_LOOP_CODE, /* The same, but in the code for the loop that starts there, if there is any. */
    RESUME_AFTER,        /* That instruction is done, and gave `result`. */
    RESUME_THROWING,     /* That instruction threw the pending exception. */
} ResumeMode;

typedef struct Resumption {
    const ResumedFrame *frames; /* The outermost first. */
    size_t count;
    ResumeMode mode; /* Of the innermost; each of the others is in the middle of the call at its position. */
    Value result;
} Resumption;

/* Pushes the frames, and runs until the outermost returns. Nothing stops before all are on the stack.
 * If they do not fit, StackOverflowError is thrown in the innermost frame that does. */
Value interpreter_resume(Thread *thread, const Resumption *resumption);

/* For the code of a loop header: pushes the frames, and leaves them to the interpreter that entered the code,
 * to which the caller must return without stopping. So a frame may change tiers any number of times. */
void interpreter_resume_on_return(Thread *thread, const Resumption *resumption);

/* Whether this is the address of an instruction in one of the interpreter's handlers. */
static inline bool is_in_interpreter(const void *address) {
    extern __attribute__((visibility("hidden"))) const char __start_lungo_handlers[], __stop_lungo_handlers[];
    return (const char *)address >= __start_lungo_handlers && (const char *)address < __stop_lungo_handlers;
}

/* A call site keeps no class alive. The world is stopped. */
void calls_forget_unloading(RegisterCode *code);

/* Makes all calls and field accesses forget what they have cached. The world is stopped. */
void interpreter_forget_links(void);

/* Visits the live registers of one frame. */
void interpreted_frame_visit_roots(const InterpretedFrame *frame, struct RootVisitor *visitor);
