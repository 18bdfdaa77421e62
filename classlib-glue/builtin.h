/* Methods of the class library that the VM implements itself, with no JNI in between.
 *
 *     BUILTIN("java/lang/Object", "hashCode", "()I", object_hash_code) {
 *         return int_value(object_identity_hash(value_object(arguments[0])));
 *     }
 *
 * The body has `thread` and `arguments` (see Builtin). A builtin wins over bytecode, and over a function
 * that RegisterNatives supplies. The linker gathers the rows, so no list names them again. */
#pragma once

#include "vm/link/member.h"

typedef struct BuiltinRow {
    const char *class_name, *name, *descriptor;
    Builtin function;
    const void
        *entry; /* Optional: a function with the convention of compiled code, that never stops or throws. */
    bool is_for_native; /* In a release where the method has bytecode, that runs. */
} BuiltinRow;

#define BUILTIN_JOIN_(left, right) left##right
#define BUILTIN_JOIN(left, right) BUILTIN_JOIN_(left, right)

/* Binds one more method to a function that is already declared. */
#define BUILTIN_ROW(class_name, name, descriptor, ...)                                 \
    static const BuiltinRow BUILTIN_JOIN(builtin_row_, __COUNTER__)                    \
        __attribute__((used, retain, section("lungo_builtins"), no_sanitize("address"), \
                       aligned(8))) = {class_name, name, descriptor, __VA_ARGS__}

#define BUILTIN(class_name, name, descriptor, function, ...)          \
    static Value function(Thread *thread, const Value *arguments);   \
    BUILTIN_ROW(class_name, name, descriptor, function, __VA_ARGS__); \
    static Value function(Thread *thread, const Value *arguments)

#define NATIVE_BUILTIN(class_name, name, descriptor, function) \
    BUILTIN(class_name, name, descriptor, function, .is_for_native = true)

/* Sets Method.builtin throughout a class of the boot loader. */
void builtins_bind(Class *class);
