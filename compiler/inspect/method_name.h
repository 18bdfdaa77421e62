/* The name by which filters, logs and pages know a method: "java.lang.String::hashCode". */
#pragma once

#include "compiler/ir/graph.h"

/* Each is released with free(). */
char *method_display_name(const Method *method);
char *symbol_display_name(const IrSymbol *method);

/* Such a name as part of a file's: in characters that no shell or file system minds, and of a long one the
 * end.
 */
char *method_file_name(const char *name);
