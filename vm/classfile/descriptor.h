/* Reading well-formed field and method descriptors (JVMS 4.3). */
#pragma once

#include "vm/object/value.h"
#include "vm/support/symbol.h"

enum { MAX_PARAMETERS = 255 };

/* The type that a descriptor starting with this letter has. */
JavaType type_of_letter(char letter);
char type_letter(JavaType type);
const char *type_name(JavaType type); /* "int" */

/* The character after the one type that starts at `at`. */
const char *descriptor_skip_type(const char *at);

/* From the start of the parameters to the parenthesis that closes them. */
const char *descriptor_skip_parameters(const char *at);

/* The text after the closing parenthesis. */
const char *descriptor_result(const Symbol *descriptor);

/* Fills in `types`, which has room for MAX_PARAMETERS, and returns their number. */
int descriptor_parameters(const Symbol *descriptor, JavaType *types);
