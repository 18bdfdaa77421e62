/* Adding to the draft: instructions in the order of their translation, and their records. */
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

#include <string.h>

/* Only the copying of nested subroutines can get near this. */
enum { MAX_DRAFT_BYTES = 64 << 20 };

void translator_fail(Translator *translator, const char *reason) {
    if (!translator->error.reason)
        translator->error = (TranslationError){reason, translator->bytecode_index};
}

Instruction *draft_add(Translator *translator, Operation op, JavaType type) {
    size_t record_bytes = arrlenu(translator->records) * sizeof *translator->records;
    if (arrlenu(translator->draft) * sizeof *translator->draft + record_bytes > MAX_DRAFT_BYTES)
        translator_fail(translator, "Subroutines nested too deeply");
    DraftInstruction *added = arraddnptr(translator->draft, 1);
    *added = (DraftInstruction){{.op = op, .type = type}, (uint16_t)translator->bytecode_index};
    translator->last_pushed_result = false;
    if (operation_info[op].effects & OP_THROWS)
        translator->block->needs_handlers = true;
    return &added->instruction;
}

/* A record's offset is given plus one, so that an instruction without a record can be told by its 0. */
uint32_t draft_add_record(Translator *translator, size_t size, bool with_type_counters) {
    size_t prefix = with_type_counters ? sizeof(TypeCounters) : 0;
    size_t offset = arrlenu(translator->records) * sizeof(uint64_t) + prefix;
    size_t words = align_up(prefix + size, sizeof(uint64_t)) / sizeof(uint64_t);
    memset(arraddnptr(translator->records, words), 0, words * sizeof(uint64_t));
    return (uint32_t)offset + 1;
}

void *draft_record(const Translator *translator, uint32_t cache) {
    return (char *)translator->records + cache - 1;
}
