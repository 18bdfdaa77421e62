/* Reading the small text files under /sys and /proc. */
#pragma once

/* Reads up to two numbers, and leaves alone those that the file lacks. `second` may be NULL. */
void read_numbers(const char *path, long *first, long *second);
