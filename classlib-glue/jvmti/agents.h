/* Loading agents, and telling them of the VM's life and of its threads'. A function that takes the thread
 * needs the Java state. With no agent, none does more than a test. */
#pragma once

#include "vm/thread/thread.h"

#include <stdio.h>

/* Those of the command line, before anything else has started. Ends the process if one fails. */
void agents_load(void);

/* Once modules are defined, and once the class library has booted. */
void agents_start(Thread *thread);
void agents_initialize(Thread *thread);

/* Whether one has asked for can_support_virtual_threads; see capabilities.h. */
extern bool agents_follow_virtual_threads;

void agents_end_thread(Thread *thread);
void agents_end_virtual_thread(const Object *virtual_thread);
void agents_stop(Thread *thread);

/* Into a running VM. Prints "return code: N" if the agent ran, and otherwise why not. */
void agent_attach(Thread *thread, const char *library, bool is_path, const char *options, FILE *out);
