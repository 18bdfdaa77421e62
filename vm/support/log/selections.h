/* The first part of -Xlog, such as "gc*,gc+cpu=off,class+load=debug": which topics, at which levels. */
#pragma once

#include "vm/support/log/log.h"

#include <stdio.h>

extern const char *const topic_tags[TOPIC_COUNT];
extern const char *const level_names[LEVEL_COUNT];

/* What a text of selections asks for. Of two that name a topic, the later wins. */
typedef struct Selections {
    bool is_named[TOPIC_COUNT];
    LogLevel levels[TOPIC_COUNT];
} Selections;

/* Returns NULL, or an error that is released with free(). An empty text is "all". */
MUST_CHECK char *selections_parse(const char *text, Selections *selections);

/* Prints a text that selects just these levels. */
void selections_print(FILE *out, const LogLevel levels[TOPIC_COUNT]);
