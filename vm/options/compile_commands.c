#include "vm/options/compile_commands.h"

#include "vm/support/byte_order_mark.h"
#include "vm/support/containers.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/prefix.h"
#include "vm/support/whole_file.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ", \t"

enum { MAX_FILE_SIZE = 1 << 20 };

typedef struct Command {
    unsigned kind;
    char *class_pattern, *name_pattern;
    char *descriptor; /* Its start. */
} Command;

static const struct {
    const char *word;
    unsigned kind;
} kinds[] = {{"exclude", COMMAND_EXCLUDE},
             {"compileonly", COMMAND_COMPILE_ONLY},
             {"inline", COMMAND_INLINE},
             {"dontinline", COMMAND_DONT_INLINE},
             {"blackhole", COMMAND_BLACKHOLE}};

static Command *commands;
static unsigned kinds_given;
static char *text_given;
static bool is_quiet;

static unsigned kind_named(const char *word) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcasecmp(kinds[i].word, word) == 0)
            return kinds[i].kind;
    return 0;
}

static char *with_slashes(char *text) {
    for (char *dot = text; (dot = strchr(dot, '.'));)
        *dot = '/';
    return text;
}

/* The method follows the class after two colons, a separator, or the last dot. */
static bool parse_names(char *names, Command *command) {
    char *rest;
    char *class = strtok_r(names, SEPARATORS ":", &rest), *name = strtok_r(NULL, SEPARATORS ":", &rest);
    if (class && !name && (name = strrchr(class, '.')))
        *name++ = '\0';
    if (!name || !*class || !*name)
        return false;
    command->class_pattern = with_slashes(strdup(class));
    command->name_pattern = strdup(name);
    return true;
}

/* JMH uses a blackhole only if it sees the command confirmed. */
static void confirm(const char *word, const Command *command) {
    if (is_quiet)
        return;
    fprintf(vm_stdout(), "CompileCommand: %s %s.%s%s bool %s = true\n", word, command->class_pattern,
            command->name_pattern, command->descriptor, word);
    fflush(vm_stdout());
}

static bool parse_pattern(const char *pattern, Command *command) {
    const char *descriptor = strchrnul(pattern, '(');
    char *names = strndup(pattern, (size_t)(descriptor - pattern));
    bool is_valid = parse_names(names, command);
    free(names);
    if (is_valid)
        command->descriptor = with_slashes(strndup(descriptor, strcspn(descriptor, SEPARATORS)));
    return is_valid;
}

static void read_line(char *line) {
    char *pattern;
    const char *word = strtok_r(line, SEPARATORS, &pattern);
    is_quiet |= word && strcasecmp(word, "quiet") == 0;
    Command command = {word ? kind_named(word) : 0};
    if (!command.kind)
        return;
    if (!parse_pattern(pattern, &command)) {
        vm_warn("the compile command '%s' is ignored: '%s' does not name a class and a method", word,
                pattern);
        return;
    }
    confirm(word, &command);
    arrput(commands, command);
    kinds_given |= command.kind;
    char *before = text_given;
    text_given = format_text("%s%s %s\n", before ?: "", word, pattern);
    free(before);
}

static void read_lines(char *text) {
    for (char *line; (line = strsep(&text, "\r\n"));)
        read_line(strsep(&line, "#"));
}

static void read_file(const char *path) {
    WholeFile file = whole_file_read(path, MAX_FILE_SIZE);
    if (file.bytes)
        read_lines(file.bytes + byte_order_mark_length(file.bytes));
    else
        vm_warn("cannot read the compile commands in %s: %s", path, strerror(errno));
    free(file.bytes);
}

void compile_commands_read(void) {
    if (flags.compile_command_file && *flags.compile_command_file)
        read_file(flags.compile_command_file);
    char *lines = strdup(flags.compile_commands ?: "");
    read_lines(lines);
    free(lines);
}

/* In a UTF-8 locale fnmatch first widens both texts, so it gets only those that start as the pattern does. */
static bool matches(const char *pattern, const char *text) {
    return strncmp(pattern, text, strcspn(pattern, "*?[")) == 0 && fnmatch(pattern, text, FNM_NOESCAPE) == 0;
}

unsigned compile_commands_for(const char *class_name, const char *name, const char *descriptor) {
    unsigned found = 0;
    for (const Command *command = commands; command < commands + arrlen(commands); command++) {
        if (matches(command->class_pattern, class_name) && matches(command->name_pattern, name) &&
            starts_with(descriptor, command->descriptor))
            found |= command->kind;
    }
    return kinds_given & ~found & COMMAND_COMPILE_ONLY ? found | COMMAND_LEFT_OUT : found;
}

const char *compile_commands_text(void) {
    return text_given;
}
