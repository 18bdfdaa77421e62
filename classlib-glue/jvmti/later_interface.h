/* What JDK 21 and 25 add to JVMTI. The build reads the jvmti.h of 17, which lacks it. */
#pragma once

#include <jvmti.h>

#define JVMTI_ERROR_UNSUPPORTED_OPERATION ((jvmtiError)73)
#define JVMTI_EVENT_VIRTUAL_THREAD_START ((jvmtiEvent)87)
#define JVMTI_EVENT_VIRTUAL_THREAD_END ((jvmtiEvent)88)

/* The place of can_support_virtual_threads in a jvmtiCapabilities. */
enum { VIRTUAL_THREADS_CAPABILITY_BIT = 44 };

/* The members of the function table. */
#define CLEAR_ALL_FRAME_POPS reserved67
#define SUSPEND_ALL_VIRTUAL_THREADS reserved118
#define RESUME_ALL_VIRTUAL_THREADS reserved119

typedef struct LaterCallbacks {
    jvmtiEventCallbacks of_17;
    jvmtiEventThreadStart VirtualThreadStart;
    jvmtiEventThreadEnd VirtualThreadEnd;
} LaterCallbacks;
