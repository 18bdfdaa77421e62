#include "vm/options/properties.h"

#include "vm/support/containers.h"

/* Not a map: there are few, and a lookup in a map would write to it. */
static Property *properties;

static Property *find(const char *name) {
    for (ptrdiff_t i = 0; i < arrlen(properties); i++) {
        if (strcmp(properties[i].key, name) == 0)
            return &properties[i];
    }
    return NULL;
}

void property_set(const char *name, const char *value) {
    char *copy = strdup(value);
    Property *known = find(name);
    if (known) {
        free(known->value);
        known->value = copy;
    } else {
        arrput(properties, ((Property){strdup(name), copy}));
    }
}

void property_append_path(const char *name, const char *path) {
    const char *earlier = property_get(name);
    char *joined = earlier ? format_text("%s:%s", earlier, path) : strdup(path);
    property_set(name, joined);
    free(joined);
}

const char *property_get(const char *name) {
    const Property *property = find(name);
    return property ? property->value : NULL;
}

const Property *properties_all(size_t *count) {
    *count = arrlenu(properties);
    return properties;
}
