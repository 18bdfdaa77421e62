/* What the boot archive knows of one release of the class library. Whatever these rows do not allow for
 * makes a run boot without an archive, and -Xlog:cds+heap says what it was. */
#pragma once

#include "vm/link/member.h"

typedef struct FieldName {
    const char *class, *name;
} FieldName;

/* Each list ends with a NULL. A name that ends with '*' stands for all that start so. */
typedef struct Recipe {
    const char *name;
    const char *const *ignored_properties; /* Are acted on after the archived objects have been made. */
    const char *const *key_properties;     /* Each of their values has an archive of its own. */
    const FieldName *roots; /* Static fields in which the library looks for archived objects. */
    bool holds_layer;
} Recipe;

typedef enum TableKind {
    TABLE_CHAINED, /* A power of two of buckets, whose nodes have the fields `hash`, `key` and `next`. */
    TABLE_PROBED,  /* Linear probing, from the hash modulo the number of entries. */
} TableKind;

typedef struct TableLayout {
    FieldName array;
    TableKind kind;
    const char *node_class;  /* Of a chained table. */
    uint32_t node_hash_mask; /* The same. */
    int32_t entry_length;    /* Of a probed table: its elements for each entry, the key first. */
} TableLayout;

typedef struct ArchiveRules {
    const Recipe *recipes;                /* The first that allows a run's properties is used. */
    const char *const *module_properties; /* Those that a recipe must allow. */

    const char *const *archived_classes;
    const FieldName *omitted_fields; /* Are restored as zero. */
    /* An object in a static field of one of these classes, or of an enum, is not archived. Each run takes it
     * from that field, so it keeps its identity. */
    const char *const *constant_holders;
    /* The only other static fields that may hold an archived object. */
    const FieldName *other_holders;

    const char *const *replaced_classes; /* Only make what is archived, so later runs do not load them. */

    const TableLayout *tables;
    const char *const *stable_keys; /* Classes whose hashCode uses no identity hash. */

    /* With a layer. */
    FieldName boot_layer;
    const char *layer_holder;              /* Its static `archive` method takes the layer. */
    const char *layer_checker;             /* Asserts that there are no key properties. */
    const char *const *removed_properties; /* The library removes them while it resolves modules. */
    const char *const *warning_modules;    /* It prints a warning when it resolves one. */
} ArchiveRules;

extern const ArchiveRules archive_rules;

bool name_is_listed(const char *const *list, const char *name);
bool field_is_listed(const FieldName *list, const Field *field);

/* NULL if the boot loader has not loaded the class, or it has no such field. */
const Field *field_if_loaded(FieldName name);
