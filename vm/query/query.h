/* All that the compiler may know of the VM. To the compiler, Class, Method and Field are opaque names; it
 * reads directly only the part of register code that never changes.
 * Queries never load a class, run Java code or throw. They need the Java state. An answer that may stop
 * being true is logged as an assumption, which is checked again at install and guards the code thereafter. */
#pragma once

#include "vm/code/code_region.h"
#include "vm/code/dependencies.h"
#include "vm/code/description.h"
#include "vm/compiler_hooks.h"
#include "vm/query/facts.h"
#include "vm/query/questions.h"
#include "vm/query/runtime_calls.h"

struct Wire;

/* What one compile relies on. */
typedef struct Query {
    Thread *thread;
    Assumption *assumptions;
    struct Handle **pinned;
    const Class **classes;
    uint32_t epoch;
    bool withholds_data, is_in_hot_loop, has_seen_data; /* These and the next are for disclosure.h. */
    Ref *literals;
    /* If set, it is called before the compile first asks about a method. It may stop at a safepoint. */
    void (*prepare_method)(Thread *thread, Method *method);
} Query;

Query query_begin(Thread *thread);

/* Installs the code, or returns false if an assumption has failed. Takes over the description. */
bool query_install(Query *query, CodeDescription *description);
void query_end(Query *query);

/* Keeps the class loaded until the query ends, and has the code dropped if it is unloaded later. Needed
 * for each class that the compile names, and the holder of each member, before the next poll. */
void query_pin_class(Query *query, const Class *class);

/* For the forget_unloading hook. */
bool query_is_unloading(const Method *method);

/* Lets a waiting safepoint begin. */
void query_poll(Query *query);

/* The questions, whose answers decide what a compile makes. The rest of this file is for the driver. */
#define AS_DECLARATION(Answer, name, source, parameters, arguments) Answer name parameters;
QUESTIONS(AS_DECLARATION)
#undef AS_DECLARATION

/* From now on, appends the calling thread's questions and their answers to `log`. NULL ends that. */
void query_keep_log(struct Wire *log);

/* The tier of the code in use for a method's entry or one of its loop headers. */
Tier query_tier(const Method *method, int32_t loop_position);

/* See code_evict_dormant. */
void query_evict(Thread *thread);
void query_wake(Thread *thread, const Method *method);

/* How often the method's code in use has exited to the interpreter. */
uint32_t query_exit_count(const Method *method);

/* A zeroed constant table, for CodeDescription.objects. NULL if there is no room. */
Ref *query_new_constant_table(uint32_t count);
uint32_t query_card_table(void);
int query_processor_count(void);

/* The compiler's own threads, and their waits. query_outside runs `work` in the safe state. */
Thread *query_attach_thread(void);
void query_outside(Thread *thread, void (*work)(void *context), void *context);
