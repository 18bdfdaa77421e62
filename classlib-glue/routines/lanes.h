/* Loops over vectors, written once for every processor. The compiler splits a vector that no register fits.
 */
#pragma once

#include "classlib-glue/routines/routines.h"
#include "vm/heap/free_lists.h"

#include <string.h>
#include <sys/param.h>

/* A function is compiled for each, and the loader chooses. The first stands for the processors on which
 * vectors of 64 bytes do not lower the clock. */
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx512vbmi", "avx2", "default")))

/* What such a function calls must be inlined into it, and may pass wide vectors only by their address. */
#define IN_EACH_CLONE static inline __attribute__((always_inline))

#define VECTOR_ROUTINE(...) ROUTINE_WITH(FOR_EACH_PROCESSOR, false, __VA_ARGS__)

enum { WIDE_VECTOR = 64, NARROW_VECTOR = 16 };

/* Starts a function that is inlined where `count` items fill no wide vector, as with most strings, and is
 * otherwise called in the processor's own version. The parameters and their names are in brackets. */
#define DEFINE_BY_SIZE(name, parameters, names, count, Item)                                          \
    IN_EACH_CLONE int64_t name##_body parameters;                                                 \
    static FOR_EACH_PROCESSOR int64_t name##_long parameters {                                    \
        return name##_body names;                                                                 \
    }                                                                                             \
    IN_EACH_CLONE int64_t name parameters {                                                       \
        return LIKELY((count) < WIDE_VECTOR / (int)sizeof(Item)) ? name##_body names : name##_long names; \
    }                                                                                             \
    IN_EACH_CLONE int64_t name##_body parameters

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

/* Goes on from `at`, if there are that many items in all. The last step overlaps the one before it,
 * which spares a loop over the rest. */
#define IN_STEPS_OF(lanes, at, count) \
    for (; (count) >= (lanes) && (at) < (count) && ((at) = MIN(at, (count) - (lanes)), true); (at) += (lanes))

/* Within the condition of FIRST_INDEX: the items at the indices that are being tested. */
#define EACH(items) LOAD_LANES(Lane, LANE_COUNT, (items) + lane_index)

#define TEST_LANES(lanes, index, condition) \
    ({                                      \
        enum { LANE_COUNT = (lanes) };      \
        ptrdiff_t lane_index = (index);     \
        LANE_BITS(LANE_COUNT, condition);   \
    })

/* Leaves `done` at the first vector with `hits`, or where at most `spare` items are left. */
#define SEARCH_IN_STEPS(lanes, spare, condition)                                                \
    for (; !hits && total - done > (spare) && !(hits = TEST_LANES(lanes, done, condition));)    \
        done += (lanes)

#define START_SEARCH(Item, count, condition)                                         \
    typedef Item Lane;                                                               \
    enum { MANY = WIDE_VECTOR / sizeof(Lane), FEW = NARROW_VECTOR / sizeof(Lane) };  \
    ptrdiff_t total = (ptrdiff_t)(count), done = 0;                                  \
    uint64_t hits = 0;                                                               \
    SEARCH_IN_STEPS(MANY, MANY - 1, condition)

/* The lowest index at which the condition holds, or `count`. The last vector ends with the last item, so with
 * few items it starts up to 16 bytes before the first. In an array that is at worst the header. */
#define FIRST_INDEX(Item, count, condition)                                                       \
    ({                                                                                            \
        START_SEARCH(Item, count, condition);                                                     \
        SEARCH_IN_STEPS(FEW, FEW, condition);                                                     \
        if (!hits)                                                                                \
            hits = (TEST_LANES(FEW, total - FEW, condition) | 1u << FEW) >> (done + FEW - total); \
        done + __builtin_ctzll(hits);                                                             \
    })

/* The same from the start of arrays, which are padded to whole granules. It may answer more than `count`. */
#define FIRST_INDEX_FROM_START(Item, count, condition) \
    ({                                                 \
        START_SEARCH(Item, count, condition);          \
        SEARCH_IN_STEPS(FEW, 0, condition);            \
        hits ? done + __builtin_ctzll(hits) : total;   \
    })

_Static_assert(offsetof(Array, data) >= NARROW_VECTOR && (int)GRANULE_SIZE == NARROW_VECTOR,
               "a vector may reach into an array's header or padding");
