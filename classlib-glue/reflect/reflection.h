/* Members and values to and from the objects of java.lang.reflect.
 * A function that takes the thread fails through its result, with an exception pending. */
#pragma once

#include "vm/link/member.h"

/* A new java.lang.reflect.Method or, for <init>, Constructor. Loads the classes of the signature. */
MUST_CHECK Object *method_to_reflected(Thread *thread, const Method *method);
MUST_CHECK Object *field_to_reflected(Thread *thread, const Field *field);

/* Gives a Method, Constructor or Field the annotations of its member as that is now. */
MUST_CHECK bool reflected_fill_annotations(Thread *thread, Object *member);

/* Takes a Method or a Constructor. */
Method *reflected_method(const Object *executable);
Field *reflected_field(const Object *field);
Array *reflected_parameter_types(const Object *executable);

static inline bool method_is_constructor(const Method *method) {
    return method->info->name == SYMBOL("<init>");
}

/* The access flags that the library is shown. */
int32_t class_modifiers(const Class *class);
int32_t method_modifiers(const Method *method);
int32_t field_modifiers(const Field *field);

/* Whether the field is final and not even reflection may write it. */
bool field_is_trusted_final(const Field *field);

/* A primitive gets a new box, a reference stays as it is, and void gives null. */
MUST_CHECK bool value_box(Thread *thread, JavaType type, Value value, Object **box);

/* Reads a box and returns the type in it. Gives TYPE_REFERENCE and the object itself for anything else. */
JavaType value_unbox(const Object *object, Value *value);

/* Identity and widening primitive conversions (JLS 5.1.2). Any other gives IllegalArgumentException. */
MUST_CHECK bool value_widen(Thread *thread, JavaType from, JavaType to, Value *value);

/* Unboxes and widens to the primitive `type`. Null gives IllegalArgumentException too. */
MUST_CHECK bool value_unbox_as(Thread *thread, const Object *box, JavaType type, Value *value);
