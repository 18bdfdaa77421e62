/* java.lang.ref in the collector. A Reference whose referent has died joins the pending list, which is linked
 * through `discovered`, and from which the class library's handler thread enqueues it. */
#pragma once

#include "vm/heap/tracer.h"

typedef struct RootVisitor RootVisitor;
typedef struct Thread Thread;

bool pending_references_exist(void);
void pending_references_visit(RootVisitor *visitor, bool only_first);
Object *pending_references_take(void);

/* Blocks until the list is not empty. */
void pending_references_await(Thread *thread);

/* The rest is for the collector. */

/* For Tracer.soft_idle_limit, which is otherwise in milliseconds. */
#define KEEP_ALL_SOFT_REFERENCES INT64_MAX
#define KEEP_NO_SOFT_REFERENCE 0

/* Whether this collection traces the referent like any other field. */
bool reference_holds_strongly(Object *reference, int64_t soft_idle_limit);

/* Whether that has been so for any soft reference, since it was last forgotten. */
bool references_kept_soft(void);
void references_forget_kept_soft(void);

/* After marking: settles the references that the tracer listed, and marks what awaits finalization. */
void references_settle(Tracer *tracer);
