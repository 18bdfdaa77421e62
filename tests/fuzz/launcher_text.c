/* Fuzzes the launcher's parsers of text: each input is read as jvm.cfg, as options, and as an argfile
 * whose words are a command line. No file is opened. Manifests are read by the class library. */
#include "launcher/argfile.h"
#include "launcher/command_line.h"
#include "launcher/jvm_cfg.h"
#include "launcher/support.h"

#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static void choose(const JvmCfg *cfg, const char *option) {
    VmChoice choice = jvm_cfg_choose(cfg, option);
    assert(choice.name || choice.message);
    free(choice.message);
}

static void read_as_jvm_cfg(const char *text) {
    JvmCfg cfg = jvm_cfg_parse(text);
    choose(&cfg, NULL);
    if (arrlen(cfg.entries) > 0)
        choose(&cfg, arrlast(cfg.entries).option);
    jvm_cfg_free(&cfg);
}

static void words_free(char **words) {
    for (ptrdiff_t i = 0; i < arrlen(words); i++)
        free(words[i]);
    arrfree(words);
}

static char *quote_words(char **words) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (ptrdiff_t i = 0; i < arrlen(words); i++) {
        fputc('"', out);
        for (const char *at = words[i]; *at; at++) {
            if (strchr("\n\r\"\\", *at))
                fputc('\\', out);
            fputc(*at == '\n' ? 'n' : *at == '\r' ? 'r' : *at, out);
        }
        fputs("\" ", out);
    }
    fclose(out);
    return text;
}

static jmp_buf refusal;

/* The linker sends the launcher's calls of `fail` here. */
_Noreturn void leave_on_refusal(const char *format, ...) __asm__("__wrap_fail");

void leave_on_refusal(const char *format, ...) {
    longjmp(refusal, 1);
}

static bool parses(CommandLine *line, Arguments *arguments, const JvmCfg *cfg) {
    if (setjmp(refusal))
        return false;
    command_line_parse(line, arguments, cfg);
    return true;
}

static void read_as_command_line(char **words, const char *setting) {
    JvmCfg cfg = jvm_cfg_parse("-server KNOWN\n-client KNOWN\n");
    Arguments arguments = {0};
    /* A wildcard would list a folder. */
    for (ptrdiff_t i = 0; i < arrlen(words) && !strchr(words[i], '*'); i++)
        arguments_add(&arguments, (Argument){words[i], .setting = setting});
    CommandLine line;
    if (parses(&line, &arguments, &cfg)) {
        assert(!arguments_remain(&arguments));
        assert(line.action != ACTION_DESCRIBE_MODULE || line.target);
    }
    words_free(line.vm_options);
    arrfree(line.program_arguments);
    arrfree(arguments.list);
    jvm_cfg_free(&cfg);
}

/* Quoted again, the words must read the same. */
static void read_as_argfile(const char *text) {
    char **words = argfile_parse(text);
    char *quoted = quote_words(words);
    char **again = argfile_parse(quoted);
    assert(arrlen(again) == arrlen(words));
    for (ptrdiff_t i = 0; i < arrlen(words); i++)
        assert(text_is(again[i], words[i]));
    words_free(again);
    free(quoted);
    read_as_command_line(words, NULL);
    read_as_command_line(words, OPTIONS_VARIABLE);
    words_free(words);
}

static void read_as_options(char *text) {
    char *word;
    while (option_text_next_word(&text, &word) == WORD_FOUND) {
        uint64_t size;
        option_text_size(text_after(word, "-Xmx") ?: word, &size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    read_as_jvm_cfg(text);
    read_as_argfile(text);
    read_as_options(text);
    free(text);
    return 0;
}
