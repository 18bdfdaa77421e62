#include "vm/options/assertions.h"

#include "vm/options/option_text.h"
#include "vm/support/containers.h"

Assertions assertions;

void assertions_add_rule(const char *pattern, bool is_enabled) {
    if (!*pattern) {
        assertions.user_default = is_enabled;
        return;
    }
    AssertionRule rule = {strdup(pattern), is_enabled};
    for (char *slash = rule.name; (slash = strchr(slash, '/'));)
        *slash = '.';
    if (text_ends_with(pattern, "...")) {
        rule.name[strlen(pattern) - strlen("...")] = '\0';
        arrput(assertions.packages, rule);
    } else {
        arrput(assertions.classes, rule);
    }
}

static const AssertionRule *last_rule(const AssertionRule *rules, const char *name, size_t length) {
    for (ptrdiff_t i = arrlen(rules) - 1; i >= 0; i--) {
        if (strlen(rules[i].name) == length && memcmp(rules[i].name, name, length) == 0)
            return &rules[i];
    }
    return NULL;
}

bool assertions_are_enabled(const char *class_name, bool is_system_class) {
    size_t length = strlen(class_name);
    const AssertionRule *rule = last_rule(assertions.classes, class_name, length);
    if (!rule && !strchr(class_name, '.'))
        rule = last_rule(assertions.packages, "", 0);
    for (const char *dot; !rule && (dot = memrchr(class_name, '.', length));) {
        length = (size_t)(dot - class_name);
        rule = last_rule(assertions.packages, class_name, length);
    }
    if (rule)
        return rule->is_enabled;
    return is_system_class ? assertions.system_default : assertions.user_default;
}
