/* How the rest of the VM tells a collection of its roots. Called only while the world is stopped. */
#pragma once

#include "vm/object/value.h"

typedef struct RootVisitor RootVisitor;

/* An object, or NULL. */
void visit_root(RootVisitor *visitor, Object *object);

/* A word that may or may not be a reference. */
void visit_possible_ref(RootVisitor *visitor, Ref ref);

/* Memory in which any word may be a pointer or a reference. */
void visit_possible_roots(RootVisitor *visitor, const void *low, const void *high);

/* For weak tables, once marking is complete: whether a pinned object stays. A dead one can still be read. */
bool object_survives(const Object *object);
