/* A method's register code as the translator leaves it, in a form that another run can copy. */
#pragma once

#include "vm/interp/register_code.h"
#include "vm/support/arena.h"

/* Translates the method again, and gives `copy`, a copy of its info, the template. That lies higher in the
 * same arena. */
void code_template_add(Method *method, struct MemberInfo *copy, Arena *arena);

/* As translate_method. NULL if the method has no template that suits this run. */
RegisterCode *code_from_template(Method *method);
