/* Queries that tie a compile to the program's text, for those who inspect it. */
#include "vm/classfile/disassemble.h"
#include "vm/query/answers.h"
#include "vm/support/fatal.h"

char *answer_bytecode_listing(const RegisterCode *code) {
    char *text;
    size_t length;
    FILE *out = checked_memstream(&text, &length);
    disassemble(code->source, out);
    fclose(out);
    return text;
}

int answer_line_number(const RegisterCode *code, uint32_t position) {
    return line_number_at(code->source, code->bytecode_indices[position]);
}
