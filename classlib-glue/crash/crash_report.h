/* The text of a crash report. Other threads run on meanwhile, and anything may be damaged, so each section
 * runs under a guard: one that faults or hangs is cut short, and the next follows. */
#pragma once

#include <signal.h>
#include <stdio.h>

/* A signal, or else a fatal error's message. */
typedef struct Crash {
    int signal;
    const siginfo_t *info;
    const ucontext_t *registers;
    const char *message;
} Crash;

/* For the thread that crashed. */
void crash_print_report(const Crash *crash, FILE *out);
void crash_print_summary(const Crash *crash, const char *report_path, FILE *out);
