/* The life of the VM, from its creation to its end. */
#pragma once

#include "launcher/vm_library.h"

/* Does what the command line asks on a new thread, whose stack, unlike the first thread's, has the size that
 * -Xss gives. Waits for the program's other threads, and returns the exit status. */
int launch(const VmLibrary *library, const CommandLine *line);
