#include "vm/code/perf_map.h"

#include "vm/link/hierarchy.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"
#include "vm/support/printable.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>
#include <unistd.h>

static FILE *growing_map;

void code_print_name(const CompiledCode *code, FILE *out) {
    const Method *method = code->description.method;
    print_frame_name(out, method->holder->name->text);
    fputs("::", out);
    print_frame_name(out, method->info->name->text);
    if (code->description.tier == TIER_QUICK)
        fputs(" [quick]", out);
}

/* The file is always a new one, so a link that another user has left in /tmp leads nowhere. */
static FILE *create_map(void) {
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    unlink(path);
    return fopen(path, "wxe");
}

static void print_entry(const CompiledCode *code, void *map) {
    fprintf(map, "%" PRIxPTR " %x ", (uintptr_t)code->description.start, code->description.size);
    code_print_name(code, map);
    fputc('\n', map);
}

void perf_map_add(const CompiledCode *code) {
    static bool has_tried;
    if (!has_tried && !(growing_map = create_map()))
        vm_warn("Cannot write the map for perf: %m");
    has_tried = true;
    if (growing_map) {
        print_entry(code, growing_map);
        fflush(growing_map);
    }
}

static bool write_afresh(void) {
    FILE *map = create_map();
    if (!map)
        return false;
    code_for_each(print_entry, map);
    return fclose(map) == 0;
}

bool perf_map_write(Thread *thread) {
    hierarchy_lock(thread);
    bool is_written = growing_map || write_afresh();
    hierarchy_unlock();
    return is_written;
}

void perf_map_write_at_exit(void) {
    if (!flags.dump_perf_map_at_exit)
        return;
    Thread *attached = thread_current(), *thread = attached ?: thread_attach(true);
    if (attached)
        thread_leave_safe(thread);
    if (!perf_map_write(thread))
        vm_warn("Cannot write the map for perf: %m");
    if (attached)
        thread_enter_safe(thread);
    else
        thread_detach(thread);
}
