/* Fuzzes the launcher's parsers of text: each input is read as jvm.cfg, as an argfile and as options.
 * No file is opened. Manifests are read by the class library. */
#include "launcher/argfile.h"
#include "launcher/jvm_cfg.h"
#include "launcher/support.h"

#include <assert.h>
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
