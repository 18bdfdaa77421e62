/* Verification by type checking (JVMS 4.9 and 4.10.1), for class files of version 50 and later.
 * Like the parser, it knows nothing of threads or loaders: what it must learn of other classes, it asks. */
#pragma once

#include "vm/classfile/constant_pool.h"

typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNAVAILABLE } Answer;

/* Names are as the class being verified means them, and never those of arrays. The first two questions may
 * load classes, so they are asked only where the names alone do not decide. */
typedef struct ClassQuestions {
    void *context;
    Answer (*is_interface)(void *context, const Symbol *name);
    Answer (*is_subclass)(void *context, const Symbol *name, const Symbol *super_name);
    /* Whether `owner` names a superclass, in which the member resolves to a protected one of another
     * run-time package (JVMS 4.10.1.8). */
    Answer (*is_foreign_protected)(void *context, const Symbol *owner, PoolMember member);
} ClassQuestions;

typedef enum Verdict {
    VERDICT_SOUND,
    VERDICT_UNSOUND,    /* A VerifyError. */
    VERDICT_MISFIT,     /* A ClassFormatError: one of a method's tables does not fit its code. */
    VERDICT_MALFORMED,  /* A ClassFormatError: a StackMapTable cannot be read. */
    VERDICT_UNANSWERED, /* A question got ANSWER_UNAVAILABLE. */
} Verdict;

typedef struct Verification {
    Verdict verdict;
    const MemberInfo *method; /* The one at fault. */
    char *message;            /* Released with free(). NULL if sound or unanswered. */
} Verification;

MUST_CHECK Verification verify_class(const ClassFile *file, const ClassQuestions *questions);
