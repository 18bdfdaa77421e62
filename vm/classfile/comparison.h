/* Comparing two versions of a class, whose pools may be in any order. */
#pragma once

#include "vm/classfile/class_file.h"

bool bytes_match(Bytes one, Bytes other);

/* Whether two entries name the same. Either index may be any number; 0 is the same only as 0. */
bool pool_entries_match(const ClassFile *one, unsigned one_index, const ClassFile *other,
                        unsigned other_index);

/* Whether each index into the first pool means the same in the second. */
bool pool_is_extended_by(const ClassFile *file, const ClassFile *later);

/* Whether the two have the same instructions and handlers, at the same bytecode indices. */
bool methods_do_the_same(const MemberInfo *one, const MemberInfo *other);
