/* lib/jvm.cfg: the options that choose a VM. That file explains its own format. */
#pragma once

typedef enum VmRule { VM_KNOWN, VM_ALIASED_TO, VM_WARN, VM_IGNORE, VM_ERROR } VmRule;

typedef struct VmEntry {
    char *option; /* "-server" */
    VmRule rule;
    char *alias; /* For VM_ALIASED_TO. */
} VmEntry;

/* Both are stb_ds arrays. A line that makes no sense gives a complaint and no entry. */
typedef struct JvmCfg {
    VmEntry *entries;
    char **complaints;
} JvmCfg;

JvmCfg jvm_cfg_parse(const char *text);
void jvm_cfg_free(JvmCfg *cfg);

/* The first entry for this option, or NULL. */
const VmEntry *jvm_cfg_find(const JvmCfg *cfg, const char *option);

/* `message` is a warning if there is a `name`, and otherwise the error. It is released with free(). */
typedef struct VmChoice {
    const char *name; /* "server" */
    char *message;
} VmChoice;

/* Follows the rules from `option`, or from the first entry if that is NULL. */
VmChoice jvm_cfg_choose(const JvmCfg *cfg, const char *option);
