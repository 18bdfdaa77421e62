/* The state of the whole process, for a crash report and for VM.info. */
#pragma once

#include <stdio.h>

typedef struct ReportSection {
    const char *title;
    void (*print)(FILE *out);
} ReportSection;

/* Ends with one that has no title. Those that may call malloc come last. */
extern const ReportSection process_sections[];

void print_vm_version(FILE *out);
