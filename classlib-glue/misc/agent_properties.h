/* The properties by which a VM describes itself to tools (jdk.internal.vm.VMSupport). */
#pragma once

#include <stdio.h>

typedef struct Thread Thread;

/* In the format of a properties file. Each fails with an exception pending. */
void system_properties_print(Thread *thread, FILE *out);
void agent_properties_print(Thread *thread, FILE *out);
