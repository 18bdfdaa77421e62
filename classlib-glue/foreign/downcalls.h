/* Calling C through a method handle. */
#pragma once

#include "vm/link/member.h"

/* The builtin of MethodHandle.linkToNative, whose last argument is a NativeEntryPoint. */
Value link_to_native(Thread *thread, const Value *arguments);
