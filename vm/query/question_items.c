/* A struct goes on the wire as its bytes, followed by the data that its members point to. */
#include "vm/query/question_items.h"

#include "vm/interp/records.h"
#include "vm/support/containers.h"

static ScopedVariable *wire_variables(Wire *wire, ScopedVariable *written) {
    ScopedVariable *variables = wire->is_reading ? NULL : written;
    uint32_t count = (uint32_t)arrlenu(variables);
    WIRE_VALUE(wire, count);
    if (wire->is_reading && count > 0)
        arrsetlen(variables, count);
    wire_bytes(wire, variables, count * sizeof *variables);
    return variables;
}

static const RegisterCode *wire_code(Wire *wire, const RegisterCode *written) {
    size_t size = 0;
    RegisterCode *copy = !wire->is_reading && written ? register_code_copy_fixed(written, &size) : NULL;
    copy = wire_sized_block(wire, copy, &size);
    if (!copy)
        return NULL;
    copy->instructions = first_instruction(copy);
    copy->bytecode_indices = wire_block(wire, copy->bytecode_indices, copy->length * sizeof(uint16_t));
    copy->catches = wire_block(wire, copy->catches, copy->catch_count * sizeof(CatchRange));
    copy->variables = wire_variables(wire, copy->variables);
    if (wire->is_reading)
        return copy;
    free(copy);
    return written;
}

/* Only quick code has a routine's address in it. */
static const Routine *wire_routine(Wire *wire, const Routine *written) {
    bool has_routine = !wire->is_reading && written;
    Routine copy = has_routine ? *written : (Routine){0};
    copy.function = NULL;
    Routine *routine = wire_block(wire, has_routine ? &copy : NULL, sizeof copy);
    if (!routine)
        return NULL;
    routine->class_name = wire_text(wire, routine->class_name);
    routine->name = wire_text(wire, routine->name);
    routine->descriptor = wire_text(wire, routine->descriptor);
    return wire->is_reading ? routine : written;
}

static void wire_class_facts(Wire *wire, ClassFacts *facts) {
    WIRE_VALUE(wire, *facts);
    facts->name = wire_text(wire, facts->name);
}

static void wire_method_facts(Wire *wire, MethodFacts *facts) {
    WIRE_VALUE(wire, *facts);
    facts->name = wire_text(wire, facts->name);
    facts->descriptor = wire_text(wire, facts->descriptor);
    facts->result_descriptor = wire_text(wire, facts->result_descriptor);
    facts->argument_types = wire_block(wire, facts->argument_types, facts->argument_count * sizeof(JavaType));
    facts->code = wire_code(wire, facts->code);
    facts->routine = wire_routine(wire, facts->routine);
}

static void wire_field_facts(Wire *wire, FieldFacts *facts) {
    WIRE_VALUE(wire, *facts);
    facts->name = wire_text(wire, facts->name);
    facts->descriptor = wire_text(wire, facts->descriptor);
}

void wire_item(Wire *wire, Item item) {
    void **pointer = item.place;
    switch (item.kind) {
    case ITEM_END:
    case ITEM_QUERY: break;
    case ITEM_PLAIN: wire_bytes(wire, item.place, item.size); break;
    case ITEM_RESULT: wire_bytes(wire, *pointer, item.size); break;
    case ITEM_TEXT: *pointer = wire_text(wire, *pointer); break;
    case ITEM_CODE: WIRE_VALUE(wire, ((RegisterCode *)*pointer)->method); break;
    case ITEM_CALL_TARGET: *pointer = wire_block(wire, *pointer, sizeof(CallTarget)); break;
    case ITEM_CLASS_FACTS: wire_class_facts(wire, item.place); break;
    case ITEM_METHOD_FACTS: wire_method_facts(wire, item.place); break;
    case ITEM_FIELD_FACTS: wire_field_facts(wire, item.place); break;
    }
}
