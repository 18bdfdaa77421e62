#include "compiler/driver/report.h"

#include "vm/support/flags.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

typedef struct Totals {
    uint64_t methods, batches, bytecode_size, nodes, code_size;
    Effort effort;
} Totals;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Totals totals[TIER_COUNT];
static int64_t started_at;

void report_start(void) {
    started_at = monotonic_nanoseconds();
}

static int64_t total_nanoseconds(const Effort *effort) {
    int64_t total = 0;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        total += effort->nanoseconds[phase];
    return total;
}

static void add_to_perf_map(const Job *job, const CodeDescription *code) {
    static FILE *map;
    if (!map) {
        char *path = format_text("/tmp/perf-%d.map", getpid());
        map = fopen(path, "wxe");
        free(path);
    }
    if (map) {
        fprintf(map, "%" PRIxPTR " %x %s%s\n", (uintptr_t)code->start, code->size, job->name,
                code->tier == TIER_QUICK ? " [quick]" : "");
        fflush(map);
    }
}

/* HotSpot's numbers: 1 is quick code, 3 the same with profiling, and 4 peak code. */
static int level_of(const BuildRequest *request) {
    return request->tier == TIER_PEAK ? 4 : request->counts ? 3 : 1;
}

/* The time is the job's share of its batch's, by nodes. */
static void print_compilation(const Batch *batch, const Job *job, const CodeDescription *code) {
    static unsigned count;
    printf("%7" PRId64 " %5u %c %d %s", (monotonic_nanoseconds() - started_at) / NANOSECONDS_PER_MILLISECOND,
           ++count, code->loop_position == METHOD_ENTRY ? ' ' : '%', level_of(&job->request.build),
           job->name);
    if (code->loop_position != METHOD_ENTRY)
        printf(" @ %u", query_method(code->method).code->bytecode_indices[code->loop_position]);
    double share = (double)job->graph.node_count / (double)batch->node_count;
    if (job->failure)
        printf(" COMPILE SKIPPED: %s\n", job->failure);
    else
        printf(" (%u nodes, %u bytes, %.1f ms)\n", code->weight, code->size,
               (double)total_nanoseconds(&batch->effort) * share / NANOSECONDS_PER_MILLISECOND);
    fflush(stdout);
}

void report_job(const Batch *batch, const Job *job, const CodeDescription *code) {
    pthread_mutex_lock(&lock);
    if (flags.print_compilation)
        print_compilation(batch, job, code);
    if (!job->failure) {
        Totals *total = &totals[batch->tier];
        total->methods++;
        total->bytecode_size += job->graph.bytecode_size;
        total->nodes += code->weight;
        total->code_size += code->size;
        if (flags.write_perf_map)
            add_to_perf_map(job, code);
    }
    pthread_mutex_unlock(&lock);
}

void report_effort(Tier tier, const Effort *effort) {
    pthread_mutex_lock(&lock);
    totals[tier].batches++;
    totals[tier].effort.fallbacks += effort->fallbacks;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        totals[tier].effort.nanoseconds[phase] += effort->nanoseconds[phase];
    pthread_mutex_unlock(&lock);
}

uint64_t report_milliseconds(void) {
    pthread_mutex_lock(&lock);
    int64_t total =
        total_nanoseconds(&totals[TIER_QUICK].effort) + total_nanoseconds(&totals[TIER_PEAK].effort);
    pthread_mutex_unlock(&lock);
    return (uint64_t)total / NANOSECONDS_PER_MILLISECOND;
}

static void print_tier(const char *name, const Totals *total) {
    static const char *const phase_names[PHASE_COUNT] = {
        "build SSA", "our passes", "lower to LLVM", "LLVM's passes", "machine code", "link", "install"};
    double seconds = (double)total_nanoseconds(&total->effort) / NANOSECONDS_PER_SECOND;
    printf("  %s: %.3f s, %" PRIu64 " bytes of bytecode, %.0f bytes/s\n", name, seconds, total->bytecode_size,
           seconds > 0 ? (double)total->bytecode_size / seconds : 0);
    printf("    %" PRIu64 " methods in %" PRIu64 " batches, %" PRIu64 " nodes, %" PRIu64
           " bytes of code, %u FastISel fallbacks\n",
           total->methods, total->batches, total->nodes, total->code_size, total->effort.fallbacks);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        printf("    %-14s %8.3f s\n", phase_names[phase],
               (double)total->effort.nanoseconds[phase] / NANOSECONDS_PER_SECOND);
}

void report_totals(void) {
    pthread_mutex_lock(&lock);
    puts("\nAccumulated compiler times (elapsed; bytecode includes what was inlined)");
    print_tier("quick", &totals[TIER_QUICK]);
    print_tier("peak", &totals[TIER_PEAK]);
    fflush(stdout);
    pthread_mutex_unlock(&lock);
}
