#pragma once

#include "vm/link/module.h"

/* As module_define, and ties the record to the java.lang.Module. */
Module *module_define_with_object(Thread *thread, const ModuleDefinition *definition);
