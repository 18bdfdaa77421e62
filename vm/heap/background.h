/* The collector's own thread. It advances the marking cycle, and returns memory when the program is idle. */
#pragma once

/* Says that there is work for it, or that there may soon be. Starts it the first time. */
void background_wake(void);
