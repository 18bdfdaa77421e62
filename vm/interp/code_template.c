/* Most of a block is counters, caches and handlers that are still zero, so a template has only the other
 * words. They come in groups, each a mask of 32 words and those that it has a bit for. */
#include "vm/interp/code_template.h"

#include "vm/compiler_hooks.h"
#include "vm/interp/debugging.h"
#include "vm/interp/records.h"
#include "vm/interp/translate/translate.h"
#include "vm/link/member.h"
#include "vm/support/containers.h"

enum { GROUP_WORDS = 32 };

typedef struct CodeTemplate {
    uint32_t size, profiles, catches, bytecode_indices; /* Of the block, and offsets in it. */
    uint32_t groups[];
} CodeTemplate;

static uint32_t offset_in(const RegisterCode *code, const void *part) {
    return part ? (uint32_t)((const char *)part - (const char *)code) : 0;
}

/* A growable array. */
static uint32_t *groups_of(const char *block, size_t size) {
    uint32_t *groups = NULL;
    arrsetcap(groups, size / sizeof *groups);
    for (size_t at = 0; at < size;) {
        size_t mask = arrlenu(groups);
        arrput(groups, 0);
        for (unsigned bit = 0; bit < GROUP_WORDS && at < size; bit++, at += sizeof *groups) {
            uint32_t word = *(const uint32_t *)(block + at);
            if (word) {
                groups[mask] |= 1u << bit;
                arrput(groups, word);
            }
        }
    }
    return groups;
}

void code_template_add(Method *method, MemberInfo *copy, Arena *arena) {
    TranslationError error;
    RegisterCode *code = translate_method(method, compiler_hooks != NULL, &error);
    if (!code)
        return;
    CodeTemplate head = {
        .size = (uint32_t)align_up(offset_in(code, code->bytecode_indices + code->length), sizeof(uint32_t)),
        .profiles = offset_in(code, code->profiles),
        .catches = offset_in(code, code->catches),
        .bytecode_indices = offset_in(code, code->bytecode_indices),
    };
    /* No address of this run is kept. */
    code->method = NULL;
    code->source = NULL;
    code->instructions = NULL;
    code->profiles = NULL;
    code->catches = NULL;
    code->bytecode_indices = NULL;
    uint32_t *groups = groups_of((const char *)code, head.size);
    register_code_free(code);

    CodeTemplate *template = arena_alloc(arena, sizeof head + arrlenu(groups) * sizeof *groups);
    *template = head;
    memcpy(template->groups, groups, arrlenu(groups) * sizeof *groups);
    arrfree(groups);
    copy->code_template = (uint32_t)((char *)template - (const char *)copy->file);
}

RegisterCode *code_from_template(Method *method) {
    const MemberInfo *info = method->info;
    if (!info->code_template || is_debuggable)
        return NULL;
    const CodeTemplate *template = (const CodeTemplate *)((const char *)info->file + info->code_template);
    char *block = checked_calloc(1, template->size);
    const uint32_t *next = template->groups;
    for (size_t first = 0; first < template->size / sizeof *next; first += GROUP_WORDS)
        for (uint32_t mask = *next++; mask; mask &= mask - 1)
            ((uint32_t *)block)[first + (size_t)__builtin_ctz(mask)] = *next++;

    RegisterCode *code = (RegisterCode *)block;
    code->method = method;
    code->source = info;
    code->instructions = first_instruction(code);
    code->profiles = template->profiles ? (PositionProfile *)(block + template->profiles) : NULL;
    code->catches = (CatchRange *)(block + template->catches);
    code->bytecode_indices = (uint16_t *)(block + template->bytecode_indices);
    return code;
}
