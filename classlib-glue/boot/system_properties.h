/* The system properties by which the VM describes itself. */
#pragma once

/* The value of java.home. */
const char *vm_home(void);

/* Sets those that an option may replace. Ends the process if the library does not lie in a home. */
void system_properties_set_defaults(void);

/* Sets those that the options decide, or may not replace. */
void system_properties_finish(void);
