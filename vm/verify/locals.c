/* Making trees of local variable types. */
#include "vm/verify/locals.h"

#include "vm/support/containers.h"

#include <string.h>

static size_t slots_under(unsigned height) {
    return (size_t)LOCALS_FAN_OUT << (height * LOCALS_SHIFT);
}

LocalsStore locals_store_new(Arena *arena, unsigned max_locals) {
    LocalsStore store = {.arena = arena};
    while (slots_under(store.height) < max_locals)
        store.height++;
    return store;
}

void locals_store_free(LocalsStore *store) {
    hmfree(store->canonical);
}

static uint8_t type_holds(VerifyType type) {
    return type_is_new(type) ? HOLDS_NEW : type == VERIFY_UNINITIALIZED_THIS ? HOLDS_UNINITIALIZED_THIS : 0;
}

static Locals *node_new(LocalsStore *store, const LocalsContent *content, unsigned height) {
    static const LocalsContent all_top;
    if (memcmp(content->types, all_top.types, sizeof all_top.types) == 0)
        return NULL;
    Locals *node = ARENA_NEW(store->arena, Locals, 1);
    node->content = *content;
    node->height = (uint8_t)height;
    for (unsigned i = 0; i < LOCALS_FAN_OUT; i++)
        node->holds |= height == 0 ? type_holds(content->types[i]) : locals_holds(content->children[i]);
    return node;
}

static Locals *build(LocalsStore *store, const VerifyType *types, size_t count, unsigned height) {
    LocalsContent content = {0};
    size_t stride = slots_under(height) / LOCALS_FAN_OUT;
    for (size_t i = 0; i < LOCALS_FAN_OUT && i * stride < count; i++) {
        if (height == 0)
            content.types[i] = types[i];
        else
            content.children[i] = build(store, types + i * stride, count - i * stride, height - 1);
    }
    return node_new(store, &content, height);
}

Locals *locals_from_array(LocalsStore *store, const VerifyType *types, size_t count) {
    return build(store, types, count, store->height);
}

static Locals *copy_path(LocalsStore *store, const Locals *node, unsigned height, unsigned slot,
                         VerifyType type) {
    LocalsContent content = node ? node->content : (LocalsContent){0};
    unsigned branch = locals_branch(slot, height);
    if (height == 0)
        content.types[branch] = type;
    else
        content.children[branch] = copy_path(store, content.children[branch], height - 1, slot, type);
    return node_new(store, &content, height);
}

Locals *locals_with(LocalsStore *store, Locals *locals, unsigned slot, VerifyType type) {
    return locals_get(locals, slot) == type ? locals : copy_path(store, locals, store->height, slot, type);
}

/* Children are replaced in place by their equals, so that no tree is walked twice. */
Locals *locals_canonical(LocalsStore *store, Locals *locals) {
    if (!locals || locals->is_canonical)
        return locals;
    for (unsigned i = 0; locals->height > 0 && i < LOCALS_FAN_OUT; i++)
        locals->content.children[i] = locals_canonical(store, locals->content.children[i]);
    Locals *equal = hmget(store->canonical, locals->content);
    if (equal)
        return equal;
    locals->is_canonical = true;
    hmput(store->canonical, locals->content, locals);
    return locals;
}
