/* Loops over vectors, written once for every processor. The compiler splits a vector that no register fits.
 */
#pragma once

#include "classlib-glue/routines/routines.h"

#include <string.h>

/* A function is compiled for each, and the loader chooses. The first stands for the processors on which
 * vectors of 64 bytes do not lower the clock. */
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx512vbmi", "avx2", "default")))

/* What such a function calls must be inlined into it, and may pass wide vectors only by their address. */
#define IN_EACH_CLONE static inline __attribute__((always_inline))

#define VECTOR_ROUTINE(...) ROUTINE_WITH(FOR_EACH_PROCESSOR, __VA_ARGS__)

enum { WIDE_VECTOR = 64, NARROW_VECTOR = 16 };

#define VECTOR_OF(Item, lanes) Item __attribute__((ext_vector_type(lanes)))

/* That many items, from any address, each converted to an `Item`. */
#define LOAD_LANES(Item, lanes, items)                       \
    ({                                                       \
        typedef VECTOR_OF(__typeof_unqual__(*(items)), lanes) Loaded; \
        typedef VECTOR_OF(Item, lanes) Converted;            \
        Loaded loaded;                                       \
        memcpy(&loaded, items, sizeof loaded);               \
        __builtin_convertvector(loaded, Converted);          \
    })

/* A bit for each lane in which a comparison holds. */
#define LANE_BITS(lanes, comparison)                                  \
    ({                                                                \
        typedef VECTOR_OF(bool, lanes) Truths;                        \
        Truths truths = __builtin_convertvector(comparison, Truths);  \
        uint64_t bits = 0;                                            \
        memcpy(&bits, &truths, (lanes) / 8);                          \
        bits;                                                         \
    })

/* Within the condition of FIRST_INDEX: the items at the indices that are being tested. */
#define EACH(items) LOAD_LANES(Lane, LANE_COUNT, (items) + lane_index)

#define TEST_LANES(lanes, index, condition) \
    ({                                      \
        enum { LANE_COUNT = (lanes) };      \
        ptrdiff_t lane_index = (index);     \
        LANE_BITS(LANE_COUNT, condition);   \
    })

/* The lowest index at which the condition holds, or `count`. The last vector ends with the last item, so with
 * few items it starts up to 16 bytes before the first. In an array that is at worst the header. */
#define FIRST_INDEX(Item, count, condition)                                              \
    ({                                                                                   \
        typedef Item Lane;                                                               \
        enum { MANY = WIDE_VECTOR / sizeof(Lane), FEW = NARROW_VECTOR / sizeof(Lane) };  \
        ptrdiff_t total = (ptrdiff_t)(count), done = 0;                                  \
        uint64_t hits = 0;                                                               \
        while (total - done >= MANY && !(hits = TEST_LANES(MANY, done, condition)))      \
            done += MANY;                                                                \
        while (!hits && total - done > FEW && !(hits = TEST_LANES(FEW, done, condition))) \
            done += FEW;                                                                 \
        if (!hits)                                                                       \
            hits = (TEST_LANES(FEW, total - FEW, condition) | 1u << FEW) >> (done + FEW - total); \
        done + __builtin_ctzll(hits);                                                    \
    })

_Static_assert(offsetof(Array, data) >= NARROW_VECTOR, "a vector may start that far before an array's items");
