/* Descriptors that the parser has already checked. */
#include "vm/classfile/descriptor.h"

#include <string.h>

#define JAVA_TYPES(X)          \
    X(VOID, 'V', "void")       \
    X(BOOLEAN, 'Z', "boolean") \
    X(BYTE, 'B', "byte")       \
    X(CHAR, 'C', "char")       \
    X(SHORT, 'S', "short")     \
    X(INT, 'I', "int")         \
    X(LONG, 'J', "long")       \
    X(FLOAT, 'F', "float")     \
    X(DOUBLE, 'D', "double")   \
    X(REFERENCE, 'L', "object")

#define AS_TYPE(id, letter, name) [letter] = TYPE_##id,
#define AS_LETTER(id, letter, name) [TYPE_##id] = letter,
#define AS_NAME(id, letter, name) [TYPE_##id] = name,
static const JavaType types_by_letter[256] = {['['] = TYPE_REFERENCE, JAVA_TYPES(AS_TYPE)};
static const char letters[TYPE_COUNT] = {JAVA_TYPES(AS_LETTER)};
static const char *const names[TYPE_COUNT] = {JAVA_TYPES(AS_NAME)};

JavaType type_of_letter(char letter) {
    return types_by_letter[(uint8_t)letter];
}

char type_letter(JavaType type) {
    return letters[type];
}

const char *type_name(JavaType type) {
    return names[type];
}

const char *descriptor_skip_type(const char *at) {
    while (*at == '[')
        at++;
    return (*at == 'L' ? strchr(at, ';') : at) + 1;
}

/* A class name may hold a parenthesis, so the parameters must be walked. */
const char *descriptor_skip_parameters(const char *at) {
    while (*at != ')')
        at = descriptor_skip_type(at);
    return at;
}

const char *descriptor_result(const Symbol *descriptor) {
    return descriptor_skip_parameters(descriptor->text + 1) + 1;
}

int descriptor_parameters(const Symbol *descriptor, JavaType *types) {
    int count = 0;
    for (const char *at = descriptor->text + 1; *at != ')'; at = descriptor_skip_type(at))
        types[count++] = type_of_letter(*at);
    return count;
}
