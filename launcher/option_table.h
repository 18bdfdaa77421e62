/* The options of `java`, one row each. The parser and the help texts both read them. */
#pragma once

#include "launcher/command_line.h"

typedef enum Effect {
    EFFECT_ELSEWHERE,      /* The VM, jvm.cfg or the reader of argfiles gives it its meaning. */
    EFFECT_SYNONYM,        /* Stands for `vm_option`, with anything that is attached to it. */
    EFFECT_MODULE_SETTING, /* Goes to the VM as name=value. */
    EFFECT_QUESTION,       /* Sets `action`; the words after it are not read. */
    EFFECT_ACTION,         /* Sets `action`, and passes on `vm_option` if there is one. */
    EFFECT_CLASS_PATH,
    EFFECT_JAR,
    EFFECT_MAIN_MODULE,
    EFFECT_SOURCE,
    EFFECT_DESCRIBE_MODULE,
    EFFECT_SHOW_VERSION,
    EFFECT_SHOW_SETTINGS,
    EFFECT_DISABLE_FILES,
    EFFECT_SPLASH,
} Effect;

enum { MAX_OPTION_NAMES = 4 };

/* A row with no name is a heading. */
typedef struct Option {
    const char *names[MAX_OPTION_NAMES]; /* The first is the one that the VM knows. */
    const char *operand; /* As help shows it. Unless `needs` is set, it is attached to the name. */
    const char *help;    /* NULL keeps an old spelling out of the help. */
    Effect effect;
    const char *needs; /* What the next word, or the text after --name=, must be. */
    const char *vm_option;
    Action action;
} Option;

/* Those of --help, and of --help-extra. Each ends with a row of zeros. */
extern const Option common_options[], extra_options[];

static inline bool option_ends_table(const Option *option) {
    return !option->names[0] && !option->help;
}

/* The row for `word`, or NULL if the launcher itself does nothing about it. `attached` gets what follows
 * the name and any equals sign, or NULL if the word is the name alone. */
const Option *option_find(const char *word, const char **attached);
