/* The percent signs in the file names and commands that options give. */
#pragma once

/* Replaces %p by the process's id and %t by the local time, but each only if `letters` has its letter, and %%
 * by %. The result is released with free(). */
char *placeholders_expand(const char *text, const char *letters);
