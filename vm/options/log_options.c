#include "vm/options/log_options.h"

#include "vm/options/one_option.h"
#include "vm/options/option_text.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/log/outputs.h"
#include "vm/support/log/settings.h"

#include <stdlib.h>
#include <string.h>

static const char *gc_file;

static _Noreturn void print_help(void) {
    fputs("-Xlog Usage: -Xlog[:[selections][:[output][:[decorators][:output-options]]]]\n\n"
          "  selections      TAG[+TAG...][*][=LEVEL], or all[=LEVEL], with commas between them. Without the\n"
          "                  star, a message must have just those tags. The level is info if none is given.\n"
          "  output          stdout, stderr or [file=]NAME. In a name, %p is the process's id and %t the "
          "time.\n"
          "                  Quotes keep a colon in it.\n"
          "  decorators      What each line starts with; by default uptime,level,tags.\n"
          "  output-options  filecount=N,filesize=SIZE: keep N older files of that size; by default 5 of "
          "20M.\n\n"
          "  -Xlog:disable turns off all that was set before it, warnings too.\n"
          "  -Xlog:async is accepted, but each line is still written at once.\n\n",
          vm_stdout());
    log_print_choices(vm_stdout());
    fputs("Example: -Xlog:gc*,safepoint:file=gc.log:time,tags:filecount=10,filesize=100M\n", vm_stdout());
    fflush(stdout);
    vm_exit(EXIT_SUCCESS);
}

/* Takes over the error, which may be NULL. */
static bool accept_unless(char *error, const char *option, const char *attached) {
    if (!error)
        return true;
    if (log_is_on(TOPIC_LOGGING, LEVEL_ERROR)) {
        log_error(TOPIC_LOGGING, "%s", error);
        option_refuse("Invalid -Xlog option '%s%s', see error log for details.", option, attached);
    } else {
        option_refuse("Invalid -Xlog option '%s%s': %s", option, attached, error);
    }
    free(error);
    return false;
}

bool log_option_apply(const char *attached) {
    const char *text = text_after(attached, ":") ?: "";
    if (text_is(text, "help"))
        print_help();
    if (text_is(text, "disable")) {
        log_outputs_disable();
        return true;
    }
    return text_lists("async async:drop async:stall", ' ', text) ||
           accept_unless(log_configure_text(text), "-Xlog", attached);
}

void log_option_set_gc_file(const char *path) {
    gc_file = path;
}

static bool apply_gc_options(void) {
    const char *selections = flags.print_gc_details ? "gc*" : "gc";
    if (!gc_file) {
        if (flags.print_gc || flags.print_gc_details)
            log_to_stdout(selections);
        return true;
    }
    char *output = format_text("file=%s", gc_file);
    char *error = log_configure((LogSettings){selections, output});
    free(output);
    return accept_unless(error, "-Xloggc:", gc_file);
}

static void log_outputs(void) {
    char *list;
    size_t length;
    FILE *out = checked_memstream(&list, &length);
    log_outputs_list(out);
    fclose(out);
    for (char *rest = list; rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        log_debug(TOPIC_LOGGING, "%s", line);
    }
    free(list);
}

bool log_options_finish(void) {
    if (flags.trace_class_loading)
        log_to_stdout("class+load,class+unload");
    if (!apply_gc_options())
        return false;
    log_info(TOPIC_LOGGING, "Log configuration fully initialized.");
    if (log_is_on(TOPIC_LOGGING, LEVEL_DEBUG))
        log_outputs();
    return true;
}
