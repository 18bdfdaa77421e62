#include "vm/options/flag_option.h"

#include "vm/options/foreign_flags.h"
#include "vm/options/one_option.h"
#include "vm/options/option_text.h"
#include "vm/support/embedder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* HotSpot's flags on which someone may rely when things go wrong. */
static struct Promise {
    const char *flag, *lack;
    bool is_made;
} promises[] = {
    {"StartFlightRecording", "has no flight recorder"},
    {"AbortVMOnException", "does not watch for exceptions"},
    {"AbortVMOnSafepointTimeout", "does not time its pauses out"},
    {"AbortVMOnVMOperationTimeout", "does not time its pauses out"},
    {"SelfDestructTimer", "sets no such timer"},
};

static void note_promise(const char *name, bool is_made) {
    for (size_t i = 0; i < COUNT_OF(promises); i++) {
        if (text_is(promises[i].flag, name))
            promises[i].is_made = is_made;
    }
}

void flag_options_warn_of_promises(void) {
    for (size_t i = 0; i < COUNT_OF(promises); i++) {
        if (promises[i].is_made)
            vm_warn("%s has no effect: Lungo %s", promises[i].flag, promises[i].lack);
    }
}

static FlagForm form_of(const Flag *flag) {
    return flag->type == FLAG_Bool ? FORM_SWITCH : FORM_SETTING;
}

/* Levenshtein's distance, whatever the case. `name` is the first `length` characters. */
static size_t edit_distance(const char *typed, const char *name, size_t length) {
    size_t row[length + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (tolower((unsigned char)*typed) != tolower(name[i - 1]));
            diagonal = row[i];
            row[i] = MIN(replaced, MIN(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

typedef struct Nearest {
    const char *name;
    size_t length, distance;
    FlagForm form;
} Nearest;

static void consider(Nearest *nearest, const char *typed, const char *name, FlagForm form) {
    size_t length = strcspn(name, " ");
    size_t distance = edit_distance(typed, name, length);
    if (distance < nearest->distance)
        *nearest = (Nearest){name, length, distance, form};
}

/* Offers none if more than half of what was typed would have to change. */
static void offer_nearest(const char *typed) {
    Nearest nearest = {.distance = strlen(typed) / 2 + 1};
    for (size_t i = 0; i < flag_count; i++)
        consider(&nearest, typed, flag_table[i].name, form_of(&flag_table[i]));
    for (FlagForm form = FORM_SWITCH; form <= FORM_SETTING; form++) {
        for (const char *name = foreign_flag_names(form); *name; name = strchr(name, ' ') + 1)
            consider(&nearest, typed, name, form);
    }
    if (nearest.name)
        fprintf(vm_stderr(),
                nearest.form == FORM_SWITCH ? "Did you mean '(+/-)%.*s'?\n"
                                            : "Did you mean '%.*s=<value>'?\n",
                (int)nearest.length, nearest.name);
}

/* `name` is the flag's name within `text`. */
static bool apply_named(const char *text, const char *name, FlagOrigin origin, bool may_be_unknown) {
    Flag *flag = flag_find(name);
    FlagForm form = flag ? form_of(flag) : foreign_flag_form(name);
    bool has_sign = *text == '+' || *text == '-';
    const char *unsigned_text = text + has_sign;
    if (form == FORM_UNKNOWN) {
        if (!may_be_unknown) {
            option_refuse("Unrecognized VM option '%s'", unsigned_text);
            offer_nearest(name);
        }
        return may_be_unknown;
    }
    if (form == FORM_SWITCH && !has_sign)
        return option_refuse("Missing +/- setting for VM option '%s'", text);
    if (form == FORM_SETTING && has_sign)
        return option_refuse("Unexpected +/- setting in VM option '%s'", unsigned_text);

    const char *after_name = unsigned_text + strlen(name);
    const char *value = *after_name ? after_name + 1 : *text == '+' ? "true" : "false";
    bool is_well_formed = form == FORM_SWITCH ? !*after_name : *after_name;
    if (!is_well_formed || (flag && !flag_set(flag, value, origin)))
        return option_refuse("Improperly specified VM option '%s'", unsigned_text);
    note_promise(name, *text != '-');
    return true;
}

bool flag_option_apply(const char *text, FlagOrigin origin, bool may_be_unknown) {
    const char *start = text + (*text == '+' || *text == '-');
    /* The flight recorder's settings are written with a colon. */
    char *name = strndup(start, strcspn(start, "=:"));
    bool is_applied = apply_named(text, name, origin, may_be_unknown);
    free(name);
    return is_applied;
}
