/* java.lang.ref in the collector. A Reference whose referent has died joins the pending list, which is linked
 * through `discovered`, and from which the class library's handler thread enqueues it. */
#pragma once

#include "vm/heap/tracer.h"

typedef struct Thread Thread;

Object *pending_references_peek(void);
Object *pending_references_take(void);

/* Blocks until the list is not empty. */
void pending_references_await(Thread *thread);

/* The rest is for the collector, with the world stopped. */

/* The coming collection keeps the referents of the soft references that were idle for less than this. */
#define KEEP_ALL_SOFT_REFERENCES INT64_MAX
#define KEEP_NO_SOFT_REFERENCE 0
void references_begin(int64_t idle_milliseconds);

/* Whether this collection traces the referent like any other field. */
bool reference_holds_strongly(Object *reference);

/* Whether it has done so for any soft reference. */
bool references_kept_soft(void);

/* After marking: settles the references that the tracer listed, and marks what awaits finalization. */
void references_settle(Tracer *tracer);
