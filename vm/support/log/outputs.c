#include "vm/support/log/outputs.h"

#include "vm/options/option_text.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/printable.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct Output {
    char *name;
    LogLevel levels[TOPIC_COUNT];
    Decorators decorators;
    LogFile *file; /* NULL for the two standard streams. */
    struct Output *next;
} Output;

#define ALL_WARNINGS {[0 ... TOPIC_COUNT - 1] = LEVEL_WARNING}

static Output standard_error = {"stderr", .decorators = DEFAULT_DECORATORS};
static Output standard_output = {"stdout", ALL_WARNINGS, DEFAULT_DECORATORS, .next = &standard_error};
_Atomic LogLevel log_levels[TOPIC_COUNT] = ALL_WARNINGS;

/* Guards all the outputs. Its holder never stops at a safepoint. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The line goes out in one piece, so that it does not mix with what the program prints. */
static void write_line(Output *output, LogTopic topic, LogLevel level, const char *message) {
    char *line;
    size_t length;
    FILE *text = checked_memstream(&line, &length);
    decorate(text, &output->decorators, topic, level);
    print_on_one_line(text, message);
    fputc('\n', text);
    fclose(text);
    if (output->file) {
        log_file_write(output->file, line, length);
    } else {
        FILE *stream = output == &standard_output ? vm_stdout() : vm_stderr();
        fwrite(line, 1, length, stream);
        fflush(output == &standard_output ? stdout : stderr);
    }
    free(line);
}

void log_write(LogTopic topic, LogLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message;
    if (vasprintf(&message, format, arguments) < 0)
        fatal("out of native memory for a line of the log");
    va_end(arguments);
    pthread_mutex_lock(&lock);
    for (Output *output = &standard_output; output; output = output->next) {
        if (level <= output->levels[topic])
            write_line(output, topic, level, message);
    }
    pthread_mutex_unlock(&lock);
    free(message);
}

static void close_silent_files(void) {
    static const LogLevel all_off[TOPIC_COUNT];
    for (Output **link = &standard_error.next, *output; (output = *link);) {
        if (memcmp(output->levels, all_off, sizeof all_off) != 0) {
            link = &output->next;
            continue;
        }
        *link = output->next;
        log_file_close(output->file);
        free(output->name);
        free(output);
    }
}

static void publish_levels(void) {
    close_silent_files();
    for (LogTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        LogLevel last = LEVEL_OFF;
        for (const Output *output = &standard_output; output; output = output->next)
            last = MAX(last, output->levels[topic]);
        log_levels[topic] = last;
    }
}

static char *find_or_open(const OutputChange *change, Output **found) {
    uint64_t wanted = 0, number = 0;
    bool is_numbered = change->name[0] == '#' && option_text_size(change->name + 1, &wanted);
    Output *last = NULL;
    for (*found = &standard_output; *found; last = *found, *found = last->next) {
        if (is_numbered ? number++ == wanted : text_is((*found)->name, change->name))
            return NULL;
    }
    const char *file_name = text_after(change->name, "file=");
    if (!file_name)
        return format_text("Invalid output index '%s'", change->name);
    LogFile *file = log_file_open(file_name, change->rotation);
    if (!file)
        return format_text("Error opening log file '%s': %m", file_name);
    *found = last->next = checked_calloc(1, sizeof(Output));
    **found = (Output){strdup(change->name), .decorators = DEFAULT_DECORATORS, .file = file};
    return NULL;
}

char *log_outputs_change(const OutputChange *change) {
    pthread_mutex_lock(&lock);
    Output *output;
    char *error = find_or_open(change, &output);
    if (!error) {
        for (LogTopic topic = 0; topic < TOPIC_COUNT; topic++) {
            if (change->selections.is_named[topic])
                output->levels[topic] = change->selections.levels[topic];
        }
        if (change->decorators)
            output->decorators = *change->decorators;
        publish_levels();
    }
    pthread_mutex_unlock(&lock);
    return error;
}

void log_outputs_disable(void) {
    pthread_mutex_lock(&lock);
    for (Output *output = &standard_output; output; output = output->next)
        memset(output->levels, LEVEL_OFF, sizeof output->levels);
    publish_levels();
    pthread_mutex_unlock(&lock);
}

void log_outputs_rotate(void) {
    pthread_mutex_lock(&lock);
    for (const Output *output = standard_error.next; output; output = output->next)
        log_file_rotate(output->file);
    pthread_mutex_unlock(&lock);
}

void log_outputs_list(FILE *out) {
    pthread_mutex_lock(&lock);
    int number = 0;
    for (const Output *output = &standard_output; output; output = output->next) {
        fprintf(out, " #%d: %s ", number++, output->name);
        selections_print(out, output->levels);
        fputc(' ', out);
        decorators_print_chosen(out, &output->decorators);
        if (output->file) {
            Rotation rotation = log_file_rotation(output->file);
            fprintf(out, " filecount=%" PRIu64 ",filesize=%" PRIu64, rotation.file_count, rotation.file_size);
        }
        fputc('\n', out);
    }
    pthread_mutex_unlock(&lock);
}

bool log_is_on_stdout(LogTopic topic) {
    pthread_mutex_lock(&lock);
    bool is_on = standard_output.levels[topic] >= LEVEL_INFO;
    pthread_mutex_unlock(&lock);
    return is_on;
}
