/* How error messages name classes, methods, modules and loaders. Each text is released with free(). */
#pragma once

#include "vm/link/class.h"

#include <stdlib.h>

static inline void scoped_text_free(char **text) {
    free(*text);
}

/* The type of a local that owns a text, and frees it at the end of its scope. */
#define SCOPED_TEXT __attribute__((cleanup(scoped_text_free))) char *

/* "java.lang.String" for "java/lang/String". */
char *describe_name(const Symbol *name);

/* "int java.lang.String.indexOf(int, int)". With `holder` NULL, "int indexOf(int, int)". */
char *describe_method(const Class *holder, const Symbol *name, const Symbol *descriptor);

/* "'bootstrap'", "'app'" or "p.MyLoader @1b6d3586". */
char *describe_loader(const Loader *loader);

/* "module java.base" or "unnamed module @0x1b6d3586". */
char *describe_module(const Module *module);

/* "p.A is in unnamed module of loader 'app'". With `with_parent`, a custom loader's parent follows. */
char *describe_origin(const Class *class, bool with_parent);

/* "p.A and p.B are in module m of loader 'app'", or if their modules differ, both origins. */
char *describe_origins(const Class *one, const Class *other);

/* "java.lang.Error: message", made without running Java code. */
char *describe_throwable(const Object *throwable);

/* "interface", "abstract class" or "class"; not to be freed. */
const char *class_kind(const Class *class);
