#include "classlib-glue/routines/text/base64_vectors.h"

#include "classlib-glue/routines/lanes.h"

#include <immintrin.h>

enum { LETTERS = 26, FIRST_NUMERAL = 2 * LETTERS, WIDE_GROUPS = WIDE_VECTOR / 4, RANGE_GROUPS = 8 };

#define WITH_BYTE_TABLES __attribute__((target("avx512vbmi,avx512bw,bmi2")))

/* In a vector, each group of digits is a word. These give the places of its three bytes, lowest first, among
 * the packed bytes; and the other way round. */
#define PACKED_PLACE(lane) ((lane) / 4 * 3 + 2 - (lane) % 4 % 3)
#define SPREAD_PLACE(lane) ((lane) / 3 * 4 + 2 - (lane) % 3)

#define BYTES_WHERE(lanes, expression)                      \
    ({                                                      \
        VECTOR_OF(uint8_t, lanes) built = 0;                \
        _Pragma("unroll") for (int lane = 0; lane < (lanes); lane++) \
            built[lane] = (uint8_t)(expression);            \
        built;                                              \
    })

/* With AVX-512 VBMI a table of 64 or 128 bytes takes one instruction, and a mask deals with the last groups.
 */
static WITH_BYTE_TABLES ptrdiff_t encode_by_table(const Alphabet *alphabet, const uint8_t *in, uint8_t *out,
                                                  ptrdiff_t groups) {
    __m512i digits = _mm512_loadu_si512(alphabet->digits);
    __m512i places = (__m512i)BYTES_WHERE(WIDE_VECTOR, PACKED_PLACE(lane));
    __m512i first_bits = (__m512i)BYTES_WHERE(WIDE_VECTOR, lane / 4 % 2 * 32 + 18 - lane % 4 * 6);
    for (ptrdiff_t done = 0; done < groups; done += WIDE_GROUPS) {
        bool is_near_end = groups - done < 2 * WIDE_GROUPS;
        unsigned count = (unsigned)MIN(groups - done, WIDE_GROUPS);
        __m512i bytes = is_near_end ? _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, 3 * count), in + 3 * done)
                                    : _mm512_loadu_si512(in + 3 * done);
        __m512i values = _mm512_multishift_epi64_epi8(first_bits, _mm512_permutexvar_epi8(places, bytes));
        __m512i text = _mm512_permutexvar_epi8(values, digits);
        if (is_near_end)
            _mm512_mask_storeu_epi8(out + 4 * done, _bzhi_u64(UINT64_MAX, 4 * count), text);
        else
            _mm512_storeu_si512(out + 4 * done, text);
    }
    return groups;
}

IN_EACH_CLONE WITH_BYTE_TABLES __m512i pack_values(__m512i values) {
    __m512i twelves = _mm512_maddubs_epi16(values, _mm512_set1_epi16(1 << 8 | 1 << 6));
    __m512i words = _mm512_madd_epi16(twelves, _mm512_set1_epi32(1 << 16 | 1 << 12));
    return _mm512_permutexvar_epi8((__m512i)BYTES_WHERE(WIDE_VECTOR, SPREAD_PLACE(lane)), words);
}

static WITH_BYTE_TABLES ptrdiff_t decode_by_table(const Alphabet *alphabet, const uint8_t *in, uint8_t *out,
                                                  ptrdiff_t groups) {
    __m512i lower = _mm512_loadu_si512(alphabet->values);
    __m512i upper = _mm512_loadu_si512(alphabet->values + WIDE_VECTOR);
    ptrdiff_t done = 0;
    for (; groups - done >= WIDE_GROUPS; done += WIDE_GROUPS) {
        __m512i digits = _mm512_loadu_si512(in + 4 * done),
                values = _mm512_permutex2var_epi8(lower, digits, upper);
        if (_mm512_movepi8_mask(digits | values))
            break;
        __m512i bytes = pack_values(values);
        memcpy(out + 3 * done, &bytes, 3 * WIDE_GROUPS);
    }
    unsigned count = (unsigned)MIN(groups - done, WIDE_GROUPS - 1);
    __m512i digits = _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, 4 * count), in + 4 * done);
    __m512i values = _mm512_permutex2var_epi8(lower, digits, upper);
    count = (unsigned)__builtin_ctzll(_mm512_movepi8_mask(digits | values)) / 4; /* Zero is no digit. */
    _mm512_mask_storeu_epi8(out + 3 * done, _bzhi_u64(UINT64_MAX, 3 * count), pack_values(values));
    return done + count;
}

/* Other processors work the digits out from their ranges, and leave the last groups. */
typedef VECTOR_OF(uint8_t, 4 * RANGE_GROUPS) Lanes;
typedef VECTOR_OF(uint16_t, 2 * RANGE_GROUPS) Pairs;
typedef VECTOR_OF(uint32_t, RANGE_GROUPS) Words;

static FOR_EACH_PROCESSOR ptrdiff_t encode_by_ranges(const Alphabet *alphabet, const uint8_t *in,
                                                     uint8_t *out, ptrdiff_t groups) {
    uint8_t next_to_last = alphabet->digits[DIGITS - 2], last = alphabet->digits[DIGITS - 1];
    ptrdiff_t done = 0;
    for (; 3 * (groups - done) >= (ptrdiff_t)sizeof(Lanes); done += RANGE_GROUPS) {
        Lanes bytes = LOAD_LANES(uint8_t, sizeof(Lanes), in + 3 * done);
        Words words = (Words)BYTES_WHERE((int)sizeof(Lanes), bytes[PACKED_PLACE(lane)]);
        words = (words >> 18 & 0xff) | (words >> 4 & 0xff00) | (words << 10 & 0xff0000) | words << 24;
        Lanes values = (Lanes)words & DIGIT_MASK, digits = values + (uint8_t)'A';
        digits = values >= LETTERS ? values + (uint8_t)('a' - LETTERS) : digits;
        digits = values >= FIRST_NUMERAL ? values + (uint8_t)('0' - FIRST_NUMERAL) : digits;
        digits = values == DIGITS - 2 ? (Lanes)next_to_last : digits;
        digits = values == DIGITS - 1 ? (Lanes)last : digits;
        memcpy(out + 4 * done, &digits, sizeof digits);
    }
    return done;
}

static FOR_EACH_PROCESSOR ptrdiff_t decode_by_ranges(const Alphabet *alphabet, const uint8_t *in,
                                                     uint8_t *out, ptrdiff_t groups) {
    uint8_t next_to_last = alphabet->digits[DIGITS - 2], last = alphabet->digits[DIGITS - 1];
    ptrdiff_t done = 0;
    for (; groups - done >= RANGE_GROUPS; done += RANGE_GROUPS) {
        Lanes digits = LOAD_LANES(uint8_t, sizeof(Lanes), in + 4 * done), values = UINT8_MAX;
        Lanes capital = digits - (uint8_t)'A', small = digits - (uint8_t)'a', numeral = digits - (uint8_t)'0';
        values = capital < LETTERS ? capital : values;
        values = small < LETTERS ? small + LETTERS : values;
        values = numeral < 10 ? numeral + FIRST_NUMERAL : values;
        values = digits == next_to_last ? (Lanes)(DIGITS - 2) : values;
        values = digits == last ? (Lanes)(DIGITS - 1) : values;
        if (LANE_BITS(sizeof(Lanes), values > INT8_MAX))
            break;
        Words twelves = (Words)(((Pairs)values & DIGIT_MASK) << 6 | (Pairs)values >> 8);
        Lanes spread = (Lanes)(twelves << 12 | twelves >> 16);
        Lanes bytes = BYTES_WHERE((int)sizeof(Lanes), spread[SPREAD_PLACE(lane) % sizeof(Lanes)]);
        memcpy(out + 3 * done, &bytes, 3 * RANGE_GROUPS);
    }
    return done;
}

ptrdiff_t base64_encode_groups(const Alphabet *alphabet, const uint8_t *in, uint8_t *out, ptrdiff_t groups) {
    return (__builtin_cpu_supports("avx512vbmi") ? encode_by_table : encode_by_ranges)(alphabet, in, out,
                                                                                       groups);
}

ptrdiff_t base64_decode_groups(const Alphabet *alphabet, const uint8_t *in, uint8_t *out, ptrdiff_t groups) {
    return (__builtin_cpu_supports("avx512vbmi") ? decode_by_table : decode_by_ranges)(alphabet, in, out,
                                                                                       groups);
}
