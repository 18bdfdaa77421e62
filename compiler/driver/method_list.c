#include "compiler/driver/method_list.h"

#include "vm/support/byte_order_mark.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/prefix.h"
#include "vm/support/printable.h"

#include <pthread.h>
#include <string.h>

typedef struct Name {
    char *key;
} Name;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Name *allowed, *recorded; /* String sets. */
static FILE *record;

static void read_allowed(const char *path) {
    sh_new_arena(allowed);
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t capacity = 0;
    while (file && getline(&line, &capacity, file) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        shputs(allowed, (Name){line + byte_order_mark_length(line)});
    }
    if (!file || ferror(file))
        fatal_at_start("-XX:CompileOnlyFile cannot read %s: %m", path);
    free(line);
    fclose(file);
}

/* It appends whole lines, so the VMs that a program starts can share the file. */
static void open_record(const char *path) {
    sh_new_arena(recorded);
    record = fopen(path, "ae");
    if (!record)
        fatal_at_start("-XX:RecordMethodList cannot write %s: %m", path);
    setlinebuf(record);
}

void method_list_start(void) {
    if (flags.compile_only_file)
        read_allowed(flags.compile_only_file);
    if (flags.record_method_list)
        open_record(flags.record_method_list);
}

static char *line_of(const Method *method) {
    MethodFacts facts = query_method(method);
    char *holder = format_text("%s", query_class(facts.holder).name), *address = strrchr(holder, '+');
    if (address && starts_with(address, "+0x"))
        *address = '\0';
    char *line;
    size_t length;
    FILE *out = checked_memstream(&line, &length);
    print_frame_name(out, holder);
    fputs("::", out);
    print_on_one_line(out, facts.name);
    print_on_one_line(out, facts.descriptor);
    fclose(out);
    free(holder);
    return line;
}

/* A line with no descriptor stands for every overload. */
static bool is_listed(const char *line) {
    char *short_line = format_text("%.*s", (int)(strrchr(line, '(') - line), line);
    bool is_found = shgeti(allowed, line) >= 0 || shgeti(allowed, short_line) >= 0;
    free(short_line);
    return is_found;
}

bool method_list_admit(const Method *method) {
    if (!flags.compile_only_file && !record)
        return true;
    char *line = line_of(method);
    pthread_mutex_lock(&lock);
    bool is_admitted = !flags.compile_only_file || is_listed(line);
    if (is_admitted && record && shgeti(recorded, line) < 0) {
        shputs(recorded, (Name){line});
        fprintf(record, "%s\n", line);
    }
    pthread_mutex_unlock(&lock);
    free(line);
    return is_admitted;
}
