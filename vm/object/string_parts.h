/* Writing the parts of a concatenation into the bytes of a new string, for compiled code. The bytes have
 * room, `coder` is theirs, and places count characters. */
#pragma once

#include "vm/object/object.h"

/* For a null string it writes "null". */
void string_part_put(Ref bytes, int32_t coder, int32_t start, Ref string);

/* A number is written in decimal, back from its end. */
int32_t number_part_length(int64_t number);
void number_part_put(Ref bytes, int32_t coder, int32_t end, int64_t number);
