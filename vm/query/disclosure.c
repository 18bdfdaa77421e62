#include "vm/query/disclosure.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classlib_hooks.h"
#include "vm/link/loader.h"
#include "vm/support/containers.h"
#include "vm/support/prefix.h"

/* Offsets, shifts, modes and counts lie below this, and seeds and addresses above. */
enum { SMALL_LIMIT = 1 << 16 };

/* A literal is made from a class file alone, and so is whatever it leads to by fields that cannot change. */
static bool is_literal(const Query *query, Ref object) {
    for (ptrdiff_t i = 0; i < arrlen(query->literals); i++)
        if (query->literals[i] == object)
            return true;
    return false;
}

static void add_literal(Query *query, Ref object) {
    if (query->withholds_data && object && !is_literal(query, object))
        arrput(query->literals, object);
}

static bool is_named_under(const Class *class, const char *prefix) {
    return starts_with(class->name->text, prefix);
}

/* A species holds the arguments that the program has bound to a method handle. */
static bool is_plumbing(const Field *field) {
    const Class *holder = field->holder;
    if (!holder->loader->is_privileged || field_is_static(field))
        return holder->loader->is_privileged;
    if (is_named_under(holder, "java/lang/invoke/"))
        return !is_named_under(holder, "java/lang/invoke/BoundMethodHandle$Species") && !holder->is_hidden;
    return is_named_under(holder, "java/util/concurrent/atomic/") ||
           is_named_under(holder, "jdk/internal/foreign/layout/") ||
           (holder->name == SYMBOL("java/lang/String") && field->offset == classlib_layout.string_coder);
}

/* Species and operators. The lanes of a vector are in a class of another package. */
static bool describes_vectors(const Field *field) {
    return field->holder->loader->is_privileged && is_named_under(field->holder, "jdk/incubator/vector/");
}

static bool is_small(JavaType type, Value value) {
    int64_t number = type == TYPE_LONG ? value.j : value.i;
    return !type_is_floating(type) && number > -SMALL_LIMIT && number < SMALL_LIMIT;
}

static bool admits_part(Query *query, Ref whole, JavaType type, Value part) {
    if (!query->withholds_data || type == TYPE_BOOLEAN)
        return true;
    bool is_of_literal = is_literal(query, whole);
    if (type == TYPE_REFERENCE && is_of_literal)
        add_literal(query, part.ref);
    return type == TYPE_REFERENCE || is_of_literal;
}

bool disclosure_admits_field(Query *query, const Field *field, Ref holder, Value value) {
    /* A literal may lead to a Class, whose statics are the program's. */
    if (admits_part(query, field_is_static(field) ? 0 : holder, field->type, value) ||
        (is_plumbing(field) && is_small(field->type, value)) || describes_vectors(field))
        return true;
    bool is_worth_more_than_keeping = query->is_in_hot_loop && is_small(field->type, value);
    query->has_seen_data |= is_worth_more_than_keeping;
    return is_worth_more_than_keeping;
}

bool disclosure_admits_element(Query *query, Ref array, JavaType type, Value value) {
    return admits_part(query, array, type, value);
}

/* The length of a text is data, and that of a table is not. */
bool disclosure_admits_length(const Query *query, const Array *array) {
    JavaType type = object_class(&array->object)->element_type;
    bool is_text =
        (type == TYPE_BYTE || type == TYPE_CHAR) && __builtin_popcount((unsigned)array->length) != 1;
    return !query->withholds_data || !is_text || is_literal(query, ref_encode(array));
}

void disclosure_note_constant(Query *query, const ClassFile *file, unsigned index, Value value) {
    if (pool_tag(file, index) == JVM_CONSTANT_String)
        add_literal(query, value.ref);
}

void disclosure_note_call_site(Query *query, const ClassFile *file, unsigned index, const Object *appendix) {
    BootstrapMethod bootstrap = pool_bootstrap_method(file, pool_member(file, index).owner);
    PoolMember method = pool_member(file, pool_method_handle(file, bootstrap.handle_index).member_index);
    for (unsigned i = 0; i < bootstrap.argument_count; i++)
        if (pool_tag(file, read_u2(bootstrap.arguments + 2 * i)) == JVM_CONSTANT_Dynamic)
            return;
    if (pool_text(file, method.owner) == SYMBOL("java/lang/invoke/StringConcatFactory"))
        add_literal(query, ref_encode(appendix));
}
