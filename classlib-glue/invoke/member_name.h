/* java.lang.invoke.MemberName. A resolved one points straight at its Method or Field, whose class it keeps
 * alive through `clazz`. Its name and type may be null: the library asks for them when it needs them. */
#pragma once

#include "vm/classlib_hooks.h"
#include "vm/object/method_handle.h"

/* MemberName.flags, above the member's own modifiers. */
enum {
    MN_IS_METHOD = 0x00010000,
    MN_IS_CONSTRUCTOR = 0x00020000,
    MN_IS_FIELD = 0x00040000,
    MN_IS_TYPE = 0x00080000,
    MN_CALLER_SENSITIVE = 0x00100000,
    MN_TRUSTED_FINAL = 0x00200000,
    MN_HIDDEN_MEMBER = 0x00400000,
    MN_REFERENCE_KIND_SHIFT = 24,
    MN_REFERENCE_KIND_MASK = 0xf,
};

/* What a search with getMembers covers, beside the kinds above. */
enum { MN_SEARCH_SUPERCLASSES = 0x00100000, MN_SEARCH_INTERFACES = 0x00200000 };

/* For the builtins of this folder. */
#define HANDLE_NATIVES "java/lang/invoke/MethodHandleNatives"
#define MEMBER_NAME_TYPE "Ljava/lang/invoke/MemberName;"

/* These fill in the class, flags and target. They neither allocate nor throw. */
void member_name_set_method(Object *member_name, const Method *method);
void member_name_set_field(Object *member_name, const Field *field, bool is_setter);

/* For a method that is called as `kind`, a JVM_REF_*, and counts as a member of `owner`. */
void member_name_set_call(Object *member_name, const Method *method, const Class *owner, uint8_t kind);

int32_t member_name_flags(const Object *member_name);

static inline uint8_t member_name_kind(const Object *member_name) {
    return member_name_flags(member_name) >> MN_REFERENCE_KIND_SHIFT & MN_REFERENCE_KIND_MASK;
}

/* NULL until it is resolved. The flags tell whether this or member_name_method applies. */
static inline Field *member_name_field(const Object *member_name) {
    return FIELD_AT(Field *, member_name, classlib_layout.member_name_target);
}
