#include "vm/object/string_parts.h"

#include "vm/object/elements_move.h"
#include "vm/object/string.h"

static void put_char(Array *bytes, Coder coder, int32_t index, uint8_t character) {
    if (coder == CODER_LATIN1)
        bytes->data[index] = character;
    else
        ((uint16_t *)bytes->data)[index] = character;
}

static __attribute__((noinline)) void put_latin1(Array *bytes, Coder coder, int32_t start,
                                                 const uint8_t *text, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        put_char(bytes, coder, start + i, text[i]);
}

void string_part_put(Ref bytes, int32_t coder, int32_t start, Ref string) {
    Array *target = (Array *)ref_decode(bytes);
    const Object *part = ref_decode(string);
    if (!part)
        put_latin1(target, coder, start, (const uint8_t *)"null", sizeof "null" - 1);
    else if (string_coder(part) != (Coder)coder)
        put_latin1(target, coder, start, string_bytes(part)->data, string_bytes(part)->length);
    else
        elements_move(target->data + (start << coder), string_bytes(part)->data,
                      (size_t)string_bytes(part)->length);
}

static uint64_t magnitude_of(int64_t number) {
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

/* The count of bits leaves two counts of digits to choose from; 1233 / 4096 is about log10(2). */
int32_t number_part_length(int64_t number) {
    static const uint64_t powers_of_ten[] = {1,
                                             10,
                                             100,
                                             1000,
                                             10000,
                                             100000,
                                             1000000,
                                             10000000,
                                             100000000,
                                             1000000000,
                                             10000000000,
                                             100000000000,
                                             1000000000000,
                                             10000000000000,
                                             100000000000000,
                                             1000000000000000,
                                             10000000000000000,
                                             100000000000000000,
                                             1000000000000000000,
                                             10000000000000000000u};
    uint64_t magnitude = magnitude_of(number) | 1;
    int32_t fewer = (64 - __builtin_clzll(magnitude)) * 1233 / 4096;
    return fewer + (magnitude >= powers_of_ten[fewer]) + (number < 0);
}

#define AFTER(tens) tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

/* Two digits a step halve the chain of divisions. */
static inline __attribute__((always_inline)) void put_number(Array *bytes, Coder coder, int32_t end,
                                                             int64_t number) {
    static const uint8_t pairs[] = AFTER("0") AFTER("1") AFTER("2") AFTER("3") AFTER("4") AFTER("5")
        AFTER("6") AFTER("7") AFTER("8") AFTER("9");
    uint64_t rest = magnitude_of(number);
    for (; rest >= 10; rest /= 100) {
        put_char(bytes, coder, --end, pairs[rest % 100 * 2 + 1]);
        put_char(bytes, coder, --end, pairs[rest % 100 * 2]);
    }
    if (rest > 0 || number == 0)
        put_char(bytes, coder, --end, '0' + (uint8_t)rest);
    if (number < 0)
        put_char(bytes, coder, --end, '-');
}

void number_part_put(Ref bytes, int32_t coder, int32_t end, int64_t number) {
    if (coder == CODER_LATIN1)
        put_number((Array *)ref_decode(bytes), CODER_LATIN1, end, number);
    else
        put_number((Array *)ref_decode(bytes), CODER_UTF16, end, number);
}
