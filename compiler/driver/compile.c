#include "compiler/driver/compile.h"

#include "compiler/ir/print.h"
#include "compiler/ir/verify.h"
#include "compiler/llvm/backend.h"
#include "compiler/passes/passes.h"
#include "vm/support/clock.h"
#include "vm/support/flags.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

typedef struct Job {
    IrGraph graph;
    CodeDescription description;
    char *name;
    bool prints;
    const char *failure;
} Job;

static const Backend *backend;
static int64_t prepared_at;
static _Atomic int64_t total_nanoseconds;

/* Held while LLVM runs, and from exit on: exit() must not run LLVM's destructors under it. */
static pthread_mutex_t llvm_lock = PTHREAD_MUTEX_INITIALIZER;

/* The library is found beside this one, through its run path. */
static void load_backend(void *unused) {
    static BackendHost host = {runtime_call_address, code_region_allocate, code_region_write};
    host.card_table = query_card_table();
    host.verifies = flags.verify_ir;
    pthread_mutex_lock(&llvm_lock);
    void *library = dlopen(BACKEND_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    const Backend *found = library ? dlsym(library, BACKEND_SYMBOL) : NULL;
    const char *failure = found ? found->start(&host) : dlerror();
    if (failure)
        fprintf(stderr, "Lungo warning: the compiler is not available, so all code is interpreted: %s\n",
                failure);
    else
        backend = found;
    pthread_mutex_unlock(&llvm_lock);
}

bool compile_prepare(Thread *thread) {
    prepared_at = monotonic_nanoseconds();
    query_outside(thread, load_backend, NULL);
    return backend != NULL;
}

/* "java.lang.String::hashCode" */
static char *display_name(const Method *method) {
    MethodFacts facts = query_method(method);
    char *name = format_text("%s::%s", query_class(facts.holder).name, facts.name);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    return name;
}

bool compile_is_allowed(const Method *method) {
    if (!flags.compile_only)
        return true;
    char *name = display_name(method);
    bool is_allowed = strstr(name, flags.compile_only) != NULL;
    free(name);
    return is_allowed;
}

static bool is_skipped(const Pass *pass) {
    size_t length = strlen(pass->name);
    for (const char *at = flags.skip_passes; at && *at; at += strcspn(at, ","), at += *at == ',') {
        if (strcspn(at, ",") == length && strncmp(at, pass->name, length) == 0)
            return !pass->is_required;
    }
    return false;
}

static void after_step(const Job *job, const char *step) {
    if (job->prints) {
        printf("; %s after %s\n", job->name, step);
        ir_print(stdout, &job->graph);
        fflush(stdout);
    }
    char *fault = flags.verify_ir ? ir_verify(&job->graph) : NULL;
    if (fault)
        fatal("bad IR for %s after %s: %s", job->name, step, fault);
}

static uint32_t weight_of(const IrGraph *graph) {
    size_t weight = 0;
    FOR_EACH(block, graph->blocks)
        weight += arrlenu(block->nodes);
    return (uint32_t)weight;
}

static bool fill_constant_table(const IrGraph *graph, CodeDescription *description) {
    if (graph->table_size == 0)
        return true;
    description->objects = query_new_constant_table(graph->table_size);
    if (!description->objects)
        return false;
    description->object_count = graph->table_size;
    FOR_EACH(symbol, graph->symbols) {
        if (symbol->kind == SYMBOL_OBJECT && symbol->object.table_index)
            description->objects[symbol->object.table_index - 1] = symbol->object.ref;
    }
    return true;
}

/* Touches no object, so collections go on meanwhile. */
static void optimize_and_emit(void *context) {
    Job *job = context;
    after_step(job, "build");
    for (const Pass *pass = pipeline; pass->name; pass++) {
        if (is_skipped(pass))
            continue;
        pass->run(&job->graph);
        after_step(job, pass->name);
    }
    job->description.weight = weight_of(&job->graph);
    if (!fill_constant_table(&job->graph, &job->description)) {
        job->failure = "no room for a constant table";
        return;
    }
    pthread_mutex_lock(&llvm_lock);
    job->failure = backend->compile(&job->graph, &job->description, job->prints);
    pthread_mutex_unlock(&llvm_lock);
}

static void add_to_perf_map(const Job *job, const CodeDescription *code) {
    static FILE *map;
    if (!map) {
        char *path = format_text("/tmp/perf-%d.map", getpid());
        map = fopen(path, "wxe");
        free(path);
    }
    if (map) {
        fprintf(map, "%" PRIxPTR " %x %s\n", (uintptr_t)code->start, code->size, job->name);
        fflush(map);
    }
}

static void print_compilation(const Job *job, const CodeDescription *code, int64_t started, int64_t ended) {
    static unsigned count;
    printf("%7" PRId64 " %5u %c %s", (ended - prepared_at) / NANOSECONDS_PER_MILLISECOND, ++count,
           code->loop_position == METHOD_ENTRY ? ' ' : '%', job->name);
    if (code->loop_position != METHOD_ENTRY)
        printf(" @ %u", query_method(code->method).code->bytecode_indices[code->loop_position]);
    if (job->failure)
        printf(" COMPILE SKIPPED: %s\n", job->failure);
    else
        printf(" (%u nodes, %u bytes, %.1f ms)\n", code->weight, code->size, (double)(ended - started) / 1e6);
    fflush(stdout);
}

CompileOutcome compile_method(Thread *thread, CompileRequest request) {
    int64_t started = monotonic_nanoseconds();
    Query query = {thread};
    Job job = {
        .graph = {.hoisting = request.hoisting},
        .description = {.method = request.build.method, .loop_position = request.build.loop_position},
        .name = display_name(request.build.method),
    };
    job.prints = flags.print_ir && strstr(job.name, flags.print_ir);
    job.failure = build_graph(&job.graph, &query, request.build);
    if (!job.failure)
        query_outside(thread, optimize_and_emit, &job);

    CodeDescription summary = job.description;
    CompileOutcome outcome = COMPILE_REFUSED;
    if (job.failure)
        code_description_free(&job.description);
    else
        outcome = query_install(&query, &job.description) ? COMPILE_INSTALLED : COMPILE_OUTDATED;
    int64_t ended = monotonic_nanoseconds();
    total_nanoseconds += ended - started;
    if (flags.print_compilation && outcome != COMPILE_OUTDATED)
        print_compilation(&job, &summary, started, ended);
    if (flags.write_perf_map && outcome == COMPILE_INSTALLED)
        add_to_perf_map(&job, &summary);
    query_end(&query);
    ir_free(&job.graph);
    free(job.name);
    return outcome;
}

void compile_stop(void) {
    static atomic_flag is_stopped = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_stopped))
        pthread_mutex_lock(&llvm_lock);
}

uint64_t compile_milliseconds(void) {
    return (uint64_t)total_nanoseconds / NANOSECONDS_PER_MILLISECOND;
}
