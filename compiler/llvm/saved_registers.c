/* Where a function keeps its caller's registers. Peak code may save them late, so its unwind table is read.
 * Quick code saves them first, and is spared the cost of a table. */
#include "compiler/llvm/object_file.h"

#include <string.h>

/* The call frame instructions of DWARF that LLVM uses for a function with a frame pointer. */
enum {
    CFA_NOP = 0,
    CFA_ADVANCE_1 = 2,
    CFA_ADVANCE_2 = 3,
    CFA_ADVANCE_4 = 4,
    CFA_REMEMBER = 0x0a,
    CFA_RESTORE_STATE = 0x0b,
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_REGISTER = 0x0d,
    CFA_DEFINE_OFFSET = 0x0e,
    CFA_ARGUMENTS_SIZE = 0x2e,
    CFA_ADVANCE = 0x40,
    CFA_OFFSET = 0x80,
    CFA_RESTORE = 0xc0,
    CFA_OPERAND_MASK = 0x3f,
};

static const uint8_t *entry_after(const uint8_t *entry) {
    return entry + sizeof(uint32_t) + *(const uint32_t *)entry;
}

/* An offset counts words below the frame's base, which lies two words above where rbp points. */
static bool read_entry(const uint8_t *entry, int8_t *saved_at) {
    enum { FIXED_FIELDS_SIZE = 16 };
    const uint8_t *end = entry_after(entry), *at = entry + FIXED_FIELDS_SIZE;
    unsigned augmentation_size = read_uleb(&at);
    for (at += augmentation_size; at < end;) {
        uint8_t code = *at++;
        switch (code > CFA_OPERAND_MASK ? code & ~CFA_OPERAND_MASK : code) {
        case CFA_OFFSET: saved_at[code % MACHINE_REGISTER_COUNT] = (int8_t)(2 - (int)read_uleb(&at)); break;
        case CFA_ADVANCE_1:
        case CFA_ADVANCE_2:
        case CFA_ADVANCE_4: at += 1 << (code - CFA_ADVANCE_1); break;
        case CFA_DEFINE: read_uleb(&at); __attribute__((fallthrough));
        case CFA_DEFINE_REGISTER:
        case CFA_DEFINE_OFFSET:
        case CFA_ARGUMENTS_SIZE: read_uleb(&at); break;
        case CFA_NOP:
        case CFA_REMEMBER:
        case CFA_RESTORE_STATE:
        case CFA_ADVANCE:
        case CFA_RESTORE: break;
        default: return false;
        }
    }
    return true;
}

/* The function's entry follows the common one. */
const char *read_unwind_table(const ObjectFile *object, CodeDescription *description) {
    const uint8_t *common = object->bytes + section_named(object, ".eh_frame")->sh_offset;
    return read_entry(entry_after(common), description->saved_at)
               ? NULL
               : "LLVM's unwind table has an unknown instruction";
}

const char *read_prologue(const uint8_t *code, CodeDescription *description) {
    static const uint8_t opening[] = {0x55, 0x48, 0x89, 0xe5}; /* push rbp; mov rbp, rsp */
    enum { PUSH = 0x50, PUSH_RBX = 0x53, REGISTER_MASK = 7, HIGH_REGISTER_PREFIX = 0x41 };
    if (memcmp(code, opening, sizeof opening) != 0)
        return "LLVM wrote an unknown prologue";
    code += sizeof opening;
    for (int8_t word = -1;; word--) {
        if (code[0] == HIGH_REGISTER_PREFIX && (code[1] & ~REGISTER_MASK) == PUSH) {
            description->saved_at[R8 + (code[1] & REGISTER_MASK)] = word;
            code += 2;
        } else if (*code++ == PUSH_RBX) {
            description->saved_at[RBX] = word;
        } else {
            return NULL;
        }
    }
}
