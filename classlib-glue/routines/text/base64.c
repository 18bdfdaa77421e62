/* Base64 (RFC 4648 and 2045): three bytes as four digits of six bits. Bad input is left to the library, which
 * writes the same bytes again before it throws. */
#include "classlib-glue/routines/routines.h"
#include "classlib-glue/routines/text/base64_vectors.h"

#include <string.h>
#include <sys/param.h>

#define SHARED_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

enum { PADDING = '=', MIN_GROUPS_FOR_VECTORS = 4 };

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

/* So that a Coder stays in registers. */
#define INLINED static inline __attribute__((always_inline))

typedef struct Coder {
    const Alphabet *alphabet;
    const uint8_t *in, *in_end;
    uint8_t *out, *out_end;
} Coder;

/* Returns false if the input or the output is not there, or if they are one array. */
INLINED bool start(Coder *coder, bool is_for_urls, Ref source, int32_t from, int32_t end, Ref target) {
    const uint8_t *in = byte_span(source, from, (int64_t)end - from);
    uint8_t *out = byte_span(target, 0, 0);
    if (!in || !out || source == target)
        return false;
    *coder = (Coder){is_for_urls ? &for_urls : &basic, in, in + (end - from), out, out + length_of(target)};
    return true;
}

static bool has(const Coder *coder, ptrdiff_t input, ptrdiff_t room) {
    return coder->in_end - coder->in >= input && coder->out_end - coder->out >= room;
}

/* One to three bytes become one digit more. */
INLINED void encode_group(Coder *coder, ptrdiff_t count) {
    uint32_t bits = 0;
    for (int i = 0; i < 3; i++)
        bits = bits << 8 | (i < count ? *coder->in++ : 0);
    for (int i = 0; i <= count; i++)
        *coder->out++ = coder->alphabet->digits[bits >> (18 - 6 * i) & DIGIT_MASK];
}

/* Returns false if there is no room. */
INLINED bool encode_line(Coder *coder, uint32_t count, bool pads) {
    uint32_t groups = count / 3, rest = count % 3, padding = pads && rest > 0 ? 3 - rest : 0;
    if (!has(coder, 0, 4 * (ptrdiff_t)groups + rest + (rest > 0) + padding))
        return false;
    if (groups >= MIN_GROUPS_FOR_VECTORS) {
        ptrdiff_t done = base64_encode_groups(coder->alphabet, coder->in, coder->out, groups);
        coder->in += 3 * done;
        coder->out += 4 * done;
        groups -= (uint32_t)done;
    }
    for (; groups > 0; groups--)
        encode_group(coder, 3);
    if (rest == 1)
        encode_group(coder, 1);
    else if (rest == 2)
        encode_group(coder, 2);
    for (uint32_t i = 0; i < 2 && i < padding; i++)
        *coder->out++ = PADDING;
    return true;
}

/* All lines but the last. Returns false if there is no room. */
INLINED bool encode_full_lines(Coder *coder, uint32_t line_bytes, Ref newline) {
    int32_t separators = length_of(newline);
    while (coder->in_end - coder->in > line_bytes) {
        if (!encode_line(coder, line_bytes, false) || !has(coder, 0, separators))
            return false;
        for (int32_t i = 0; i < separators; i++)
            *coder->out++ = ((Array *)ref_decode(newline))->data[i];
    }
    return true;
}

ROUTINE(ROUTINE_TRIES, "java/util/Base64$Encoder", "encode0", "([BII[B)I", encode, Ref encoder, Ref source,
        int32_t from, int32_t end, Ref target) {
    Coder coder;
    if (!start(&coder, FIELD_OF(bool, encoder, "isURL", "Z"), source, from, end, target))
        return ROUTINE_DECLINES;
    const uint8_t *first_digit = coder.out;
    int32_t line_digits = FIELD_OF(int32_t, encoder, "linemax", "I");
    if (UNLIKELY(line_digits >= 4) &&
        !encode_full_lines(&coder, (uint32_t)line_digits / 4 * 3, FIELD_OF(Ref, encoder, "newline", "[B")))
        return ROUTINE_DECLINES;
    return encode_line(&coder, (uint32_t)(coder.in_end - coder.in), FIELD_OF(bool, encoder, "doPadding", "Z"))
               ? coder.out - first_digit
               : ROUTINE_DECLINES;
}

/* Two to four digits become one byte less. Returns false if there is no room. */
INLINED bool put_group(Coder *coder, uint32_t bits, int digit_count) {
    if (!has(coder, 0, digit_count - 1))
        return false;
    for (int i = 1; i < digit_count; i++)
        *coder->out++ = (uint8_t)(bits >> (6 * digit_count - 8 * i));
    return true;
}

/* Stops at the first group that has anything but digits. */
INLINED void decode_whole_groups(Coder *coder) {
    ptrdiff_t groups = MIN((coder->in_end - coder->in) / 4, (coder->out_end - coder->out) / 3);
    /* Vectors are not worth starting on a line of one group. */
    if (groups >= MIN_GROUPS_FOR_VECTORS && coder->alphabet->values[coder->in[4]] >= 0) {
        ptrdiff_t done = base64_decode_groups(coder->alphabet, coder->in, coder->out, groups);
        coder->in += 4 * done;
        coder->out += 3 * done;
    }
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
INLINED bool ends_well(Coder *coder, int digit_count, bool is_padded, bool skips_others) {
    if (digit_count == 1 || (is_padded && digit_count == 0))
        return false;
    if (is_padded && digit_count == 2 && (coder->in == coder->in_end || *coder->in++ != PADDING))
        return false;
    while (skips_others && coder->in < coder->in_end && coder->alphabet->values[*coder->in] < 0)
        coder->in++;
    return coder->in == coder->in_end;
}

ROUTINE(ROUTINE_TRIES, "java/util/Base64$Decoder", "decode0", "([BII[B)I", decode, Ref decoder, Ref source,
        int32_t from, int32_t end, Ref target) {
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
