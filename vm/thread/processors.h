/* How many processors the VM may use. */
#pragma once

/* -XX:ActiveProcessorCount, or else the lesser of the affinity mask and the container's quota. */
int processor_count(void);
