#include "vm/support/printable.h"

void print_on_one_line(FILE *out, const char *utf8) {
    for (const unsigned char *at = (const unsigned char *)utf8; *at; at++) {
        if (at[0] < ' ' || at[0] == 0x7f) {
            fprintf(out, "\\u%04x", at[0]);
        } else if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f) {
            fprintf(out, "\\u%04x", *++at);
        } else if (at[0] == 0xe2 && at[1] == 0x80 && (at[2] == 0xa8 || at[2] == 0xa9)) {
            fputs(at[2] == 0xa8 ? "\\u2028" : "\\u2029", out);
            at += 2;
        } else {
            fputc(*at, out);
        }
    }
}
