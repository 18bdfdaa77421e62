/* Giving loaded classes new files (JVMTI's RedefineClasses). A class keeps its Methods and Fields, so only
 * their bodies, attributes and the pool can change. A frame in a method that has changed runs on in an
 * obsolete copy of it. */
#pragma once

#include "vm/agent_hooks.h"
#include "vm/link/member.h"

/* Lasts as long as its class. */
typedef struct PastVersion {
    ClassFile *file;
    Method *methods; /* As many as the class has. Only those that became obsolete are filled in. */
    struct PastVersion *earlier;
    uint32_t last_generation; /* In which it was the class's own. */
} PastVersion;

/* How often classes have been redefined. */
extern _Atomic uint32_t class_generation;

/* The method, or its obsolete copy with the bytecode that a frame in it ran in that generation. */
Method *method_as_of(Method *method, uint32_t generation);

static inline bool method_is_obsolete(const Method *method) {
    return method->info->file != method->holder->file && method->code;
}

/* Calls `visit` for each of its methods that has register code, obsolete ones too. */
void class_for_each_code(const Class *class, void (*visit)(RegisterCode *code, void *context), void *context);

/* The file that a class is to have. */
typedef struct Redefinition {
    Class *class;
    ClassFile *file; /* After class_redefine, the file that the class had before. */
    PastVersion *past;
} Redefinition;

/* Parses, checks and verifies the bytes, or what agents have made of them. May load classes. Takes over
 * the transformation. Leaves nothing pending. */
jvmtiError redefinition_prepare(Thread *thread, Redefinition *redefinition, Bytes bytes,
                                Transformation transformation);
void redefinition_abandon(Redefinition *redefinition);

/* Switches all at one safepoint. No two are for the same class. */
void classes_redefine(Thread *thread, Redefinition *redefinitions, size_t count);
