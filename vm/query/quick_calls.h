/* The functions of QUICK_CALLS (runtime_calls.h). */
#pragma once

#include "vm/interp/records.h"

/* These share a type, so that each can end in a jump to an exit call. One with a single argument ignores the
 * second. */
uint64_t quick_count_call(uint64_t code, uint64_t unused);
uint64_t quick_count_loop(uint64_t code, uint64_t unused);
uint64_t quick_initialize(uint64_t class_word, uint64_t unused);
uint64_t quick_new(uint64_t class_word, uint64_t unused);
uint64_t quick_new_array(uint64_t class_word, uint64_t length);
uint64_t quick_monitor_enter(uint64_t object, uint64_t unused);
uint64_t quick_monitor_exit(uint64_t object, uint64_t unused);

void quick_count_class(TypeCounters *counters, Ref object);
uint32_t quick_is_instance(Ref object, uint32_t class_word, uint32_t null_answer);
int32_t quick_identity_hash(Ref object);

void quick_full_fence(void);
uint32_t quick_exchange_int_if(_Atomic uint32_t *address, uint32_t expected, uint32_t value);
uint64_t quick_exchange_long_if(_Atomic uint64_t *address, uint64_t expected, uint64_t value);
uint32_t quick_exchange_int(_Atomic uint32_t *address, uint32_t value);
uint64_t quick_exchange_long(_Atomic uint64_t *address, uint64_t value);
uint32_t quick_fetch_add_int(_Atomic uint32_t *address, uint32_t value);
uint64_t quick_fetch_add_long(_Atomic uint64_t *address, uint64_t value);
