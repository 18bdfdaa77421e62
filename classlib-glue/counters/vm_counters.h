/* The VM's own figures, under the names that jps and jstat ask for. They are sampled, so that no other code
 * pays for them. A figure that Lungo does not have is left out, and jstat then prints "-". */
#pragma once

/* Adds the counters at the first call. Any thread may call it, attached or not, and also during a pause. */
void vm_counters_sample(void);
