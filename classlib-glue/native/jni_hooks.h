/* What JNI needs of the class library. Each function is the member of classlib_hooks with its name. */
#pragma once

#include "vm/link/member.h"

void *find_native(Thread *thread, const Method *method, const char *symbol);
Loader *native_caller_loader(Thread *thread);
void print_stack(const Thread *thread);
MUST_CHECK Object *direct_buffer_new(Thread *thread, void *address, int32_t capacity);
bool direct_buffer_extent(const Object *buffer, void **address, int32_t *capacity);
