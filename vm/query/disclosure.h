/* What a compile may learn of values, if its code is to be kept for later runs. The program's data must not
 * reach the disk, and would differ anyway. Code loads what is withheld, as it loads any field.
 * Booleans, nullness and classes are always told; so is all of a literal, and the library's own small
 * numbers. A hot loop is told the program's small numbers too, such as strides, and its code is not kept. */
#pragma once

#include "vm/query/query.h"

/* Each is asked before a value that can no longer change is told. */
bool disclosure_admits_field(Query *query, const Field *field, Ref holder, Value value);
bool disclosure_admits_element(Query *query, Ref array, JavaType type, Value value);
bool disclosure_admits_length(const Query *query, const Array *array);

/* These are told of each constant and call site that a compile is shown. */
void disclosure_note_constant(Query *query, const ClassFile *file, unsigned index, Value value);
void disclosure_note_call_site(Query *query, const ClassFile *file, unsigned index, const Object *appendix);
