/* The way from compiled code into the VM; see exit_stub.S. */
#pragma once

#include "vm/code/native_frame.h"
#include "vm/thread/thread.h"

/* Returns the value for rax. It may throw. */
typedef uint64_t (*ExitFunction)(Thread *thread, ExitFrame *exit);

/* Expects an ExitFunction in r11, and keeps every other general register but rax. */
void exit_stub(void);

/* Stands in for the return address of a frame that must deoptimize. */
void diverted_return_stub(void);

/* The stub's half in C. */
void exit_run(ExitFrame *exit, ExitFunction function);

static inline void exit_begin(Thread *thread, ExitFrame *exit) {
    exit->frame = (Frame){.caller = thread->top_frame, .kind = FRAME_EXIT};
    thread->top_frame = &exit->frame;
}

/* The end of any exit: sees to a pending exception, and unlinks the frame. */
void exit_finish(Thread *thread, ExitFrame *exit);

/* What compiled_to_interpreted, diverted_return_stub and a failed guard run. */
uint64_t exit_to_interpreter(Thread *thread, ExitFrame *exit);
uint64_t exit_diverted(Thread *thread, ExitFrame *exit);
uint64_t exit_failed_guard(Thread *thread, ExitFrame *exit);

/* Polls at a loop header in quick code, and may move the frame on to peak code. */
uint64_t exit_loop_alarm(Thread *thread, ExitFrame *exit);
