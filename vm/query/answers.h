/* The VM's functions behind the questions. They call each other directly, so that a log holds only what the
 * compiler asked. */
#pragma once

#include "vm/query/query.h"

#define AS_DECLARATION(Answer, name, source, parameters, arguments) Answer source parameters;
QUESTIONS(AS_DECLARATION)
#undef AS_DECLARATION
