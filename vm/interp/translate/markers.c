/* What makes register code debuggable; see vm/interp/debugging.h. */
#include "vm/classfile/descriptor.h"
#include "vm/classfile/local_variables.h"
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

static bool is_call(uint8_t opcode) {
    return opcode >= JVM_OPC_invokevirtual && opcode <= JVM_OPC_invokedynamic;
}

/* A step out of a method ends just after its call. */
void markers_place(Translator *translator) {
    Bytes code = translator->source.bytecode;
    for (LineWalk walk = line_walk(translator->method->info); line_walk_next(&walk);)
        translator->marks[walk.start] |= HAS_MARKER;
    for (uint32_t at = 0; at < code.length; at++) {
        uint8_t *mark = &translator->marks[at], opcode = code.data[at];
        if (!(*mark & STARTS_INSTRUCTION))
            continue;
        if (*mark & STARTS_BLOCK || is_call(opcode) ||
            (opcode >= JVM_OPC_ireturn && opcode <= JVM_OPC_return))
            *mark |= HAS_MARKER;
        if (is_call(opcode) || bytecode_jump_count(code, at) > 0)
            translator->marks[at + bytecode_length(code, at)] |= HAS_MARKER;
    }
}

static void add_variable(const Translator *translator, ScopedVariable **variables, ScopedVariable variable) {
    uint16_t number_plus_one =
        variable.slot < translator->source.max_locals ? translator->local_registers[variable.slot] : 0;
    variable.number = number_plus_one - 1;
    if (number_plus_one)
        arrput(*variables, variable);
}

/* With no table, a debugger can still show the arguments. */
ScopedVariable *scoped_variables(const Translator *translator) {
    const Method *method = translator->method;
    ScopedVariable *variables = NULL;
    LocalVariable *table = local_variables(method->info, "LocalVariableTable");
    for (const LocalVariable *row = table; row < table + arrlen(table); row++)
        add_variable(translator, &variables,
                     (ScopedVariable){row->start, row->end, row->slot,
                                      .type = type_widened(type_of_letter(row->descriptor->text[0]))});
    for (uint16_t i = 0, slot = 0; !table && i < method->argument_count;
         slot += type_slots(method->argument_types[i++]))
        add_variable(translator, &variables,
                     (ScopedVariable){0, UINT32_MAX, slot, .type = type_widened(method->argument_types[i])});
    arrfree(table);
    return variables;
}
