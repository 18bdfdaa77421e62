/* The C side of tests/later/foreign/. */
#include <errno.h>
#include <jni.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

/* Five integer and seven vector registers are taken, so a struct that needs two of a kind goes on the stack.
 */
#define CROWD long a, long b, long c, long d, long e, double f, double g, double h, double i, double j, double k, double l
#define CROWD_VALUES 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
#define CROWD_IS_RIGHT (a + b * c + d * e == 27 && f + g * h + i * j + k * l == 284)

/* Each way in which a value crosses is checked against memory, so two faults cannot cancel. */
#define CROSSINGS(name, Type)                                                                        \
    JNIEXPORT void store_##name(Type value, Type *to) {                                              \
        *to = value;                                                                                 \
    }                                                                                                \
    JNIEXPORT Type load_##name(const Type *from) {                                                   \
        errno = EDOM;                                                                                \
        return *from;                                                                                \
    }                                                                                                \
    JNIEXPORT bool store_late_##name(CROWD, Type first, Type second, Type *to) {                     \
        to[0] = first;                                                                               \
        to[1] = second;                                                                              \
        return CROWD_IS_RIGHT;                                                                       \
    }                                                                                                \
    JNIEXPORT void pass_##name(void (*store)(Type, Type *), const Type *from, Type *to) {            \
        store(*from, to);                                                                            \
    }                                                                                                \
    JNIEXPORT void fetch_##name(Type (*load)(const Type *), const Type *from, Type *to) {            \
        *to = load(from);                                                                            \
    }                                                                                                \
    JNIEXPORT void pass_late_##name(bool (*store)(CROWD, Type, Type, Type *), Type *from, Type *to) { \
        store(CROWD_VALUES, from[0], from[1], to);                                                   \
    }

#define STRUCT(name, members)                                                                        \
    typedef struct {                                                                                 \
        members                                                                                      \
    } Struct_##name;                                                                                 \
    CROSSINGS(name, Struct_##name)

typedef void *Pointer;

CROSSINGS(boolean, bool)
CROSSINGS(byte, int8_t)
CROSSINGS(char, uint16_t)
CROSSINGS(short, int16_t)
CROSSINGS(int, int32_t)
CROSSINGS(long, int64_t)
CROSSINGS(float, float)
CROSSINGS(double, double)
CROSSINGS(pointer, Pointer)
STRUCT(three_bytes, int8_t a[3];)
STRUCT(one_float, float a;)
STRUCT(int_float, int32_t a; float b;)
STRUCT(three_ints, int32_t a[3];)
STRUCT(three_floats, float a[3];)
STRUCT(two_longs, int64_t a[2];)
STRUCT(two_doubles, double a[2];)
STRUCT(long_double, int64_t a; double b;)
STRUCT(double_long, double a; int64_t b;)
STRUCT(three_longs, int64_t a[3];)
STRUCT(large, int32_t a[65];)

/* `kinds` has an i, l or d for each further argument. */
JNIEXPORT double weigh(const char *kinds, ...) {
    va_list rest;
    va_start(rest, kinds);
    double sum = 0;
    for (int i = 0; kinds[i]; i++) {
        if (kinds[i] == 'd')
            sum += (i + 1) * va_arg(rest, double);
        else
            sum += (i + 1) * (double)(kinds[i] == 'l' ? va_arg(rest, long) : va_arg(rest, int));
    }
    va_end(rest);
    return sum;
}

JNIEXPORT bool is_stack_aligned(int count, ...) {
    return (uintptr_t)__builtin_frame_address(0) % 16 == 0;
}

JNIEXPORT int fail_with(int error) {
    errno = error;
    return -1;
}

JNIEXPORT long sum_and_negate(int *values, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
        sum += values[i];
        values[i] = -values[i];
    }
    return sum;
}

JNIEXPORT long apply(long (*function)(long), long value) {
    return function(value) + 1;
}

typedef struct Errand {
    long (*function)(long);
    long value;
} Errand;

static void *run_errand(void *argument) {
    Errand *errand = argument;
    errand->value = errand->function(errand->function(errand->value));
    return NULL;
}

JNIEXPORT long apply_twice_on_new_thread(long (*function)(long), long value) {
    Errand errand = {function, value};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, &errand) != 0)
        return -1;
    pthread_join(thread, NULL);
    return errand.value;
}

/* Sets the flag to 1, and returns once another thread has set it to 2. */
JNIEXPORT double block(_Atomic int *flag, double value) {
    *flag = 1;
    while (*flag != 2)
        usleep(100);
    return value * 2;
}
