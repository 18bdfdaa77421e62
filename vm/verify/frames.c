/* Whether the current state is assignable to a frame (JVMS 4.10.1.4). A frame remembers what it last
 * accepted, so that only what has changed since is compared. */
#include "vm/verify/checker.h"

static bool slot_matches(Checker *checker, SlotKind kind, unsigned slot, VerifyType stored,
                         VerifyType target) {
    VerifyType type = state_type(checker, stored);
    return type_is_assignable(checker, type, target) || explain_mismatch(checker, kind, slot, type, target);
}

static bool tree_matches(Checker *checker, const Locals *tree, Locals *target, unsigned first_slot) {
    uint64_t constructions = locals_holds(tree) ? checker->method.state.constructions : 0;
    if (!target || (tree == target && !constructions))
        return true;
    if (tree && tree == target->accepted && constructions == target->accepted_constructions)
        return true;
    static const LocalsContent all_top;
    const LocalsContent *content = tree ? &tree->content : &all_top;
    for (unsigned i = 0; i < LOCALS_FAN_OUT; i++) {
        unsigned slot = first_slot + (i << (target->height * LOCALS_SHIFT));
        bool matches =
            target->height > 0
                ? tree_matches(checker, content->children[i], target->content.children[i], slot)
                : target->content.types[i] == VERIFY_TOP ||
                      slot_matches(checker, IN_LOCALS, slot, content->types[i], target->content.types[i]);
        if (!matches)
            return false;
    }
    target->accepted = tree;
    target->accepted_constructions = constructions;
    return true;
}

bool locals_match(Checker *checker, Locals *target) {
    return tree_matches(checker, checker->method.state.locals, target, 0);
}

static bool stack_matches(Checker *checker, MapFrame *frame) {
    const State *state = &checker->method.state;
    uint64_t known_until = state->constructions > frame->stack_matched_at ? 0 : frame->stack_matched_at;
    uint32_t known = state->depth;
    while (known > 0 && checker->stack[known - 1].pushed_at > known_until)
        known--;
    for (uint32_t slot = known; slot < state->depth; slot++)
        if (!slot_matches(checker, ON_STACK, slot, checker->stack[slot].type, frame->stack[slot]))
            return false;
    frame->stack_matched_at = state->clock;
    return true;
}

static bool depth_matches(Checker *checker, const MapFrame *frame, uint32_t depth) {
    return depth == frame->depth || explain(checker, "Current frame's stack size doesn't match stackmap.");
}

static bool flags_match(Checker *checker, const MapFrame *frame, bool this_is_uninitialized) {
    return !this_is_uninitialized || frame->this_is_uninitialized ||
           explain(checker, "Current frame's flags are not assignable to stack map frame's.");
}

bool frame_matches(Checker *checker, MapFrame *frame) {
    const State *state = &checker->method.state;
    return depth_matches(checker, frame, state->depth) && locals_match(checker, frame->locals) &&
           stack_matches(checker, frame) && flags_match(checker, frame, state->this_is_uninitialized);
}

bool frame_matches_thrown(Checker *checker, const MapFrame *frame, VerifyType thrown,
                          bool this_is_uninitialized) {
    return depth_matches(checker, frame, 1) && locals_match(checker, frame->locals) &&
           slot_matches(checker, ON_STACK, 0, thrown, frame->stack[0]) &&
           flags_match(checker, frame, this_is_uninitialized);
}
