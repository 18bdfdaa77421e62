/* Binding builtins to their methods. A row whose method this JDK lacks is passed over. */
#include "classlib-glue/builtin.h"

#include "vm/support/containers.h"

#include <pthread.h>
#include <string.h>

/* The linker's names for the ends of the section. */
extern const BuiltinRow first_row[] __asm__("__start_lungo_builtins") __attribute__((visibility("hidden")));
extern const BuiltinRow rows_end[] __asm__("__stop_lungo_builtins") __attribute__((visibility("hidden")));

/* Neighbouring rows of one class. There are few such runs, so most classes are dismissed quickly. */
typedef struct RowRun {
    const Symbol *class_name;
    const BuiltinRow *start, *end;
} RowRun;

static RowRun *runs;

static void find_runs(void) {
    for (const BuiltinRow *row = first_row; row < rows_end; row++) {
        if (row == first_row || strcmp(row->class_name, row[-1].class_name) != 0)
            arrput(runs, ((RowRun){symbol_of(row->class_name), row}));
        arrlast(runs).end = row + 1;
    }
}

static void bind_row(Class *class, const BuiltinRow *row) {
    Method *method = class_declared_method(class, symbol_of(row->name), symbol_of(row->descriptor));
    if (!method || (row->is_for_native && !method_is_native(method)))
        return;
    method->builtin = row->function;
    if (row->entry)
        method->entry = row->entry;
}

void builtins_bind(Class *class) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_runs);
    for (const RowRun *run = runs; run < runs + arrlen(runs); run++)
        if (run->class_name == class->name)
            for (const BuiltinRow *row = run->start; row < run->end; row++)
                bind_row(class, row);
}
