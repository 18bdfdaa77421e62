/* The VM's functions that compiled code calls, one row each. Classes are passed as class words, methods as
 * low addresses and objects as references. The name is the symbol in the object file. */
#pragma once

#include "vm/link/routine.h"

/* These go through the exit stub. They may stop, throw and walk the stack; they keep every general register
 * but r11, and return a word in rax. */
#define EXIT_CALLS(X)                                                                     \
    X(DEOPTIMIZE, exit_failed_guard)                                                      \
    X(POLL, exit_poll)                                                                    \
    X(CHECK_STACK, exit_check_stack)                                                      \
    X(CALL_ALARM, exit_call_alarm)                 /* register code */                    \
    X(LOOP_ALARM, exit_loop_alarm)                                                        \
    X(INITIALIZE, exit_initialize)                 /* class */                            \
    X(NEW, exit_new)                               /* class */                            \
    X(NEW_ARRAY, exit_new_array)                   /* array class, length */              \
    X(NEW_MULTI_ARRAY, exit_new_multi_array)       /* array class, int[] of lengths */    \
    X(NEW_VECTOR, exit_new_vector)                 /* class, array class, length */       \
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
    X(PUT_STRING, string_part_put)       /* This and the next two: vm/object/string_parts.h */   \
    X(NUMBER_LENGTH, number_part_length)                                                         \
    X(PUT_NUMBER, number_part_put)                                                               \
    X(DOWNCALL, downcall_stub)           /* The exception: it is an exit of its own. */          \
    X(REMAINDER, double_remainder)                                                               \
    X(FMA, fma)                                                                                  \
    X(FMAF, fmaf)                                                                                \
    X(FLOOR, floor)                                                                              \
    X(CEIL, ceil)                                                                                \
    X(ROUNDEVEN, roundeven)                                                                      \
    X(FLOORF, floorf)                                                                            \
    X(CEILF, ceilf)                                                                              \
    X(ROUNDEVENF, roundevenf)

/* What quick code calls where peak code has instructions: a call costs LLVM less than those would.
 * Peak code uses those for monitors too. The first few are plain C for the common case, and end by jumping to
 * an exit call for the rest. */
#define QUICK_CALLS(X)                                                                           \
    X(COUNT_CALL, quick_count_call)               /* register code; also checks the stack */     \
    X(COUNT_LOOP, quick_count_loop)               /* register code; also polls */                \
    X(QUICK_INITIALIZE, quick_initialize)                                                        \
    X(QUICK_NEW, quick_new)                                                                      \
    X(QUICK_NEW_ARRAY, quick_new_array)                                                          \
    X(QUICK_MONITOR_ENTER, quick_monitor_enter)                                                  \
    X(QUICK_MONITOR_EXIT, quick_monitor_exit)                                                    \
                                                                                                 \
    X(COUNT_CLASS, quick_count_class)             /* type counters, object */                    \
    X(IS_INSTANCE, quick_is_instance)             /* object, class, null's answer */             \
    X(IDENTITY_HASH, quick_identity_hash)                                                        \
    X(FULL_FENCE, quick_full_fence)                                                              \
    X(EXCHANGE_INT_IF, quick_exchange_int_if)     /* address, expected, value */                 \
    X(EXCHANGE_LONG_IF, quick_exchange_long_if)                                                  \
    X(EXCHANGE_INT, quick_exchange_int)           /* address, value */                           \
    X(EXCHANGE_LONG, quick_exchange_long)                                                        \
    X(FETCH_ADD_INT, quick_fetch_add_int)                                                        \
    X(FETCH_ADD_LONG, quick_fetch_add_long)                                                      \
    X(DOUBLE_TO_INT, double_to_int)                                                              \
    X(DOUBLE_TO_LONG, double_to_long)

#define RUNTIME_CALLS(X) EXIT_CALLS(X) LEAF_CALLS(X) QUICK_CALLS(X)

#define AS_ENUM(id, function) RUNTIME_##id,
typedef enum RuntimeCall { RUNTIME_CALLS(AS_ENUM) RUNTIME_CALL_COUNT } RuntimeCall;
#undef AS_ENUM

#define AS_ONE(id, function) +1
enum { EXIT_CALL_COUNT = 0 EXIT_CALLS(AS_ONE) };
#undef AS_ONE

static inline const char *runtime_call_name(RuntimeCall call) {
#define AS_NAME(id, function) #function,
    static const char *const names[] = {RUNTIME_CALLS(AS_NAME)};
#undef AS_NAME
    return names[call];
}

/* Puts a way to each function in the code region, once. Returns false if there is no room. */
bool runtime_calls_place(void);

/* The low address that code calls. */
uint32_t runtime_call_address(RuntimeCall call);

/* For code that can call any address: a plain function's own. */
uintptr_t runtime_call_target(RuntimeCall call);

/* A low address that leads to the routine, or 0 if there is no room for one. For one thread at a time. */
uint32_t runtime_routine_address(const Routine *routine);
