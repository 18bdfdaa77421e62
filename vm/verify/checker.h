/* What the parts of the verifier share. Private to vm/verify/.
 * Only the first fault is reported. After it every operation is harmless and asks no question, so a caller
 * may carry on to the end of its instruction. A function that returns bool returns false after a fault. */
#pragma once

#include "vm/classfile/bytecodes.h"
#include "vm/verify/locals.h"
#include "vm/verify/verifier.h"

#include <stdio.h>

/* An entry of the StackMapTable. */
typedef struct MapFrame {
    Locals *locals;
    const VerifyType *stack;
    uint32_t local_count, depth; /* In slots. */
    bool this_is_uninitialized;
    uint64_t stack_matched_at; /* State.clock when the stack last matched; 0 if it never has. */
} MapFrame;

/* What is known of one offset in the code. */
typedef struct CodePlace {
    uint64_t constructed_at; /* Of a `new`: State.clock when its object's constructor was called. */
    uint16_t frame_number;   /* Counted from 1; 0 if there is no frame. */
    bool starts_instruction;
} CodePlace;

typedef struct StackSlot {
    VerifyType type;
    uint64_t pushed_at;
} StackSlot;

/* The types before the current instruction. A constructor call rewrites no slot: it is noted with its time,
 * and counts for every copy of the object until the next frame. */
typedef struct State {
    Locals *locals;
    uint32_t local_count, depth; /* In slots. */
    bool this_is_uninitialized;
    uint64_t clock; /* Advances at each push, construction and frame. */
    uint64_t frame_entered_at;
    uint64_t this_constructed_at;
    uint64_t constructions; /* The time of the last change to them since the frame; 0 for none. */
} State;

typedef struct MethodCheck {
    const MemberInfo *info;
    const Signature *signature;
    CodeAttribute code;
    uint32_t at; /* The current instruction. */
    Arena arena;
    LocalsStore store;
    CodePlace *places;
    MapFrame *frames;
    struct Handlers *handlers; /* NULL if there are none. */
    State state;
} MethodCheck;

struct Checker {
    const ClassFile *file;
    const ClassQuestions *questions;
    VerifyType this_type;
    Arena class_arena;
    const Symbol **retained_names; /* Growable. */
    struct {
        const Symbol *key;
        const Signature *value;
    } *signatures;
    struct MemberUse **member_uses; /* By pool index. */
    StackSlot *stack;               /* Growable, like the next; they serve one method after another. */
    VerifyType *scratch;
    MethodCheck method;
    Verdict verdict;
    char *reason, *message;
};

static inline bool has_failed(const Checker *checker) {
    return UNLIKELY(checker->verdict != VERDICT_SOUND);
}

static inline bool take_answer(Checker *checker, Answer answer) {
    if (answer == ANSWER_UNAVAILABLE)
        checker->verdict = VERDICT_UNANSWERED;
    return answer == ANSWER_YES;
}

static inline const uint8_t *current_instruction(const Checker *checker) {
    return checker->method.code.bytecode.data + checker->method.at;
}

static inline bool starts_instruction(const MethodCheck *method, uint32_t offset) {
    return offset < method->code.bytecode.length && method->places[offset].starts_instruction;
}

static inline MapFrame *frame_at(const MethodCheck *method, int64_t offset) {
    unsigned number =
        offset >= 0 && offset < method->code.bytecode.length ? method->places[offset].frame_number : 0;
    return number ? &method->frames[number - 1] : NULL;
}

/* report.c. A fault's details give the reason that was last explained. All return false. */
typedef enum SlotKind { IN_LOCALS, ON_STACK } SlotKind;

bool explain(Checker *checker, const char *format, ...) PRINTF_LIKE(2, 3);
bool explain_mismatch(Checker *checker, SlotKind kind, unsigned slot, VerifyType type, VerifyType target);
bool fail_unsound(Checker *checker, const char *format, ...) PRINTF_LIKE(2, 3);
bool fail_malformed(Checker *checker, const char *format, ...) PRINTF_LIKE(2, 3);
bool fail_misfit(Checker *checker, const char *format, ...) PRINTF_LIKE(2, 3);

/* state.c. These take a long or double as one value; the `slot` forms take either half. */
VerifyType state_type(const Checker *checker, VerifyType stored);
void push_slot(Checker *checker, VerifyType type);
void push(Checker *checker, VerifyType type);
VerifyType pop_slot(Checker *checker, VerifyType target);
VerifyType pop(Checker *checker, VerifyType target);
VerifyType load_local(Checker *checker, unsigned slot, VerifyType target);
void store_local(Checker *checker, unsigned slot, VerifyType type);
void push_new_object(Checker *checker);
void note_construction(Checker *checker, VerifyType uninitialized);
void enter_frame(Checker *checker, const MapFrame *frame);

/* Refuses the value that was just popped. */
bool fail_operand(Checker *checker, VerifyType type, VerifyType target, const char *message);

/* frames.c. A mismatch is explained, but the caller reports it. `thrown` stands in for the whole stack. */
bool locals_match(Checker *checker, Locals *target);
bool frame_matches(Checker *checker, MapFrame *frame);
bool frame_matches_thrown(Checker *checker, const MapFrame *frame, VerifyType thrown,
                          bool this_is_uninitialized);

/* stack_map.c */
MapFrame initial_frame(Checker *checker);
bool stack_map_read(Checker *checker, const MapFrame *initial);
void stack_map_print(const Checker *checker, FILE *out);

/* handlers.c. handlers_check must be called at least once for each instruction, in order. */
bool handlers_read(Checker *checker);
bool handlers_check(Checker *checker, bool constructs_this);

/* instructions.c */
void check_instruction(Checker *checker);

/* members.c. `tags` has a bit for each JVM_CONSTANT_* that is allowed. */
bool check_pool_entry(Checker *checker, unsigned index, uint32_t tags);
VerifyType pool_class_type(Checker *checker, unsigned index);
void check_field_use(Checker *checker, uint8_t opcode);
void check_call(Checker *checker, uint8_t opcode);
