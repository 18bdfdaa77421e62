/* Choosing among inherited methods by name (JVMS 5.4.3.3, 5.4.6). */
#pragma once

#include "vm/link/member.h"

/* Whether a call of a method like this one selects by its receiver. */
static inline bool info_is_virtual(const MemberInfo *info) {
    return !(info->access & (JVM_ACC_STATIC | JVM_ACC_PRIVATE)) && info->name->text[0] != '<';
}

/* Whether look-up in `class` may find this method of itself or a superclass: from Object, an interface
 * takes only public instance methods. */
bool class_inherits(const Class *class, const Method *method);

/* These find only such methods: in the class alone, and in the nearest of it and its superclasses. */
Method *class_declared_virtual(const Class *class, const Symbol *name, const Symbol *descriptor);
Method *class_nearest_virtual(const Class *class, const Symbol *name, const Symbol *descriptor);

/* The maximally-specific methods of the class's superinterfaces, as an stb_ds array, last interface first. */
Method **maximally_specific_methods(const Class *class, const Symbol *name, const Symbol *descriptor);

typedef struct Selection {
    Method *method;    /* NULL if there is none; abstract only if all candidates are. */
    bool is_ambiguous; /* Other default methods are as specific. */
} Selection;

/* Among the maximally-specific methods of the class's superinterfaces. */
Selection select_in_interfaces(const Class *class, const Symbol *name, const Symbol *descriptor);
