/* How often each thread has blocked or waited and, while that is asked for, for how long. */
#pragma once

#include "vm/support/basics.h"

typedef struct Thread Thread;

/* On entering a monitor; and in Object.wait, sleep or park. */
typedef enum WaitKind { WAIT_BLOCKED, WAIT_WAITING, WAIT_NONE } WaitKind;

/* A notifier changes the status of its waiter, so two threads may write here. */
typedef struct Waits {
    _Atomic WaitKind kind;
    _Atomic int64_t since; /* When that kind began, or timing did. */
    int64_t counts[WAIT_NONE], nanoseconds[WAIT_NONE];
} Waits;

/* Called at each change of a thread's status. */
void waits_note(Waits *waits, WaitKind kind);

typedef struct WaitFigures {
    int64_t count, milliseconds; /* The time is -1 while timing is off. */
} WaitFigures;

/* The world is stopped. A wait that is under way counts too. */
WaitFigures waits_of(const Thread *thread, WaitKind kind);

/* Stops the world, and starts all times from zero. */
void waits_set_timing(Thread *thread, bool is_on);
bool waits_are_timed(void);
