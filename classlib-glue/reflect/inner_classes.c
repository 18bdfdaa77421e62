/* Declaring, declared and enclosing classes. An entry of InnerClasses is compared by name first, so that
 * only the classes that are asked about get loaded. */
#include "classlib-glue/reflect/inner_classes.h"

#include "classlib-glue/reflect/class_data.h"
#include "vm/classfile/constant_pool.h"
#include "vm/jni/entry.h"
#include "vm/link/resolve.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"

/* Pool indices, each 0 if absent, and flags. */
typedef struct InnerClass {
    uint16_t inner, outer, simple_name, access;
} InnerClass;

typedef struct InnerClassWalk {
    const ClassFile *file;
    InnerClass entry;
    const uint8_t *next;
    unsigned left;
} InnerClassWalk;

static InnerClassWalk inner_class_walk(const Class *class) {
    Bytes table = class_attribute(class, "InnerClasses");
    if (!table.data || class->file->inner_classes_form_cycle)
        return (InnerClassWalk){0};
    return (InnerClassWalk){class->file, .next = table.data + 2, .left = read_u2(table.data)};
}

static bool inner_class_next(InnerClassWalk *walk) {
    if (walk->left == 0)
        return false;
    const uint8_t *at = walk->next;
    walk->entry = (InnerClass){read_u2(at), read_u2(at + 2), read_u2(at + 4), read_u2(at + 6)};
    walk->next += 8;
    walk->left--;
    return true;
}

static bool entry_has_name_of(const ClassFile *from, unsigned index, const Class *class) {
    return index != 0 && pool_text(from, index) == class->name;
}

/* False also when resolving the entry throws. */
static bool entry_is(Thread *thread, const ClassFile *from, unsigned index, const Class *class) {
    return entry_has_name_of(from, index, class) && resolve_class(thread, from, index) == class;
}

/* The entry in which a class describes itself; all zero for a top-level class. */
static InnerClass own_entry(const Class *class) {
    for (InnerClassWalk walk = inner_class_walk(class); inner_class_next(&walk);) {
        if (entry_has_name_of(walk.file, walk.entry.inner, class))
            return walk.entry;
    }
    return (InnerClass){0};
}

uint16_t class_source_access(const Class *class) {
    InnerClass entry = own_entry(class);
    return entry.inner ? entry.access : class->access;
}

/* Whether `outer` lists `inner` too: as its member, or else as a local or anonymous class. */
static bool outer_agrees(Thread *thread, Class *outer, const Class *inner, bool is_member) {
    for (InnerClassWalk walk = inner_class_walk(outer); inner_class_next(&walk);) {
        bool fits = is_member ? entry_is(thread, walk.file, walk.entry.outer, outer) : walk.entry.outer == 0;
        if (fits && entry_is(thread, walk.file, walk.entry.inner, inner))
            return true;
        if (thread->exception)
            return false;
    }
    throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "%s and %s disagree on InnerClasses attribute",
              class_external_name(outer), class_external_name(inner));
    return false;
}

static unsigned enclosing_class_index(const Class *class) {
    Bytes enclosing = class_attribute(class, "EnclosingMethod");
    return enclosing.data ? read_u2(enclosing.data) : 0;
}

JNIEXPORT jclass JVM_GetDeclaringClass(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    InnerClass entry = own_entry(class);
    bool is_member = entry.outer != 0;
    unsigned outer_index = is_member ? entry.outer : enclosing_class_index(class);
    if (!entry.inner || !outer_index)
        return NULL;
    Class *outer = resolve_class(thread, class->file, outer_index);
    if (!outer || !outer_agrees(thread, outer, class, is_member) || !is_member)
        return NULL;
    return jni_local(thread, outer->mirror);
}

JNIEXPORT jobjectArray JVM_GetDeclaredClasses(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    Class **members = NULL;
    for (InnerClassWalk walk = inner_class_walk(class); inner_class_next(&walk);) {
        if (!walk.entry.inner || !entry_has_name_of(walk.file, walk.entry.outer, class))
            continue;
        Class *member = resolve_class(thread, walk.file, walk.entry.inner);
        if (!member) {
            arrfree(members);
            return NULL;
        }
        arrput(members, member);
    }
    return jni_local(thread, class_array_from_list(thread, members));
}

JNIEXPORT jstring JVM_GetSimpleBinaryName(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    return jni_local(thread, pool_utf8_string(thread, class->file, own_entry(class).simple_name));
}

/* The enclosing class, then the method's name and descriptor if a method encloses the class. */
JNIEXPORT jobjectArray JVM_GetEnclosingMethodInfo(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    Bytes enclosing = class_attribute(class, "EnclosingMethod");
    if (!enclosing.data)
        return NULL;
    const ClassFile *file = class->file;
    Class *outer = resolve_class(thread, file, read_u2(enclosing.data));
    Array *info = outer ? array_new_of(thread, known_classes[KNOWN_OBJECT], 3) : NULL;
    if (!info)
        return NULL;
    element_store(info, 0, outer->mirror);
    unsigned method_index = read_u2(enclosing.data + 2);
    if (method_index) {
        PoolMember method = pool_member(file, method_index);
        if (!store_symbols(thread, info, 1, (const Symbol *[]){method.name, method.descriptor}))
            return NULL;
    }
    return jni_local(thread, info);
}
