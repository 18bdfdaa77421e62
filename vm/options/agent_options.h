/* The agents that the options name, in their order. */
#pragma once

#include "vm/support/basics.h"

/* The JDK's native agent that runs Java agents. */
#define INSTRUMENTATION_LIBRARY "instrument"

typedef struct AgentOption {
    const char *library;
    const char *options; /* May be NULL. */
    bool is_path;        /* Otherwise it is the NAME of libNAME.so. */
} AgentOption;

extern AgentOption *agent_options; /* An stb_ds array. */

/* `option` is -javaagent, -agentlib, -agentpath or -Xrun, and `value` what follows that. */
void agent_options_add(const char *option, const char *value);
