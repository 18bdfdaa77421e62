/* The instructions that name a field or method, with the rules for constructors (JVMS 4.10.1.9) and for
 * protected members (4.10.1.8). */
#include "vm/classfile/attribute_kinds.h"
#include "vm/support/jdk_release.h"
#include "vm/verify/checker.h"

/* A pool entry that names a member. What takes a search to learn is kept, once it has been needed. */
typedef struct MemberUse {
    PoolMember member;
    const Signature *signature;
    VerifyType owner; /* VERIFY_TOP for invokedynamic. */
    bool protection_is_known, is_foreign_protected;
    bool passed_owner_check; /* That of invokespecial, or of putfield on an uninitialized `this`. */
} MemberUse;

bool check_pool_entry(Checker *checker, unsigned index, uint32_t tags) {
    if (LIKELY(tags >> pool_tag(checker->file, index) & 1))
        return true;
    explain(checker, "Constant pool index %u is invalid", index);
    const char *name = checker->file->name->text;
    if (index == 0 || index >= checker->file->pool_count)
        return fail_unsound(checker, "Illegal constant pool index %u in class %s", index, name);
    return fail_unsound(checker, "Illegal type at constant pool entry %u in class %s", index, name);
}

VerifyType pool_class_type(Checker *checker, unsigned index) {
    return check_pool_entry(checker, index, 1 << JVM_CONSTANT_Class)
               ? type_named(pool_text(checker->file, index))
               : checker->this_type;
}

static unsigned member_index(const Checker *checker) {
    return read_u2(current_instruction(checker) + 1);
}

static MemberUse *member_operand(Checker *checker, uint32_t tags) {
    unsigned index = member_index(checker);
    if (!check_pool_entry(checker, index, tags))
        return NULL;
    if (checker->member_uses[index])
        return checker->member_uses[index];
    MemberUse *use = checker->member_uses[index] = ARENA_NEW(&checker->class_arena, MemberUse, 1);
    use->member = pool_member(checker->file, index);
    use->signature = signature_of(checker, use->member.descriptor);
    if (pool_tag(checker->file, index) != JVM_CONSTANT_InvokeDynamic)
        use->owner = type_named(pool_text(checker->file, use->member.owner));
    return use;
}

/* Unlike pop, it blames a wrong slot before a missing one, as HotSpot does for members. */
static void pop_declared(Checker *checker, VerifyType type) {
    if (type_is_wide(type))
        pop_slot(checker, type_wide_end(type));
    pop_slot(checker, type);
}

static bool breaks_protection(Checker *checker, MemberUse *use, VerifyType receiver) {
    if (has_failed(checker) || receiver == checker->this_type || type_is_array(use->owner))
        return false;
    if (!use->protection_is_known) {
        const ClassQuestions *questions = checker->questions;
        Answer answer =
            questions->is_foreign_protected(questions->context, type_symbol(use->owner), use->member);
        use->is_foreign_protected = take_answer(checker, answer);
        use->protection_is_known = true;
    }
    return use->is_foreign_protected && !type_may_use_protected(checker, receiver);
}

/* A constructor may set the fields of its own class before it calls another. */
static bool is_own_field(const Checker *checker, MemberUse *use) {
    const ClassFile *file = checker->file;
    for (unsigned i = 0;
         use->owner == checker->this_type && !use->passed_owner_check && i < file->field_count; i++)
        use->passed_owner_check =
            file->fields[i].name == use->member.name && file->fields[i].descriptor == use->member.descriptor;
    return use->passed_owner_check;
}

static void check_putfield(Checker *checker, MemberUse *use) {
    pop_declared(checker, use->signature->result);
    VerifyType receiver = pop_slot(checker, VERIFY_TOP);
    if (receiver == VERIFY_UNINITIALIZED_THIS && is_own_field(checker, use))
        return;
    if (!type_is_assignable(checker, receiver, use->owner))
        fail_operand(checker, receiver, use->owner, "Bad type on operand stack in putfield");
    else if (breaks_protection(checker, use, receiver))
        fail_operand(checker, receiver, checker->this_type, "Bad access to protected data in putfield");
}

static void check_getfield(Checker *checker, MemberUse *use) {
    VerifyType receiver = pop(checker, use->owner);
    if (breaks_protection(checker, use, receiver))
        fail_operand(checker, receiver, checker->this_type, "Bad access to protected data in getfield");
    push(checker, use->signature->result);
}

void check_field_use(Checker *checker, uint8_t opcode) {
    MemberUse *use = member_operand(checker, 1 << JVM_CONSTANT_Fieldref);
    if (!use)
        return;
    if (type_is_array(use->owner))
        fail_unsound(checker, "Expecting reference to class in class %s at constant pool index %u",
                     checker->file->name->text, member_index(checker));
    switch (opcode) {
    case JVM_OPC_getstatic: push(checker, use->signature->result); break;
    case JVM_OPC_putstatic: pop_declared(checker, use->signature->result); break;
    case JVM_OPC_getfield: check_getfield(checker, use); break;
    default: check_putfield(checker, use);
    }
}

static uint32_t callable_tags(const Checker *checker, uint8_t opcode) {
    switch (opcode) {
    case JVM_OPC_invokedynamic: return 1 << JVM_CONSTANT_InvokeDynamic;
    case JVM_OPC_invokeinterface: return 1 << JVM_CONSTANT_InterfaceMethodref;
    case JVM_OPC_invokevirtual: return 1 << JVM_CONSTANT_Methodref;
    default:
        return 1 << JVM_CONSTANT_Methodref | (checker->file->major_version >= JAVA_8)
                                                 << JVM_CONSTANT_InterfaceMethodref;
    }
}

static void check_extra_operands(Checker *checker, uint8_t opcode, const Signature *signature) {
    const uint8_t *bytes = current_instruction(checker);
    if (opcode == JVM_OPC_invokeinterface && bytes[3] != signature->parameter_slots + 1)
        fail_unsound(checker, "Inconsistent args count operand in invokeinterface");
    if (opcode == JVM_OPC_invokeinterface && bytes[4] != 0)
        fail_unsound(checker, "Fourth operand byte of invokeinterface must be zero");
    if (opcode == JVM_OPC_invokedynamic && read_u2(bytes + 3) != 0)
        fail_unsound(checker, "Third and fourth operand bytes of invokedynamic must be zero");
}

static bool is_this_or_super(const Checker *checker, VerifyType type) {
    return type == checker->this_type || type_symbol(type) == checker->file->super_name;
}

static void check_special_owner(Checker *checker, MemberUse *use) {
    const ClassFile *file = checker->file;
    if (use->passed_owner_check || is_this_or_super(checker, use->owner))
        return;
    use->passed_owner_check = true;
    for (unsigned i = 0; i < file->interface_count; i++)
        if (file->interface_names[i] == type_symbol(use->owner))
            return;
    if (!type_is_assignable(checker, checker->this_type, use->owner))
        fail_unsound(checker,
                     "Bad invokespecial instruction: current class isn't assignable to reference class.");
    else if (pool_tag(file, member_index(checker)) == JVM_CONSTANT_InterfaceMethodref)
        fail_unsound(checker, "Bad invokespecial instruction: interface method %s superinterface.",
                     jdk_release >= 25 ? "to invoke is not in a direct" : "reference is in an indirect");
}

/* If the constructor throws, a handler may find the object in either state, and can never use `this`. */
static void check_construction(Checker *checker, MemberUse *use) {
    VerifyType object = pop_slot(checker, VERIFY_ANY_REFERENCE);
    bool is_this = object == VERIFY_UNINITIALIZED_THIS;
    if (is_this) {
        if (!is_this_or_super(checker, use->owner))
            fail_operand(checker, checker->this_type, use->owner, "Bad <init> method call");
    } else if (type_is_new(object)) {
        const uint8_t *new_instruction = checker->method.code.bytecode.data + type_new_offset(object);
        VerifyType made = pool_class_type(checker, read_u2(new_instruction + 1));
        if (made != use->owner)
            fail_operand(checker, made, use->owner, "Call to wrong <init> method");
        else if (breaks_protection(checker, use, made))
            fail_operand(checker, made, checker->this_type, "Bad access to protected <init> method");
    } else {
        fail_operand(checker, object, VERIFY_TOP, "Bad operand type when invoking <init>");
    }
    if (!handlers_check(checker, is_this))
        return;
    note_construction(checker, object);
    handlers_check(checker, is_this);
}

static void check_virtual_receiver(Checker *checker, MemberUse *use) {
    VerifyType receiver = pop(checker, use->owner);
    bool clones_array = type_is_array(receiver) && use->member.name == SYMBOL("clone") &&
                        type_symbol(use->owner) == SYMBOL("java/lang/Object");
    if (!clones_array && breaks_protection(checker, use, receiver))
        fail_operand(checker, receiver, checker->this_type, "Bad access to protected data in invokevirtual");
}

void check_call(Checker *checker, uint8_t opcode) {
    MemberUse *use = member_operand(checker, callable_tags(checker, opcode));
    if (!use)
        return;
    const Signature *signature = use->signature;
    check_extra_operands(checker, opcode, signature);
    bool constructs = opcode == JVM_OPC_invokespecial && use->member.name == SYMBOL("<init>");
    if (!constructs && use->member.name->text[0] == '<')
        fail_unsound(checker, "Illegal call to internal method");
    else if (!constructs && opcode == JVM_OPC_invokespecial)
        check_special_owner(checker, use);

    for (unsigned i = signature->parameter_count; i-- > 0;)
        pop_declared(checker, signature->parameters[i]);
    if (constructs)
        check_construction(checker, use);
    else if (opcode == JVM_OPC_invokevirtual)
        check_virtual_receiver(checker, use);
    else if (opcode == JVM_OPC_invokespecial || opcode == JVM_OPC_invokeinterface)
        pop(checker, opcode == JVM_OPC_invokespecial ? checker->this_type : use->owner);

    if (signature->result == VERIFY_TOP)
        return;
    if (constructs)
        fail_unsound(checker, "Return type must be void in <init> method");
    push(checker, signature->result);
}
