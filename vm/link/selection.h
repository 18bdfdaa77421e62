/* Choosing among inherited methods by name (JVMS 5.4.3.3, 5.4.6), and the errors of a failed choice. */
#pragma once

#include "vm/link/known_classes.h"
#include "vm/link/member.h"

/* Whether a call of a method like this one selects by its receiver. */
static inline bool info_is_virtual(const MemberInfo *info) {
    return !(info->access & (JVM_ACC_STATIC | JVM_ACC_PRIVATE)) && info->name->text[0] != '<';
}

/* Whether look-up in `class` may find this method of itself or a superclass: from Object, an interface
 * takes only public instance methods. */
bool class_inherits(const Class *class, const Method *method);

typedef struct Selection {
    Method *method;    /* NULL if there is none; abstract only if all candidates are. */
    bool is_ambiguous; /* Other default methods are as specific. */
} Selection;

/* Among the maximally-specific methods of the class's superinterfaces. */
Selection select_in_interfaces(const Class *class, const Symbol *name, const Symbol *descriptor);

/* The messages for an ambiguous selection, and for an abstract one. Released with free(). */
char *describe_ambiguity(const Class *class, const MemberInfo *info);
char *describe_abstract_selection(const Class *receiver, const Method *resolved, const Method *selected);

/* The builtin of every abstract method. */
Value abstract_method_called(Thread *thread, const Value *arguments);

/* A method of the signature of `model` that throws when called, and lasts as long as `owner`. It takes over
 * `message`. NULL with an exception pending if there is no room for it. */
MUST_CHECK Method *failing_method_new(Thread *thread, Class *owner, const Method *model, KnownClass error,
                                      char *message);
