/* What class loading needs of the class library. Each function is the member of classlib_hooks with its name.
 */
#pragma once

#include "vm/classlib_hooks.h"

size_t hidden_fields(const Symbol *class_name, HiddenField fields[MAX_HIDDEN_FIELDS]);
void class_laid_out(Class *class);
void mirror_created(const Class *class);
bool loader_is_privileged(const Object *loader);
bool loader_is_builtin(const Object *loader);
bool has_security_manager(void);
MUST_CHECK bool check_package_access(Thread *thread, const Loader *loader, Object *domain, Class *class);
bool is_reflection_accessor(const Class *class);
