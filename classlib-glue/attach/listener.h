/* How tools such as jcmd reach a running VM. A tool makes the file .attach_pidN, in the VM's working folder
 * or in /tmp, and sends SIGQUIT. Only then does the VM start a thread, which serves the socket
 * /tmp/.java_pidN. */
#pragma once

#include "vm/thread/thread.h"

/* Called once the class library has booted. A tool that asked earlier is served from now on. */
void attach_start(Thread *thread);

/* Called for each SIGQUIT. Returns whether it came from a tool that wants the socket. */
bool attach_answer_signal(Thread *thread);

/* Removes the socket, before the process exits. */
void attach_stop(void);
