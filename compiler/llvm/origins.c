/* -XX:+DebugNonSafepoints: which inlined method each instruction of peak code came from. A node's origin goes
 * through LLVM as a line number, and comes back in the object's DWARF line table. */
#include "compiler/llvm/lowering.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

void origins_declare(Lowering *lowering) {
    LLVMDIBuilderRef builder = LLVMCreateDIBuilder(lowering->module);
    LLVMMetadataRef file = LLVMDIBuilderCreateFile(builder, "origins", strlen("origins"), "", 0);
    LLVMDIBuilderCreateCompileUnit(builder, LLVMDWARFSourceLanguageJava, file, "", 0, true, "", 0, 0, "", 0,
                                   LLVMDWARFEmissionLineTablesOnly, 0, false, false, "", 0, "", 0);
    LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero);
    lowering->subprogram =
        LLVMDIBuilderCreateFunction(builder, file, "", 0, "", 0, file, OUTERMOST_ORIGIN, type, false, true,
                                    OUTERMOST_ORIGIN, LLVMDIFlagZero, true);
    LLVMSetSubprogram(lowering->function, lowering->subprogram);
    LLVMDIBuilderFinalize(builder);
    LLVMDisposeDIBuilder(builder);
}

/* A node with no origin counts with the one before it, except on a page, where it has no line. */
void origins_move_to(const Lowering *lowering, const IrNode *node) {
    if (lowering->subprogram && (node->origin || lowering->graph->keeps_positions))
        LLVMSetCurrentDebugLocation2(
            lowering->builder,
            LLVMDIBuilderCreateDebugLocation(lowering->context, node->origin, 0, lowering->subprogram, NULL));
}

/* Of DWARF 4. */
typedef struct __attribute__((packed)) LineTable {
    uint32_t length;
    uint16_t version;
    uint32_t header_length;
    uint8_t instruction_length, operations_per_instruction, starts_as_statement;
    int8_t line_base;
    uint8_t line_range, first_special_opcode;
    uint8_t operand_counts[]; /* From opcode 1. */
} LineTable;

enum { LINE_EXTENDED, LINE_COPY, LINE_ADVANCE_ADDRESS, LINE_ADVANCE_LINE, LINE_ADD_CONSTANT = 8 };

typedef struct Row {
    uint32_t offset;
    int line;
} Row;

static int read_signed(const uint8_t **at) {
    const uint8_t *start = *at;
    unsigned value = read_uleb(at), sign = 1u << (7 * (*at - start) - 1);
    return (int)(value ^ sign) - (int)sign;
}

/* Returns whether the operation adds a row. */
static bool run_operation(const LineTable *table, const uint8_t **at, Row *row) {
    uint8_t opcode = *(*at)++;
    if (opcode >= table->first_special_opcode) {
        row->offset += (opcode - table->first_special_opcode) / table->line_range;
        row->line += table->line_base + (opcode - table->first_special_opcode) % table->line_range;
        return true;
    }
    switch (opcode) {
    case LINE_EXTENDED: {
        unsigned length = read_uleb(at);
        *at += length;
        break;
    }
    case LINE_ADVANCE_ADDRESS: row->offset += read_uleb(at); break;
    case LINE_ADVANCE_LINE: row->line += read_signed(at); break;
    case LINE_ADD_CONSTANT:
        row->offset += (UINT8_MAX - table->first_special_opcode) / table->line_range;
        break;
    default:
        for (int i = 0; i < table->operand_counts[opcode - 1]; i++)
            read_uleb(at);
    }
    return opcode == LINE_COPY;
}

static void list_origins(const IrGraph *graph, CodeDescription *description) {
    arrsetlen(description->origins, arrlenu(graph->origins));
    for (ptrdiff_t i = 0; i < arrlen(graph->origins); i++) {
        IrOrigin origin = graph->origins[i];
        description->origins[i] = (InlinedScope){
            origin.method->handle, origin.caller ? &description->origins[origin.caller - 1] : NULL};
    }
}

/* An instruction that LLVM has merged from several has line 0, and counts with the one before it. */
void origins_describe(const ObjectFile *object, const Unit *unit) {
    const Elf64_Shdr *section = section_named(object, ".debug_line");
    const LineTable *table = section ? (const LineTable *)(object->bytes + section->sh_offset) : NULL;
    if (!table || table->version != 4)
        return;
    CodeDescription *description = unit->description;
    list_origins(unit->graph, description);
    const uint8_t *at = &table->instruction_length + table->header_length;
    const uint8_t *end = (const uint8_t *)table + sizeof table->length + table->length;
    int last_line = OUTERMOST_ORIGIN;
    for (Row row = {.line = 1}; at < end;) {
        if (run_operation(table, &at, &row) && row.line != last_line && row.line > 0 &&
            row.line <= arrlen(description->origins)) {
            arrput(description->ranges, ((CodeRange){row.offset, (uint32_t)row.line - 1}));
            last_line = row.line;
        }
    }
}
