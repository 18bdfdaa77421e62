/* The file /tmp/hsperfdata_USER/PID, in which tools find a VM and its counters.
 * It is written and not mapped, by a thread that nothing waits for. So a full or slow disk can neither crash
 * the VM nor lengthen a pause. A run that ends before the first sample never makes the file. */
#pragma once

void counter_file_start(void);

/* Removes the file, before the process exits. */
void counter_file_stop(void);
