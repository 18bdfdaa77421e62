/* Pieces of a class file as the Java objects that reflection hands out.
 * Each function that takes the thread fails through its result, with an exception pending. One that returns
 * an object also returns NULL, with nothing pending, for an attribute that is absent. */
#pragma once

#include "classlib-glue/library.h"

#define ANNOTATIONS "RuntimeVisibleAnnotations"
#define TYPE_ANNOTATIONS "RuntimeVisibleTypeAnnotations"

/* An instance on which no constructor has run, for the VM to fill in. */
MUST_CHECK Object *library_instance_new(Thread *thread, LibraryClass id);

/* Stores an object that was just made, and returns false if making it threw. */
MUST_CHECK bool store_made(Thread *thread, Object *object, size_t offset, const void *made);

/* Fills an array from `start` to its end with the strings for these symbols. */
MUST_CHECK bool store_symbols(Thread *thread, Array *array, int32_t start, const Symbol *const *symbols);

bool class_is_record(const Class *class);

/* A new string for a Utf8 entry; NULL for index 0. */
Object *pool_utf8_string(Thread *thread, const ClassFile *file, unsigned index);

/* From the Signature in a table of attributes. */
Object *signature_string(Thread *thread, const ClassFile *file, const uint8_t *attributes);

/* A byte[] with the body of the attribute of that name. */
Array *attribute_array(Thread *thread, const ClassFile *file, const uint8_t *attributes, const char *name);

MUST_CHECK Array *class_array_new(Thread *thread, int32_t length);

/* A Class[] from an stb_ds array, which this frees. */
MUST_CHECK Array *class_array_from_list(Thread *thread, Class **list);

/* The classes of a method descriptor's parameters, as the loader sees them. */
MUST_CHECK Array *parameter_classes(Thread *thread, Loader *loader, const Symbol *descriptor);

/* The Class object for the field descriptor that starts at `at`. */
MUST_CHECK Object *descriptor_mirror(Thread *thread, Loader *loader, const char *at);

#define TAG(tag) (1u << (tag))

/* Checks an index that nothing has checked before, against a set of TAGs. Throws IllegalArgumentException. */
MUST_CHECK bool pool_check_entry(Thread *thread, const ClassFile *file, unsigned index, uint32_t tags);
