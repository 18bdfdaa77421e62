/* Whether a text is a well-formed name or descriptor (JVMS 4.2 and 4.3). Any bytes may be passed. */
#pragma once

#include "vm/support/basics.h"

enum { MAX_ARRAY_DIMENSIONS = 255 };

/* With `strict`, each character must also have its shortest encoding. */
bool is_modified_utf8(const char *text, size_t length, bool strict);

bool is_field_name(const char *text, size_t length);
bool is_method_name(const char *text, size_t length); /* <init> and <clinit> too. */

/* "java/lang/String". Package names have the same form. */
bool is_binary_name(const char *text, size_t length);

/* What a Class entry may hold: a binary name or the descriptor of an array. */
bool is_class_name(const char *text, size_t length);

bool is_field_descriptor(const char *text, size_t length);

/* The local variable slots that the parameters take, or -1 if this is not a method descriptor. */
int method_descriptor_slots(const char *text, size_t length);
