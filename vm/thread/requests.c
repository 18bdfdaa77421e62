/* Thread.stop, suspend and resume. A request is left while the world is stopped, so the target cannot end
 * meanwhile, and has stopped running Java code by the time that the call returns. */
#include "vm/thread/requests.h"

#include "vm/thread/park.h"
#include "vm/thread/safepoint.h"

typedef struct Request {
    Object *target;
    Object *exception;
    bool suspend;
} Request;

static void leave_exception(void *context) {
    const Request *request = context;
    Thread *target = thread_of(request->target);
    if (!target || target->is_ending)
        return;
    target->sent_exception = request->exception;
    atomic_store(&target->stack_limit, POLL_ARMED);
    thread_interrupt(request->target);
}

void thread_set_suspended(Thread *target, bool is_suspended) {
    atomic_store(&target->is_suspended, is_suspended);
    atomic_store(&target->stack_limit, POLL_ARMED);
    futex_wake_one(&target->is_suspended);
}

static void set_suspended(void *context) {
    const Request *request = context;
    Thread *target = thread_of(request->target);
    if (target && !target->is_ending)
        thread_set_suspended(target, request->suspend);
}

/* The poll serves a request that the thread made of itself. */
static void submit(Thread *thread, void (*change_thread)(void *context), Request request) {
    safepoint_run(thread, change_thread, &request);
    thread_poll(thread);
}

void thread_send_exception(Thread *thread, Object *target, Object *exception) {
    submit(thread, leave_exception, (Request){.target = target, .exception = exception});
}

void thread_suspend(Thread *thread, Object *target) {
    submit(thread, set_suspended, (Request){.target = target, .suspend = true});
}

void thread_resume(Thread *thread, Object *target) {
    submit(thread, set_suspended, (Request){.target = target, .suspend = false});
}
