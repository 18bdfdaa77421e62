/* Takes the launcher's own options out of the command line, and gives the rest the form that the VM reads. */
#include "launcher/command_line.h"

#include "launcher/class_path.h"
#include "launcher/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define FOR_EACH(row, table) for (typeof(*table) *row = table; row < table + sizeof table / sizeof *table; row++)

static const char source_launcher[] = "jdk.compiler/com.sun.tools.javac.launcher.Main";

typedef struct Parser {
    CommandLine line;
    Arguments *arguments;
    const JvmCfg *cfg;
    Argument current;
    bool is_done;
} Parser;

static void add_vm_option(Parser *parser, const char *option) {
    arrput(parser->line.vm_options, option);
}

/* An option that names the program, or prevents it from running, would do so for every command. */
static void forbid_in_environment(const Parser *parser) {
    if (parser->current.from_environment)
        fail("Error: Option %s is not allowed in environment variable " OPTIONS_VARIABLE,
             parser->current.text);
}

static void set_mode(Parser *parser, LaunchMode mode) {
    forbid_in_environment(parser);
    if (parser->line.mode == LAUNCH_SOURCE)
        fail("Error: Option %s is not allowed with --source", parser->current.text);
    parser->line.mode = mode;
}

static void set_class_path(Parser *parser, const char *path) {
    add_vm_option(parser, text_format("-Djava.class.path=%s", class_path_expand(path)));
}

static void set_main_module(Parser *parser, const char *target) {
    set_mode(parser, LAUNCH_MODULE);
    add_vm_option(parser, text_format("-Djdk.module.main=%.*s", (int)strcspn(target, "/"), target));
    parser->line.target = target;
    parser->is_done = true;
}

static void set_described_module(Parser *parser, const char *name) {
    parser->line.action = ACTION_DESCRIBE_MODULE;
    parser->line.target = name;
}

static void set_source_version(Parser *parser, const char *version) {
    parser->line.mode = LAUNCH_SOURCE;
    add_vm_option(parser, text_format("-Djdk.internal.javac.source=%s", version));
}

/* The value is the next word or, after the long name, may follow an equals sign. */
static const struct ValueOption {
    const char *name, *short_name;
    const char *what;
    void (*apply)(Parser *parser, const char *value); /* NULL if the VM reads it, as name=value. */
} value_options[] = {
    {"--class-path", "-cp", "class path specification", set_class_path},
    {"--class-path", "-classpath", "class path specification", set_class_path},
    {"--module", "-m", "module name", set_main_module},
    {"--describe-module", "-d", "module name", set_described_module},
    {"--source", NULL, "source version", set_source_version},
    {"--module-path", "-p", "module path specification"},
    {"--upgrade-module-path", NULL, "module path specification"},
    {"--add-modules", NULL, "modules to be specified"},
    {"--limit-modules", NULL, "modules to be specified"},
    {"--add-exports", NULL, "modules to be specified"},
    {"--add-opens", NULL, "modules to be specified"},
    {"--add-reads", NULL, "modules to be specified"},
    {"--patch-module", NULL, "modules to be specified"},
    {"--enable-native-access", NULL, "modules to be specified"},
};

static bool parse_value_option(Parser *parser, const char *word) {
    FOR_EACH(option, value_options) {
        const char *value = text_after(word, option->name);
        if (value && *value == '=') {
            value++;
        } else if (text_is(word, option->name) || (option->short_name && text_is(word, option->short_name))) {
            value = arguments_take(parser->arguments).text;
            if (!value || *value == '-')
                fail("Error: %s requires %s", word, option->what);
        } else {
            continue;
        }
        if (option->apply)
            option->apply(parser, value);
        else
            add_vm_option(parser, text_format("%s=%s", option->name, value));
        return true;
    }
    return false;
}

/* These answer a question, and the words after them are not read. */
static const struct Question {
    const char *name;
    Action action;
} questions[] = {
    {"-version", ACTION_VERSION},
    {"--version", ACTION_VERSION},
    {"-fullversion", ACTION_FULL_VERSION},
    {"--full-version", ACTION_FULL_VERSION},
    {"-help", ACTION_HELP},
    {"--help", ACTION_HELP},
    {"-h", ACTION_HELP},
    {"-?", ACTION_HELP},
    {"-X", ACTION_EXTRA_HELP},
    {"--help-extra", ACTION_EXTRA_HELP},
};

static bool parse_question(Parser *parser, const char *word) {
    FOR_EACH(question, questions) {
        if (text_is(word, question->name)) {
            forbid_in_environment(parser);
            parser->line.action = question->action;
            parser->line.prints_to_stdout = word[1] == '-';
            parser->is_done = true;
            return true;
        }
    }
    return false;
}

static const struct Synonym {
    const char *name, *vm_option;
} synonyms[] = {
    {"--show-module-resolution", "-Djdk.module.showModuleResolution=true"},
    {"-Xdiag", "-Dsun.java.launcher.diag=true"},
    {"-verbosegc", "-verbose:gc"},
    {"-debug", "-Xdebug"},
    {"-noclassgc", "-Xnoclassgc"},
    {"-verify", "-Xverify:all"},
    {"-verifyremote", "-Xverify:remote"},
    {"-noverify", "-Xverify:none"},
};

/* A malformed size is left for the VM to report. */
static void note_size(const char *option, const char *prefix, uint64_t *size) {
    const char *text = text_after(option, prefix);
    if (text && !option_text_size(text, size))
        *size = 0;
}

static void parse_vm_option(Parser *parser, const char *word) {
    FOR_EACH(synonym, synonyms) {
        if (text_is(word, synonym->name))
            word = synonym->vm_option;
    }
    if (text_after(word, "-ss") || text_after(word, "-ms") || text_after(word, "-mx"))
        word = text_format("-X%s", word + 1);
    note_size(word, "-Xss", &parser->line.stack_size);
    note_size(word, "-Xms", &parser->line.initial_heap_size);
    note_size(word, "-Xmx", &parser->line.max_heap_size);
    add_vm_option(parser, word);
}

static bool parse_vm_choice(Parser *parser, const char *word) {
    word = text_after(word, "-J") ?: word;
    const char *alternative = text_after(word, "-XXaltjvm=");
    if (!alternative && !jvm_cfg_find(parser->cfg, word))
        return false;
    parser->line.alternative_vm = alternative;
    parser->line.vm_option = alternative ? NULL : word;
    return true;
}

static void parse_option(Parser *parser, const char *word) {
    CommandLine *line = &parser->line;
    if (parse_vm_choice(parser, word) || parse_value_option(parser, word) || parse_question(parser, word))
        return;
    if (text_is(word, "-jar")) {
        set_mode(parser, LAUNCH_JAR);
    } else if (text_is(word, "-showversion") || text_is(word, "--show-version")) {
        line->shows_version = true;
        line->prints_to_stdout = word[1] == '-';
    } else if (text_is(word, "-XshowSettings") || text_after(word, "-XshowSettings:")) {
        line->settings_option = word;
    } else if (text_is(word, "--dry-run")) {
        forbid_in_environment(parser);
        line->action = ACTION_DRY_RUN;
    } else if (text_is(word, "--list-modules")) {
        line->action = ACTION_LIST_MODULES;
    } else if (text_is(word, "--validate-modules")) {
        line->action = ACTION_VALIDATE_MODULES;
        add_vm_option(parser, "-Djdk.module.validation=true");
    } else if (text_is(word, "--disable-@files")) {
        parser->arguments->files_disabled = true;
    } else if (text_after(word, "-splash:")) {
        fputs("Warning: Lungo shows no splash screen\n", stderr);
    } else {
        parse_vm_option(parser, word);
    }
}

static void set_target(Parser *parser, const char *word) {
    if (parser->current.from_environment)
        fail("Error: Cannot specify main class in environment variable " OPTIONS_VARIABLE);
    CommandLine *line = &parser->line;
    parser->is_done = true;
    if (line->action == ACTION_DESCRIBE_MODULE)
        return;
    if (line->mode == LAUNCH_CLASS && text_ends_with(word, ".java") && access(word, F_OK) == 0)
        line->mode = LAUNCH_SOURCE;
    if (line->mode == LAUNCH_SOURCE)
        arrput(line->program_arguments, word);
    line->target = word;
}

static void add_program_options(Parser *parser) {
    CommandLine *line = &parser->line;
    if (line->mode == LAUNCH_JAR && !line->target)
        fail("Error: -jar requires jar file specification");
    if (line->mode == LAUNCH_JAR)
        add_vm_option(parser, text_format("-Djava.class.path=%s", line->target));
    if (line->mode == LAUNCH_SOURCE) {
        line->target = source_launcher;
        add_vm_option(parser, "--add-modules=ALL-DEFAULT");
    }
    if (!line->target)
        return;
    arguments_take_rest(parser->arguments, &line->program_arguments);
    add_vm_option(parser,
                  text_format("-Dsun.java.command=%s%s%s", line->target, line->program_arguments ? " " : "",
                              words_join(line->program_arguments, ' ')));
}

CommandLine command_line_parse(Arguments *arguments, const JvmCfg *cfg) {
    Parser parser = {.line = {.mode = LAUNCH_CLASS}, .arguments = arguments, .cfg = cfg};
    if (is_tracing())
        add_vm_option(&parser, "-Dsun.java.launcher.diag=true");
    const char *class_path = getenv("CLASSPATH");
    if (class_path)
        set_class_path(&parser, class_path);

    while (!parser.is_done && (parser.current = arguments_take(arguments)).text) {
        if (parser.current.text[0] == '-')
            parse_option(&parser, parser.current.text);
        else
            set_target(&parser, parser.current.text);
    }

    if (parser.line.action == ACTION_RUN || parser.line.action == ACTION_DRY_RUN)
        add_program_options(&parser);
    add_vm_option(&parser, "-Dsun.java.launcher=SUN_STANDARD");
    return parser.line;
}
