/* What stands in brackets before a message, as in "[0.012s][info][gc] ". */
#pragma once

#include "vm/support/log/log.h"

#include <stdio.h>

/* In the order in which they are printed. */
typedef enum Decorator {
    DECORATOR_TIME,
    DECORATOR_UTC_TIME,
    DECORATOR_UPTIME,
    DECORATOR_TIME_MILLISECONDS,
    DECORATOR_UPTIME_MILLISECONDS,
    DECORATOR_TIME_NANOSECONDS,
    DECORATOR_UPTIME_NANOSECONDS,
    DECORATOR_HOST_NAME,
    DECORATOR_PROCESS_ID,
    DECORATOR_THREAD_ID,
    DECORATOR_LEVEL,
    DECORATOR_TAGS,
    DECORATOR_COUNT,
} Decorator;

typedef struct Decorators {
    bool is_chosen[DECORATOR_COUNT];
    int widths[DECORATOR_COUNT]; /* Each is padded to the widest that it has been. */
} Decorators;

#define DEFAULT_DECORATORS {{[DECORATOR_UPTIME] = true, [DECORATOR_LEVEL] = true, [DECORATOR_TAGS] = true}}

/* Uptimes count from this call. */
void decorators_start_clock(void);

/* Returns NULL, or an error that is released with free(). An empty text chooses the default ones. */
MUST_CHECK char *decorators_parse(const char *text, Decorators *decorators);

void decorators_print_chosen(FILE *out, const Decorators *decorators);
void decorators_print_all(FILE *out);

/* Prints the start of a line that the calling thread logs now. */
void decorate(FILE *out, Decorators *decorators, LogTopic topic, LogLevel level);
