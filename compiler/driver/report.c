#include "compiler/driver/report.h"

#include "compiler/inspect/method_name.h"
#include "vm/support/flags.h"
#include "vm/support/log/log.h"
#include "vm/support/printable.h"

#include <inttypes.h>
#include <pthread.h>

typedef struct Totals {
    uint64_t methods, batches, bytecode_size, nodes, code_size;
    Effort effort;
} Totals;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Totals totals[TIER_COUNT];
static struct {
    uint64_t methods, failed_attempts, code_size;
    int64_t nanoseconds;
} kept;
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

/* HotSpot's numbers: 1 is quick code, 3 the same with profiling, and 4 peak code. */
static int level_of(const BuildRequest *request) {
    return request->tier == TIER_PEAK ? 4 : request->counts ? 3 : 1;
}

static void print_place(FILE *out, const char *name, const RegisterCode *code, int64_t loop_position) {
    print_on_one_line(out, name);
    if (loop_position != METHOD_ENTRY)
        fprintf(out, " @ %u", code->bytecode_indices[loop_position]);
}

static void print_number(FILE *out, int64_t loop_position) {
    static unsigned count;
    fprintf(out, "%5u %c ", ++count, loop_position == METHOD_ENTRY ? ' ' : '%');
}

static bool wants_lines(void) {
    return flags.print_compilation || log_is_on(TOPIC_JIT_COMPILATION, LEVEL_INFO);
}

/* Frees the line. */
static void print_line(char *line) {
    log_info(TOPIC_JIT_COMPILATION, "%s", line);
    if (flags.print_compilation) {
        printf("%7" PRId64 " %s\n", (monotonic_nanoseconds() - started_at) / NANOSECONDS_PER_MILLISECOND,
               line);
        fflush(stdout);
    }
    free(line);
}

/* The time is the job's share of its batch's, by nodes. */
static char *describe_compilation(const Batch *batch, const Job *job, const CodeDescription *code) {
    char *line;
    size_t length;
    FILE *out = checked_memstream(&line, &length);
    print_number(out, code->loop_position);
    fprintf(out, "%d ", level_of(&job->request.build));
    print_place(out, job->name, job->request.code, code->loop_position);
    double share = (double)job->graph.node_count / (double)batch->node_count;
    if (job->failure)
        fprintf(out, " COMPILE SKIPPED: %s", job->failure);
    else
        fprintf(out, " (%u nodes, %u bytes, %.1f ms)", code->weight, code->size,
                (double)total_nanoseconds(&batch->effort) * share / NANOSECONDS_PER_MILLISECOND);
    fclose(out);
    return line;
}

static char *describe_kept_code(Request request, const char *obstacle, uint32_t code_size) {
    char *line, *name = method_display_name(request.code->method);
    size_t length;
    FILE *out = checked_memstream(&line, &length);
    if (!obstacle)
        print_number(out, request.loop_position);
    fputs(obstacle ? "kept code of " : "cached ", out);
    print_place(out, name, request.code, request.loop_position);
    if (obstacle)
        fprintf(out, " waits for %s", obstacle);
    else
        fprintf(out, " (%u bytes)", code_size);
    fclose(out);
    free(name);
    return line;
}

void report_kept_code(Request request, const char *obstacle, uint32_t code_size, int64_t nanoseconds) {
    pthread_mutex_lock(&lock);
    if (!obstacle && wants_lines())
        print_line(describe_kept_code(request, NULL, code_size));
    if (obstacle && log_is_on(TOPIC_JIT_COMPILATION, LEVEL_DEBUG)) {
        char *line = describe_kept_code(request, obstacle, 0);
        log_debug(TOPIC_JIT_COMPILATION, "%s", line);
        free(line);
    }
    *(obstacle ? &kept.failed_attempts : &kept.methods) += 1;
    kept.code_size += obstacle ? 0 : code_size;
    kept.nanoseconds += nanoseconds;
    pthread_mutex_unlock(&lock);
}

void report_job(const Batch *batch, const Job *job, const CodeDescription *code) {
    pthread_mutex_lock(&lock);
    if (wants_lines())
        print_line(describe_compilation(batch, job, code));
    if (!job->failure) {
        Totals *total = &totals[batch->tier];
        total->methods++;
        total->bytecode_size += job->graph.bytecode_size;
        total->nodes += code->weight;
        total->code_size += code->size;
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
    printf("  from the cache: %.3f s, %" PRIu64 " methods, %" PRIu64 " bytes of code, %" PRIu64
           " attempts that came too early\n",
           (double)kept.nanoseconds / NANOSECONDS_PER_SECOND, kept.methods, kept.code_size,
           kept.failed_attempts);
    fflush(stdout);
    pthread_mutex_unlock(&lock);
}
