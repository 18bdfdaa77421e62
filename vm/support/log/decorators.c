#include "vm/support/log/decorators.h"

#include "vm/support/clock.h"
#include "vm/support/fatal.h"
#include "vm/support/log/selections.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

static const struct {
    const char *full, *brief;
} names[DECORATOR_COUNT] = {
    [DECORATOR_TIME] = {"time", "t"},
    [DECORATOR_UTC_TIME] = {"utctime", "utc"},
    [DECORATOR_UPTIME] = {"uptime", "u"},
    [DECORATOR_TIME_MILLISECONDS] = {"timemillis", "tm"},
    [DECORATOR_UPTIME_MILLISECONDS] = {"uptimemillis", "um"},
    [DECORATOR_TIME_NANOSECONDS] = {"timenanos", "tn"},
    [DECORATOR_UPTIME_NANOSECONDS] = {"uptimenanos", "un"},
    [DECORATOR_HOST_NAME] = {"hostname", "hn"},
    [DECORATOR_PROCESS_ID] = {"pid", "p"},
    [DECORATOR_THREAD_ID] = {"tid", "ti"},
    [DECORATOR_LEVEL] = {"level", "l"},
    [DECORATOR_TAGS] = {"tags", "tg"},
};

static int64_t started_at;

void decorators_start_clock(void) {
    started_at = monotonic_nanoseconds();
}

static char *choose(Decorators *decorators, const char *name) {
    for (Decorator each = 0; each < DECORATOR_COUNT; each++) {
        if (strcasecmp(name, names[each].full) == 0 || strcasecmp(name, names[each].brief) == 0) {
            decorators->is_chosen[each] = true;
            return NULL;
        }
    }
    return format_text("Invalid decorator '%s'.", name);
}

char *decorators_parse(const char *text, Decorators *decorators) {
    *decorators = *text ? (Decorators){0} : (Decorators)DEFAULT_DECORATORS;
    if (!*text || strcasecmp(text, "none") == 0)
        return NULL;
    char *copy = strdup(text), *rest = copy, *error = NULL;
    while (!error && rest)
        error = choose(decorators, strsep(&rest, ","));
    free(copy);
    return error;
}

void decorators_print_chosen(FILE *out, const Decorators *decorators) {
    int count = 0;
    for (Decorator each = 0; each < DECORATOR_COUNT; each++) {
        if (decorators->is_chosen[each])
            fprintf(out, "%s%s", count++ ? "," : "", names[each].full);
    }
    if (count == 0)
        fputs("none", out);
}

void decorators_print_all(FILE *out) {
    for (Decorator each = 0; each < DECORATOR_COUNT; each++)
        fprintf(out, "  %s (%s)\n", names[each].full, names[each].brief);
}

/* Each of the next two returns how many characters it printed. */
static int print_date(FILE *out, const struct tm *date, long milliseconds) {
    char time[32], zone[8];
    strftime(time, sizeof time, "%FT%T", date);
    strftime(zone, sizeof zone, "%z", date);
    return fprintf(out, "%s.%03ld%s", time, milliseconds, zone);
}

static int print_value(FILE *out, Decorator decorator, LogTopic topic, LogLevel level) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long milliseconds = now.tv_nsec / NANOSECONDS_PER_MILLISECOND;
    int64_t uptime = monotonic_nanoseconds() - started_at;
    switch (decorator) {
    case DECORATOR_TIME: return print_date(out, localtime_r(&now.tv_sec, &(struct tm){0}), milliseconds);
    case DECORATOR_UTC_TIME: return print_date(out, gmtime_r(&now.tv_sec, &(struct tm){0}), milliseconds);
    case DECORATOR_UPTIME: return fprintf(out, "%.3fs", (double)uptime / NANOSECONDS_PER_SECOND);
    case DECORATOR_TIME_MILLISECONDS: return fprintf(out, "%ldms", now.tv_sec * 1000 + milliseconds);
    case DECORATOR_UPTIME_MILLISECONDS:
        return fprintf(out, "%" PRId64 "ms", uptime / NANOSECONDS_PER_MILLISECOND);
    case DECORATOR_TIME_NANOSECONDS: return fprintf(out, "%" PRId64 "ns", started_at + uptime);
    case DECORATOR_UPTIME_NANOSECONDS: return fprintf(out, "%" PRId64 "ns", uptime);
    case DECORATOR_HOST_NAME: {
        char name[HOST_NAME_MAX + 1] = "";
        gethostname(name, sizeof name);
        return fprintf(out, "%s", name);
    }
    case DECORATOR_PROCESS_ID: return fprintf(out, "%d", getpid());
    case DECORATOR_THREAD_ID: return fprintf(out, "%d", gettid());
    case DECORATOR_LEVEL: return fprintf(out, "%s", level_names[level]);
    default: return fprintf(out, "%s", topic_tags[topic]);
    }
}

void decorate(FILE *out, Decorators *decorators, LogTopic topic, LogLevel level) {
    const char *gap = "";
    for (Decorator each = 0; each < DECORATOR_COUNT; each++) {
        if (!decorators->is_chosen[each])
            continue;
        fputc('[', out);
        int width = print_value(out, each, topic, level);
        decorators->widths[each] = MAX(decorators->widths[each], width);
        fprintf(out, "%*s]", decorators->widths[each] - width, "");
        gap = " ";
    }
    fputs(gap, out);
}
