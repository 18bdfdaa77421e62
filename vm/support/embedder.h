/* The VM's own output and its ways of ending the process. A program that embeds the VM may take each over,
 * with the options "vfprintf", "exit" and "abort". */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

/* Returns false if `name` is none of the three. Only while the VM is created. */
bool embedder_set_hook(const char *name, void *function);

/* Where the VM prints. What the Java program prints does not come this way. */
FILE *vm_stdout(void);
FILE *vm_stderr(void);

/* A line on vm_stderr, after "Lungo warning: ". */
void vm_warn(const char *format, ...) PRINTF_LIKE(1, 2);

/* The end that the Java program asks for. */
_Noreturn void vm_exit(int status);

/* Calls the "abort" hook, once. The next two functions do that themselves. */
void vm_announce_failure(void);

/* The ends on a failure: with a status but no exit handlers, which may expect a whole VM; or with SIGABRT. */
_Noreturn void vm_give_up(int status);
_Noreturn void vm_abort(void);
