/* Reading the interpreter's counters. They are 64 bits wide, so that counting needs no test for overflow. */
#include "vm/interp/records.h"
#include "vm/link/resolved_pool.h"

#include <sys/param.h>

static uint32_t saturated(uint64_t count) {
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

Heat profile_heat(const RegisterCode *code) {
    return (Heat){saturated(code->calls), saturated(code->back_edges)};
}

void profile_set_alarm(RegisterCode *code, uint32_t calls, uint32_t back_edges) {
    code->call_alarm = code->calls + calls;
    code->back_edge_alarm = code->back_edges + back_edges;
}

void profile_hasten_alarm(RegisterCode *code, uint32_t calls, uint32_t back_edges) {
    code->call_alarm = MIN(code->call_alarm, code->calls + calls);
    code->back_edge_alarm = MIN(code->back_edge_alarm, code->back_edges + back_edges);
}

const uint64_t *profile_call_counter(const RegisterCode *code) {
    return &code->calls;
}

const uint64_t *profile_branch_counter(const RegisterCode *code, uint32_t position, bool is_taken) {
    const BranchRecord *counters = instruction_record(code, &code->instructions[position]);
    return is_taken ? &counters->taken : &counters->not_taken;
}

const uint64_t *profile_switch_counter(const RegisterCode *code, uint32_t position, uint32_t target_index) {
    return &switch_record_counters(instruction_record(code, &code->instructions[position]))[target_index];
}

const TypeCounters *profile_type_counters(const RegisterCode *code, uint32_t position) {
    return instruction_type_counters(code, &code->instructions[position]);
}

BranchProfile profile_branch(const RegisterCode *code, uint32_t position) {
    return (BranchProfile){saturated(*profile_branch_counter(code, position, true)),
                           saturated(*profile_branch_counter(code, position, false))};
}

uint32_t profile_switch(const RegisterCode *code, uint32_t position, uint32_t target_index) {
    return saturated(*profile_switch_counter(code, position, target_index));
}

void type_counters_add_many(TypeCounters *counters, uint32_t class_word, uint64_t count) {
    for (size_t i = 0; i < PROFILED_CLASSES; i++) {
        uint32_t seen = atomic_load_explicit(&counters->class_words[i], memory_order_relaxed);
        bool has_claimed =
            !seen && atomic_compare_exchange_strong(&counters->class_words[i], &seen, class_word);
        if (has_claimed || seen == class_word) {
            counters->counts[i] += count;
            return;
        }
    }
    counters->other_count += count;
}

TypeProfile profile_types(const RegisterCode *code, uint32_t position) {
    const TypeCounters *counters = profile_type_counters(code, position);
    TypeProfile profile = {.other_count = saturated(counters->other_count), .saw_null = counters->saw_null};
    for (size_t i = 0; i < PROFILED_CLASSES; i++) {
        uint32_t class_word = counters->class_words[i];
        if (!class_word)
            break;
        profile.classes[i] = class_of_word(class_word);
        /* The thread that claimed the place may not have counted yet. */
        profile.counts[i] = counters->counts[i] ? saturated(counters->counts[i]) : 1;
    }
    return profile;
}

bool instruction_has_type_counters(const Instruction *instruction) {
    switch (instruction->op) {
    case OP_INVOKE_VIRTUAL:
    case OP_INVOKE_INTERFACE:
    case OP_CHECK_CAST:
    case OP_INSTANCE_OF: return true;
    default: return instruction->op == OP_ARRAY_STORE && instruction->type == TYPE_REFERENCE;
    }
}

/* A class that goes counts as one other class, so the compiler does not take the rest to be all that come. */
static void counters_forget_unloading(TypeCounters *counters) {
    size_t kept = 0, count = 0;
    for (; count < PROFILED_CLASSES && counters->class_words[count]; count++) {
        const Class *class = class_of_word(counters->class_words[count]);
        if (class->is_unloading) {
            counters->other_count++;
        } else if (kept++ != count) {
            counters->class_words[kept - 1] = class_word_of(class);
            counters->counts[kept - 1] = counters->counts[count];
        }
    }
    for (; kept < count; kept++) {
        counters->class_words[kept] = 0;
        counters->counts[kept] = 0;
    }
}

void profile_forget_unloading(RegisterCode *code) {
    for (const Instruction *at = code->instructions; at < code->instructions + code->length; at++)
        if (instruction_has_type_counters(at))
            counters_forget_unloading(instruction_type_counters(code, at));
}

bool profile_has_thrown(const RegisterCode *code, uint32_t position) {
    return code->profiles[position].has_thrown;
}

const CallTarget *profile_call_target(const RegisterCode *code, uint32_t position) {
    const ListRecord *list = instruction_record(code, &code->instructions[position]);
    return list->has_target ? &list->target : NULL;
}

Field *profile_field(const RegisterCode *code, uint32_t position) {
    if (!code->profiles[position].has_field)
        return NULL;
    Field *field = resolved_result(code->source->file, (unsigned)code->instructions[position].x);
    return field->watch_count ? NULL : field;
}
