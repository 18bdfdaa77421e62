/* `new StringBuilder().append(a).append(b).toString()`, as javac compiles `a + b` for Java 8, with no
 * builder. A chain lies within one block, and between its calls there are only loads and arithmetic. So all
 * of it can be repeated, and no state need describe the builder: every exit leads back to the `new`. */
#pragma once

#include "compiler/build/builder.h"

/* If a chain starts at the present instruction, builds it and moves to its last one. */
bool build_append_chain(Builder *builder);
