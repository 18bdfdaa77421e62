/* The first look at a method: where its instructions and blocks start, and which subroutine owns each. */
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

static bool is_jsr(uint8_t opcode) {
    return opcode == JVM_OPC_jsr || opcode == JVM_OPC_jsr_w;
}

static void mark_block(Translator *translator, int64_t index) {
    if (index < 0 || index > translator->source.bytecode.length)
        translator_fail(translator, "Jump or handler outside the code");
    else
        translator->marks[index] |= STARTS_BLOCK;
}

/* Returns whether there is a jsr. */
static bool mark_instructions(Translator *translator) {
    Bytes code = translator->source.bytecode;
    bool has_jsr = false;
    for (uint32_t at = 0, length; at < code.length; at += length) {
        translator->bytecode_index = at;
        length = bytecode_length(code, at);
        if (!length) {
            translator_fail(translator, "Bad instruction");
            break;
        }
        translator->marks[at] |= STARTS_INSTRUCTION;
        uint32_t jumps = bytecode_jump_count(code, at);
        for (uint32_t i = 0; i < jumps; i++)
            mark_block(translator, bytecode_jump_target(code, at, i));
        if (jumps)
            mark_block(translator, at + length);
        has_jsr |= is_jsr(code.data[at]);
    }
    return has_jsr;
}

/* Gives `subroutine` all the code without an owner that it reaches from `entry`, stepping over each jsr.
 * The targets of those are added to `entries`. */
static void claim_code(Translator *translator, uint32_t subroutine, uint32_t entry, uint32_t **entries) {
    Bytes code = translator->source.bytecode;
    uint32_t *pending = NULL;
    arrput(pending, entry);
    while (arrlen(pending)) {
        uint32_t at = arrpop(pending);
        if (!(translator->marks[at] & STARTS_INSTRUCTION) || translator->subroutine_of[at])
            continue;
        translator->subroutine_of[at] = subroutine;
        uint32_t **targets = is_jsr(code.data[at]) ? entries : &pending;
        for (uint32_t i = 0, jumps = bytecode_jump_count(code, at); i < jumps; i++)
            arrput(*targets, (uint32_t)bytecode_jump_target(code, at, i));
        if (bytecode_falls_through(code, at))
            arrput(pending, at + bytecode_length(code, at));
        if (!(translator->marks[at] & STARTS_BLOCK))
            continue;
        for (unsigned i = 0; i < translator->source.handler_count; i++) {
            HandlerEntry handler = handler_entry(&translator->source, i);
            if (handler.start <= at && at < handler.end)
                arrput(pending, handler.handler);
        }
    }
    arrfree(pending);
}

/* Callers claim before their subroutines, so a jump or exception out of one leads back to the caller's
 * own code rather than to a copy of it. */
static void find_subroutines(Translator *translator) {
    translator->subroutine_of =
        ARENA_NEW(&translator->arena, uint32_t, translator->source.bytecode.length + 1);
    uint32_t *entries = NULL;
    arrput(entries, 0);
    for (uint32_t i = 0; i < arrlenu(entries); i++)
        claim_code(translator, i + 1, entries[i], &entries);
    arrfree(entries);
}

void block_map_build(Translator *translator) {
    uint32_t length = translator->source.bytecode.length;
    translator->marks = ARENA_NEW(&translator->arena, uint8_t, length + 1);
    translator->blocks_at = ARENA_NEW(&translator->arena, Block *, length + 1);
    bool has_jsr = mark_instructions(translator);
    translator->bytecode_index = 0;
    mark_block(translator, 0);
    mark_block(translator, length);
    for (unsigned i = 0; i < translator->source.handler_count; i++) {
        HandlerEntry entry = handler_entry(&translator->source, i);
        mark_block(translator, entry.start);
        mark_block(translator, entry.end);
        mark_block(translator, entry.handler);
    }
    if (has_jsr && !translator->error.reason)
        find_subroutines(translator);
}
