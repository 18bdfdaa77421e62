/* What a redefinition may not change. */
#pragma once

#include "vm/classfile/class_file.h"

#include <jvmti.h>

/* If `later` may replace `file`, its methods are put in the same order. */
jvmtiError redefinition_check(const ClassFile *file, ClassFile *later);
