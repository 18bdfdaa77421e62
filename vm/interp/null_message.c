#include "vm/interp/null_message.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"
#include "vm/interp/operand_sources.h"
#include "vm/link/describe.h"
#include "vm/support/fatal.h"
#include "vm/support/prefix.h"

#include <stdio.h>
#include <string.h>

/* How many steps of a path such as a.b[i].c are shown. */
enum { MAX_STEPS = 5 };

typedef struct Explanation {
    const Method *method;
    OperandSources sources;
    FILE *out;
} Explanation;

static const char package_prefix[] = "java.lang.";

static const uint8_t *bytes_at(const Explanation *explanation, uint32_t at) {
    return explanation->sources.code.bytecode.data + at;
}

static PoolMember member_at(const Explanation *explanation, uint32_t at) {
    return pool_member(explanation->sources.file, read_u2(bytes_at(explanation, at) + 1));
}

static void print_member(const Explanation *explanation, PoolMember member) {
    SCOPED_TEXT owner = describe_name(pool_text(explanation->sources.file, member.owner));
    bool is_familiar = !strcmp(owner, "java.lang.Object") || !strcmp(owner, "java.lang.String");
    fprintf(explanation->out, "%s.%s", owner + (is_familiar ? strlen(package_prefix) : 0), member.name->text);
}

/* Among parameters, any class whose name only starts like Object or String loses its package too. */
static void print_method(const Explanation *explanation, PoolMember member) {
    print_member(explanation, member);
    SCOPED_TEXT signature = describe_method(NULL, SYMBOL(""), member.descriptor);
    for (const char *at = strchr(signature, '('); *at; at++) {
        bool starts_type = at[-1] == '(' || at[-1] == ' ';
        if (starts_type && (starts_with(at, "java.lang.Object") || starts_with(at, "java.lang.String")))
            at += strlen(package_prefix);
        fputc(*at, explanation->out);
    }
}

static const Symbol *declared_local_name(const Explanation *explanation, uint32_t at, uint32_t local) {
    enum { START = 0, LENGTH = 2, NAME = 4, INDEX = 8, ENTRY_SIZE = 10 };
    const ClassFile *file = explanation->sources.file;
    Bytes table = attribute_find(file, explanation->sources.code.attributes, "LocalVariableTable");
    for (uint32_t offset = 2; offset + ENTRY_SIZE <= table.length; offset += ENTRY_SIZE) {
        const uint8_t *entry = table.data + offset;
        if (read_u2(entry + INDEX) == local && at - read_u2(entry + START) < read_u2(entry + LENGTH))
            return pool_utf8(file, read_u2(entry + NAME));
    }
    return NULL;
}

/* The index into the method's arguments of the one that starts in this local, or -1. */
static int argument_in_local(const Method *method, uint32_t local) {
    for (uint32_t i = 0, slot = 0; i < method->argument_count;
         slot += type_slots(method->argument_types[i++]))
        if (slot == local)
            return (int)i;
    return -1;
}

static void print_local(const Explanation *explanation, uint32_t user, uint32_t load) {
    uint32_t local = bytecode_local_access(explanation->sources.code.bytecode, load).local;
    const Symbol *name = declared_local_name(explanation, load, local);
    int argument = argument_in_local(explanation->method, local);
    int parameter = method_is_static(explanation->method) ? argument + 1 : argument;
    if (name)
        fputs(name->text, explanation->out);
    else if (argument < 0 || local_was_stored(&explanation->sources, user, local))
        fprintf(explanation->out, "<local%u>", local);
    else if (parameter == 0)
        fputs("this", explanation->out);
    else
        fprintf(explanation->out, "<parameter%d>", parameter);
}

static bool is_call(uint8_t opcode) {
    return opcode >= JVM_OPC_invokevirtual && opcode <= JVM_OPC_invokeinterface;
}

/* Prints the expression in a slot of the stack that `user` sees, or returns false if there is none to show.
 */
static bool print_operand(const Explanation *explanation, uint32_t user, uint32_t slot, int steps) {
    int32_t source = operand_source(&explanation->sources, user, slot);
    if (source == UNKNOWN_SOURCE || steps == MAX_STEPS)
        return false;
    uint32_t at = (uint32_t)source;
    uint8_t opcode = bytecode_opcode(explanation->sources.code.bytecode, at);
    FILE *out = explanation->out;
    switch (opcode) {
    case JVM_OPC_iload:
    case JVM_OPC_aload:
    case JVM_OPC_iload_0 ... JVM_OPC_iload_3:
    case JVM_OPC_aload_0 ... JVM_OPC_aload_3: print_local(explanation, user, at); return true;
    case JVM_OPC_aconst_null: fputs("null", out); return true;
    case JVM_OPC_iconst_m1 ... JVM_OPC_iconst_5: fprintf(out, "%d", opcode - JVM_OPC_iconst_0); return true;
    case JVM_OPC_bipush: fprintf(out, "%d", (int8_t)bytes_at(explanation, at)[1]); return true;
    case JVM_OPC_sipush: fprintf(out, "%d", (int16_t)read_u2(bytes_at(explanation, at) + 1)); return true;
    case JVM_OPC_iaload:
    case JVM_OPC_aaload:
        if (!print_operand(explanation, at, 1, steps + 1))
            fputs("<array>", out);
        fputc('[', out);
        if (!print_operand(explanation, at, 0, steps))
            fputs("...", out);
        fputc(']', out);
        return true;
    case JVM_OPC_getstatic: print_member(explanation, member_at(explanation, at)); return true;
    case JVM_OPC_getfield:
        if (print_operand(explanation, at, 0, steps + 1))
            fputc('.', out);
        fputs(member_at(explanation, at).name->text, out);
        return true;
    default:
        if (is_call(opcode))
            print_method(explanation, member_at(explanation, at));
        return is_call(opcode);
    }
}

/* Returns false if the instruction does not check for null. A constructor's receiver never is: there the
 * program made the exception itself. */
static bool print_action(const Explanation *explanation, uint32_t at) {
    static const char *const elements[] = {"int",    "long",         "float", "double",
                                           "object", "byte/boolean", "char",  "short"};
    uint8_t opcode = *bytes_at(explanation, at);
    FILE *out = explanation->out;
    switch (opcode) {
    case JVM_OPC_iaload ... JVM_OPC_saload:
        fprintf(out, "Cannot load from %s array", elements[opcode - JVM_OPC_iaload]);
        return true;
    case JVM_OPC_iastore ... JVM_OPC_sastore:
        fprintf(out, "Cannot store to %s array", elements[opcode - JVM_OPC_iastore]);
        return true;
    case JVM_OPC_arraylength: fputs("Cannot read the array length", out); return true;
    case JVM_OPC_athrow: fputs("Cannot throw exception", out); return true;
    case JVM_OPC_monitorenter: fputs("Cannot enter synchronized block", out); return true;
    case JVM_OPC_monitorexit: fputs("Cannot exit synchronized block", out); return true;
    case JVM_OPC_getfield:
    case JVM_OPC_putfield:
        fprintf(out, "Cannot %s field \"%s\"", opcode == JVM_OPC_getfield ? "read" : "assign",
                member_at(explanation, at).name->text);
        return true;
    case JVM_OPC_invokevirtual:
    case JVM_OPC_invokespecial:
    case JVM_OPC_invokeinterface:
        fputs("Cannot invoke \"", out);
        print_method(explanation, member_at(explanation, at));
        fputc('"', out);
        return member_at(explanation, at).name != SYMBOL("<init>");
    default: return false;
    }
}

/* The null is the deepest operand. If it cannot be named, the words that led up to it are taken back. */
static void print_cause(const Explanation *explanation, uint32_t at) {
    uint32_t slot = slots_popped(&explanation->sources, at) - 1;
    int32_t source = operand_source(&explanation->sources, at, slot);
    bool is_result = source != UNKNOWN_SOURCE && is_call(*bytes_at(explanation, (uint32_t)source));
    long action_end = ftell(explanation->out);
    fputs(is_result ? " because the return value of \"" : " because \"", explanation->out);
    if (print_operand(explanation, at, slot, 0))
        fputs("\" is null", explanation->out);
    else
        fseek(explanation->out, action_end, SEEK_SET);
}

char *null_message(const Method *method, int bytecode_index) {
    if (bytecode_index < 0)
        return NULL;
    uint32_t at = (uint32_t)bytecode_index;
    char *text;
    size_t length;
    Explanation explanation = {
        .method = method,
        .sources = operand_sources_find(method->info, at),
        .out = open_memstream(&text, &length),
    };
    if (!explanation.out)
        fatal("out of memory for an exception's message");
    bool is_explained = print_action(&explanation, at);
    if (is_explained)
        print_cause(&explanation, at);
    fclose(explanation.out);
    operand_sources_free(&explanation.sources);
    if (!is_explained) {
        free(text);
        return NULL;
    }
    text[length] = '\0';
    return text;
}
