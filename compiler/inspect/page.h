/* -XX:CompilePages: an HTML file for each compile. It is a fixed template, from page/, followed by the
 * compile as JSON; the template's script draws it. */
#pragma once

#include "compiler/inspect/records.h"

/* Makes the folder if there is none. */
void pages_open(const char *folder);
void pages_close(void);

/* Returns the file's path, released with free(), or NULL if it was not written. */
char *page_write(const FinishedCompile *compile);
