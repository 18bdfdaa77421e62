#include "vm/support/printable.h"

#include "vm/support/basics.h"
#include "vm/support/fatal.h"

enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SURROGATE_BITS = 10, REPLACEMENT = 0xfffd };

typedef enum Form { AS_IT_IS, ON_ONE_LINE, AS_FRAME_NAME } Form;

typedef struct Character {
    uint32_t value;
    int length;
} Character;

static bool continues(uint8_t byte) {
    return (byte & 0xc0) == 0x80;
}

/* Reads up to three bytes. Those of a longer or a bad sequence come one by one. */
static Character read_character(const uint8_t *at) {
    if (*at >> 5 == 0x6 && continues(at[1]))
        return (Character){(*at & 0x1fu) << 6 | (at[1] & 0x3fu), 2};
    if (*at >> 4 == 0xe && continues(at[1]) && continues(at[2]))
        return (Character){(*at & 0xfu) << 12 | (at[1] & 0x3fu) << 6 | (at[2] & 0x3fu), 3};
    return (Character){*at < 0x80 ? *at : REPLACEMENT, 1};
}

static bool is_among(uint32_t surrogates, uint32_t value) {
    return (value - surrogates) >> SURROGATE_BITS == 0;
}

static bool needs_escape(uint32_t value) {
    return value < ' ' || (value >= 0x7f && value <= 0x9f) || value == 0x2028 || value == 0x2029 ||
           is_among(HIGH_SURROGATES, value) || is_among(LOW_SURROGATES, value);
}

static void print_pair(FILE *out, uint32_t high, uint32_t low) {
    uint32_t point = 0x10000 + ((high - HIGH_SURROGATES) << SURROGATE_BITS | (low - LOW_SURROGATES));
    fputc((int)(0xf0 | point >> 18), out);
    for (int shift = 12; shift >= 0; shift -= 6)
        fputc((int)(0x80 | (point >> shift & 0x3f)), out);
}

static void print_escaped(FILE *out, const uint8_t *at, Form form) {
    bool is_frame_name = form == AS_FRAME_NAME;
    while (*at) {
        Character character = read_character(at), next = read_character(at + character.length);
        if (is_among(HIGH_SURROGATES, character.value) && is_among(LOW_SURROGATES, next.value)) {
            print_pair(out, character.value, next.value);
            at += next.length;
        } else if ((form != AS_IT_IS && needs_escape(character.value)) || (is_frame_name && *at == ';')) {
            fprintf(out, "\\u%04x", character.value);
        } else if (is_frame_name && *at == '/') {
            fputc('.', out);
        } else {
            fwrite(at, 1, (size_t)character.length, out);
        }
        at += character.length;
    }
}

void print_on_one_line(FILE *out, const char *utf8) {
    print_escaped(out, (const uint8_t *)utf8, ON_ONE_LINE);
}

void print_frame_name(FILE *out, const char *utf8) {
    print_escaped(out, (const uint8_t *)utf8, AS_FRAME_NAME);
}

char *to_standard_utf8(const char *utf8) {
    char *text;
    size_t length;
    FILE *out = checked_memstream(&text, &length);
    print_escaped(out, (const uint8_t *)utf8, AS_IT_IS);
    fclose(out);
    return text;
}

void print_as_json_string(FILE *out, const char *utf8) {
    fputc('"', out);
    for (const uint8_t *at = (const uint8_t *)utf8; *at;) {
        Character character = read_character(at);
        uint32_t value = character.value;
        if (value == '"' || value == '\\')
            fprintf(out, "\\%c", (int)value);
        else if (value == '\n')
            fputs("\\n", out);
        else if (value < ' ' || value > '~' || value == '<')
            fprintf(out, "\\u%04x", value);
        else
            fputc((int)value, out);
        at += character.length;
    }
    fputc('"', out);
}
