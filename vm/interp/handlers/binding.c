#include "vm/interp/handlers/binding.h"

#include "vm/link/redefinition.h"

/* Control goes on from such an instruction, so it is never the last. */
static Handler fused_or_arithmetic_handler(const Instruction *instruction, bool is_profiled) {
    bool is_before_branch = operation_info[instruction[1].op].effects & OP_BRANCHES;
    Handler fused = is_before_branch ? fused_branch_handler(instruction, is_profiled)
                                     : fused_arithmetic_handler(instruction);
    return fused ? fused : arithmetic_handler(instruction);
}

static Handler first_handler(const Instruction *instruction, bool is_profiled) {
    if (operation_info[instruction->op].effects & OP_BRANCHES)
        return branch_handler(instruction, is_profiled);
    switch (instruction->op) {
    case OP_SWITCH: return branch_handler(instruction, is_profiled);
    case OP_GET_FIELD:
    case OP_PUT_FIELD:
    case OP_GET_STATIC:
    case OP_PUT_STATIC: return field_handler();
    case OP_ARRAY_LENGTH:
    case OP_ARRAY_LOAD:
    case OP_ARRAY_STORE: return array_handler(instruction, is_profiled);
    case OP_NEW:
    case OP_NEW_ARRAY:
    case OP_NEW_MULTI_ARRAY: return allocation_handler(instruction);
    case OP_LOAD_CONSTANT:
    case OP_OWN_MIRROR:
    case OP_CHECK_CAST:
    case OP_INSTANCE_OF:
    case OP_MONITOR_ENTER:
    case OP_MONITOR_EXIT:
    case OP_REGISTER_FINALIZER: return object_handler(instruction, is_profiled);
    case OP_INVOKE_STATIC ... OP_INVOKE_DYNAMIC:
    case OP_RETURN: return call_handler(instruction);
    case OP_THROW:
    case OP_CATCH: return exception_handler(instruction);
    default: return fused_or_arithmetic_handler(instruction, is_profiled);
    }
}

void handlers_bind(RegisterCode *code) {
    for (Instruction *at = code->instructions; at < code->instructions + code->length; at++) {
        Handler checked = code->has_checked_end ? checked_frame_handler(code, at) : NULL;
        instruction_set_handler(at, checked ? checked : first_handler(at, code->profiles != NULL));
    }
}

static void forget_links_in_code(RegisterCode *code, void *unused) {
    for (Instruction *at = code->instructions; at < code->instructions + code->length; at++) {
        bool is_call = instruction_is_call(at);
        if (is_call)
            ((ListRecord *)instruction_record(code, at))->is_quickened = false;
        if (is_call || instruction_accesses_field(at))
            instruction_set_handler(at, first_handler(at, code->profiles != NULL));
    }
}

static void forget_links_in_class(Class *class, void *unused) {
    class_for_each_code(class, forget_links_in_code, NULL);
}

void interpreter_forget_links(void) {
    classes_for_each(forget_links_in_class, NULL);
}
