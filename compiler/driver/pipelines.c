#include "compiler/driver/pipelines.h"

#include "compiler/passes/passes.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"

#include <string.h>

/* An stb_ds array. */
typedef const Pass **PassList;

static PassList chosen[TIER_COUNT]; /* Each ends with NULL, or is NULL for the default. */

static char *load_plugins(void) {
    char *paths = strdup(flags.pass_plugins ?: ""), *error = NULL, *rest;
    for (char *path = strtok_r(paths, "\n", &rest); path && !error; path = strtok_r(NULL, "\n", &rest))
        error = plugin_load(path);
    free(paths);
    return error;
}

static PassList copy_of(Pipeline pipeline) {
    PassList list = NULL;
    for (; *pipeline; pipeline++)
        arrput(list, *pipeline);
    return list;
}

static ptrdiff_t index_in(PassList list, const Pass *pass) {
    for (ptrdiff_t i = 0; i < arrlen(list); i++) {
        if (list[i] == pass)
            return i;
    }
    return -1;
}

static void add_distinct(PassList *list, Pipeline pipeline) {
    for (; *pipeline; pipeline++) {
        if (index_in(*list, *pipeline) < 0)
            arrput(*list, *pipeline);
    }
}

/* Frees the list. The text is released with free(). */
static char *names_of(PassList list) {
    char *text;
    size_t size;
    FILE *out = checked_memstream(&text, &size);
    for (ptrdiff_t i = 0; i < arrlen(list); i++)
        fprintf(out, "%s%s", i > 0 ? "," : "", list[i]->name);
    fclose(out);
    arrfree(list);
    return text;
}

static char *refuse_unknown(const char *flag, const char *name) {
    PassList known = NULL;
    add_distinct(&known, default_pipelines[TIER_PEAK]);
    FOR_EACH(loaded, loaded_passes)
        arrput(known, &loaded->pass);
    char *names = names_of(known);
    char *error = format_text("-XX:%s: there is no pass named '%s'. The passes are %s", flag, name, names);
    free(names);
    return error;
}

static char *parse_list(const char *flag, const char *value, PassList *list) {
    char *names = strdup(value ?: ""), *error = NULL, *rest;
    for (char *name = strtok_r(names, ",", &rest); name && !error; name = strtok_r(NULL, ",", &rest)) {
        const Pass *pass = pass_find(name);
        if (!pass)
            error = refuse_unknown(flag, name);
        else if (pass->leaves == STAGE_RECORDED)
            error = format_text("-XX:%s cannot name '%s': it runs last wherever the back end needs it", flag,
                                name);
        else
            arrput(*list, pass);
    }
    free(names);
    return error;
}

static char *insert_plugin_passes(PassList *list) {
    FOR_EACH(loaded, loaded_passes) {
        const Pass *next = pass_find(loaded->before);
        ptrdiff_t place = next == required_passes[TIER_PEAK][0] ? arrlen(*list) : index_in(*list, next);
        if (place < 0)
            return format_text("The pass '%s' is to run before '%s', which is not in the peak pipeline",
                               loaded->pass.name, loaded->before);
        arrins(*list, place, &loaded->pass);
    }
    return NULL;
}

static char *choose(Tier tier, PassList skipped) {
    PassList list = NULL;
    char *error = NULL;
    if (tier == TIER_PEAK && flags.passes) {
        error = parse_list("Passes", flags.passes, &list);
    } else {
        list = copy_of(default_pipelines[tier]);
        error = tier == TIER_PEAK ? insert_plugin_passes(&list) : NULL;
    }
    FOR_EACH(pass, list) {
        if (index_in(skipped, pass) < 0)
            arrput(chosen[tier], pass);
    }
    arrput(chosen[tier], NULL);
    arrfree(list);
    return error ?: pipeline_find_fault(chosen[tier]);
}

static void print_list(const char *label, PassList list) {
    char *names = names_of(list);
    fprintf(vm_stdout(), "%s: %s\n", label, names);
    free(names);
}

/* The scripts that skip one pass at a time read the last two lines. */
static void print_passes(void) {
    PassList optional = NULL;
    add_distinct(&optional, chosen[TIER_PEAK]);
    add_distinct(&optional, chosen[TIER_QUICK]);
    for (Tier tier = TIER_QUICK; tier < TIER_COUNT; tier++)
        print_list(tier_name(tier), copy_of(chosen[tier]));
    print_list("optional", optional);
    fprintf(vm_stdout(), "skipped: %s\n", flags.skip_passes ?: "");
    fflush(vm_stdout());
}

char *pipelines_configure(void) {
    if (!flags.pass_plugins && !flags.passes && !flags.skip_passes && !flags.print_passes)
        return NULL;
    PassList skipped = NULL;
    char *error = load_plugins() ?: parse_list("SkipPasses", flags.skip_passes, &skipped);
    for (Tier tier = TIER_QUICK; tier < TIER_COUNT && !error; tier++)
        error = choose(tier, skipped);
    if (!error && flags.print_passes)
        print_passes();
    arrfree(skipped);
    return error;
}

static void run(Pipeline pipeline, IrGraph *graph, AfterPass *after_pass, void *context) {
    for (Pipeline pass = pipeline; *pass; pass++) {
        if ((*pass)->run == replace_allocations && query_is_debuggable())
            continue; /* A debugger could not be shown an object that was never made. */
        (*pass)->run(graph);
        after_pass(context, (*pass)->name);
    }
}

void pipeline_run_chosen(IrGraph *graph, AfterPass *after_pass, void *context) {
    run(chosen[graph->tier] ?: default_pipelines[graph->tier], graph, after_pass, context);
}

void pipeline_run_required(IrGraph *graph, AfterPass *after_pass, void *context) {
    run(required_passes[graph->tier], graph, after_pass, context);
}
