/* From the library's view of modules and packages to the VM's. */
#pragma once

#include "vm/link/module.h"

/* NULL if the object is not a java.lang.Module that the VM knows. */
Module *module_from_object(const Object *object);

/* "java/lang" for the String "java.lang". */
const Symbol *package_from_string(const Object *string);

bool is_module_object(const Object *object);
bool is_string(const Object *object);
