/* Most of a block is counters, caches and handlers that are still zero, so a template has only the other
 * words. They come in groups, each a mask of 32 words and those that it has a bit for. */
#include "vm/interp/code_template.h"

#include "vm/interp/debugging.h"
#include "vm/interp/records.h"
#include "vm/link/boot_classes.h"
#include "vm/link/member.h"
#include "vm/support/containers.h"

#include <pthread.h>

enum { GROUP_WORDS = 32 };

typedef struct CodeTemplate {
    uint32_t size, profiles, catches, bytecode_indices; /* Of the block, and offsets in it. */
    uint32_t groups[];
} CodeTemplate;

static uint32_t offset_in(const RegisterCode *code, const void *part) {
    return part ? (uint32_t)((const char *)part - (const char *)code) : 0;
}

static atomic_bool is_recording;
static pthread_mutex_t recording_lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t *recorded_words; /* Growable: one template after another. */

/* A map. The classes of the JDK's image are never unloaded. */
static struct RecordedTemplate {
    const MemberInfo *key;
    size_t start, end; /* In recorded_words. */
} *recorded;

static void append_groups(const uint32_t *words, size_t count) {
    size_t most = count + count / GROUP_WORDS + 1;
    uint32_t *next = arraddnptr(recorded_words, most);
    for (size_t at = 0; at < count;) {
        uint32_t *mask = next++, bits = 0;
        for (unsigned bit = 0; bit < GROUP_WORDS && at < count; bit++, at++) {
            *next = words[at];
            next += words[at] != 0;
            bits |= (uint32_t)(words[at] != 0) << bit;
        }
        *mask = bits;
    }
    arrsetlen(recorded_words, next - recorded_words);
}

static void append_template(RegisterCode *code) {
    CodeTemplate head = {
        .size = (uint32_t)align_up(offset_in(code, code->bytecode_indices + code->length), sizeof(uint32_t)),
        .profiles = offset_in(code, code->profiles),
        .catches = offset_in(code, code->catches),
        .bytecode_indices = offset_in(code, code->bytecode_indices),
    };
    memcpy(arraddnptr(recorded_words, sizeof head / sizeof(uint32_t)), &head, sizeof head);

    /* No address of this run is kept. */
    RegisterCode original = *code;
    code->method = NULL;
    code->source = NULL;
    code->instructions = NULL;
    code->profiles = NULL;
    code->catches = NULL;
    code->bytecode_indices = NULL;
    append_groups((const uint32_t *)code, head.size / sizeof(uint32_t));
    *code = original;
}

void code_templates_start(void) {
    is_recording = true;
}

void code_template_record(RegisterCode *code) {
    if (!is_recording || is_debuggable || !boot_image_holds(code->source->file->bytes))
        return;
    pthread_mutex_lock(&recording_lock);
    if (is_recording) {
        size_t start = arrlenu(recorded_words);
        append_template(code);
        hmputs(recorded, ((struct RecordedTemplate){code->source, start, arrlenu(recorded_words)}));
    }
    pthread_mutex_unlock(&recording_lock);
}

void code_templates_stop(void) {
    pthread_mutex_lock(&recording_lock);
    is_recording = false;
    pthread_mutex_unlock(&recording_lock);
}

void code_template_add(const MemberInfo *info, MemberInfo *copy, Arena *arena) {
    const struct RecordedTemplate *found = hmgetp_null(recorded, info);
    if (!found)
        return;
    char *template =
        arena_copy(arena, recorded_words + found->start, (found->end - found->start) * sizeof(uint32_t));
    copy->code_template = (uint32_t)(template - (const char *)copy->file);
}

void code_templates_free(void) {
    hmfree(recorded);
    arrfree(recorded_words);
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
