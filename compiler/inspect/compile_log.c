#include "compiler/inspect/compile_log.h"

#include "compiler/inspect/method_name.h"
#include "compiler/ir/attributes.h"
#include "vm/support/embedder.h"
#include "vm/support/placeholders.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *log_path;
static int log_file = -1; /* Also after a failed write. */
static int64_t started_at;

void compile_log_open(const char *path) {
    log_path = placeholders_expand(path, "pt");
    log_file = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (log_file < 0)
        fatal_at_start("-XX:CompileLog cannot write %s: %s", log_path, strerror(errno));
    started_at = monotonic_nanoseconds();
}

typedef struct Event {
    Json json;
    char *text;
    size_t length;
} Event;

static Json *event_begin(Event *event, const char *kind) {
    event->json = (Json){checked_memstream(&event->text, &event->length)};
    json_begin_object(&event->json, NULL);
    json_text(&event->json, "event", kind);
    json_amount(&event->json, "ms",
                (double)(monotonic_nanoseconds() - started_at) / NANOSECONDS_PER_MILLISECOND);
    return &event->json;
}

/* dprintf goes on after a short write. */
static void event_end(Event *event) {
    json_end_object(&event->json);
    fclose(event->json.out);
    pthread_mutex_lock(&lock);
    if (log_file >= 0 && dprintf(log_file, "%s\n", event->text) < 0) {
        vm_warn("-XX:CompileLog cannot write %s, which ends here: %s", log_path, strerror(errno));
        close(log_file);
        log_file = -1;
    }
    pthread_mutex_unlock(&lock);
    free(event->text);
}

void compile_log_finished(const FinishedCompile *compile, const char *page_path) {
    const IrGraph *graph = &compile->job->graph;
    Event event;
    for (uint32_t number = 1; number <= arrlenu(graph->decisions); number++) {
        Json *json = event_begin(&event, "inlining");
        json_integer(json, "compile", compile->code->number);
        record_decision(json, graph, number);
        event_end(&event);
    }
    Json *json = event_begin(&event, "compile");
    record_compile(json, compile);
    json_text(json, "page", page_path);
    event_end(&event);
}

static void record_frames(Json *json, const InlinedScope *innermost) {
    json_begin_array(json, "frames");
    for (const InlinedScope *scope = innermost; scope; scope = scope->caller) {
        json_begin_object(json, NULL);
        json_take_text(json, "method", method_display_name(scope->method));
        record_position(json, query_method(scope->method).code, scope->position);
        json_end_object(json);
    }
    json_end_array(json);
}

void compile_log_deoptimization(const CodeDescription *code, const CodeSite *site, const char *reason) {
    Event event;
    Json *json = event_begin(&event, "deoptimization");
    json_integer(json, "compile", code->number);
    json_take_text(json, "method", method_display_name(code->method));
    json_text(json, "tier", tier_name(code->tier));
    json_text(json, "reason", reason);
    json_begin_array(json, "guards");
    for (ExitReason guard = 0; guard < EXIT_REASON_COUNT; guard++) {
        if (site->exit_reasons & 1u << guard)
            json_text(json, NULL, ir_exit_reason_names[guard]);
    }
    json_end_array(json);
    json_boolean(json, "hoisted", site->is_hoisted);
    record_frames(json, &code->scopes[site->scope]);
    event_end(&event);
}

void compile_log_invalidation(const CodeDescription *code, const char *reason) {
    Event event;
    Json *json = event_begin(&event, "invalidation");
    json_integer(json, "compile", code->number);
    json_text(json, "reason", reason);
    event_end(&event);
}
