/* Takes the launcher's own options out of the command line, and gives the rest the form that the VM reads. */
#include "launcher/command_line.h"

#include "launcher/class_path.h"
#include "launcher/support.h"
#include "vm/support/jdk_release.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SOURCE_LAUNCHERS "jdk.compiler/com.sun.tools.javac.launcher."

typedef struct Parser {
    CommandLine *line;
    Arguments *arguments;
    const JvmCfg *cfg;
    Argument current;
    bool is_done, has_class_path;
} Parser;

/* A malformed size is left for the VM to report. */
static void note_size(const char *option, const char *prefix, uint64_t *size) {
    const char *text = text_after(option, prefix);
    if (text && !option_text_size(text, size))
        *size = 0;
}

/* Takes over `option`. */
static void add_made_option(Parser *parser, char *option) {
    note_size(option, "-Xss", &parser->line->stack_size);
    note_size(option, "-Xms", &parser->line->initial_heap_size);
    note_size(option, "-Xmx", &parser->line->max_heap_size);
    if (text_after(option, "-Djava.class.path="))
        parser->has_class_path = true;
    arrput(parser->line->vm_options, option);
}

static void add_vm_option(Parser *parser, const char *option) {
    add_made_option(parser, strdup(option));
}

/* An option that names the program, or prevents it from running, would do so for every command. */
static void require_typed(const Parser *parser) {
    const Argument *word = &parser->current;
    if (word->setting)
        fail("Error: Option %s%s%s is not allowed in %s", word->text, word->file ? " in @" : "",
             word->file ?: "", word->setting);
}

static void set_mode(Parser *parser, LaunchMode mode) {
    require_typed(parser);
    if (parser->line->mode == LAUNCH_SOURCE)
        fail("Error: Option %s is not allowed with --source", parser->current.text);
    parser->line->mode = mode;
}

static void set_class_path(Parser *parser, const char *path) {
    char *expanded = class_path_expand(path);
    add_made_option(parser, text_format("-Djava.class.path=%s", expanded));
    free(expanded);
}

static void set_main_module(Parser *parser, const char *target) {
    set_mode(parser, LAUNCH_MODULE);
    add_made_option(parser, text_format("-Djdk.module.main=%.*s", (int)strcspn(target, "/"), target));
    parser->line->target = target;
    parser->is_done = true;
}

static void set_described_module(Parser *parser, const char *name) {
    parser->line->action = ACTION_DESCRIBE_MODULE;
    parser->line->target = name;
}

static void set_source_version(Parser *parser, const char *version) {
    parser->line->mode = LAUNCH_SOURCE;
    add_made_option(parser, text_format("-Djdk.internal.javac.source=%s", version));
}

static void ask(Parser *parser, Action action) {
    require_typed(parser);
    CommandLine *line = parser->line;
    bool asks_of_modules = line->action == ACTION_LIST_MODULES || line->action == ACTION_DESCRIBE_MODULE;
    if (action != ACTION_VERSION || !asks_of_modules)
        line->action = action;
    parser->is_done = true;
}

/* `value` is what was attached to the option, if anything. Only a class path may be empty. */
static const char *take_value(Parser *parser, const Option *option, const char *value) {
    if (!value) {
        value = arguments_take(parser->arguments).text;
        if (value && *value == '-')
            value = NULL;
    }
    if (!value || (!*value && option->effect != EFFECT_CLASS_PATH))
        fail("Error: %s requires %s", parser->current.text, option->needs);
    return value;
}

static void apply(Parser *parser, const Option *option, const char *value) {
    CommandLine *line = parser->line;
    const char *word = parser->current.text;
    switch (option->effect) {
    case EFFECT_SYNONYM: add_made_option(parser, text_format("%s%s", option->vm_option, value ?: "")); break;
    case EFFECT_MODULE_SETTING: add_made_option(parser, text_format("%s=%s", option->names[0], value)); break;
    case EFFECT_QUESTION:
        ask(parser, option->action);
        line->prints_to_stdout = word[1] == '-';
        break;
    case EFFECT_ACTION:
        if (option->action == ACTION_DRY_RUN)
            require_typed(parser);
        line->action = option->action;
        if (option->vm_option)
            add_vm_option(parser, option->vm_option);
        break;
    case EFFECT_CLASS_PATH: set_class_path(parser, value); break;
    case EFFECT_JAR:
        set_mode(parser, LAUNCH_JAR);
        if (!arguments_remain(parser->arguments))
            fail("Error: -jar requires jar file specification");
        break;
    case EFFECT_MAIN_MODULE: set_main_module(parser, value); break;
    case EFFECT_SOURCE: set_source_version(parser, value); break;
    case EFFECT_DESCRIBE_MODULE: set_described_module(parser, value); break;
    case EFFECT_SHOW_VERSION:
        line->shows_version = true;
        line->prints_to_stdout = word[1] == '-';
        break;
    case EFFECT_SHOW_SETTINGS: line->settings_option = word; break;
    case EFFECT_DISABLE_FILES: parser->arguments->files_disabled = true; break;
    case EFFECT_SPLASH: fputs("Warning: Lungo shows no splash screen\n", stderr); break;
    default: add_vm_option(parser, word);
    }
}

static bool parse_vm_choice(Parser *parser, const char *word) {
    word = text_after(word, "-J") ?: word;
    const char *alternative = text_after(word, "-XXaltjvm=");
    if (!alternative && !jvm_cfg_find(parser->cfg, word))
        return false;
    parser->line->alternative_vm = alternative;
    parser->line->vm_option = alternative ? NULL : word;
    return true;
}

static void parse_option(Parser *parser, const char *word) {
    if (parse_vm_choice(parser, word))
        return;
    const char *value;
    const Option *option = option_find(word, &value);
    if (option)
        apply(parser, option, option->needs ? take_value(parser, option, value) : value);
    else
        add_vm_option(parser, word);
}

static void set_target(Parser *parser, const char *word) {
    if (parser->current.setting)
        fail("Error: Cannot specify main class in %s", parser->current.setting);
    CommandLine *line = parser->line;
    parser->is_done = true;
    if (line->action == ACTION_DESCRIBE_MODULE)
        return;
    if (line->mode == LAUNCH_CLASS && !parser->has_class_path)
        set_class_path(parser, ".");
    if (line->mode == LAUNCH_CLASS && text_ends_with(word, ".java") && access(word, F_OK) == 0)
        line->mode = LAUNCH_SOURCE;
    if (line->mode == LAUNCH_SOURCE)
        arrput(line->program_arguments, word);
    line->target = word;
}

static void use_source_launcher(Parser *parser) {
    parser->line->target = jdk_release >= 25 ? SOURCE_LAUNCHERS "SourceLauncher" : SOURCE_LAUNCHERS "Main";
    add_vm_option(parser, "--add-modules=ALL-DEFAULT");
    if (jdk_release >= 25)
        add_vm_option(parser, "-Dsun.java.launcher.mode=source");
}

static void add_program_options(Parser *parser) {
    CommandLine *line = parser->line;
    if (line->mode == LAUNCH_JAR)
        add_made_option(parser, text_format("-Djava.class.path=%s", line->target));
    if (line->mode == LAUNCH_SOURCE)
        use_source_launcher(parser);
    char *words = words_join(line->program_arguments, ' ');
    add_made_option(parser, text_format("-Dsun.java.command=%s%s%s", line->target,
                                        line->program_arguments ? " " : "", words));
    free(words);
}

void command_line_parse(CommandLine *line, Arguments *arguments, const JvmCfg *cfg) {
    *line = (CommandLine){.mode = LAUNCH_CLASS};
    Parser parser = {.line = line, .arguments = arguments, .cfg = cfg};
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

    trace("\tFirst application arg index: %d", arguments->taken_count + 1);
    arguments_take_rest(arguments, &line->program_arguments);

    bool has_program = line->target || line->mode == LAUNCH_SOURCE;
    if (has_program && (line->action == ACTION_RUN || line->action == ACTION_DRY_RUN))
        add_program_options(&parser);
    add_vm_option(&parser, "-Dsun.java.launcher=SUN_STANDARD");
}
