/* One answer that compiled code relies on, with its question. Private to this folder. */
#pragma once

#include "vm/query/kept/things.h"
#include "vm/query/query.h"

/* Each has its subjects, then its number, and what it gives. Register code is named by its method. */
#define CONDITION_KINDS(X)                                                                 \
    X(READY, "a class to be initialized")    /* class */                                   \
    X(TRUSTED, "a field to stay final")      /* field */                                   \
    X(SUBTYPE, "a subtype")                  /* class, class: a number */                  \
    X(WELL_KNOWN, "a class of the library")  /* WellKnown: a class */                      \
    X(THROWN, "an exception class")          /* RuntimeCall: a class */                    \
    X(STRING_FIELD, "a field of String")     /* StringField: a field */                    \
    X(PRIMITIVE_ARRAY, "an array class")     /* JavaType: a class */                       \
    X(ARRAY_CLASS, "an array class")         /* class: a class */                          \
    X(POOL_CLASS, "a class to be loaded")    /* method, index: a class */                  \
    X(POOL_OBJECT, "a constant")             /* method, index: an object */                \
    X(DECLARED, "a declared class")          /* class, and the name as text: a class */    \
    X(SELECTED, "a method")                  /* class, method: a method */                 \
    X(ONLY_TARGET, "a method not overridden") /* class, method: a method */                \
    X(ONLY_SUBTYPE, "a single subtype")      /* class: a class */                          \
    X(LENGTH, "an array's length")           /* object: a number */                        \
    X(FIELD_VALUE, "a final field's value")  /* field, object: a value */                  \
    X(ELEMENT, "a stable element")           /* object, index: a value */                  \
    X(BOX, "the cache of boxes")             /* class: a field, an object */               \
    X(HANDLE_TARGET, "a method handle")      /* object: a method */                        \
    X(MEMBER_TARGET, "a method handle")      /* object: a method */                        \
    X(DOWNCALL, "a C function's signature")  /* object: see shape_answers */               \
    X(CALL, "a call to be linked")           /* method, position: see call_answers */      \
    X(FIELD, "a field to be linked")         /* method, position: a field */               \
    X(LOOKALIKE, "a profiled class")         /* a Likeness: a class */

#define AS_ENUM(id, what) CONDITION_##id,
typedef enum ConditionKind { CONDITION_KINDS(AS_ENUM) CONDITION_KIND_COUNT } ConditionKind;
#undef AS_ENUM

enum { MAX_SUBJECTS = 2, MAX_ANSWERS = 4 };

typedef struct ConditionAnswers {
    Thing things[MAX_ANSWERS];
} ConditionAnswers;

/* With no padding, so that it can be a key. */
typedef struct Condition {
    uint32_t kind, number;
    Thing subjects[MAX_SUBJECTS];
    ConditionAnswers answers;
} Condition;

Thing value_thing(JavaType type, Value value);
ConditionAnswers call_answers(const CallTarget *target);
ConditionAnswers shape_answers(const CShape *shape);

/* Asks this run, linking what it can. It gives nothing where there is no answer yet. Not for the two kinds
 * that have more than subjects and a number. */
ConditionAnswers condition_ask(Query *query, const Condition *condition);

typedef struct Conditions {
    struct {
        Condition key;
    } *noted; /* An stb_ds set, in the order in which they came. */
    struct Handle *
        *held;    /* An stb_ds array: the mirrors of profiled classes, which the compile may not pin. */
    bool is_tied; /* To this run. */
} Conditions;
