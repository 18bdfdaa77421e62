/* Finding and making blocks. A stretch of bytecode has one for each context that runs it. */
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

/* As many calls as the longest method has room for. Only nesting multiplies them beyond that. */
enum { MAX_CONTEXTS = UINT16_MAX / 3 };

Block *block_new(Translator *translator, BlockKind kind, Context *context, uint32_t bytecode_index) {
    Block *block = ARENA_NEW(&translator->arena, Block, 1);
    *block = (Block){
        .kind = kind,
        .number = (uint32_t)arrlen(translator->blocks),
        .bytecode_index = bytecode_index,
        .context = context,
        .next_at_index = translator->blocks_at[bytecode_index],
    };
    translator->blocks_at[bytecode_index] = block;
    arrput(translator->blocks, block);
    return block;
}

Context *context_new(Translator *translator, Context *caller, uint32_t entry, uint32_t return_index) {
    uint32_t subroutine = translator->subroutine_of ? translator->subroutine_of[entry] : 1;
    if (translator->context_count == MAX_CONTEXTS)
        translator_fail(translator, "Subroutines nested too deeply");
    for (const Context *outer = caller; outer; outer = outer->caller)
        if (outer->entry == entry && outer->caller)
            translator_fail(translator, "Recursive call to jsr entry");
    Context *context = ARENA_NEW(&translator->arena, Context, 1);
    *context = (Context){caller, translator->context_count++, subroutine, entry, return_index, -1};
    return context;
}

/* Control leaves a subroutine when it reaches code that one of its callers owns. */
static Context *owning_context(const Translator *translator, Context *context, uint32_t bytecode_index) {
    if (translator->subroutine_of)
        for (Context *outer = context; outer; outer = outer->caller)
            if (outer->subroutine == translator->subroutine_of[bytecode_index])
                return outer;
    return context;
}

static Block *block_find(const Translator *translator, BlockKind kind, const Context *context,
                         uint32_t bytecode_index) {
    Block *block = translator->blocks_at[bytecode_index];
    while (block && (block->kind != kind || block->context != context))
        block = block->next_at_index;
    return block;
}

static bool stack_matches(const Translator *translator, const Block *block, uint32_t depth) {
    if (block->depth != depth)
        return false;
    for (uint32_t i = 0; i < depth; i++)
        if (block->stack_types[i] != translator->stack[i].type)
            return false;
    return true;
}

Block *block_reach(Translator *translator, Context *context, uint32_t bytecode_index, uint32_t depth) {
    if (bytecode_index == translator->source.bytecode.length)
        translator_fail(translator, "Falling off the end of the code");
    else if (!(translator->marks[bytecode_index] & STARTS_INSTRUCTION))
        translator_fail(translator, "Jump into the middle of an instruction");
    context = owning_context(translator, context, bytecode_index);
    Block *block = block_find(translator, BLOCK_BODY, context, bytecode_index);
    if (block) {
        if (!stack_matches(translator, block, depth))
            translator_fail(translator, "Inconsistent operand stack");
        return block;
    }
    block = block_new(translator, BLOCK_BODY, context, bytecode_index);
    block->depth = depth;
    block->stack_types = ARENA_NEW(&translator->arena, JavaType, depth);
    for (uint32_t i = 0; i < depth; i++)
        block->stack_types[i] = translator->stack[i].type;
    return block;
}

Block *block_catcher(Translator *translator, const Block *block, HandlerEntry entry) {
    if (block->bytecode_index < entry.start || block->bytecode_index >= entry.end)
        return NULL;
    Context *context = owning_context(translator, block->context, entry.handler);
    bool is_ahead = context == block->context && block->bytecode_index < entry.handler;
    BlockKind kind = is_ahead ? BLOCK_EARLY_CATCH : BLOCK_LATE_CATCH;
    Block *catcher = block_find(translator, kind, context, entry.handler);
    return catcher ? catcher : block_new(translator, kind, context, entry.handler);
}
