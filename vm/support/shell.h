/* The commands that the user's flags ask for. */
#pragma once

#include <stdbool.h>

/* Runs the text in /bin/sh and waits. Returns false, with errno, if the shell did not start. It does not call
 * malloc. Unlike system(), it leaves the VM listening to SIGQUIT and SIGINT, so that the commands can attach
 * to it or ask for a thread dump. */
bool shell_run(const char *commands);
