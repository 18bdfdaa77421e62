/* Each agent's breakpoints and field watches. They keep their classes loaded. */
#pragma once

#include "classlib-glue/jvmti/environment.h"

/* The bytecode indices of those for which that marker stands, as an stb_ds array. */
int32_t *breakpoints_at(Environment *environment, const Method *method, int32_t marker_index);

bool field_is_watched(Environment *environment, const Field *field, jvmtiEvent kind);

/* These may stop. The first clears watches too. */
void breakpoints_clear_all(Thread *thread, Environment *environment);
void breakpoints_clear_in(Thread *thread, const Class *class);
