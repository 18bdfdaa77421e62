/* Sharing signals with the rest of the process: with handlers that were there before the VM and, if the JDK's
 * libjsig.so is preloaded, with those that libraries install later. */
#pragma once

#include "vm/support/basics.h"

#include <signal.h>

typedef void (*SignalHandler)(int number, siginfo_t *info, void *context);

/* Once for a signal. The handler runs on the thread's alternate stack, if it has one. */
void signal_take(int number, SignalHandler handler, int more_flags);

/* The same, once in all. With libjsig, the handler stays first when a library installs another. */
void signals_take_and_keep(const int *numbers, size_t count, SignalHandler handler, int more_flags);

/* For a signal that is not the VM's: runs the other handler. Returns false if there is none. */
bool signal_pass_on(int number, siginfo_t *info, void *context);

/* Gives the signal its default action. */
void signal_give_up(int number);
