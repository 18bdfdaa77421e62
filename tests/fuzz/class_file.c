/* Fuzzes the class file parser, the readers that trust what it has passed, and the verifier. */
#include "vm/classfile/descriptor.h"
#include "vm/support/table_storage.h"
#include "vm/verify/verifier.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Other classes are made up from their names. The seeds pass, and a mark in a name gives another answer. */
static Answer answer_unless_marked(const Symbol *name, bool usual) {
    if (strchr(name->text, '?'))
        return ANSWER_UNAVAILABLE;
    return usual != (strchr(name->text, '!') != NULL) ? ANSWER_YES : ANSWER_NO;
}

static Answer is_interface(void *context, const Symbol *name) {
    assert(name->text[0] != '[');
    return answer_unless_marked(name, strstr(name->text, "able"));
}

static Answer is_subclass(void *context, const Symbol *name, const Symbol *super_name) {
    assert(name->text[0] != '[' && super_name->text[0] != '[');
    return answer_unless_marked(name, true);
}

static Answer is_foreign_protected(void *context, const Symbol *owner, PoolMember member) {
    assert(owner->text[0] != '[');
    return answer_unless_marked(member.name, member.name->hash & 1);
}

static void read_pool(const ClassFile *file) {
    for (unsigned index = 1; index < file->pool_count; index++) {
        switch (pool_tag(file, index)) {
        case JVM_CONSTANT_Integer ... JVM_CONSTANT_Double: pool_number(file, index); break;
        case JVM_CONSTANT_Class:
        case JVM_CONSTANT_String:
        case JVM_CONSTANT_MethodType: pool_text(file, index); break;
        case JVM_CONSTANT_Fieldref ... JVM_CONSTANT_NameAndType: pool_member(file, index); break;
        case JVM_CONSTANT_MethodHandle:
            pool_member(file, pool_method_handle(file, index).member_index);
            break;
        case JVM_CONSTANT_Dynamic:
        case JVM_CONSTANT_InvokeDynamic: {
            BootstrapMethod bootstrap = pool_bootstrap_method(file, pool_member(file, index).owner);
            assert(pool_tag(file, bootstrap.handle_index) == JVM_CONSTANT_MethodHandle);
            for (unsigned i = 0; i < bootstrap.argument_count; i++)
                assert(pool_tag(file, read_u2(bootstrap.arguments + 2 * i)) != 0);
        }
        }
    }
}

static void read_methods(const ClassFile *file) {
    for (const MemberInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        JavaType parameters[MAX_PARAMETERS];
        descriptor_parameters(method->descriptor, parameters);
        if (code_attribute(method).bytecode.data)
            line_number_at(method, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ParseOptions options = {.borrow_bytes = true, .privileged = true, .preview_enabled = true};
    ParseError error;
    ClassFile *file = class_file_parse((Bytes){data, (uint32_t)size}, &options, &error);
    if (!file) {
        assert(error.message[0]);
        return 0;
    }
    ClassQuestions questions = {NULL, is_interface, is_subclass, is_foreign_protected};
    Verification result = verify_class(file, &questions);
    assert((result.message == NULL) ==
           (result.verdict == VERDICT_SOUND || result.verdict == VERDICT_UNANSWERED));
    free(result.message);
    read_pool(file);
    read_methods(file);
    class_file_free(file);
    symbols_free_unretained();
    table_storage_free_outgrown();
    return 0;
}
