/* -XX:+PrintCodeCacheDir and -XX:+PrintCachedMethods. */
#pragma once

#include <stdio.h>

/* Changes nothing in the folder. */
void store_print_listing(FILE *out);
