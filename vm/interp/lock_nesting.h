/* Proving from register code that a method's locking is structured (JVMS 2.11.10): on every path it releases
 * the monitors that it takes, in reverse order, and no others. Such a method needs no checks when it runs. */
#pragma once

#include "vm/interp/register_code.h"

bool code_has_monitors(const RegisterCode *code);

/* For code whose has_monitors is set from that. */
bool locks_are_nested(const RegisterCode *code);

/* For a method whose locks are nested: the registers with the monitors that it holds before `position`,
 * innermost first, as an stb_ds array. */
uint16_t *held_lock_registers(const RegisterCode *code, uint32_t position);
