/* Unloading classes and loaders (JLS 12.7), in three steps of a full collection. A class lives as long as its
 * mirror, and a loader as long as its object; the tracer follows the edges between them. */
#pragma once

typedef struct RootVisitor RootVisitor;
typedef struct Tracer Tracer;

/* Before marking: the builtin loaders, and what the boot loader keeps. */
void classes_visit_roots(RootVisitor *visitor);

/* After marking, but before any reference is cleared: marks the classes that C code is still using. */
void classes_mark_held(Tracer *tracer);

/* When the marks are final: frees the rest, with all that describes or names them. */
void classes_unload_dead(void);
