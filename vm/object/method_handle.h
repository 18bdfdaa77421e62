/* Following a method handle to the Method that runs it. */
#pragma once

#include "vm/classlib_hooks.h"

/* NULL until the MemberName is resolved. */
static inline Method *member_name_method(const Object *member_name) {
    return FIELD_AT(Method *, member_name, classlib_layout.member_name_target);
}

/* What invokeBasic calls: the entry of the handle's lambda form. */
static inline Method *method_handle_entry(const Object *handle) {
    const Object *form = field_load(handle, classlib_layout.method_handle_form);
    return member_name_method(field_load(form, classlib_layout.lambda_form_entry));
}
