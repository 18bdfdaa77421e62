/* Resolving classes, constants and call sites. By the entry's tag, its slot holds a Class, an Object, the
 * Value of a dynamic constant, or a tree of CallSites. */
#include "vm/link/resolve.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classlib_hooks.h"
#include "vm/link/access.h"
#include "vm/link/class_memory.h"
#include "vm/link/loader.h"
#include "vm/link/resolved_pool.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/thread/thread.h"

static Class *link_class(Thread *thread, Class *from, const Symbol *name) {
    Class *class = class_load(thread, from->loader, name);
    return class && link_class_access(thread, from, class) ? class : NULL;
}

Class *resolve_class(Thread *thread, const ClassFile *from, unsigned index) {
    /* This is also the only way to name a hidden class. */
    if (index == from->this_index)
        return from->class;
    ResolvedSlot *slot = resolved_slot(from, index);
    if (*slot)
        return slot_outcome(thread, slot);
    return slot_settle(thread, from->class, slot, link_class(thread, from->class, pool_text(from, index)));
}

Class *resolved_class(const ClassFile *from, unsigned index) {
    if (index == from->this_index)
        return from->class;
    if (*resolved_slot(from, index))
        return resolved_result(from, index);
    Class *class = loader_find_loaded(from->class->loader, pool_text(from, index));
    return class && class_is_accessible(from->class, class) ? class : NULL;
}

static Object *retained(Thread *thread, const ClassFile *from, Object *object) {
    return object && class_retain(thread, from->class, object) ? object : NULL;
}

static Value *link_dynamic_constant(Thread *thread, const ClassFile *from, unsigned index) {
    Value value;
    if (!classlib_hooks.link_dynamic_constant(thread, from, index, &value))
        return NULL;
    char letter = pool_member(from, index).descriptor->text[0];
    if ((letter == 'L' || letter == '[') && !class_retain(thread, from->class, value_object(value)))
        return NULL;
    Value *kept = class_alloc(from->class, sizeof(Value));
    *kept = value;
    return kept;
}

/* What the slot of a constant is to hold. */
static void *link_constant(Thread *thread, const ClassFile *from, unsigned index) {
    switch (pool_tag(from, index)) {
    case JVM_CONSTANT_String:
        return retained(thread, from, string_intern_symbol(thread, pool_text(from, index)));
    case JVM_CONSTANT_MethodType:
        return retained(thread, from,
                        classlib_hooks.link_method_type(thread, from->class, pool_text(from, index)));
    case JVM_CONSTANT_MethodHandle:
        return retained(thread, from, classlib_hooks.link_method_handle(thread, from, index));
    default: return link_dynamic_constant(thread, from, index);
    }
}

bool resolved_constant(const ClassFile *from, unsigned index, Value *result) {
    switch (pool_tag(from, index)) {
    case JVM_CONSTANT_Integer:
    case JVM_CONSTANT_Float:
    case JVM_CONSTANT_Long:
    case JVM_CONSTANT_Double: *result = pool_number(from, index); return true;
    case JVM_CONSTANT_Class: {
        const Class *class = resolved_class(from, index);
        *result = object_value(class ? class->mirror : NULL);
        return class;
    }
    case JVM_CONSTANT_Dynamic: {
        const Value *value = resolved_result(from, index);
        *result = value ? *value : VOID_VALUE;
        return value;
    }
    default: *result = object_value(resolved_result(from, index)); return result->ref;
    }
}

/* A dynamic constant's repeated error, if it has no message, is given the constant's name. */
static void *constant_outcome(Thread *thread, const ClassFile *from, unsigned index, ResolvedSlot *slot) {
    void *outcome = slot_outcome(thread, slot);
    if (outcome || pool_tag(from, index) != JVM_CONSTANT_Dynamic || !exception_is(thread, EXC_LINKAGE) ||
        field_load(thread->exception, classlib_layout.throwable_message))
        return outcome;
    Object *error = exception_take(thread);
    Object *name = string_intern_symbol(thread, pool_member(from, index).name);
    field_store(error, classlib_layout.throwable_message, name);
    thread->exception = error;
    return NULL;
}

bool resolve_constant(Thread *thread, const ClassFile *from, unsigned index, Value *result) {
    if (pool_tag(from, index) == JVM_CONSTANT_Class)
        return resolve_class(thread, from, index) && resolved_constant(from, index, result);
    if (resolved_constant(from, index, result))
        return true;
    ResolvedSlot *slot = resolved_slot(from, index);
    void *outcome = *slot ? constant_outcome(thread, from, index, slot)
                          : slot_settle(thread, from->class, slot, link_constant(thread, from, index));
    return outcome && resolved_constant(from, index, result);
}

/* One invokedynamic instruction. Those that share a pool entry are linked each on its own. */
typedef struct CallSite {
    ResolvedSlot children[2];
    const MemberInfo *user;
    unsigned bytecode_index;
    ResolvedSlot target;
} CallSite;

/* The bits of an instruction's place in its class choose the path, so the tree is at most 32 deep. */
static CallSite *call_site_of(const MemberInfo *user, unsigned bytecode_index, unsigned index) {
    uint32_t path = (uint32_t)(user - user->file->methods) << 16 | bytecode_index;
    for (ResolvedSlot *link = resolved_slot(user->file, index);; path >>= 1) {
        if (!*link) {
            CallSite *added = class_alloc(user->file->class, sizeof(CallSite));
            added->user = user;
            added->bytecode_index = bytecode_index;
            void *end = NULL;
            atomic_compare_exchange_strong(link, &end, added);
        }
        CallSite *site = *link;
        if (site->user == user && site->bytecode_index == bytecode_index)
            return site;
        link = &site->children[path & 1];
    }
}

static CallTarget *link_call_site(Thread *thread, const ClassFile *from, unsigned index) {
    CallTarget target = {0};
    if (!classlib_hooks.link_call_site(thread, from, index, &target) ||
        !class_retain(thread, from->class, target.appendix))
        return NULL;
    CallTarget *kept = class_alloc(from->class, sizeof(CallTarget));
    *kept = target;
    return kept;
}

bool resolve_call_site(Thread *thread, const MemberInfo *user, unsigned bytecode_index, unsigned index,
                       CallTarget *target) {
    const ClassFile *from = user->file;
    ResolvedSlot *slot = &call_site_of(user, bytecode_index, index)->target;
    const CallTarget *linked =
        *slot ? slot_outcome(thread, slot)
              : slot_settle(thread, from->class, slot, link_call_site(thread, from, index));
    if (linked)
        *target = *linked;
    return linked;
}
