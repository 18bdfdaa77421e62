/* Decoding bytecode (JVMS 6). `at` is the index of an instruction in `code`. Only bytecode_length checks
 * anything; the rest are for instructions that it has accepted. */
#pragma once

#include "vm/classfile/class_file.h"

enum { VARIES = -1 };

typedef struct BytecodeInfo {
    const char *name; /* NULL for a byte that is no opcode. */
    int8_t length;
    int8_t pops, pushes; /* In stack slots. Any of the three may be VARIES. */
} BytecodeInfo;

extern const BytecodeInfo bytecode_info[256];

/* 0 if the instruction is unknown or malformed, or runs past the end. */
uint32_t bytecode_length(Bytes code, uint32_t at);

/* Looks through `wide`. */
static inline uint8_t bytecode_opcode(Bytes code, uint32_t at) {
    return code.data[code.data[at] == JVM_OPC_wide ? at + 1 : at];
}

/* Whether control can reach the next instruction from this one, as it does when a jsr returns. */
bool bytecode_falls_through(Bytes code, uint32_t at);

/* The targets that a branch, jsr or switch names; a switch's default is last. They may lie anywhere. */
uint32_t bytecode_jump_count(Bytes code, uint32_t at);
int64_t bytecode_jump_target(Bytes code, uint32_t at, uint32_t index);
int32_t bytecode_switch_key(Bytes code, uint32_t at, uint32_t index);

typedef struct LocalAccess {
    uint8_t opcode; /* The general form: JVM_OPC_iload for iload_1 too. */
    uint16_t local;
} LocalAccess;

/* For any form of a load, store, iinc or ret. */
LocalAccess bytecode_local_access(Bytes code, uint32_t at);

/* A row of the exception table. */
typedef struct HandlerEntry {
    uint16_t start, end, handler, class_index;
} HandlerEntry;

HandlerEntry handler_entry(const CodeAttribute *code, unsigned index);
