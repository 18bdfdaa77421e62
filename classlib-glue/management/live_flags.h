/* The flags as tools and beans see them while the VM runs. */
#pragma once

#include "vm/support/flags.h"

typedef struct Thread Thread;

/* Lungo's flags, and a few facts that libraries ask for under the names of HotSpot's flags. */
size_t live_flag_count(void);
const Flag *live_flag_at(size_t index);

/* NULL if there is none of that name. */
const Flag *live_flag_named(const char *name);

bool live_flag_is_writable(const Flag *flag);

/* Fails with IllegalArgumentException pending. A switch also takes 1 and 0. */
void live_flag_set(Thread *thread, const char *name, const char *value, FlagOrigin origin);

/* "-XX:+Name" or "-XX:Name=value". */
void flag_print_as_option(const Flag *flag, FILE *out);

/* A line with each flag that differs from its default, in that form. */
void flags_print_changed(FILE *out);
