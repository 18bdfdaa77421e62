/* Every access starts and ends on an element's boundary. x86 splits a wide access only between cache lines or
 * aligned 8-byte parts, so no element tears. memmove promises no such thing. */
#include "vm/object/elements_move.h"

/* Keeps the compiler from turning the loops back into memmove. */
#define OWN_LOOPS __attribute__((no_builtin))

typedef uint16_t Bytes2 __attribute__((aligned(1)));
typedef uint32_t Bytes4 __attribute__((aligned(1)));
typedef uint64_t Bytes8 __attribute__((aligned(1)));
typedef char Bytes16 __attribute__((vector_size(16), aligned(1)));
typedef char Bytes32 __attribute__((vector_size(32), aligned(1)));
typedef char Bytes64 __attribute__((vector_size(64), aligned(1)));

/* Moves between one and two times the size of `Type`, as a head and a tail that may overlap. */
#define MOVE_ENDS(Type, to, from, bytes)                           \
    do {                                                           \
        Type head = *(const Type *)(from);                         \
        Type tail = *(const Type *)((from) + (bytes) - sizeof(Type)); \
        *(Type *)(to) = head;                                      \
        *(Type *)((to) + (bytes) - sizeof(Type)) = tail;           \
    } while (0)

/* The ends are read first and written last; the middle goes in aligned pieces, away from any overlap. */
OWN_LOOPS static inline __attribute__((always_inline)) void move_long(char *to, const char *from,
                                                                      size_t bytes) {
    enum { PIECE = sizeof(Bytes64) };
    Bytes64 head = *(const Bytes64 *)from;
    Bytes64 tail = *(const Bytes64 *)(from + bytes - PIECE);
    size_t start = -(uintptr_t)to % PIECE;
    size_t end = bytes - (uintptr_t)(to + bytes) % PIECE;
    if ((uintptr_t)to - (uintptr_t)from >= bytes) {
        for (size_t at = start; at < end; at += PIECE)
            *(Bytes64 *)(to + at) = *(const Bytes64 *)(from + at);
    } else {
        for (size_t at = end; at > start; at -= PIECE)
            *(Bytes64 *)(to + at - PIECE) = *(const Bytes64 *)(from + at - PIECE);
    }
    *(Bytes64 *)to = head;
    *(Bytes64 *)(to + bytes - PIECE) = tail;
}

OWN_LOOPS __attribute__((target("avx2"))) static void move_long_avx2(char *to, const char *from,
                                                                     size_t bytes) {
    move_long(to, from, bytes);
}

OWN_LOOPS void elements_move(void *target, const void *source, size_t bytes) {
    char *to = target;
    const char *from = source;
    if (bytes > 32) {
        if (bytes <= 64)
            MOVE_ENDS(Bytes32, to, from, bytes);
        else if (__builtin_cpu_supports("avx2"))
            move_long_avx2(to, from, bytes);
        else
            move_long(to, from, bytes);
    } else if (bytes >= 16) {
        MOVE_ENDS(Bytes16, to, from, bytes);
    } else if (bytes >= 8) {
        MOVE_ENDS(Bytes8, to, from, bytes);
    } else if (bytes >= 4) {
        MOVE_ENDS(Bytes4, to, from, bytes);
    } else if (bytes >= 2) {
        MOVE_ENDS(Bytes2, to, from, bytes);
    } else if (bytes == 1) {
        *to = *from;
    }
}
