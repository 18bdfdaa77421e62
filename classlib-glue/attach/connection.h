/* One exchange with a tool. It sends five texts, each ended by a zero byte: the protocol's version, an
 * operation and three arguments. The answer is a line with the status, 0 for success, and then the output. */
#pragma once

#include "vm/thread/thread.h"

/* Leaves no exception pending. */
void connection_serve(Thread *thread, int connection);
