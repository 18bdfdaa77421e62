/* The annotations that speak to the VM. A malformed annotation is no fault of the class until reflection
 * reads it, so here it only ends the search. */
#include "vm/classfile/parser.h"

#include <string.h>

enum { MAX_NESTING = 64 };

#define MARK(descriptor, mark) {descriptor, sizeof descriptor - 1, mark}
static const struct {
    const char *descriptor;
    uint16_t length, mark;
} known_marks[] = {
    MARK("Ljdk/internal/reflect/CallerSensitive;", MARK_CALLER_SENSITIVE),
    MARK("Ljdk/internal/vm/annotation/Hidden;", MARK_HIDDEN),
    MARK("Ljdk/internal/vm/annotation/ForceInline;", MARK_FORCE_INLINE),
    MARK("Ljdk/internal/vm/annotation/DontInline;", MARK_DONT_INLINE),
    MARK("Ljava/lang/invoke/LambdaForm$Compiled;", MARK_LAMBDA_FORM),
    MARK("Ljdk/internal/vm/annotation/Stable;", MARK_STABLE),
    MARK("Ljdk/internal/vm/annotation/Contended;", MARK_CONTENDED),
    MARK("Ljdk/internal/vm/annotation/ReservedStackAccess;", MARK_RESERVED_STACK),
    MARK("Ljdk/internal/vm/annotation/ChangesCurrentThread;", MARK_CHANGES_THREAD),
    MARK("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;", MARK_SCOPED),
};

static uint16_t mark_of_type(const ClassFile *file, unsigned index) {
    if (pool_tag(file, index) != JVM_CONSTANT_Utf8)
        return 0;
    Bytes type = pool_utf8_bytes(file, index);
    for (size_t i = 0; i < COUNT_OF(known_marks); i++)
        if (type.length == known_marks[i].length &&
            memcmp(type.data, known_marks[i].descriptor, type.length) == 0)
            return known_marks[i].mark;
    return 0;
}

/* Each skip_ function returns the end of what starts at `at`, or NULL if that is malformed. */
static const uint8_t *skip_bytes(const uint8_t *at, const uint8_t *end, ptrdiff_t size) {
    return at && end - at >= size ? at + size : NULL;
}

static const uint8_t *skip_annotation(const uint8_t *at, const uint8_t *end, int depth);

static const uint8_t *skip_value(const uint8_t *at, const uint8_t *end, int depth) {
    const uint8_t *next = skip_bytes(at, end, 3);
    if (!next || depth > MAX_NESTING)
        return NULL;
    switch (*at) {
    case 'e': return skip_bytes(next, end, 2);
    case '@': return skip_annotation(at + 1, end, depth + 1);
    case '[':
        for (unsigned left = read_u2(at + 1); next && left > 0; left--)
            next = skip_value(next, end, depth + 1);
        return next;
    default: return next;
    }
}

static const uint8_t *skip_annotation(const uint8_t *at, const uint8_t *end, int depth) {
    const uint8_t *next = skip_bytes(at, end, 4);
    if (!next)
        return NULL;
    for (unsigned left = read_u2(at + 2); next && left > 0; left--)
        next = skip_value(skip_bytes(next, end, 2), end, depth);
    return next;
}

uint16_t marks_of_annotations(const ClassFile *file, Bytes body) {
    if (body.length < 2)
        return 0;
    uint16_t marks = 0;
    const uint8_t *at = body.data + 2, *end = body.data + body.length;
    for (unsigned left = read_u2(body.data); left > 0; left--) {
        const uint8_t *next = skip_annotation(at, end, 0);
        if (!next)
            break;
        marks |= mark_of_type(file, read_u2(at));
        at = next;
    }
    return marks;
}
