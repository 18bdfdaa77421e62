/* Every question that a compile may ask, one row each. The rows give the functions' declarations (query.h),
 * the log of a recorded compile (questions.c) and its replay (compiler/opt/replay.c). lungo-opt has no VM, so
 * a compiler that learns something in another way does not link.
 *
 * A row has the answer's type, the function that the compiler calls, the VM's function behind it, the
 * parameters, and their names. */
#pragma once

/* Their answers are the same wherever the build and the classes' fingerprints are. */
#define FIXED_QUESTIONS(X)                                                                                    \
    X(ClassFacts, query_class, answer_class, (const Class *class), (class))                                   \
    X(MethodFacts, query_method, answer_method, (const Method *method), (method))                             \
    X(uint32_t, query_bytecode_size, answer_bytecode_size, (const Method *method), (method))                  \
    X(const char *, query_next_descriptor, answer_next_descriptor, (const char *at), (at))                    \
    X(HandleLayout, query_handle_layout, answer_handle_layout, (void), ())                                    \
    X(int, query_jdk_release, answer_jdk_release, (void), ())                                                 \
    /* Whether a debugger may look at any frame. Then no code is kept. */                                     \
    X(bool, query_is_debuggable, answer_is_debuggable, (void), ())

#define CLASS_QUESTIONS(X)                                                                                    \
    X(bool, query_is_ready, answer_is_ready, (const Class *class), (class))                                   \
    /* That a field of an old class file is trusted is an assumption. */                                      \
    X(FieldFacts, query_field, answer_field, (Query *query, const Field *field), (query, field))              \
    X(bool, query_is_subtype, answer_is_subtype, (const Class *class, const Class *target), (class, target))  \
    X(Class *, query_well_known, answer_well_known, (WellKnown which), (which))

/* These give NULL or false for what is not yet loaded or resolved. */
#define RESOLUTION_QUESTIONS(X)                                                                               \
    X(Class *, query_pool_class, answer_pool_class, (const RegisterCode *user, unsigned index), (user, index))\
    X(bool, query_pool_constant, answer_pool_constant,                                                        \
      (Query *query, const RegisterCode *user, unsigned index, Value *result), (query, user, index, result))  \
    X(const CallTarget *, query_call_target, answer_call_target,                                              \
      (Query *query, const RegisterCode *code, uint32_t position), (query, code, position))                   \
    X(Field *, query_linked_field, profile_field,                                                             \
      (const RegisterCode *code, uint32_t position), (code, position))                                        \
    X(Class *, query_thrown_class, answer_thrown_class, (RuntimeCall thrower), (thrower))                     \
    X(Class *, query_array_class, answer_array_class, (const Class *element), (element))                      \
    X(Class *, query_primitive_array_class, answer_primitive_array_class, (JavaType type), (type))            \
    /* The class of the reference type whose descriptor starts at `at`, as `user` sees it. NULL also where    \
     * the verifier does not enforce the type, as for interfaces. */                                          \
    X(Class *, query_declared_class, answer_declared_class, (const Class *user, const char *at), (user, at))

#define DISPATCH_QUESTIONS(X)                                                                                 \
    /* What a call of `method` runs on an instance of exactly `class`; NULL if that is no valid receiver. */  \
    X(Method *, query_select, answer_select, (const Class *class, Method *method), (class, method))           \
    /* The same for any instance of `class` or a subclass, if so far there is one answer. An assumption. */   \
    X(Method *, query_only_target, answer_only_target,                                                        \
      (Query *query, const Class *class, Method *method), (query, class, method))                             \
    /* The one concrete class so far at or below the abstract `class`. An assumption. */                      \
    X(Class *, query_only_subtype, answer_only_subtype, (Query *query, const Class *class), (query, class))  \
    X(TypeProfile, query_type_profile, profile_types,                                                         \
      (const RegisterCode *code, uint32_t position), (code, position))

#define HEAP_QUESTIONS(X)                                                                                     \
    /* Keeps the object alive until the query ends. */                                                        \
    X(ObjectFacts, query_object, answer_object, (Query *query, Ref object), (query, object))                  \
    /* The value of a field of `holder` (a static's is its class's mirror), if it can no longer change.       \
     * It relies on what query_field has assumed. */                                                          \
    X(bool, query_constant_field, answer_constant_field,                                                      \
      (Query *query, const Field *field, Ref holder, Value *result), (query, field, holder, result))          \
    /* An element of a stable array, if it has been set. */                                                   \
    X(bool, query_stable_element, answer_stable_element,                                                      \
      (Query *query, Ref array, int32_t index, JavaType type, Value *result),                                 \
      (query, array, index, type, result))                                                                    \
    /* For Integer or Long. False until its cache exists. */                                                  \
    X(bool, query_box, answer_box, (const Class *class, BoxFacts *facts), (class, facts))                     \
    X(Field *, query_string_field, answer_string_field, (StringField which), (which))                         \
    X(bool, query_downcall, answer_downcall, (Ref entry_point, CShape *shape), (entry_point, shape))          \
    X(Method *, query_handle_target, answer_handle_target, (Ref method_handle), (method_handle))              \
    X(Method *, query_member_target, answer_member_target, (Ref member_name), (member_name))

/* The part of register code that other threads change during a compile; vm/interp/profile.h describes it. */
#define PROFILE_QUESTIONS(X)                                                                                  \
    X(Heat, query_heat, profile_heat, (const RegisterCode *code), (code))                                     \
    X(BranchProfile, query_branch_profile, profile_branch,                                                    \
      (const RegisterCode *code, uint32_t position), (code, position))                                        \
    X(uint32_t, query_switch_profile, profile_switch,                                                         \
      (const RegisterCode *code, uint32_t position, uint32_t target_index), (code, position, target_index))   \
    X(bool, query_has_thrown, profile_has_thrown,                                                             \
      (const RegisterCode *code, uint32_t position), (code, position))                                        \
    X(bool, query_has_breakpoint, answer_has_breakpoint,                                                      \
      (const RegisterCode *code, uint32_t position), (code, position))

/* Where quick code counts. The compiler only names these addresses. */
#define COUNTER_QUESTIONS(X)                                                                                  \
    X(const uint64_t *, query_call_counter, profile_call_counter, (const RegisterCode *code), (code))         \
    X(const uint64_t *, query_branch_counter, profile_branch_counter,                                         \
      (const RegisterCode *code, uint32_t position, bool is_taken), (code, position, is_taken))               \
    X(const uint64_t *, query_switch_counter, profile_switch_counter,                                         \
      (const RegisterCode *code, uint32_t position, uint32_t target_index), (code, position, target_index))   \
    X(const struct TypeCounters *, query_type_counters, profile_type_counters,                                \
      (const RegisterCode *code, uint32_t position), (code, position))

/* For those who inspect a compile. */
#define SOURCE_QUESTIONS(X)                                                                                   \
    /* Released with free(). */                                                                               \
    X(char *, query_bytecode_listing, answer_bytecode_listing, (const RegisterCode *code), (code))            \
    /* -1 if the class file does not say. */                                                                  \
    X(int, query_line_number, answer_line_number,                                                             \
      (const RegisterCode *code, uint32_t position), (code, position))

/* Code that is kept for a later run needs the same answers there (kept/notes.c), */
#define BINDING_QUESTIONS(X) CLASS_QUESTIONS(X) RESOLUTION_QUESTIONS(X) DISPATCH_QUESTIONS(X) HEAP_QUESTIONS(X)

/* or is right whatever they are. */
#define FREE_QUESTIONS(X) FIXED_QUESTIONS(X) PROFILE_QUESTIONS(X) COUNTER_QUESTIONS(X) SOURCE_QUESTIONS(X)

#define QUESTIONS(X) BINDING_QUESTIONS(X) FREE_QUESTIONS(X)
