#include "classlib-glue/crash/process_state.h"

#include "classlib-glue/boot/boot.h"
#include "classlib-glue/commands/command.h"
#include "classlib-glue/management/live_flags.h"
#include "vm/code/code_region.h"
#include "vm/heap/heap.h"
#include "vm/link/class_log.h"
#include "vm/options/options.h"
#include "vm/options/properties.h"
#include "vm/support/clock.h"
#include "vm/support/printable.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/utsname.h>
#include <unistd.h>

void print_vm_version(FILE *out) {
    fprintf(out, "Java VM: %s (%s, %s)\n", property_get("java.vm.name"), property_get("java.vm.version"),
            property_get("java.vm.info"));
}

static void print_command_line(FILE *out) {
    size_t count;
    const char *const *options = options_given(&count);
    for (size_t i = 0; i < count; i++) {
        print_on_one_line(out, options[i]);
        fputc(' ', out);
    }
    print_on_one_line(out, property_get("sun.java.command") ?: "");
    fputc('\n', out);
}

static void print_system(FILE *out) {
    struct utsname system;
    uname(&system);
    fprintf(out, "%s %s %s\nStarted at %" PRId64 " s since the epoch, %" PRId64 " ms ago\n", system.sysname,
            system.release, system.machine, boot_start().epoch_milliseconds / 1000,
            uptime_milliseconds(monotonic_nanoseconds()));
}

static void print_memory(FILE *out) {
    HeapUsage heap = heap_usage();
    fprintf(out, "%zuK used, %zuK committed, %zuK at most\n", heap.used >> 10, heap.committed >> 10,
            heap.limit >> 10);
    fprintf(out, "%" PRIu64 " minor and %" PRIu64 " full collections\n",
            heap_collection_totals(COLLECTION_MINOR).count, heap_collection_totals(COLLECTION_FULL).count);
    fprintf(out, "%" PRIu64 " classes loaded, %" PRIu64 " unloaded\n%zuK of compiled code\n",
            class_counts().loaded, class_counts().unloaded, code_region_bytes_used() >> 10);
}

static void copy_file(const char *path, FILE *out) {
    char bytes[1024];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    for (ssize_t count; (count = read(file, bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)count, out);
    close(file);
}

static void print_mappings(FILE *out) {
    copy_file("/proc/self/maps", out);
}

static void print_status(FILE *out) {
    copy_file("/proc/self/status", out);
}

static void print_limits(FILE *out) {
    copy_file("/proc/self/limits", out);
}

const ReportSection process_sections[] = {
    {"Command line", print_command_line},
    {"System", print_system},
    {"Heap", print_memory},
    {"Mappings", print_mappings},
    {"Process", print_status},
    {"Limits", print_limits},
    {"Flags that differ from their defaults", flags_print_changed},
    {NULL},
};

COMMAND(print_information, .name = "VM.info",
        .help = "Print what a crash report would say of the whole process.", .impact = "Low",
        .only_reads = true) {
    print_vm_version(call->out);
    for (const ReportSection *section = process_sections; section->title; section++) {
        fprintf(call->out, "\n%s:\n", section->title);
        section->print(call->out);
    }
}
