/* Base64 (RFC 4648 and 2045): three bytes as four digits of six bits. Bad input is left to the library, which
 * writes the same bytes again before it throws. */
#include "classlib-glue/routines/lanes.h"

#include <sys/param.h>

#define SHARED_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

enum { LETTERS = 26, FIRST_NUMERAL = 2 * LETTERS, DIGITS = 64, DIGIT_MASK = DIGITS - 1, PADDING = '=' };

typedef struct Alphabet {
    uint8_t digits[DIGITS + 1];
    int8_t values[UINT8_MAX + 1]; /* Negative for what is no digit. */
} Alphabet;

static Alphabet basic = {SHARED_DIGITS "+/"}, for_urls = {SHARED_DIGITS "-_"};

static void fill_in_values(Alphabet *alphabet) {
    memset(alphabet->values, -1, sizeof alphabet->values);
    for (int value = 0; value < DIGITS; value++)
        alphabet->values[alphabet->digits[value]] = (int8_t)value;
}

static __attribute__((constructor)) void complete_alphabets(void) {
    fill_in_values(&basic);
    fill_in_values(&for_urls);
}

typedef struct Coder {
    const Alphabet *alphabet;
    const uint8_t *in, *in_end;
    uint8_t *out, *out_end;
} Coder;

/* Returns false if the input or the output is not there, or if they are one array. */
IN_EACH_CLONE bool start(Coder *coder, bool is_for_urls, Ref source, int32_t from, int32_t end, Ref target) {
    const uint8_t *in = byte_span(source, from, (int64_t)end - from);
    uint8_t *out = byte_span(target, 0, 0);
    if (!in || !out || source == target)
        return false;
    *coder = (Coder){is_for_urls ? &for_urls : &basic, in, in + (end - from), out, out + length_of(target)};
    return true;
}

IN_EACH_CLONE bool has(const Coder *coder, ptrdiff_t input, ptrdiff_t room) {
    return coder->in_end - coder->in >= input && coder->out_end - coder->out >= room;
}

/* Each group of four lanes is also a word, with the group's three bytes or four digits. */
#define DEFINE_VECTOR_CODING(name, lanes)                                                                    \
    IN_EACH_CLONE void encode_##name(Coder *coder, const uint8_t *end) {                                     \
        typedef VECTOR_OF(uint8_t, lanes) Bytes;                                                             \
        typedef VECTOR_OF(uint32_t, lanes / 4) Words;                                                        \
        uint8_t next_to_last = coder->alphabet->digits[DIGITS - 2], last = coder->alphabet->digits[DIGITS - 1]; \
        for (; end - coder->in >= lanes / 4 * 3; coder->in += lanes / 4 * 3, coder->out += lanes) {          \
            Bytes bytes = LOAD_LANES(uint8_t, lanes, coder->in - lanes / 4), spread = 0;                     \
            _Pragma("unroll") for (int i = 0; i < lanes; i++)                                                \
                spread[i] = bytes[lanes / 4 + i / 4 * 3 + 2 - i % 4 % 3];                                    \
            Words words = (Words)spread;                                                                     \
            Bytes values = (Bytes)((words >> 18 & 0xff) | (words >> 4 & 0xff00) | (words << 10 & 0xff0000) | \
                                   words << 24) & DIGIT_MASK;                                                \
            Bytes digits = values + (uint8_t)'A';                                                            \
            digits = values >= LETTERS ? values + (uint8_t)('a' - LETTERS) : digits;                         \
            digits = values >= FIRST_NUMERAL ? values + (uint8_t)('0' - FIRST_NUMERAL) : digits;             \
            digits = values == DIGITS - 2 ? (Bytes)next_to_last : digits;                                    \
            digits = values == DIGITS - 1 ? (Bytes)last : digits;                                            \
            memcpy(coder->out, &digits, lanes);                                                              \
        }                                                                                                    \
    }                                                                                                        \
    IN_EACH_CLONE void decode_##name(Coder *coder) {                                                         \
        typedef VECTOR_OF(uint8_t, lanes) Bytes;                                                             \
        typedef VECTOR_OF(uint16_t, lanes / 2) Pairs;                                                        \
        typedef VECTOR_OF(uint32_t, lanes / 4) Words;                                                        \
        uint8_t next_to_last = coder->alphabet->digits[DIGITS - 2], last = coder->alphabet->digits[DIGITS - 1]; \
        for (; has(coder, lanes, lanes / 4 * 3); coder->in += lanes, coder->out += lanes / 4 * 3) {          \
            Bytes digits = LOAD_LANES(uint8_t, lanes, coder->in), values = UINT8_MAX, packed = 0;            \
            Bytes capital = digits - (uint8_t)'A', small = digits - (uint8_t)'a', numeral = digits - (uint8_t)'0'; \
            values = capital < LETTERS ? capital : values;                                                   \
            values = small < LETTERS ? small + LETTERS : values;                                             \
            values = numeral < 10 ? numeral + FIRST_NUMERAL : values;                                        \
            values = digits == next_to_last ? (Bytes)(DIGITS - 2) : values;                                  \
            values = digits == last ? (Bytes)(DIGITS - 1) : values;                                          \
            if (LANE_BITS(lanes, values > INT8_MAX))                                                         \
                return;                                                                                      \
            Words twelves = (Words)(((Pairs)values & DIGIT_MASK) << 6 | (Pairs)values >> 8);                 \
            Bytes bytes = (Bytes)(twelves << 12 | twelves >> 16);                                            \
            _Pragma("unroll") for (int i = 0; i < lanes / 4 * 3; i++)                                        \
                packed[i] = bytes[i / 3 * 4 + 2 - i % 3];                                                    \
            memcpy(coder->out, &packed, lanes / 4 * 3);                                                      \
        }                                                                                                    \
    }

/* The encoder's vector ends with its input, and so starts at most 16 bytes before it, as in FIRST_INDEX. */
DEFINE_VECTOR_CODING(wide, WIDE_VECTOR)
DEFINE_VECTOR_CODING(narrow, NARROW_VECTOR)

/* One to three bytes become one digit more. */
IN_EACH_CLONE void encode_group(Coder *coder, ptrdiff_t count) {
    uint32_t bits = 0;
    for (int i = 0; i < 3; i++)
        bits = bits << 8 | (i < count ? *coder->in++ : 0);
    for (int i = 0; i <= count; i++)
        *coder->out++ = coder->alphabet->digits[bits >> (18 - 6 * i) & DIGIT_MASK];
}

VECTOR_ROUTINE(ROUTINE_TRIES, "java/util/Base64$Encoder", "encode0", "([BII[B)I", encode, Ref encoder,
               Ref source, int32_t from, int32_t end, Ref target) {
    Coder coder;
    if (!start(&coder, FIELD_OF(bool, encoder, "isURL", "Z"), source, from, end, target))
        return ROUTINE_DECLINES;
    const uint8_t *first_digit = coder.out;
    int32_t line_digits = FIELD_OF(int32_t, encoder, "linemax", "I");
    ptrdiff_t line_bytes = line_digits >= 4 ? line_digits / 4 * 3 : PTRDIFF_MAX;
    bool pads = FIELD_OF(bool, encoder, "doPadding", "Z");
    Ref newline = FIELD_OF(Ref, encoder, "newline", "[B");
    while (coder.in < coder.in_end) {
        ptrdiff_t count = MIN(line_bytes, coder.in_end - coder.in), rest = count % 3;
        const uint8_t *line_end = coder.in + count;
        int32_t separators = line_end < coder.in_end ? length_of(newline) : 0;
        if (!has(&coder, count, (pads ? (count + 2) / 3 * 4 : (count * 4 + 2) / 3) + separators))
            return ROUTINE_DECLINES;
        encode_wide(&coder, line_end);
        encode_narrow(&coder, line_end);
        while (line_end - coder.in >= 3)
            encode_group(&coder, 3);
        if (rest > 0)
            encode_group(&coder, rest);
        for (; pads && rest % 3 != 0; rest++)
            *coder.out++ = PADDING;
        for (int32_t i = 0; i < separators; i++)
            *coder.out++ = ((Array *)ref_decode(newline))->data[i];
    }
    return coder.out - first_digit;
}

/* Two to four digits become one byte less. Returns false if there is no room. */
IN_EACH_CLONE bool put_group(Coder *coder, uint32_t bits, int digit_count) {
    if (!has(coder, 0, digit_count - 1))
        return false;
    for (int i = 1; i < digit_count; i++)
        *coder->out++ = (uint8_t)(bits >> (6 * digit_count - 8 * i));
    return true;
}

/* Stops at the first group that has anything but digits. */
IN_EACH_CLONE void decode_whole_groups(Coder *coder) {
    decode_wide(coder);
    decode_narrow(coder);
    for (; has(coder, 4, 3); coder->in += 4) {
        uint32_t bits = 0;
        for (int i = 0; i < 4; i++)
            bits |= (uint32_t)coder->alphabet->values[coder->in[i]] << (18 - 6 * i);
        if (bits > INT32_MAX)
            return;
        put_group(coder, bits, 4);
    }
}

/* After the digits of the last group, and the first sign of padding if the input goes on. */
IN_EACH_CLONE bool ends_well(Coder *coder, int digit_count, bool is_padded, bool skips_others) {
    if (digit_count == 1 || (is_padded && digit_count == 0))
        return false;
    if (is_padded && digit_count == 2 && (coder->in == coder->in_end || *coder->in++ != PADDING))
        return false;
    while (skips_others && coder->in < coder->in_end && coder->alphabet->values[*coder->in] < 0)
        coder->in++;
    return coder->in == coder->in_end;
}

VECTOR_ROUTINE(ROUTINE_TRIES, "java/util/Base64$Decoder", "decode0", "([BII[B)I", decode, Ref decoder,
               Ref source, int32_t from, int32_t end, Ref target) {
    Coder coder;
    if (!start(&coder, FIELD_OF(bool, decoder, "isURL", "Z"), source, from, end, target))
        return ROUTINE_DECLINES;
    const uint8_t *first_byte = coder.out;
    bool skips_others = FIELD_OF(bool, decoder, "isMIME", "Z"), is_padded = false;
    uint32_t bits = 0;
    int held = 0;
    while (coder.in < coder.in_end && !is_padded) {
        if (held == 0 && coder.alphabet->values[*coder.in] >= 0)
            decode_whole_groups(&coder);
        if (coder.in == coder.in_end)
            break;
        uint8_t sign = *coder.in++;
        int8_t value = coder.alphabet->values[sign];
        is_padded = sign == PADDING;
        if (value < 0 && !is_padded && !skips_others)
            return ROUTINE_DECLINES;
        if (value < 0)
            continue;
        bits = bits << 6 | (uint32_t)value;
        held = (held + 1) % 4;
        if (held == 0 && !put_group(&coder, bits, 4))
            return ROUTINE_DECLINES;
    }
    return ends_well(&coder, held, is_padded, skips_others) && put_group(&coder, bits, held)
               ? coder.out - first_byte
               : ROUTINE_DECLINES;
}
