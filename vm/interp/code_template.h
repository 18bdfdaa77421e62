/* A method's register code as the translator leaves it, in a form that another run can copy. */
#pragma once

#include "vm/interp/register_code.h"
#include "vm/support/arena.h"

/* Between these two, the code of each method of the JDK's image is recorded as it is translated. */
void code_templates_start(void);
void code_templates_stop(void);
void code_template_record(RegisterCode *code); /* Before it is bound or shared. */

/* Once stopped: gives `copy` the template recorded for `info`, if any. That lies higher in the same arena. */
void code_template_add(const struct MemberInfo *info, struct MemberInfo *copy, Arena *arena);
void code_templates_free(void);

/* As translate_method. NULL if the method has no template that suits this run. */
RegisterCode *code_from_template(Method *method);
