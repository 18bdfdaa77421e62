/* The answers that need no VM. */
#pragma once

#include <stdio.h>

void help_print(FILE *stream);
void help_print_extra(FILE *stream);

/* The class library's build, from the home's `release` file. Standard output gets the plain form. */
void help_print_full_version(FILE *stream, const char *home);
