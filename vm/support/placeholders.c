#include "vm/support/placeholders.h"

#include "vm/support/fatal.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static void print_value(FILE *out, char letter) {
    if (letter == 'p') {
        fprintf(out, "%d", getpid());
        return;
    }
    char text[32];
    strftime(text, sizeof text, "%F_%H-%M-%S", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    fputs(text, out);
}

char *placeholders_expand(const char *text, const char *letters) {
    char *expanded;
    size_t length;
    FILE *out = checked_memstream(&expanded, &length);
    for (const char *at = text; *at; at++) {
        if (at[0] == '%' && at[1] && strchr(letters, at[1])) {
            print_value(out, *++at);
        } else {
            fputc(*at, out);
            at += at[0] == '%' && at[1] == '%';
        }
    }
    fclose(out);
    return expanded;
}
