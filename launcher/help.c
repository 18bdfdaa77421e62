#include "launcher/help.h"

#include "launcher/support.h"
#include "vm/options/option_table.h"
#include "vm/support/flags.h"
#include "vm/support/jdk_release.h"

#include <stdlib.h>

enum { HELP_COLUMN = 34 };

static const char usage[] =
    "Usage: java [options] <class> [arguments]                run a class\n"
    "       java [options] -jar <file> [arguments]            run a jar's Main-Class\n"
    "       java [options] -m <module>[/<class>] [arguments]  run a module\n"
    "       java [options] <file>.java [arguments]            compile and run a source file\n";

/* `width` is that of the option, which has been printed. */
static void explain(FILE *stream, int width, const char *help) {
    if (width >= HELP_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", help);
}

static void print_options(FILE *stream, const Option *table) {
    for (const Option *option = table; !option_ends_table(option); option++) {
        if (!option->names[0]) {
            fprintf(stream, "\n%s:\n", option->help);
        } else if (option->help && option_is_present(option)) {
            int width = 0;
            for (int i = 0; i < MAX_OPTION_NAMES && option->names[i]; i++)
                width += fprintf(stream, i == 0 ? "  %s" : ", %s", option->names[i]);
            width += fprintf(stream, "%s", option->operand ?: "");
            explain(stream, width, option->help);
        }
    }
}

static void print_flags(FILE *stream) {
#define AS_ROW(type, name, member, initial, help) {#name, FLAG_##type, NULL, help},
    static const Flag table[] = {VM_FLAGS(AS_ROW)};
    fputs("\nFlags:\n", stream);
    for (const Flag *flag = table; flag < table + COUNT_OF(table); flag++) {
        int width =
            fprintf(stream, flag->type == FLAG_Bool ? "  -XX:[+-]%s" : "  -XX:%s=<value>", flag->name);
        explain(stream, width, flag->help);
    }
}

void help_print(FILE *stream) {
    fputs(usage, stream);
    print_options(stream, common_options);
    fputs("\nOptions are also read from JDK_JAVA_OPTIONS and JAVA_TOOL_OPTIONS.\n", stream);
}

void help_print_extra(FILE *stream) {
    print_options(stream, extra_options);
    print_flags(stream);
    fputs("\nHotSpot's tuning flags are accepted and have no effect. "
          "_JAVA_LAUNCHER_DEBUG=1 traces the launcher.\n",
          stream);
}

void help_print_full_version(FILE *stream, const char *home) {
    char *version = jdk_release_value(home, "JAVA_RUNTIME_VERSION");
    if (!version)
        fail("Error: could not read JAVA_RUNTIME_VERSION from `%s/release'", home);
    fprintf(stream, stream == stdout ? "openjdk %s\n" : "openjdk full version \"%s\"\n", version);
    free(version);
}
