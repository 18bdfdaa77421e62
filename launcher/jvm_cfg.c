#include "launcher/jvm_cfg.h"

#include "launcher/support.h"

#include <stdlib.h>

static const char blanks[] = " \t\r\f\v";

static const char *const rule_names[] = {
    [VM_KNOWN] = "KNOWN",   [VM_ALIASED_TO] = "ALIASED_TO", [VM_WARN] = "WARN",
    [VM_IGNORE] = "IGNORE", [VM_ERROR] = "ERROR",
};

static bool parse_rule(const char *name, VmRule *rule) {
    for (*rule = VM_KNOWN; *rule <= VM_ERROR; ++*rule) {
        if (text_is(name, rule_names[*rule]))
            return true;
    }
    return false;
}

/* Returns what is wrong with the line, or NULL. */
static const char *parse_line(JvmCfg *cfg, char *line) {
    char *rest;
    const char *option = strtok_r(line, blanks, &rest);
    if (!option || option[0] == '#')
        return NULL;
    if (option[0] != '-' || !option[1])
        return "No leading -";
    const char *rule_name = strtok_r(NULL, blanks, &rest);
    if (!rule_name)
        return "Missing VM type";
    VmRule rule;
    if (!parse_rule(rule_name, &rule))
        return "Unknown VM type";
    const char *alias = rule == VM_ALIASED_TO ? strtok_r(NULL, blanks, &rest) : NULL;
    if (rule == VM_ALIASED_TO && !alias)
        return "Missing alias";
    VmEntry entry = {.option = strdup(option), .rule = rule, .alias = alias ? strdup(alias) : NULL};
    arrput(cfg->entries, entry);
    return NULL;
}

JvmCfg jvm_cfg_parse(const char *text) {
    JvmCfg cfg = {0};
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n");
        char *line = strndup(text, length);
        const char *fault = parse_line(&cfg, line);
        free(line);
        if (fault)
            arrput(cfg.complaints, text_format("%s on line %d", fault, number));
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return cfg;
}

void jvm_cfg_free(JvmCfg *cfg) {
    for (ptrdiff_t i = 0; i < arrlen(cfg->entries); i++) {
        free(cfg->entries[i].option);
        free(cfg->entries[i].alias);
    }
    for (ptrdiff_t i = 0; i < arrlen(cfg->complaints); i++)
        free(cfg->complaints[i]);
    arrfree(cfg->entries);
    arrfree(cfg->complaints);
}

const VmEntry *jvm_cfg_find(const JvmCfg *cfg, const char *option) {
    for (ptrdiff_t i = 0; i < arrlen(cfg->entries); i++) {
        if (text_is(cfg->entries[i].option, option))
            return &cfg->entries[i];
    }
    return NULL;
}

VmChoice jvm_cfg_choose(const JvmCfg *cfg, const char *option) {
    if (arrlen(cfg->entries) == 0)
        return (VmChoice){.message = text_format("no known VMs (check for a corrupt jvm.cfg file)")};
    const char *first = cfg->entries[0].option;
    const char *warned = NULL;
    option = option ?: first;
    /* A chain with more steps than there are entries has met one of them twice. */
    for (ptrdiff_t step = 0; step < arrlen(cfg->entries); step++) {
        const VmEntry *entry = jvm_cfg_find(cfg, option);
        if (!entry)
            return (VmChoice){.message = text_format("Unable to resolve VM alias %s", option)};
        const char *name = entry->option + 1;
        if (entry->rule == VM_ERROR)
            return (VmChoice){.message = text_format("%s VM not supported", name)};
        if (entry->rule == VM_KNOWN && warned)
            return (VmChoice){name, text_format("%s VM not supported; %s VM will be used", warned, name)};
        if (entry->rule == VM_KNOWN)
            return (VmChoice){.name = name};
        if (entry->rule == VM_WARN)
            warned = name;
        option = entry->rule == VM_ALIASED_TO ? entry->alias : first;
    }
    return (VmChoice){.message = text_format("Corrupt jvm.cfg file; cycle in alias list")};
}
