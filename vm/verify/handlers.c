/* Exception handlers (JVMS 4.10.1.6): each must accept the locals at every instruction that it covers.
 * A handler is checked in full where its range starts, and after that only when the locals change.
 * Handlers whose frames have the same locals form a group, which is checked once. */
#include "vm/support/containers.h"
#include "vm/verify/checker.h"

enum { MAX_UNGROUPED = 8 }; /* So few handlers are checked faster than they are grouped. */

typedef struct Group {
    Locals *locals;
    uint32_t open_count;
    uint32_t position; /* In the list of open groups, while any of its handlers is open. */
} Group;

typedef struct Handler {
    HandlerEntry entry;
    VerifyType caught;
    Group *group;
    struct Handler *next_opening, *next_closing;
} Handler;

/* The handlers whose ranges start and end at one offset, in the table's order. */
typedef struct Boundary {
    Handler *opening, *closing;
} Boundary;

typedef struct Handlers {
    Handler *all;
    Boundary *boundaries;
    uint32_t next_boundary;
    Group **open_groups;
    uint32_t open_group_count;
    uint32_t open_needing_this; /* Those whose frames say that `this` is initialized. */
    const Locals *checked_locals;
    uint64_t checked_constructions;
} Handlers;

static bool read_handler(Checker *checker, Handler *handler, HandlerEntry entry) {
    const MethodCheck *method = &checker->method;
    if (!starts_instruction(method, entry.start))
        return fail_misfit(checker, "Illegal exception table start_pc %u", entry.start);
    if (entry.end != method->code.bytecode.length && !starts_instruction(method, entry.end))
        return fail_misfit(checker, "Illegal exception table end_pc %u", entry.end);
    if (!starts_instruction(method, entry.handler))
        return fail_misfit(checker, "Illegal exception table handler_pc %u", entry.handler);
    VerifyType throwable = type_named(SYMBOL("java/lang/Throwable"));
    handler->entry = entry;
    handler->caught = entry.class_index ? pool_class_type(checker, entry.class_index) : throwable;
    if (type_is_assignable(checker, handler->caught, throwable))
        return true;
    checker->method.at = entry.handler;
    explain(checker, "Type '%s' (constant pool %u) is not assignable to 'java/lang/Throwable'",
            type_symbol(handler->caught)->text, entry.class_index);
    return fail_unsound(checker, "Catch type is not a subclass of Throwable in exception handler %u",
                        entry.handler);
}

bool handlers_read(Checker *checker) {
    MethodCheck *method = &checker->method;
    unsigned count = method->code.handler_count;
    if (count == 0)
        return true;
    Handlers *handlers = method->handlers = ARENA_NEW(&method->arena, Handlers, 1);
    handlers->all = ARENA_NEW(&method->arena, Handler, count);
    handlers->open_groups = ARENA_NEW(&method->arena, Group *, count);
    handlers->boundaries = ARENA_NEW(&method->arena, Boundary, method->code.bytecode.length + 1);
    for (unsigned i = 0; i < count; i++)
        if (!read_handler(checker, &handlers->all[i], handler_entry(&method->code, i)))
            return false;
    for (unsigned i = count; i-- > 0;) {
        Handler *handler = &handlers->all[i];
        Boundary *start = &handlers->boundaries[handler->entry.start];
        Boundary *end = &handlers->boundaries[handler->entry.end];
        handler->next_opening = start->opening;
        handler->next_closing = end->closing;
        start->opening = end->closing = handler;
    }
    return true;
}

static void form_groups(MethodCheck *method) {
    struct {
        Locals *key;
        Group *value;
    } *groups = NULL;
    unsigned count = method->code.handler_count;
    bool shares = count > MAX_UNGROUPED;
    for (Handler *handler = method->handlers->all; handler < method->handlers->all + count; handler++) {
        const MapFrame *frame = frame_at(method, handler->entry.handler);
        if (!frame)
            continue; /* It is refused where its range starts. */
        Locals *locals = shares ? locals_canonical(&method->store, frame->locals) : frame->locals;
        if (shares && (handler->group = hmget(groups, locals)))
            continue;
        handler->group = ARENA_NEW(&method->arena, Group, 1);
        handler->group->locals = locals;
        if (shares)
            hmput(groups, locals, handler->group);
    }
    hmfree(groups);
}

static bool check_handler(Checker *checker, const Handler *handler, bool this_is_uninitialized) {
    unsigned offset = handler->entry.handler;
    const MapFrame *frame = frame_at(&checker->method, offset);
    if (!frame) {
        explain(checker, "Expected a stackmap frame at offset %u.", offset);
        return fail_unsound(checker, "Expecting a stackmap frame at branch target %u", offset);
    }
    return frame_matches_thrown(checker, frame, handler->caught, this_is_uninitialized) ||
           fail_unsound(checker, "Stack map does not match the one at exception handler %u", offset);
}

static bool needs_this(const MethodCheck *method, const Handler *handler) {
    return !frame_at(method, handler->entry.handler)->this_is_uninitialized;
}

static void open_handler(MethodCheck *method, const Handler *handler) {
    Handlers *handlers = method->handlers;
    handlers->open_needing_this += needs_this(method, handler);
    if (handler->group->open_count++ == 0) {
        handler->group->position = handlers->open_group_count++;
        handlers->open_groups[handler->group->position] = handler->group;
    }
}

static void close_handler(MethodCheck *method, const Handler *handler) {
    Handlers *handlers = method->handlers;
    handlers->open_needing_this -= needs_this(method, handler);
    if (--handler->group->open_count == 0) {
        Group *last = handlers->open_groups[--handlers->open_group_count];
        last->position = handler->group->position;
        handlers->open_groups[last->position] = last;
    }
}

static bool open_handlers_match(Checker *checker, bool this_is_uninitialized) {
    Handlers *handlers = checker->method.handlers;
    const State *state = &checker->method.state;
    if (this_is_uninitialized && handlers->open_needing_this > 0)
        return false;
    uint64_t constructions = locals_holds(state->locals) ? state->constructions : 0;
    if (state->locals == handlers->checked_locals && constructions == handlers->checked_constructions)
        return true;
    handlers->checked_locals = state->locals;
    handlers->checked_constructions = constructions;
    for (uint32_t i = 0; i < handlers->open_group_count; i++)
        if (!locals_match(checker, handlers->open_groups[i]->locals))
            return false;
    return true;
}

/* Blames the first handler in the table that does not match. */
static bool fail_open_handler(Checker *checker, bool this_is_uninitialized) {
    const MethodCheck *method = &checker->method;
    for (unsigned i = 0; i < method->code.handler_count && !has_failed(checker); i++) {
        const Handler *handler = &method->handlers->all[i];
        if (handler->entry.start <= method->at && method->at < handler->entry.end)
            check_handler(checker, handler, this_is_uninitialized);
    }
    return false;
}

bool handlers_check(Checker *checker, bool constructs_this) {
    MethodCheck *method = &checker->method;
    Handlers *handlers = method->handlers;
    if (!handlers || has_failed(checker))
        return !has_failed(checker);
    if (handlers->next_boundary == 0)
        form_groups(method);
    Boundary boundary =
        method->at >= handlers->next_boundary ? handlers->boundaries[method->at] : (Boundary){0};
    handlers->next_boundary = method->at + 1;

    bool this_is_uninitialized = constructs_this || method->state.this_is_uninitialized;
    for (const Handler *handler = boundary.closing; handler; handler = handler->next_closing)
        close_handler(method, handler);
    if (!open_handlers_match(checker, this_is_uninitialized))
        return fail_open_handler(checker, this_is_uninitialized);
    for (const Handler *handler = boundary.opening; handler; handler = handler->next_opening) {
        if (!check_handler(checker, handler, this_is_uninitialized))
            return false;
        open_handler(method, handler);
    }
    return true;
}
