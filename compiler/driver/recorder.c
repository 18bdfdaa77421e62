#include "compiler/driver/recorder.h"

#include "compiler/driver/backend_library.h"
#include "compiler/inspect/method_filter.h"
#include "compiler/inspect/method_name.h"
#include "compiler/inspect/output_folder.h"
#include "compiler/record/settings.h"
#include "vm/query/wire.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"

#include <errno.h>
#include <unistd.h>

typedef struct Recorder {
    Wire log;
    Listings listings; /* Unless the job has those of a page. */
    char *path;        /* Once there is a file. */
    int file;
} Recorder;

static char *folder;
static _Atomic bool is_on;

void recorder_start(void) {
    if (!flags.record_compiles)
        return;
    folder = output_folder_prepare("RecordCompiles", flags.record_compiles);
    is_on = true;
}

void recorder_begin(Job *job) {
    if (!is_on || job->request.build.tier != TIER_PEAK || !method_filter_matches(flags.inspect, job->name))
        return;
    job->recorder = checked_calloc(1, sizeof *job->recorder);
    job->recorder->listings.is_brief = true;
    job->listings = job->listings ?: &job->recorder->listings;
    query_keep_log(&job->recorder->log);
}

static void ask_for_supertypes(const IrGraph *graph, const IrSymbol *class) {
    FOR_EACH(other, graph->symbols) {
        if (other->kind == SYMBOL_CLASS)
            graph->is_subtype(class, other);
    }
}

static void ask_for_source(const RegisterCode *code) {
    free(query_bytecode_listing(code));
    for (uint32_t position = 0; position < code->length; position++)
        query_line_number(code, position);
}

/* After the build, only these are asked, and their answers never change. Asking them all now lets a replay
 * run any passes, print the graph and make a page, whatever this compile goes on to do. */
static void ask_ahead(Job *job) {
    query_is_debuggable();
    FOR_EACH(symbol, job->graph.symbols) {
        if (symbol->kind == SYMBOL_CLASS)
            ask_for_supertypes(&job->graph, symbol);
        else if (symbol->kind == SYMBOL_METHOD && symbol->method.facts.code)
            ask_for_source(symbol->method.facts.code);
        query_poll(&job->query);
    }
}

void recorder_end_build(Job *job) {
    if (!job->recorder)
        return;
    ask_ahead(job);
    query_keep_log(NULL);
}

/* It never replaces the file of an earlier run. */
static bool create_file(Recorder *recorder, const char *method) {
    static _Atomic unsigned count;
    char *plain = method_file_name(method);
    do {
        free(recorder->path);
        recorder->path = format_text("%s/%d-%05u-%s.compile", folder, getpid(), ++count, plain);
        recorder->file = output_file_create(recorder->path);
    } while (recorder->file < 0 && errno == EEXIST);
    free(plain);
    return recorder->file >= 0;
}

static void give_up(const Recorder *recorder) {
    if (atomic_exchange(&is_on, false))
        vm_warn("-XX:RecordCompiles stops, since it cannot write %s: %m", recorder->path);
    if (recorder->file >= 0)
        unlink(recorder->path);
}

void recorder_save(Job *job, const Backend *backend) {
    Recorder *recorder = job->recorder;
    if (!recorder || !is_on)
        return;
    backend_enter(); /* So that the process does not exit with half a file written. */
    Recording recording = {
        .request = job->request.build,
        .hoisting = job->request.hoisting,
        .keeps_origins = job->graph.keeps_origins,
        .keeps_positions = job->graph.keeps_positions,
        .settings = settings_in_force(backend),
        .log = recorder->log.written,
        .log_size = arrlenu(recorder->log.written),
        .llvm_ir = job->listings->optimized,
    };
    bool has_file = recorder->path || create_file(recorder, job->name);
    if (!has_file || !recording_write(recorder->file, &recording))
        give_up(recorder);
    backend_leave();
    for (ptrdiff_t i = 0; i < arrlen(recording.settings); i++)
        free((char *)recording.settings[i].value);
    arrfree(recording.settings);
}

void recorder_free(Job *job) {
    Recorder *recorder = job->recorder;
    if (!recorder)
        return;
    if (recorder->path && recorder->file >= 0)
        close(recorder->file);
    free(recorder->path);
    free(recorder->listings.optimized);
    arrfree(recorder->log.written);
    free(recorder);
}
