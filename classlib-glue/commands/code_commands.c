/* The commands that show compiled code. */
#include "classlib-glue/commands/command.h"
#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/link/member.h"
#include "vm/support/flags.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>

static void print_code(const CompiledCode *code, void *out) {
    static const char *const states[] = {
        [CODE_IN_USE] = "in-use", [CODE_RETIRED] = "retired", [CODE_INVALID] = "invalid"};
    const CodeDescription *description = &code->description;
    const Method *method = description->method;
    fprintf(out, "%-5s %-7s %s.%s%s%s [0x%016" PRIxPTR " - 0x%016" PRIxPTR "]\n",
            description->tier == TIER_PEAK ? "peak" : "quick", states[code->state],
            class_external_name(method->holder), method->info->name->text, method->info->descriptor->text,
            description->loop_position == METHOD_ENTRY ? "" : " (loop)", (uintptr_t)description->start,
            (uintptr_t)description->start + description->size);
}

static void print_all_code(void *out) {
    code_for_each(print_code, out);
}

COMMAND(list_code, .name = "Compiler.codelist",
        .help = "Print each compiled method, with its tier and state.", .impact = "Medium",
        .only_reads = true) {
    safepoint_run(thread, print_all_code, call->out);
}

COMMAND(print_code_region, .name = "Compiler.codecache",
        .help = "Print the use of the room for compiled code.", .impact = "Low", .only_reads = true) {
    size_t size = flags.code_region_size >> 10, used = code_region_bytes_used() >> 10;
    fprintf(call->out, "CodeCache: size=%zuKb used=%zuKb committed=%zuKb free=%zuKb\n", size, used,
            code_region_bytes_committed() >> 10, size - used);
}
