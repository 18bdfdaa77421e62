/* The types of a method's local variables, as a tree that is never changed. Private to vm/verify/.
 * Versions share what they have in common, so a frame costs only what it says, and a comparison only what
 * differs, however many locals there are. NULL is a tree, or a part of one, in which all is top. */
#pragma once

#include "vm/support/arena.h"
#include "vm/verify/types.h"

enum { LOCALS_SHIFT = 3, LOCALS_FAN_OUT = 1 << LOCALS_SHIFT };
enum { HOLDS_NEW = 1 << 0, HOLDS_UNINITIALIZED_THIS = 1 << 1 };

typedef struct Locals Locals;

typedef union LocalsContent {
    VerifyType types[LOCALS_FAN_OUT]; /* At height 0. */
    Locals *children[LOCALS_FAN_OUT];
} LocalsContent;

struct Locals {
    LocalsContent content;
    uint8_t height;
    uint8_t holds; /* HOLDS_*, for all below. */
    bool is_canonical;
    /* The tree that was last found assignable to this one, and State.constructions at the time. */
    const Locals *accepted;
    uint64_t accepted_constructions;
};

/* Where one method's trees are made. */
typedef struct LocalsStore {
    Arena *arena;
    unsigned height;
    struct {
        LocalsContent key;
        Locals *value;
    } *canonical;
} LocalsStore;

LocalsStore locals_store_new(Arena *arena, unsigned max_locals);
void locals_store_free(LocalsStore *store);

Locals *locals_from_array(LocalsStore *store, const VerifyType *types, size_t count);
Locals *locals_with(LocalsStore *store, Locals *locals, unsigned slot, VerifyType type);

/* The same pointer for all trees with the same types. */
Locals *locals_canonical(LocalsStore *store, Locals *locals);

static inline unsigned locals_branch(unsigned slot, unsigned height) {
    return slot >> (height * LOCALS_SHIFT) & (LOCALS_FAN_OUT - 1);
}

static inline VerifyType locals_get(const Locals *locals, unsigned slot) {
    while (locals && locals->height > 0)
        locals = locals->content.children[locals_branch(slot, locals->height)];
    return locals ? locals->content.types[locals_branch(slot, 0)] : VERIFY_TOP;
}

static inline uint8_t locals_holds(const Locals *locals) {
    return locals ? locals->holds : 0;
}
