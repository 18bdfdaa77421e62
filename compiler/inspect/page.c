#include "compiler/inspect/page.h"

#include "compiler/inspect/method_name.h"
#include "compiler/inspect/output_folder.h"
#include "vm/support/embedder.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

extern const char compile_page_template[]; /* Ends inside the element for the data. */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Held while a file is incomplete. */
static char *pages_folder;
static bool is_closed, has_warned;

void pages_open(const char *folder) {
    pages_folder = output_folder_prepare("CompilePages", folder);
}

void pages_close(void) {
    pthread_mutex_lock(&lock);
    is_closed = true;
    pthread_mutex_unlock(&lock);
}

/* The script finds a scope's bytecode through its method's symbol, and names the assembly's symbols. */
static void write_symbols(Json *json, const IrGraph *graph) {
    bool *was_built = checked_calloc(arrlenu(graph->symbols), sizeof *was_built);
    json_begin_array(json, "scope_symbols");
    for (uint32_t scope = 0; scope <= arrlenu(graph->decisions); scope++) {
        if (scope > 0 && graph->decisions[scope - 1].outcome != OUTCOME_INLINED) {
            json_index(json, NULL, -1);
            continue;
        }
        uint32_t index = scope_method(graph, scope)->index;
        was_built[index] = true;
        json_index(json, NULL, index);
    }
    json_end_array(json);
    json_begin_array(json, "symbols");
    FOR_EACH(symbol, graph->symbols) {
        json_begin_object(json, NULL);
        json_text(json, "name", symbol->name);
        if (was_built[symbol->index])
            json_take_text(json, "bytecode", query_bytecode_listing(symbol->method.facts.code));
        json_end_object(json);
    }
    json_end_array(json);
    free(was_built);
}

static void write_decisions(Json *json, const IrGraph *graph) {
    json_begin_array(json, "decisions");
    for (uint32_t number = 1; number <= arrlenu(graph->decisions); number++) {
        json_begin_object(json, NULL);
        record_decision(json, graph, number);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_origins(Json *json, const IrGraph *graph) {
    json_begin_array(json, "origins");
    for (const IrOrigin *origin = graph->origins; origin < graph->origins + arrlen(graph->origins);
         origin++) {
        json_begin_object(json, NULL);
        json_integer(json, "scope", origin->scope);
        record_position(json, origin->method->method.facts.code, origin->position);
        json_end_object(json);
    }
    json_end_array(json);
}

/* A step that changed nothing has null. */
static void write_graphs(Json *json, const Step *steps) {
    json_begin_array(json, "graphs");
    for (ptrdiff_t i = 0; i < arrlen(steps); i++)
        json_text(json, NULL, i > 0 && strcmp(steps[i].text, steps[i - 1].text) == 0 ? NULL : steps[i].text);
    json_end_array(json);
}

/* JSON's strings have no "<" here, so nothing in them can end the element. */
static void write_page(FILE *out, const FinishedCompile *compile) {
    const IrGraph *graph = &compile->job->graph;
    const Inspection *inspection = compile->job->inspection;
    Json json = {out};
    fputs(compile_page_template, out);
    json_begin_object(&json, NULL);
    record_compile(&json, compile);
    write_symbols(&json, graph);
    write_decisions(&json, graph);
    write_origins(&json, graph);
    write_graphs(&json, inspection->steps);
    json_text(&json, "lowered", inspection->listings.lowered);
    json_text(&json, "optimized", inspection->listings.optimized);
    json_text(&json, "assembly", inspection->listings.assembly);
    json_end_object(&json);
    fputs("</script>\n", out);
}

static char *page_path(const FinishedCompile *compile) {
    const IrGraph *graph = &compile->job->graph;
    char *name = method_file_name(compile->job->name);
    char *path =
        format_text("%s/%u-%s-%s%s.html", pages_folder, compile->code->number, tier_name(graph->tier), name,
                    graph->loop_position == METHOD_ENTRY ? "" : "-loop");
    free(name);
    return path;
}

/* Returns 0 or an errno, and leaves no part of a page. */
static int write_file(const char *path, const FinishedCompile *compile) {
    unlink(path); /* An earlier page must not pass on its mode, nor a link its target. */
    int file = output_file_create(path);
    if (file < 0)
        return errno;
    FILE *out = fdopen(file, "w");
    if (!out)
        fatal("out of native memory for a page");
    write_page(out, compile);
    bool has_failed = ferror(out);
    if (fclose(out) == 0 && !has_failed)
        return 0;
    int error = errno;
    unlink(path);
    return error;
}

char *page_write(const FinishedCompile *compile) {
    char *path = page_path(compile);
    pthread_mutex_lock(&lock);
    int error = is_closed ? 0 : write_file(path, compile);
    if (error && !has_warned)
        vm_warn("-XX:CompilePages cannot write %s: %s", path, strerror(error));
    has_warned |= error != 0;
    bool is_written = !is_closed && !error;
    pthread_mutex_unlock(&lock);
    if (is_written)
        return path;
    free(path);
    return NULL;
}
