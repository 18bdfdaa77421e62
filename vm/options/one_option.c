#include "vm/options/one_option.h"

#include "vm/options/agent_options.h"
#include "vm/options/assertions.h"
#include "vm/options/flag_option.h"
#include "vm/options/log_options.h"
#include "vm/options/option_table.h"
#include "vm/options/option_text.h"
#include "vm/options/properties.h"
#include "vm/support/containers.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/log/settings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_unsupported(const char *option, const char *reason) {
    return option_refuse("%s is not supported; %s", option, reason);
}

static bool apply_settings(const Option *row, FlagOrigin origin) {
    for (int i = 0; i < MAX_OPTION_SETTINGS && row->settings[i]; i++) {
        if (!flag_option_apply(row->settings[i], origin, false))
            return false;
    }
    return true;
}

static bool set_size(const SizeRule *rule, const char *text, FlagOrigin origin) {
    uint64_t size;
    if (!option_text_size(text, &size) || size < rule->least)
        return false;
    if (!rule->flag)
        return true;
    char *units = format_text("%" PRIu64, size / rule->unit + (size % rule->unit != 0));
    bool is_set = flag_set(flag_find(rule->flag), units, origin);
    free(units);
    return is_set;
}

/* Released with free(). */
static char *next_numbered_name(const char *property) {
    for (int number = 0;; number++) {
        char *name = format_text("%s.%d", property, number);
        if (!property_get(name))
            return name;
        free(name);
    }
}

static bool apply_module_setting(const Option *row, const char *value) {
    if (text_is(row->names[0], "--patch-module") && !strchr(value, '='))
        return option_refuse("Missing '=' in --patch-module specification");
    char *name = row->is_numbered ? next_numbered_name(row->property) : strdup(row->property);
    property_set(name, value);
    free(name);
    return true;
}

/* What to use for a mechanism that Java 9 removed, or NULL if the property asks for none. */
static const char *replacement_of(const char *name, const char *value) {
    /* Start scripts leave these empty quotes behind. */
    if (!*value || text_is(value, "\"\""))
        return NULL;
    if (text_is(name, "java.ext.dirs"))
        return "use -classpath";
    return text_is(name, "java.endorsed.dirs") ? "use --upgrade-module-path" : NULL;
}

static bool apply_property(const char *option, const char *text) {
    size_t length = strcspn(text, "=");
    char *name = strndup(text, length);
    const char *value = text[length] ? text + length + 1 : "";
    const char *replacement = replacement_of(name, value);
    if (option_table_has_property(name) || text_is(name, BOOT_PATH_PROPERTY))
        vm_warn("Ignoring -D%s; that property is reserved for internal use", name);
    else if (!replacement)
        property_set(name, value);
    free(name);
    return !replacement || refuse_unsupported(option, replacement);
}

static bool apply_choice(const Option *row, const char *value) {
    if (!text_lists(row->operand, '|', value))
        return option_refuse("Value specified to %.*s not recognized: '%s'", (int)strcspn(row->names[0], "="),
                             row->names[0], value);
    property_set(row->property, value);
    return true;
}

static bool apply_agent(const char *option, const char *value) {
    agent_options_add(option, value);
    const char *ignored;
    return !text_is(arrlast(agent_options).library, INSTRUMENTATION_LIBRARY) ||
           apply_module_setting(option_find("--add-modules", &ignored), "java.instrument");
}

/* Only the launcher takes a value from the next word. */
static const Option *find_row(const char *option, const char **attached) {
    const Option *row = option_find(option, attached);
    if (*attached)
        return row;
    *attached = "";
    return row && row->needs ? NULL : row;
}

bool option_apply(const char *option, FlagOrigin origin, bool may_be_unknown) {
    const char *attached;
    const Option *row = find_row(option, &attached);
    switch (row ? row->effect : EFFECT_ELSEWHERE) {
    case EFFECT_FLAG: return flag_option_apply(attached, origin, may_be_unknown);
    case EFFECT_SETTINGS: return apply_settings(row, origin);
    case EFFECT_SIZE:
        return set_size(&row->size, attached, origin) ||
               option_refuse("Invalid %s: %s", row->size.what, option);
    case EFFECT_MODULE_SETTING: return apply_module_setting(row, attached);
    case EFFECT_PROPERTY: return apply_property(option, attached);
    case EFFECT_CHOICE: return apply_choice(row, attached);
    case EFFECT_BOOT_CLASS_PATH: property_append_path(BOOT_PATH_PROPERTY, attached); return true;
    case EFFECT_USER_ASSERTIONS:
        assertions_add_rule(text_after(attached, ":") ?: "", text_after(option, "-e"));
        return true;
    case EFFECT_SYSTEM_ASSERTIONS: assertions.system_default = text_after(option, "-e"); return true;
    case EFFECT_LOG: return log_option_apply(attached);
    case EFFECT_VERBOSE: log_to_stdout(row->selections); return true;
    case EFFECT_GC_FILE: log_option_set_gc_file(attached); return true;
    case EFFECT_AGENT: return apply_agent(option, attached);
    case EFFECT_NONE: return true;
    case EFFECT_WARNED: vm_warn("Ignoring option %s; %s", option, row->reason); return true;
    case EFFECT_REFUSED: return refuse_unsupported(option, row->reason);
    case EFFECT_EXITS: vm_warn("%s does nothing: %s", option, row->reason); vm_give_up(EXIT_SUCCESS);
    default: return may_be_unknown || option_refuse("Unrecognized option: %s", option);
    }
}
