/* The VM's functions that compiled code calls, one row each. Classes are passed as class words, methods as
 * low addresses and objects as references. The name is the symbol in the object file. */
#pragma once

#include "vm/support/basics.h"

/* These go through the exit stub. They may stop, throw and walk the stack; they keep every general register
 * but r11, and return a word in rax. */
#define EXIT_CALLS(X)                                                                     \
    X(DEOPTIMIZE, exit_failed_guard)                                                      \
    X(POLL, exit_poll)                                                                    \
    X(CHECK_STACK, exit_check_stack)                                                      \
    X(INITIALIZE, exit_initialize)                 /* class */                            \
    X(NEW, exit_new)                               /* class */                            \
    X(NEW_ARRAY, exit_new_array)                   /* array class, length */              \
    X(NEW_MULTI_ARRAY, exit_new_multi_array)       /* array class, int[] of lengths */    \
    X(REGISTER_FINALIZER, exit_register_finalizer) /* object */                           \
    X(MONITOR_ENTER, exit_monitor_enter)           /* object */                           \
    X(MONITOR_EXIT, exit_monitor_exit)             /* object */                           \
    X(THROW, exit_throw)                           /* throwable */                        \
    X(THROW_NULL, exit_throw_null)                                                        \
    X(THROW_DIVISION, exit_throw_division)                                                \
    X(THROW_INDEX, exit_throw_index)               /* index, length */                    \
    X(THROW_CAST, exit_throw_cast)                 /* object, class */                    \
    X(THROW_STORE, exit_throw_store)               /* value */

/* Plain C functions, which do none of those things. The last ones are LLVM's own calls. */
#define LEAF_CALLS(X)                                                                            \
    X(IS_SUBTYPE, leaf_is_subtype)       /* class, target class */                               \
    X(SELECT_METHOD, leaf_select_method) /* class, method; 0 if it lacks the interface */        \
    X(TRY_ARRAY_COPY, leaf_try_array_copy) /* as System.arraycopy; 0 if that would throw */      \
    X(COPY_ELEMENTS, leaf_copy_elements) /* target, byte offset, source, byte offset, bytes */   \
    X(FMOD, fmod)                                                                                \
    X(FMODF, fmodf)                                                                              \
    X(FMA, fma)                                                                                  \
    X(FMAF, fmaf)                                                                                \
    X(FLOOR, floor)                                                                              \
    X(CEIL, ceil)                                                                                \
    X(ROUNDEVEN, roundeven)

#define AS_ENUM(id, function) RUNTIME_##id,
typedef enum RuntimeCall { EXIT_CALLS(AS_ENUM) LEAF_CALLS(AS_ENUM) RUNTIME_CALL_COUNT } RuntimeCall;
#undef AS_ENUM

static inline const char *runtime_call_name(RuntimeCall call) {
#define AS_NAME(id, function) #function,
    static const char *const names[] = {EXIT_CALLS(AS_NAME) LEAF_CALLS(AS_NAME)};
#undef AS_NAME
    return names[call];
}

/* The low address that code calls, or 0 if the code region has no room. For one thread at a time. */
uint32_t runtime_call_address(RuntimeCall call);
