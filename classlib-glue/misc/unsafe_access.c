/* Unsafe's loads, stores, atomic updates and fences.
 * On x86-64 every load acquires and every store releases, so only a volatile store needs more: a fence.
 * Some of these have a body in Java, made of the others; binding them too saves the interpreter calls. */
#include "classlib-glue/misc/unsafe.h"

#define OBJECT "Ljava/lang/Object;"

static void *place(const Value *arguments) {
    return unsafe_place(&arguments[1]);
}

/* A reference may also be kept outside the heap, where there are no cards. */
static void mark_card(const Value *arguments) {
    if (arguments[1].ref)
        card_mark(place(arguments));
}

/* Floats travel as their bits. Any byte but zero is true. */
/*    name     descriptor  C type    loaded as */
#define PRIMITIVES(X)                    \
    X(Boolean, "Z",        uint8_t,  bool)     \
    X(Byte,    "B",        int8_t,   int8_t)   \
    X(Char,    "C",        uint16_t, uint16_t) \
    X(Short,   "S",        int16_t,  int16_t)  \
    X(Int,     "I",        int32_t,  int32_t)  \
    X(Long,    "J",        int64_t,  int64_t)  \
    X(Float,   "F",        int32_t,  int32_t)  \
    X(Double,  "D",        int64_t,  int64_t)

#define DEFINE_ACCESS(Name, letter, Type, Loaded)                                            \
    BUILTIN(UNSAFE, "get" #Name, PLACE ")" letter, get_##Name) {                             \
        return long_value((Loaded)*(volatile Type *)place(arguments));                       \
    }                                                                                        \
    BUILTIN(UNSAFE, "put" #Name, PLACE letter ")V", put_##Name) {                            \
        *(volatile Type *)place(arguments) = (Type)arguments[3].j;                           \
        return VOID_VALUE;                                                                   \
    }                                                                                        \
    BUILTIN(UNSAFE, "put" #Name "Volatile", PLACE letter ")V", put_volatile_##Name) {        \
        __atomic_store_n((Type *)place(arguments), (Type)arguments[3].j, __ATOMIC_SEQ_CST);  \
        return VOID_VALUE;                                                                   \
    }                                                                                        \
    BUILTIN_ROW(UNSAFE, "get" #Name "Volatile", PLACE ")" letter, get_##Name);
PRIMITIVES(DEFINE_ACCESS)

BUILTIN_ROW(UNSAFE, "getCharUnaligned", PLACE ")C", get_Char);
BUILTIN_ROW(UNSAFE, "getShortUnaligned", PLACE ")S", get_Short);
BUILTIN_ROW(UNSAFE, "getIntUnaligned", PLACE ")I", get_Int);
BUILTIN_ROW(UNSAFE, "getLongUnaligned", PLACE ")J", get_Long);
BUILTIN_ROW(UNSAFE, "putCharUnaligned", PLACE "C)V", put_Char);
BUILTIN_ROW(UNSAFE, "putShortUnaligned", PLACE "S)V", put_Short);
BUILTIN_ROW(UNSAFE, "putIntUnaligned", PLACE "I)V", put_Int);
BUILTIN_ROW(UNSAFE, "putLongUnaligned", PLACE "J)V", put_Long);
BUILTIN_ROW(UNSAFE, "putIntRelease", PLACE "I)V", put_Int);
BUILTIN_ROW(UNSAFE, "putLongRelease", PLACE "J)V", put_Long);

BUILTIN(UNSAFE, "getReference", PLACE ")" OBJECT, get_reference) {
    return object_value(ref_load(place(arguments)));
}
BUILTIN_ROW(UNSAFE, "getReferenceVolatile", PLACE ")" OBJECT, get_reference);
BUILTIN_ROW(UNSAFE, "getReferenceAcquire", PLACE ")" OBJECT, get_reference);

BUILTIN(UNSAFE, "putReference", PLACE OBJECT ")V", put_reference) {
    __atomic_store_n((Ref *)place(arguments), arguments[3].ref, __ATOMIC_RELEASE);
    mark_card(arguments);
    return VOID_VALUE;
}
BUILTIN_ROW(UNSAFE, "putReferenceRelease", PLACE OBJECT ")V", put_reference);

BUILTIN(UNSAFE, "putReferenceVolatile", PLACE OBJECT ")V", put_reference_volatile) {
    __atomic_store_n((Ref *)place(arguments), arguments[3].ref, __ATOMIC_SEQ_CST);
    mark_card(arguments);
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "getUncompressedObject", "(J)" OBJECT, get_uncompressed_object) {
    return object_value(*(Object **)arguments[1].j);
}

BUILTIN(UNSAFE, "compareAndExchangeInt", PLACE "II)I", exchange_int) {
    return int_value(
        __sync_val_compare_and_swap((int32_t *)place(arguments), arguments[3].i, arguments[4].i));
}

BUILTIN(UNSAFE, "compareAndExchangeLong", PLACE "JJ)J", exchange_long) {
    return long_value(
        __sync_val_compare_and_swap((int64_t *)place(arguments), arguments[3].j, arguments[4].j));
}

BUILTIN(UNSAFE, "compareAndExchangeReference", PLACE OBJECT OBJECT ")" OBJECT, exchange_reference) {
    Value found = exchange_int(thread, arguments);
    mark_card(arguments);
    return found;
}

BUILTIN(UNSAFE, "compareAndSetInt", PLACE "II)Z", set_int) {
    return int_value(exchange_int(thread, arguments).i == arguments[3].i);
}
BUILTIN_ROW(UNSAFE, "weakCompareAndSetInt", PLACE "II)Z", set_int);

BUILTIN(UNSAFE, "compareAndSetLong", PLACE "JJ)Z", set_long) {
    return int_value(exchange_long(thread, arguments).j == arguments[3].j);
}
BUILTIN_ROW(UNSAFE, "weakCompareAndSetLong", PLACE "JJ)Z", set_long);

BUILTIN(UNSAFE, "compareAndSetReference", PLACE OBJECT OBJECT ")Z", set_reference) {
    return int_value(exchange_reference(thread, arguments).ref == arguments[3].ref);
}
BUILTIN_ROW(UNSAFE, "weakCompareAndSetReference", PLACE OBJECT OBJECT ")Z", set_reference);

BUILTIN(UNSAFE, "getAndAddInt", PLACE "I)I", add_int) {
    return int_value(__atomic_fetch_add((int32_t *)place(arguments), arguments[3].i, __ATOMIC_SEQ_CST));
}

BUILTIN(UNSAFE, "getAndAddLong", PLACE "J)J", add_long) {
    return long_value(__atomic_fetch_add((int64_t *)place(arguments), arguments[3].j, __ATOMIC_SEQ_CST));
}

BUILTIN(UNSAFE, "loadFence", "()V", load_fence) {
    atomic_thread_fence(memory_order_acquire);
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "storeFence", "()V", store_fence) {
    atomic_thread_fence(memory_order_release);
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "fullFence", "()V", full_fence) {
    atomic_thread_fence(memory_order_seq_cst);
    return VOID_VALUE;
}
