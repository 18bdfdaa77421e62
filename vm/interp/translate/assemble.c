/* Turning the draft into register code: the order of the blocks, the catch ranges, and the one allocation. */
#include "vm/interp/interpreter.h"
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

#include <string.h>

/* The prologue, then each context in the order of its bytecode, then the handlers that must come last. */
static uint64_t block_rank(const Block *block) {
    uint64_t section = block->kind == BLOCK_PROLOGUE ? 0 : block->kind <= BLOCK_BODY ? 1 : block->kind;
    return section << 56 | (uint64_t)block->context->number << 24 | block->bytecode_index << 4 | block->kind;
}

static int compare_blocks(const void *left, const void *right) {
    uint64_t left_rank = block_rank(*(Block *const *)left), right_rank = block_rank(*(Block *const *)right);
    return (left_rank > right_rank) - (left_rank < right_rank);
}

/* Drops each jump to the next block, gives the blocks their positions, and returns the total length. */
static uint32_t place_blocks(const Translator *translator, Block **order, size_t count) {
    uint32_t position = 0;
    for (size_t i = 0; i < count; i++) {
        Block *block = order[i];
        const Instruction *last = &translator->draft[block->first + block->length - 1].instruction;
        if (last->op == OP_GOTO && i + 1 < count && (uint32_t)last->x == order[i + 1]->number)
            block->length--;
        if (block->guarded_length > block->length)
            block->guarded_length = block->length;
        block->position = position;
        position += block->length;
    }
    return position;
}

/* Adds the ranges of one entry of the exception table or, for NULL, of a synchronized method's own handler.
 * A range runs on over blocks that cannot throw. */
static void add_catch_ranges(Translator *translator, Block **order, const HandlerEntry *entry,
                             CatchRange **ranges) {
    const Block *open_catcher = NULL;
    for (size_t i = 0; i < arrlenu(translator->blocks); i++) {
        const Block *block = order[i];
        if (block->needs_handlers) {
            const Block *catcher =
                entry ? block_catcher(translator, block, *entry) : translator->unlock_block;
            uint32_t end = block->position + block->guarded_length;
            if (catcher && catcher == open_catcher)
                arrlast(*ranges).end = end;
            else if (catcher)
                arrput(*ranges, ((CatchRange){block->position, end, catcher->position,
                                              entry ? entry->class_index : 0}));
            open_catcher = catcher;
        }
        if (block->guarded_length < block->length)
            open_catcher = NULL;
    }
}

static CatchRange *find_catch_ranges(Translator *translator, Block **order) {
    CatchRange *ranges = NULL;
    for (unsigned i = 0; i < translator->source.handler_count; i++) {
        HandlerEntry entry = handler_entry(&translator->source, i);
        add_catch_ranges(translator, order, &entry, &ranges);
    }
    if (translator->unlock_block)
        add_catch_ranges(translator, order, NULL, &ranges);
    return ranges;
}

static void finish_instruction(const Translator *translator, const RegisterCode *code, size_t records_offset,
                               Instruction *instruction) {
    if (instruction->cache && instruction->op != OP_CONST)
        instruction->cache += (uint32_t)records_offset - 1;
    if (operation_info[instruction->op].effects & OP_BRANCHES) {
        instruction->x = (int32_t)translator->blocks[instruction->x]->position;
    } else if (instruction->op == OP_SWITCH) {
        SwitchRecord *table = instruction_record(code, instruction);
        uint32_t *targets = switch_record_targets(table);
        for (uint32_t i = 0; i <= table->count; i++)
            targets[i] = translator->blocks[targets[i]]->position;
    }
}

RegisterCode *draft_assemble(Translator *translator) {
    size_t block_count = arrlenu(translator->blocks);
    Block **order = ARENA_NEW(&translator->arena, Block *, block_count);
    memcpy(order, translator->blocks, block_count * sizeof *order);
    qsort(order, block_count, sizeof *order, compare_blocks);
    uint32_t length = place_blocks(translator, order, block_count);
    CatchRange *ranges = find_catch_ranges(translator, order);

    size_t records = sizeof(RegisterCode) + length * sizeof(Instruction);
    size_t profiles = records + arrlenu(translator->records) * sizeof *translator->records;
    size_t profile_size = translator->with_profile ? length * sizeof(PositionProfile) : 0;
    size_t catches = align_up(profiles + profile_size, _Alignof(CatchRange));
    size_t indices = catches + arrlenu(ranges) * sizeof(CatchRange);
    char *memory = checked_calloc(1, align_up(indices + length * sizeof(uint16_t), sizeof(uint32_t)));
    uint32_t register_count = translator->register_count ? translator->register_count : 1;
    RegisterCode *code = (RegisterCode *)memory;
    *code = (RegisterCode){
        .method = translator->method,
        .source = translator->method->info,
        .instructions = first_instruction(code),
        .bytecode_indices = (uint16_t *)(memory + indices),
        .catches = (CatchRange *)(memory + catches),
        .length = length,
        .catch_count = (uint32_t)arrlen(ranges),
        .register_count = register_count,
        .frame_size =
            (uint32_t)(sizeof(InterpretedFrame) + list_register_room(register_count) * sizeof(Value)),
        .profiles = translator->with_profile ? (PositionProfile *)(memory + profiles) : NULL,
    };
    memcpy(memory + records, translator->records, profiles - records);
    for (uint32_t i = 0; i < code->catch_count; i++)
        code->catches[i] = ranges[i];
    arrfree(ranges);

    for (size_t i = 0; i < block_count; i++) {
        const DraftInstruction *draft = &translator->draft[order[i]->first];
        for (uint32_t at = order[i]->position; at < order[i]->position + order[i]->length; at++, draft++) {
            code->instructions[at] = draft->instruction;
            code->bytecode_indices[at] = draft->bytecode_index;
            finish_instruction(translator, code, records, &code->instructions[at]);
        }
    }
    return code;
}
