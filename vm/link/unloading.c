/* The dead are first flagged, then forgotten by everything that lives on, and only then freed. */
#include "vm/link/unloading.h"

#include "vm/code/compiled_code.h"
#include "vm/compiler_hooks.h"
#include "vm/heap/root_visitor.h"
#include "vm/heap/stack_search.h"
#include "vm/heap/tracer.h"
#include "vm/interp/interpreter.h"
#include "vm/interp/profile.h"
#include "vm/link/class_log.h"
#include "vm/link/class_memory.h"
#include "vm/link/constraints.h"
#include "vm/link/hierarchy.h"
#include "vm/link/loader_table.h"
#include "vm/link/lookalikes.h"
#include "vm/link/module.h"
#include "vm/link/redefinition.h"
#include "vm/support/containers.h"

static void visit_if_builtin(Loader *loader, void *visitor) {
    if (loader->is_builtin)
        visit_root(visitor, loader->object);
}

void classes_visit_roots(RootVisitor *visitor) {
    loaders_for_each(visit_if_builtin, visitor);
    for (ptrdiff_t i = 0; i < arrlen(boot_loader.kept); i++)
        visit_root(visitor, boot_loader.kept[i]);
}

static bool is_unmarked(const Class *class) {
    return !class->is_permanent && !object_survives(class->mirror);
}

static void add_spans_if_unmarked(Class *class, void *context) {
    Span **spans = context;
    if (!is_unmarked(class))
        return;
    arrput(*spans, ((Span){class, sizeof *class, class->mirror}));
    if (class->method_count > 0)
        arrput(*spans, ((Span){class->methods, class->method_count * sizeof(Method), class->mirror}));
}

void classes_mark_held(Tracer *tracer) {
    Span *spans = NULL;
    classes_for_each(add_spans_if_unmarked, &spans);
    stacks_search(spans);
    for (ptrdiff_t i = 0; i < arrlen(spans); i++)
        if (spans[i].is_held)
            tracer_add(tracer, spans[i].owner);
    arrfree(spans);
    tracer_finish(tracer);
}

typedef struct Dead {
    Class **classes; /* An stb_ds array. */
    bool has_loaders;
} Dead;

static void flag_class_if_dead(Class *class, void *context) {
    Dead *dead = context;
    if (is_unmarked(class)) {
        class->is_unloading = true;
        arrput(dead->classes, class);
    }
}

static void flag_loader_if_dead(Loader *loader, void *context) {
    Dead *dead = context;
    if (!loader->is_builtin && !object_survives(loader->object))
        loader->is_unloading = dead->has_loaders = true;
}

static void forget_in_code(RegisterCode *code, void *unused) {
    calls_forget_unloading(code);
    if (compiler_hooks)
        profile_forget_unloading(code);
}

static void forget_in_class(Class *class, void *unused) {
    if (class->is_unloading)
        return;
    hierarchy_forget_unloading(class);
    class_for_each_code(class, forget_in_code, NULL);
}

static void forget_in_loader(Loader *loader, void *unused) {
    if (!loader->is_unloading)
        modules_forget_unloading(loader);
}

static void free_code(RegisterCode *code, void *unused) {
    register_code_free(code);
}

static void free_unloaded(Class *class) {
    class_for_each_code(class, free_code, NULL);
    for (const PastVersion *past = class->past_versions; past; past = past->earlier)
        class_file_free(past->file);
    class_free(class);
}

static void unload(const Dead *dead) {
    if (compiler_hooks)
        compiler_hooks->forget_unloading();
    lookalikes_forget();
    classes_for_each(forget_in_class, NULL);
    if (dead->has_loaders) {
        constraints_forget_unloading();
        loaders_for_each(forget_in_loader, NULL);
    }
    for (ptrdiff_t i = 0; i < arrlen(dead->classes); i++)
        class_log_unloaded(dead->classes[i]);

    loaders_drop_unloading();
    for (ptrdiff_t i = 0; i < arrlen(dead->classes); i++)
        free_unloaded(dead->classes[i]);
}

static void free_unused_symbols(void) {
    const Symbol **symbols = symbols_unretained();
    Span *spans = NULL;
    for (ptrdiff_t i = 0; i < arrlen(symbols); i++)
        arrput(spans, ((Span){symbols[i], sizeof(Symbol) + symbols[i]->length + 1}));
    stacks_search(spans);
    for (ptrdiff_t i = 0; i < arrlen(spans); i++)
        if (spans[i].is_held)
            symbol_retain(spans[i].start);
    symbols_free_unretained();
    for (ptrdiff_t i = 0; i < arrlen(spans); i++)
        if (spans[i].is_held)
            symbol_release(spans[i].start);
    arrfree(spans);
    arrfree(symbols);
}

void classes_unload_dead(void) {
    Dead dead = {0};
    classes_for_each(flag_class_if_dead, &dead);
    loaders_for_each(flag_loader_if_dead, &dead);
    code_drop_dead();
    if (dead.classes || dead.has_loaders)
        unload(&dead);
    arrfree(dead.classes);
    free_unused_symbols();
}
