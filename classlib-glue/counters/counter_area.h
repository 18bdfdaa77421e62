/* The performance counters of this process, laid out as jstat and jps read them (version 2.0 of the
 * hsperfdata format). The area is private memory; counter_file.h shares a copy. Counters are never removed.
 * Thread-safe. */
#pragma once

#include "vm/support/basics.h"

enum { COUNTER_AREA_SIZE = 32 << 10 };

/* The codes of sun.management.counter.Variability and Units. */
typedef enum Variability { COUNTER_CONSTANT = 1, COUNTER_MONOTONIC, COUNTER_VARIABLE } Variability;
typedef enum Units {
    UNITS_NONE = 1,
    UNITS_BYTES,
    UNITS_TICKS,
    UNITS_EVENTS,
    UNITS_STRING,
    UNITS_HERTZ
} Units;

/* Each returns the place of the value. Once the area is full, that is memory which no tool sees. */
int64_t *counter_add_number(const char *name, Variability variability, Units units, int64_t value);
char *counter_add_text(const char *name, Variability variability, const char *text, size_t length,
                       size_t room);

uint8_t *counter_area(void);

/* The number of bytes in use, all of which belong to complete counters. */
size_t counter_area_used(void);
