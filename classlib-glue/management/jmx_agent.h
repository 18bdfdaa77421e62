/* The class library's JMX agent, which serves the platform's beans to local and remote clients. */
#pragma once

#include "vm/thread/thread.h"

/* Starts it if a property of the command line begins with "com.sun.management". Fails with an exception
 * pending. */
MUST_CHECK bool jmx_agent_start_if_asked(Thread *thread);
