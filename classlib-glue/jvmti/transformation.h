/* The members of agent_hooks that concern changed classes. */
#pragma once

#include "vm/link/loader.h"

Transformation transform_new_class(Thread *thread, const ClassDefinition *definition);
const char *unprefixed_name(const Method *method);
