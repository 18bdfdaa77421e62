/* The library's classes and fields that the glue uses, from the one table in library_table.h.
 * Offsets are found by name when the class is defined, so they follow the JDK that is installed. */
#pragma once

#include "classlib-glue/library_table.h"
#include "vm/link/member.h"

#include <stdio.h>

#define AS_ENUM(id, name) LIB_##id,
typedef enum LibraryClass { LIBRARY_CLASSES(AS_ENUM) LIBRARY_CLASS_COUNT } LibraryClass;
#undef AS_ENUM

/* Loads and initializes the class; NULL with an exception pending if that fails. */
MUST_CHECK Class *library_class(Thread *thread, LibraryClass id);

/* As call_named, with a class that may still have to be loaded. */
Value library_call(Thread *thread, LibraryClass id, const char *name, const char *descriptor,
                   const Value *arguments);

/* The same, for a method that returns a text as a byte[]. */
void library_print(Thread *thread, LibraryClass id, const char *name, const char *descriptor,
                   const Value *arguments, FILE *out);

/* The class if it has been defined, otherwise NULL. */
Class *library_class_if_loaded(LibraryClass id);

/* These look in superclasses too. If there is no such field, the first gives NULL and the second ends the VM.
 */
const Field *library_field_named(const Class *class, const char *name);
uint32_t library_field_offset(const Class *class, const char *name);

/* Offsets of instance fields, and of static fields in their class's mirror. Those that vm/ needs as well
 * are in classlib_layout instead. */
typedef struct LibraryFields {
#define AS_MEMBER(class, member, ...) uint32_t member;
    GLUE_FIELDS(AS_MEMBER)
    GLUE_HIDDEN_FIELDS(AS_MEMBER)
#undef AS_MEMBER
} LibraryFields;

extern LibraryFields library_fields;
