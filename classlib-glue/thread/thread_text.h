/* The lines of a thread dump that show one thread. The world is stopped. */
#pragma once

#include "vm/thread/thread.h"

#include <stdio.h>

/* In quotes. */
void thread_print_name(const Thread *thread, FILE *out);

/* The name, the figures and the state. */
void thread_print_heading(const Thread *thread, bool with_allocation, FILE *out);

/* The frames, inlined ones too, each with the locks that it holds or awaits. */
void thread_print_frames(const Thread *thread, FILE *out);

/* A line such as "- locked <address> (a class)". `relation` ends with its space. */
void lock_print(const char *relation, const Object *lock, FILE *out);
