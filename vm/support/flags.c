/* The flags' values, and their conversion from and to text. */
#include "vm/support/flags.h"

#include "vm/options/option_text.h"
#include "vm/support/fatal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AS_DEFAULT(type, name, member, initial, help) .member = initial,
Flags flags = {VM_FLAGS(AS_DEFAULT)};

#define AS_ROW(type, name, member, initial, help) {#name, FLAG_##type, &flags.member, help},
Flag flag_table[] = {VM_FLAGS(AS_ROW)};
const size_t flag_count = COUNT_OF(flag_table);

Flag *flag_find(const char *name) {
    for (size_t i = 0; i < flag_count; i++) {
        if (strcmp(flag_table[i].name, name) == 0)
            return &flag_table[i];
    }
    return NULL;
}

static bool store_value(const Flag *flag, const char *text) {
    uint64_t size;
    switch (flag->type) {
    case FLAG_Bool:
        if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
            return false;
        *(FlagBool *)flag->value = text[0] == 't';
        return true;
    case FLAG_Int:
        /* The one negative value is -1, by which some flags ask for a default. */
        if (strcmp(text, "-1") == 0)
            size = UINT64_MAX;
        else if (!option_text_size(text, &size) || size > INT32_MAX)
            return false;
        *(FlagInt *)flag->value = (FlagInt)size;
        return true;
    case FLAG_Size:
        if (!option_text_size(text, &size))
            return false;
        *(FlagSize *)flag->value = size;
        return true;
    case FLAG_Real: {
        char *end;
        double number = strtod(text, &end);
        if (end == text || *end || !isfinite(number) || number < 0)
            return false;
        *(FlagReal *)flag->value = number;
        return true;
    }
    case FLAG_Text: *(FlagText *)flag->value = strdup(text); return true;
    case FLAG_List: {
        FlagList *list = flag->value;
        *list = *list ? format_text("%s\n%s", *list, text) : strdup(text);
        return true;
    }
    }
    return false;
}

bool flag_set(Flag *flag, const char *text, FlagOrigin origin) {
    if (!store_value(flag, text))
        return false;
    flag->origin = origin;
    return true;
}

char *flag_value_text(const Flag *flag) {
    switch (flag->type) {
    case FLAG_Bool: return strdup(*(FlagBool *)flag->value ? "true" : "false");
    case FLAG_Int: return format_text("%" PRId64, *(FlagInt *)flag->value);
    case FLAG_Size: return format_text("%" PRIu64, *(FlagSize *)flag->value);
    case FLAG_Real: return format_text("%f", *(FlagReal *)flag->value);
    case FLAG_Text:
    case FLAG_List: return strdup(*(FlagText *)flag->value ?: "");
    }
    return NULL;
}

static int compare_names(const void *one, const void *other) {
    return strcmp(((const Flag *)one)->name, ((const Flag *)other)->name);
}

static void print_flag(const Flag *flag, FILE *out) {
    static const char *const type_names[] = {
        [FLAG_Bool] = "bool",   [FLAG_Int] = "intx",   [FLAG_Size] = "size_t",
        [FLAG_Real] = "double", [FLAG_Text] = "ccstr", [FLAG_List] = "ccstrlist",
    };
    static const char *const origin_names[] = {
        [FLAG_FROM_DEFAULT] = "default",         [FLAG_FROM_COMMAND_LINE] = "command line",
        [FLAG_FROM_ENVIRONMENT] = "environment", [FLAG_FROM_ERGONOMICS] = "ergonomic",
        [FLAG_FROM_BEAN] = "management",         [FLAG_FROM_TOOL] = "attach",
    };
    /* Each line of a list has a row of its own. */
    char *value = flag_value_text(flag), *rest = value;
    for (const char *line; (line = strsep(&rest, "\n"));)
        fprintf(out, "%9s %-39s %2s %-30s %20s {%s}\n", type_names[flag->type], flag->name,
                line == value ? "=" : "+=", line, "{product}", origin_names[flag->origin]);
    free(value);
}

void flags_print(FILE *out) {
    Flag sorted[COUNT_OF(flag_table)];
    memcpy(sorted, flag_table, sizeof sorted);
    qsort(sorted, flag_count, sizeof *sorted, compare_names);
    fputs("[Global flags]\n", out);
    for (size_t i = 0; i < flag_count; i++)
        print_flag(&sorted[i], out);
    fflush(out);
}
