#include "classlib-glue/crash/crash_report.h"

#include "classlib-glue/crash/process_state.h"
#include "classlib-glue/crash/stack_listing.h"
#include "vm/code/interrupted.h"
#include "vm/compiler_hooks.h"
#include "vm/object/string.h"
#include "vm/support/fault_guard.h"
#include "vm/support/printable.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { SECONDS_PER_SECTION = 2, MAX_NAME_LENGTH = 100, SYSTEM_NAME_SIZE = 16, RED_ZONE = 128 };

/* There is one report in the life of a process. */
static const Crash *crash;
static NativeListing native_listing;

static void print_cause(FILE *out) {
    fputs("#\n# A fatal error has been detected by the Java Runtime Environment:\n#\n#  ", out);
    if (crash->message)
        fprintf(out, "Internal Error: %s", crash->message);
    else
        fprintf(out, "SIG%s (%#x) at pc=0x%016" PRIxPTR, sigabbrev_np(crash->signal), crash->signal,
                (uintptr_t)interrupted_address(crash->registers));
    fprintf(out, ", pid=%d, tid=%d\n#\n# ", getpid(), gettid());
    print_vm_version(out);
    if (crash->registers) {
        fputs("# Problematic frame:\n# ", out);
        native_frame_print(interrupted_address(crash->registers), false, out);
    }
}

static void print_thread(Thread *thread, void *out) {
    const Object *name = thread->object ? field_load(thread->object, classlib_layout.thread_name) : NULL;
    char text[3 * MAX_NAME_LENGTH + 1] = "(the VM's own)";
    if (name)
        string_get_utf8(name, 0, MIN(string_length(name), MAX_NAME_LENGTH), text);
    fprintf(out, "%s%p tid=%d \"", thread == thread_current() ? "=>" : "  ", (void *)thread,
            thread_system_id(thread));
    print_on_one_line(out, text);
    fprintf(out, "\"%s, %s%s\n", thread->is_daemon ? " daemon" : "",
            thread_is_safe(thread) ? "in native code or blocked" : "in Java code or the VM",
            thread_has_stopped_world(thread) ? ", and has stopped all others" : "");
}

static void print_current_thread(FILE *out) {
    char name[SYSTEM_NAME_SIZE] = "";
    prctl(PR_GET_NAME, name);
    fprintf(out, "System thread %d \"", gettid());
    print_on_one_line(out, name);
    fputs(thread_current() ? "\"\n" : "\", which is not attached to the VM\n", out);
    if (thread_current())
        print_thread(thread_current(), out);
}

static void print_threads(FILE *out) {
    threads_for_each(print_thread, out);
}

static void print_signal(FILE *out) {
    const siginfo_t *info = crash->info;
    fprintf(out, "siginfo: si_signo: %d (SIG%s), si_code: %d, ", crash->signal, sigabbrev_np(crash->signal),
            info->si_code);
    if (info->si_code <= 0) {
        fprintf(out, "sent by process %d of user %d\n", info->si_pid, info->si_uid);
        return;
    }
    fprintf(out, "si_addr: 0x%016" PRIxPTR "\n", (uintptr_t)info->si_addr);
    uintptr_t stack_pointer = (uintptr_t)crash->registers->uc_mcontext.gregs[REG_RSP];
    if (crash->signal == SIGSEGV &&
        (uintptr_t)info->si_addr - (stack_pointer - RED_ZONE) < (size_t)getpagesize())
        fputs("That is at the stack pointer: the native stack has probably overflowed.\n", out);
}

static void print_registers(FILE *out) {
    static const char *const names[] = {
        [REG_R8] = "R8 ",  [REG_R9] = "R9 ",  [REG_R10] = "R10", [REG_R11] = "R11", [REG_R12] = "R12",
        [REG_R13] = "R13", [REG_R14] = "R14", [REG_R15] = "R15", [REG_RDI] = "RDI", [REG_RSI] = "RSI",
        [REG_RBP] = "RBP", [REG_RBX] = "RBX", [REG_RDX] = "RDX", [REG_RAX] = "RAX", [REG_RCX] = "RCX",
        [REG_RSP] = "RSP", [REG_RIP] = "RIP", [REG_EFL] = "EFL"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        fprintf(out, "%s=0x%016llx%s", names[i], crash->registers->uc_mcontext.gregs[i],
                i % 3 == 2 ? "\n" : ", ");
}

static void print_instructions(FILE *out) {
    enum { ROW = 16, ROWS_EACH_SIDE = 2 };
    const uint8_t *first = interrupted_address(crash->registers) - ROWS_EACH_SIDE * ROW;
    for (const uint8_t *row = first; row < first + 2 * ROWS_EACH_SIDE * ROW; row += ROW) {
        fprintf(out, "%p:", (const void *)row);
        for (int i = 0; i < ROW; i++)
            fprintf(out, " %02x", row[i]);
        fputc('\n', out);
    }
}

static void print_unwound_frames(FILE *out) {
    native_listing = (NativeListing){crash->registers, out};
    native_frames_unwind(&native_listing);
}

static void print_linked_frames(FILE *out) {
    native_frames_follow_links(&native_listing);
}

static void print_java_frames(FILE *out) {
    if (thread_current())
        java_frames_print(thread_current(), crash->registers, out);
}

static void print_compiles(FILE *out) {
    if (compiler_hooks)
        compiler_hooks->print_compiles(out);
}

typedef struct Printing {
    ReportSection section;
    FILE *out;
} Printing;

static void run_section(void *context) {
    const Printing *printing = context;
    if (printing->section.title)
        fprintf(printing->out, "\n%s:\n", printing->section.title);
    printing->section.print(printing->out);
}

static void print_section(const char *title, void (*print)(FILE *out), FILE *out) {
    const char *why =
        fault_guard_run((GuardedWork){run_section, &(Printing){{title, print}, out}, SECONDS_PER_SECTION});
    if (why)
        fprintf(out, "\n[cut short: %s]\n", why);
}

void crash_print_report(const Crash *reported, FILE *out) {
    crash = reported;
    print_section(NULL, print_cause, out);
    print_section("Current thread", print_current_thread, out);
    print_section("Native frames (J is compiled Java code, V the VM, C any other library)",
                  print_unwound_frames, out);
    print_section(NULL, print_linked_frames, out);
    print_section("Java frames (J is compiled, j interpreted or native)", print_java_frames, out);
    print_section("Compiles in progress", print_compiles, out);
    if (crash->registers) {
        print_section("Signal", print_signal, out);
        print_section("Registers", print_registers, out);
        print_section("Instructions (pc is at the third row)", print_instructions, out);
    }
    print_section("Threads", print_threads, out);
    for (const ReportSection *section = process_sections; section->title; section++)
        print_section(section->title, section->print, out);
    fputs("\nEND.\n", out);
}

void crash_print_summary(const Crash *reported, const char *report_path, FILE *out) {
    crash = reported;
    print_section(NULL, print_cause, out);
    fprintf(out, "#\n# An error report file with more information is saved as:\n# %s\n#\n", report_path);
}
