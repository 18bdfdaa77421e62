#include "vm/link/fingerprint.h"

#include "vm/classfile/constant_pool.h"
#include "vm/link/loader.h"
#include "vm/link/member.h"

#include <stdatomic.h>

static bool is_digit(uint8_t byte) {
    return byte >= '0' && byte <= '9';
}

/* The library's names mean something to the compiler, which has intrinsics for some. */
static bool may_be_numbered(const Class *class) {
    return class->is_hidden || class->loader != &boot_loader;
}

static void add_without_digits(Digester *digester, Bytes text) {
    for (uint32_t start = 0, end = 0; end <= text.length; end++) {
        if (end < text.length && !is_digit(text.data[end]))
            continue;
        digester_add(digester, text.data + start, end - start);
        start = end + 1;
    }
    digester_add(digester, "", 1);
}

static Digest digest_bytes(const Class *class) {
    Bytes all = class->file->bytes;
    Digester digester = digester_new();
    if (may_be_numbered(class)) {
        Bytes name = pool_own_name(class->file);
        const uint8_t *before_length = name.data - sizeof(uint16_t), *after = name.data + name.length;
        digester_add(&digester, all.data, (size_t)(before_length - all.data));
        add_without_digits(&digester, name);
        all = (Bytes){after, (uint32_t)(all.data + all.length - after)};
    }
    digester_add(&digester, all.data, all.length);
    return digester_finish(&digester);
}

/* Threads that race store the same. */
static Digest remembered(const Class *class, LazyDigest *lazy, Digest (*compute)(const Class *class)) {
    if (!atomic_load_explicit(&lazy->is_known, memory_order_acquire)) {
        Digest digest = compute(class);
        memcpy(lazy->bytes, digest.bytes, sizeof lazy->bytes);
        atomic_store_explicit(&lazy->is_known, true, memory_order_release);
    }
    Digest digest;
    memcpy(digest.bytes, lazy->bytes, sizeof digest.bytes);
    return digest;
}

static void add_bytes_of(Digester *digester, const Class *class) {
    Digest digest = remembered(class, &class->file->bytes_digest, digest_bytes);
    DIGESTER_ADD_VALUE(digester, digest);
}

static void add_layout(Digester *digester, const Class *class) {
    uint32_t traits[] = {class->instance_size,       class->cell_kind,     class->shape,
                         class->is_hidden,           class->has_finalizer, class->loader == &boot_loader,
                         class->file->is_transformed};
    DIGESTER_ADD_VALUE(digester, traits);
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        uint32_t facts[] = {field->offset, field->info->marks};
        DIGESTER_ADD_VALUE(digester, facts);
    }
    for (const Method *method = class->methods; method < class->methods + class->method_count; method++) {
        int32_t facts[] = {method->dispatch_index, method->info->marks};
        DIGESTER_ADD_VALUE(digester, facts);
    }
}

static Digest digest_class(const Class *class) {
    Digester digester = digester_new();
    for (const Class *type = class; type; type = type->super)
        add_bytes_of(&digester, type);
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        add_bytes_of(&digester, class->all_interfaces[i]);
    add_layout(&digester, class);
    return digester_finish(&digester);
}

/* For arrays and primitives. */
static Digest digest_fileless(const Class *class) {
    Digester digester = digester_new();
    for (; class_is_array(class); class = class->element_class)
        DIGESTER_ADD_VALUE(&digester, class->cell_kind);
    Digest innermost = class->file ? class_fingerprint(class) : (Digest){{class->element_type}};
    DIGESTER_ADD_VALUE(&digester, innermost);
    return digester_finish(&digester);
}

Digest class_fingerprint(const Class *class) {
    return class->file ? remembered(class, &class->file->fingerprint, digest_class) : digest_fileless(class);
}

uint64_t class_lasting_name(const Class *class) {
    const Class *innermost = class_innermost(class);
    /* A hidden class has its address after a plus. */
    const char *name = class->name->text;
    const char *end = innermost->is_hidden ? strrchr(name, '+') : name + class->name->length;
    uint64_t hash = 0;
    for (const char *at = name; at < end; at++)
        if (!is_digit((uint8_t)*at) || !may_be_numbered(innermost))
            hash = hash * 131 + (uint8_t)*at;
    return hash;
}
