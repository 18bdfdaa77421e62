/* A method's bytecode as text. */
#pragma once

#include "vm/classfile/class_file.h"

#include <stdio.h>

/* A line for each instruction, "LINE INDEX text", where LINE is -1 if the method has no line numbers. The
 * listing ends at an instruction that is malformed. */
void disassemble(const MemberInfo *method, FILE *out);
