/* Surviving an error inside LLVM. The compile is abandoned, with all of LLVM's objects that it used, and the
 * thread goes on with new ones. That memory is lost, so a tier that keeps failing is switched off. */
#pragma once

#include "compiler/driver/compile.h"

#include <pthread.h>

/* As pthread_create, with the stack that a guarded compile needs. */
int backend_start_thread(pthread_t *id, void *(*run)(void *context), void *context);

/* Checks -XX:InjectLLVMError. */
void backend_guard_start(void);

/* As the back end's `compile`, for these of the batch's jobs. Needs the safe state. */
const char *backend_compile_guarded(Batch *batch, Job **jobs, size_t count);
