/* For each question, what its answer binds the code to. */
#pragma once

#include "vm/query/kept/condition.h"

#define WITHOUT_PARENTHESES(...) __VA_OPT__(, __VA_ARGS__)

#define AS_NOTE(Answer, name, source, parameters, arguments) \
    void note_##name(Conditions *conditions, Answer answer WITHOUT_PARENTHESES parameters);
BINDING_QUESTIONS(AS_NOTE)
#undef AS_NOTE
