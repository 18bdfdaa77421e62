/* Resolving the constant pool of `from` (JVMS 5.4.3), with access checks and loader constraints.
 * Results, and the failures that must repeat, are remembered. Nothing here initializes a class.
 * A function that takes the thread fails through its result, with an exception pending. */
#pragma once

#include "vm/link/member.h"

MUST_CHECK Class *resolve_class(Thread *thread, const ClassFile *from, unsigned index);

/* `opcode` is the JVM_OPC_* that uses the field, and `user` the method that holds it. */
MUST_CHECK Field *resolve_field(Thread *thread, const MemberInfo *user, unsigned index, uint8_t opcode);

/* Any entry that ldc can load. An object stays alive as long as the class. */
MUST_CHECK bool resolve_constant(Thread *thread, const ClassFile *from, unsigned index, Value *result);

typedef enum __attribute__((packed)) CallKind {
    CALL_STATIC,    /* The holder must be initialized first. */
    CALL_DIRECT,    /* A null check, then the method itself. */
    CALL_VIRTUAL,   /* Through the vtable. */
    CALL_INTERFACE, /* Through the table of the interface that holds the method. */
    /* The method handle primitives have no body: the call goes straight to the Method that an argument
     * names. For invokeBasic that is the receiver's lambda form; linkTo* drops its last argument, a
     * MemberName. linkToStatic and linkToSpecial call it as it is, and the other two select by receiver. */
    CALL_INVOKE_BASIC,
    CALL_LINK_TO_STATIC,
    CALL_LINK_TO_SPECIAL,
    CALL_LINK_TO_VIRTUAL,
    CALL_LINK_TO_INTERFACE,
} CallKind;

typedef struct CallTarget {
    CallKind kind;
    /* For invokedynamic and signature-polymorphic methods, the static adapter that the library chose. */
    Method *method;
    /* If set, an extra last argument. It stays alive as long as the calling class. */
    Object *appendix;
    /* If set, the receiver must be an instance of this interface (invokeinterface, and invokespecial in an
     * interface); see throw_bad_receiver. NULL where dispatch through `method`'s holder checks as much. */
    Class *receiver_interface;
} CallTarget;

/* For invokevirtual, invokespecial, invokestatic and invokeinterface. */
MUST_CHECK bool resolve_call(Thread *thread, const ClassFile *from, unsigned index, uint8_t opcode,
                             CallTarget *target);

/* For one invokedynamic instruction. All threads get the same target, or the same error, for it. */
MUST_CHECK bool resolve_call_site(Thread *thread, const MemberInfo *user, unsigned bytecode_index,
                                  unsigned index, CallTarget *target);

void throw_bad_receiver(Thread *thread, uint8_t opcode, const Class *receiver, const Class *interface);

/* The same by name, for method handles. With `from` NULL there is no access check. */
MUST_CHECK Field *link_field(Thread *thread, Class *from, Class *class, const Symbol *name,
                             const Symbol *descriptor);
MUST_CHECK bool link_call(Thread *thread, Class *from, Class *class, const Symbol *name,
                          const Symbol *descriptor, uint8_t opcode, CallTarget *target);

/* Whether look-up finds such a field or method. Throws the error of resolution if not. */
MUST_CHECK bool member_exists(Thread *thread, Class *class, const Symbol *name, const Symbol *descriptor);

/* What an entry has resolved to so far, for the compiler. These never load, block or throw. */
Class *resolved_class(const ClassFile *from, unsigned index);
bool resolved_constant(const ClassFile *from, unsigned index, Value *result);
