/* The options of `java` and of the VM, one row each. The launcher's parser, the VM's and the help texts all
 * read them. The launcher is linked with this table too, so it refers to nothing of the VM. */
#pragma once

#include "vm/support/jdk_release.h"

#include <stdbool.h>
#include <stdint.h>

/* What the launcher does once it has read the command line. */
typedef enum Action {
    ACTION_RUN,
    ACTION_DRY_RUN,
    ACTION_VERSION,
    ACTION_FULL_VERSION,
    ACTION_HELP,
    ACTION_EXTRA_HELP,
    ACTION_LIST_MODULES,
    ACTION_DESCRIBE_MODULE,
    ACTION_VALIDATE_MODULES,
} Action;

typedef enum Effect {
    EFFECT_ELSEWHERE, /* Chooses a VM or names a file of options, and is gone before a row is looked for. */

    /* The launcher's. The VM does not know these options. */
    EFFECT_SYNONYM,  /* Stands for `vm_option`, with anything that is attached to it. */
    EFFECT_QUESTION, /* Sets `action`; the words after it are not read. */
    EFFECT_ACTION,   /* Sets `action`, and passes on `vm_option` if there is one. */
    EFFECT_CLASS_PATH,
    EFFECT_JAR,
    EFFECT_MAIN_MODULE,
    EFFECT_SOURCE,
    EFFECT_DESCRIBE_MODULE,
    EFFECT_SHOW_VERSION,
    EFFECT_SHOW_SETTINGS,
    EFFECT_DISABLE_FILES,
    EFFECT_SPLASH,

    EFFECT_MODULE_SETTING, /* Goes to the VM as name=value, and there sets `property`. */

    /* The VM's. The launcher passes these options on. */
    EFFECT_FLAG,     /* What is attached is the setting of a flag. */
    EFFECT_SETTINGS, /* Stands for `settings`. */
    EFFECT_SIZE,
    EFFECT_PROPERTY,
    EFFECT_CHOICE, /* What is attached is one of the words in `operand`, and sets `property`. */
    EFFECT_BOOT_CLASS_PATH,
    EFFECT_USER_ASSERTIONS,
    EFFECT_SYSTEM_ASSERTIONS,
    EFFECT_LOG,
    EFFECT_VERBOSE, /* Logs `selections` to standard output. */
    EFFECT_GC_FILE,
    EFFECT_AGENT,
    EFFECT_NONE,
    EFFECT_WARNED,  /* Ignored, for `reason`. */
    EFFECT_REFUSED, /* An error, for `reason`. */
    EFFECT_EXITS,   /* Asks for a job instead of a run, which is needless for `reason`. */
} Effect;

typedef struct SizeRule {
    const char *what;
    const char *flag; /* NULL if the size is only checked. */
    uint32_t unit, least;
} SizeRule;

enum { MAX_OPTION_NAMES = 4, MAX_OPTION_SETTINGS = 3 };

/* A row with no name is a heading. */
typedef struct Option {
    const char *names[MAX_OPTION_NAMES]; /* A module setting goes to the VM under the first. */
    const char *operand; /* As help shows it. Unless `needs` is set, it is attached to the name. */
    const char *help;    /* NULL keeps the option out of the help. */
    Effect effect;
    const char *needs; /* What the next word, or the text after --name=, must be. */
    union {            /* `effect` says which. */
        struct {
            const char *vm_option;
            Action action;
        };
        struct {
            const char *property;
            bool is_numbered; /* It may repeat, and sets property.0, property.1 and so on. */
        };
        const char *settings[MAX_OPTION_SETTINGS]; /* As they would follow -XX:. */
        SizeRule size;
        const char *reason;
        const char *selections;
    };
    int since; /* The first release that has it, or 0 if all do. */
} Option;

/* Those of --help, and of --help-extra. Each ends with a row of zeros. */
extern const Option common_options[], extra_options[];

static inline bool option_ends_table(const Option *option) {
    return !option->names[0] && !option->help;
}

static inline bool option_is_present(const Option *option) {
    return jdk_release >= option->since;
}

/* The first row for `word`, or NULL. `attached` gets what follows the name and any equals sign, or NULL if
 * the word is the name alone. */
const Option *option_find(const char *word, const char **attached);

/* Whether a module setting sets this property, or numbers it. */
bool option_table_has_property(const char *name);
