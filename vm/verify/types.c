/* Types from descriptors, and assignability. Any class is assignable to any interface: the check is left to
 * invokeinterface. */
#include "vm/classfile/descriptor.h"
#include "vm/support/containers.h"
#include "vm/verify/checker.h"

#include <string.h>

VerifyType type_of_name(Checker *checker, const char *name, size_t length) {
    const Symbol *symbol = symbol_retain(symbol_transient(name, length));
    arrput(checker->retained_names, symbol);
    return type_named(symbol);
}

VerifyType type_of_descriptor(Checker *checker, const char *at) {
    switch (*at) {
    case 'V': return VERIFY_TOP;
    case 'F': return VERIFY_FLOAT;
    case 'D': return VERIFY_DOUBLE;
    case 'J': return VERIFY_LONG;
    case 'L': return type_of_name(checker, at + 1, (size_t)(descriptor_skip_type(at) - at) - 2);
    case '[': return type_of_name(checker, at, (size_t)(descriptor_skip_type(at) - at));
    default: return VERIFY_INT;
    }
}

static const Signature *signature_new(Checker *checker, const char *at) {
    VerifyType parameters[MAX_PARAMETERS];
    uint16_t count = 0, slots = 0;
    if (*at == '(') {
        for (at++; *at != ')'; at = descriptor_skip_type(at), count++) {
            parameters[count] = type_of_descriptor(checker, at);
            slots += 1 + type_is_wide(parameters[count]);
        }
        at++;
    }
    Signature *signature = arena_alloc(&checker->class_arena, sizeof(Signature) + count * sizeof(VerifyType));
    *signature = (Signature){type_of_descriptor(checker, at), count, slots};
    memcpy(signature->parameters, parameters, count * sizeof(VerifyType));
    return signature;
}

const Signature *signature_of(Checker *checker, const Symbol *descriptor) {
    const Signature *signature = hmget(checker->signatures, descriptor);
    if (!signature) {
        signature = signature_new(checker, descriptor->text);
        hmput(checker->signatures, descriptor, signature);
    }
    return signature;
}

static bool is_interface(Checker *checker, const Symbol *name) {
    return take_answer(checker, checker->questions->is_interface(checker->questions->context, name));
}

static bool is_subclass(Checker *checker, const Symbol *name, const Symbol *super_name) {
    return !has_failed(checker) && take_answer(checker, checker->questions->is_subclass(
                                                            checker->questions->context, name, super_name));
}

static bool class_accepts(Checker *checker, const Symbol *target, const Symbol *name) {
    if (target == name || target == SYMBOL("java/lang/Object"))
        return true;
    bool is_array = name->text[0] == '[';
    if (!is_interface(checker, target))
        return !is_array && is_subclass(checker, name, target);
    return !is_array || target == SYMBOL("java/lang/Cloneable") || target == SYMBOL("java/io/Serializable");
}

static bool name_accepts(Checker *checker, const Symbol *target, const Symbol *name) {
    if (target->text[0] != '[')
        return class_accepts(checker, target, name);
    size_t depth = 0;
    while (target->text[depth] == '[' && name->text[depth] == '[')
        depth++;
    const char *wanted = target->text + depth, *held = name->text + depth;
    if (depth == 0 || *wanted != 'L' || (*held != 'L' && *held != '['))
        return false;
    return class_accepts(checker, type_symbol(type_of_descriptor(checker, wanted)),
                         type_symbol(type_of_descriptor(checker, held)));
}

bool type_is_assignable(Checker *checker, VerifyType type, VerifyType target) {
    if (has_failed(checker))
        return false;
    if (type == target)
        return true;
    switch (target) {
    case VERIFY_TOP: return true;
    case VERIFY_ANY_WIDE: return type_is_wide(type);
    case VERIFY_ANY_NARROW: return type != VERIFY_TOP && !type_is_wide(type) && !type_is_wide_end(type);
    case VERIFY_ANY_REFERENCE:
        return type_is_named(type) || type_is_new(type) || type == VERIFY_NULL ||
               type == VERIFY_UNINITIALIZED_THIS;
    }
    if (!type_is_named(target))
        return false;
    return type == VERIFY_NULL ||
           (type_is_named(type) && name_accepts(checker, type_symbol(target), type_symbol(type)));
}

/* An interface would accept a plain Object, and so open up its protected members. */
bool type_may_use_protected(Checker *checker, VerifyType receiver) {
    bool is_interface = checker->file->access & JVM_ACC_INTERFACE;
    if (is_interface && receiver == type_named(SYMBOL("java/lang/Object")))
        return false;
    return type_is_assignable(checker, receiver, checker->this_type);
}
