/* Sizing and mapping stacks. Interpreted frames go on the interpreter's stack and compiled ones on the native
 * stack, and either must be able to hold a whole recursion. Neither costs memory until it is touched. */
#include "vm/thread/stack.h"

#include "vm/support/fatal.h"
#include "vm/support/flags.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Kept below the limit for C: linking a class, throwing StackOverflowError, or a JNI library's buffers. */
static const size_t ROOM_FOR_C = 256 << 10;

/* The share of that room which stack_reserve.h may lend to Java code. The interpreter's stack gets as much.
 */
static const size_t RESERVE_DIVISOR = 8;

/* Signal handlers need a stack when the native one has overflowed. It ends the interpreter's mapping. */
static const size_t SIGNAL_STACK_SIZE = 256 << 10;
#define BEYOND_INTERPRETER_END (ROOM_FOR_C / RESERVE_DIVISOR + ROOM_TO_DEOPTIMIZE + SIGNAL_STACK_SIZE)

/* Programs choose -Xss by the depth that HotSpot reaches, and our frames are up to twice as large. */
static const size_t FRAME_SIZE_FACTOR = 2;

static const size_t MIN_JAVA_SIZE = 64 << 10, MAX_JAVA_SIZE = (size_t)1 << 40, DEFAULT_JAVA_SIZE = 1 << 20;

size_t stack_java_size(size_t requested) {
    size_t size = requested ? requested : (size_t)flags.thread_stack_size << 10;
    if (size == 0)
        return DEFAULT_JAVA_SIZE;
    if (size < MIN_JAVA_SIZE)
        return MIN_JAVA_SIZE;
    return size > MAX_JAVA_SIZE ? MAX_JAVA_SIZE : align_up(size, (size_t)getpagesize());
}

size_t stack_native_size(size_t java_size) {
    return FRAME_SIZE_FACTOR * java_size + ROOM_FOR_C;
}

size_t stack_interpreter_size(size_t java_size) {
    return FRAME_SIZE_FACTOR * java_size + BEYOND_INTERPRETER_END;
}

void stack_set_native(Thread *thread, void *bottom, size_t size) {
    /* A thread that native code made may be too small for the whole room. */
    size_t room = size > ROOM_FOR_C + MIN_JAVA_SIZE ? ROOM_FOR_C : size / 4 * 3;
    thread->overflow_limit = (uintptr_t)bottom + room;
    thread->reserve_size = (uint32_t)(room / RESERVE_DIVISOR);
    thread->stack_top = (uintptr_t)bottom + size;
}

uintptr_t stack_bottom(const Thread *thread) {
    return thread->overflow_limit - thread->reserve_size * (RESERVE_DIVISOR - thread->is_using_reserve);
}

void stack_set_interpreter(Thread *thread, char *start, size_t java_size) {
    thread->interpreter_stack = start;
    thread->interpreter_stack_end = start + FRAME_SIZE_FACTOR * java_size;
}

void stack_adopt_native(Thread *thread) {
    pthread_attr_t attributes;
    int error = pthread_getattr_np(pthread_self(), &attributes);
    if (error)
        fatal("cannot find the bounds of a thread's stack: %s", strerror(error));
    void *bottom;
    size_t size;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);

    stack_set_native(thread, bottom, size);
    /* glibc keeps its record of a thread, which has random words, above the frames. */
    if (pthread_self() - (uintptr_t)bottom < size)
        thread->stack_top = pthread_self();
}

bool stack_map_interpreter(Thread *thread, size_t java_size) {
    int kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    char *stack = mmap(NULL, stack_interpreter_size(java_size), PROT_READ | PROT_WRITE, kind, -1, 0);
    if (stack == MAP_FAILED)
        return false;
    stack_set_interpreter(thread, stack, java_size);
    return true;
}

void stack_unmap_interpreter(Thread *thread) {
    if (thread->interpreter_stack)
        munmap(thread->interpreter_stack,
               (size_t)(thread->interpreter_stack_end - thread->interpreter_stack) + BEYOND_INTERPRETER_END);
}

static void *signal_stack_of(const Thread *thread) {
    return thread->interpreter_stack_end + BEYOND_INTERPRETER_END - SIGNAL_STACK_SIZE;
}

void stack_lend_to_signals(const Thread *thread) {
    stack_t earlier;
    if (sigaltstack(&(stack_t){signal_stack_of(thread), .ss_size = SIGNAL_STACK_SIZE}, &earlier) == 0 &&
        !(earlier.ss_flags & SS_DISABLE))
        sigaltstack(&earlier, NULL);
}

void stack_take_from_signals(const Thread *thread) {
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_sp == signal_stack_of(thread))
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}
