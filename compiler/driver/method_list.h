/* Files that list methods, a line each: -XX:RecordMethodList adds to one, and -XX:CompileOnlyFile lets
 * only the methods in one be compiled. A line reads "java.lang.String::indexOf(II)I", and means the same in
 * every run, since a hidden class's address is left out. */
#pragma once

#include "vm/query/query.h"

/* Ends the VM if a file cannot be opened. */
void method_list_start(void);

/* Whether the method may be compiled. If so it is recorded now, since its compile may crash. */
bool method_list_admit(const Method *method);
