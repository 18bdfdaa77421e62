/* Class files of the JDK's image that an earlier run has parsed. They and the image lie where they did then.
 */
#pragma once

#include "vm/classfile/class_file.h"
#include "vm/support/symbol_index.h"

/* Makes `copy` what the parser would give, but with the texts interned that are interned now. All that it
 * points to, apart from the bytes, is put in the arena. */
void class_file_copy(const ClassFile *file, ClassFile *copy, Arena *arena, SymbolIndex *symbols);

/* Copies, in the order of their bytes. Called before any class is loaded. */
void archived_files_adopt(ClassFile *files, size_t count);

/* The file that has these very bytes, for its first caller; otherwise NULL. Thread-safe. */
ClassFile *archived_file_claim(Bytes bytes);
