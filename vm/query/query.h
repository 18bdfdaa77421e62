/* All that the compiler may know of the VM. To the compiler, Class, Method and Field are opaque names; it
 * reads only register code and profiles directly.
 * Queries never load a class, run Java code or throw. They need the Java state. An answer that may stop
 * being true is logged as an assumption, which is checked again at install and guards the code thereafter. */
#pragma once

#include "vm/code/code_region.h"
#include "vm/code/dependencies.h"
#include "vm/code/description.h"
#include "vm/compiler_hooks.h"
#include "vm/interp/profile.h"
#include "vm/link/routine.h"
#include "vm/query/layout.h"
#include "vm/query/runtime_calls.h"

/* One compile's log. */
typedef struct Query {
    Thread *thread;
    Assumption *assumptions;
    struct Handle **pinned;
    const Class **classes;
    uint32_t epoch;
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

typedef struct ClassFacts {
    const char *name;
    Class *super, *element_class;
    JavaType element_type; /* Of an array class, otherwise void. */
    CellKind cell_kind;
    uint32_t depth, instance_size;
    uint16_t access;
    Ref mirror;
    bool is_interface, is_primitive;
    bool is_leaf; /* No other class can ever be a subtype. */
    bool is_ready, has_finalizer;
    bool is_plain; /* An instance is its fields and no more: not a mirror, Reference or Thread. */
} ClassFacts;

typedef struct MethodFacts {
    Class *holder;
    const char *name, *descriptor, *result_descriptor;
    const RegisterCode *code; /* NULL if it has never run, or has no bytecode that runs. */
    const JavaType *argument_types;
    uint16_t argument_count, marks;
    JavaType result_type;
    bool is_static;
    bool is_in_library; /* Defined by the boot loader, and as the JDK has it. */
    int32_t dispatch_index;
    const Routine *routine;   /* One that is for compiled code, or NULL. */
    uint32_t compiled_weight; /* CodeDescription.weight of its peak code in use, or 0. */
} MethodFacts;

typedef struct FieldFacts {
    Class *holder;
    const char *name, *descriptor;
    uint32_t offset;
    JavaType type;
    bool is_volatile, is_stable;
    bool is_trusted; /* Final in a way that reflection does not undo. */
} FieldFacts;

typedef struct ObjectFacts {
    Class *class;
    Class *mirrored; /* Of a java.lang.Class. */
    int32_t length;  /* Of an array. */
} ObjectFacts;

ClassFacts query_class(const Class *class);
MethodFacts query_method(const Method *method);

/* That a field of an old class file is trusted is an assumption. */
FieldFacts query_field(Query *query, const Field *field);

/* Keeps the object alive until the query ends. */
ObjectFacts query_object(Query *query, Ref object);

bool query_is_subtype(const Class *class, const Class *target);

typedef enum WellKnown { THE_OBJECT_CLASS, THE_CLASS_CLASS, THE_THREAD_CLASS, THE_THROWABLE_CLASS } WellKnown;
Class *query_well_known(WellKnown which);

/* These give NULL or false for what is not yet loaded or resolved. */
Class *query_pool_class(const RegisterCode *user, unsigned index);
bool query_pool_constant(const RegisterCode *user, unsigned index, Value *result);
Class *query_thrown_class(RuntimeCall thrower);
Class *query_array_class(const Class *element);
Class *query_primitive_array_class(JavaType type);

/* The class of the reference type whose descriptor starts at `at`, as `user` sees it. NULL also where the
 * verifier does not enforce the type, as for interfaces. */
Class *query_declared_class(const Class *user, const char *at);
const char *query_next_descriptor(const char *at);

/* What a call of `method` runs on an instance of exactly `class`; NULL if it is not a valid receiver. */
Method *query_select(const Class *class, Method *method);

/* The same for any instance of `class` or a subclass, if so far there is just one answer. An assumption. */
Method *query_only_target(Query *query, const Class *class, Method *method);

/* The one concrete class so far at or below the abstract `class`. An assumption. */
Class *query_only_subtype(Query *query, const Class *class);

/* The value of a field of `holder` (a static's is its class's mirror), if it can no longer change.
 * It relies on what query_field has assumed. */
bool query_constant_field(Query *query, const Field *field, Ref holder, Value *result);

/* An element of a stable array, if it has been set. */
bool query_stable_element(Ref array, int32_t index, JavaType type, Value *result);

typedef struct BoxFacts {
    Field *value;
    Ref cache; /* The boxes that valueOf keeps, from LOWEST_CACHED_BOX up. */
} BoxFacts;

/* For Integer or Long. False until its cache exists. */
bool query_box(const Class *class, BoxFacts *facts);

/* Where the method handle primitives find their target. */
typedef struct HandleLayout {
    uint32_t form, entry, target, mirror_class, referent;
} HandleLayout;

HandleLayout query_handle_layout(void);
Method *query_handle_target(Ref method_handle);
Method *query_member_target(Ref member_name);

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

/* Whether a debugger may look at any frame. */
bool query_is_debuggable(void);

/* The length of the method's bytecode. */
uint32_t query_bytecode_size(const Method *method);

/* For pages and the compile log. The listing is that of `disassemble`, released with free(); a line is -1 if
 * the method has no line numbers. */
char *query_bytecode_listing(const RegisterCode *code);
int query_line_number(const RegisterCode *code, uint32_t position);

/* The compiler's own threads, and their waits. query_outside runs `work` in the safe state. */
Thread *query_attach_thread(void);
void query_outside(Thread *thread, void (*work)(void *context), void *context);
