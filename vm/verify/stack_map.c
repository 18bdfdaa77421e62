/* The StackMapTable attribute (JVMS 4.7.4): decoding it into frames, and listing it in an error's details. */
#include "vm/support/containers.h"
#include "vm/verify/checker.h"

/* The first byte of each form of entry. */
enum {
    SAME_LOCALS_1_STACK_ITEM = 64,
    RESERVED = 128,
    SAME_LOCALS_1_STACK_ITEM_EXTENDED = 247,
    SAME_EXTENDED = 251, /* The three below it chop, and the three above append. */
    FULL = 255,
};

enum { MAX_LISTED_BYTES = 2048 };

/* Reading past the end gives zeros. */
typedef struct Cursor {
    const uint8_t *at, *end;
    bool is_truncated;
} Cursor;

typedef struct EntryHead {
    unsigned form, offset_delta;
} EntryHead;

typedef struct Item {
    unsigned tag, operand;
} Item;

static Cursor open_table(const Checker *checker) {
    Bytes table = attribute_find(checker->file, checker->method.code.attributes, "StackMapTable");
    return table.data ? (Cursor){table.data, table.data + table.length} : (Cursor){0};
}

static unsigned next_u1(Cursor *cursor) {
    cursor->is_truncated |= cursor->at == cursor->end;
    return cursor->is_truncated ? 0 : *cursor->at++;
}

static unsigned next_u2(Cursor *cursor) {
    unsigned high = next_u1(cursor);
    return high << 8 | next_u1(cursor);
}

static EntryHead next_head(Cursor *cursor) {
    unsigned form = next_u1(cursor);
    return (EntryHead){form, form < RESERVED ? form % SAME_LOCALS_1_STACK_ITEM : next_u2(cursor)};
}

static Item next_item(Cursor *cursor) {
    unsigned tag = next_u1(cursor);
    return (Item){tag, tag == JVM_ITEM_Object || tag == JVM_ITEM_Uninitialized ? next_u2(cursor) : 0};
}

static bool has_one_stack_item(unsigned form) {
    return (form >= SAME_LOCALS_1_STACK_ITEM && form < RESERVED) || form == SAME_LOCALS_1_STACK_ITEM_EXTENDED;
}

static bool fail_format(Checker *checker, const char *what) {
    return fail_malformed(checker, "StackMapTable format error: %s", what);
}

static bool check_not_truncated(Checker *checker, const Cursor *cursor) {
    return !cursor->is_truncated || fail_format(checker, "access beyond the end of attribute");
}

static bool check_size(Checker *checker, size_t size, size_t limit) {
    return size <= limit || fail_misfit(checker, "StackMapTable format error: bad type array size");
}

static VerifyType item_type(Checker *checker, Item item) {
    const MethodCheck *method = &checker->method;
    switch (item.tag) {
    case JVM_ITEM_Top ... JVM_ITEM_UninitializedThis: return item.tag;
    case JVM_ITEM_Object:
        if (pool_tag(checker->file, item.operand) == JVM_CONSTANT_Class)
            return type_named(pool_text(checker->file, item.operand));
        fail_format(checker, "bad class index");
        break;
    case JVM_ITEM_Uninitialized:
        if (starts_instruction(method, item.operand) &&
            method->code.bytecode.data[item.operand] == JVM_OPC_new)
            return type_made_at(item.operand);
        fail_misfit(checker, "StackMapTable format error: bad offset for Uninitialized");
        break;
    default: fail_format(checker, "bad verification type");
    }
    return VERIFY_TOP;
}

static void scratch_clear(Checker *checker) {
    if (checker->scratch)
        stbds_header(checker->scratch)->length = 0;
}

static void scratch_add(Checker *checker, MapFrame *frame, VerifyType type) {
    frame->this_is_uninitialized |= type == VERIFY_UNINITIALIZED_THIS;
    arrput(checker->scratch, type);
    if (type_is_wide(type))
        arrput(checker->scratch, type_wide_end(type));
}

/* Leaves the items in the scratch array, and checks that they fit in `room` slots. */
static bool read_items(Checker *checker, Cursor *cursor, MapFrame *frame, unsigned count, size_t room) {
    scratch_clear(checker);
    for (unsigned i = 0; i < count && !has_failed(checker); i++) {
        Item item = next_item(cursor);
        if (check_not_truncated(checker, cursor))
            scratch_add(checker, frame, item_type(checker, item));
    }
    return !has_failed(checker) && check_not_truncated(checker, cursor) &&
           check_size(checker, arrlenu(checker->scratch), room);
}

static void take_locals_from_scratch(Checker *checker, MapFrame *frame) {
    frame->local_count = (uint32_t)arrlenu(checker->scratch);
    frame->locals = locals_from_array(&checker->method.store, checker->scratch, frame->local_count);
}

static bool read_stack(Checker *checker, Cursor *cursor, MapFrame *frame, unsigned count) {
    if (!read_items(checker, cursor, frame, count, checker->method.code.max_stack))
        return false;
    frame->depth = (uint32_t)arrlenu(checker->scratch);
    VerifyType *stack = ARENA_NEW(&checker->method.arena, VerifyType, frame->depth);
    for (uint32_t i = 0; i < frame->depth; i++)
        stack[i] = checker->scratch[i];
    frame->stack = stack;
    return true;
}

static bool chop_locals(Checker *checker, MapFrame *frame, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (frame->local_count == 0)
            return check_size(checker, 1, 0);
        unsigned slots = 1 + type_is_wide_end(locals_get(frame->locals, frame->local_count - 1));
        while (slots--)
            frame->locals =
                locals_with(&checker->method.store, frame->locals, --frame->local_count, VERIFY_TOP);
    }
    frame->this_is_uninitialized = locals_holds(frame->locals) & HOLDS_UNINITIALIZED_THIS;
    return true;
}

static bool append_locals(Checker *checker, Cursor *cursor, MapFrame *frame, unsigned count) {
    MethodCheck *method = &checker->method;
    if (!read_items(checker, cursor, frame, count, method->code.max_locals - frame->local_count))
        return false;
    for (size_t i = 0; i < arrlenu(checker->scratch); i++)
        frame->locals = locals_with(&method->store, frame->locals, frame->local_count++, checker->scratch[i]);
    return true;
}

static bool read_full_frame(Checker *checker, Cursor *cursor, MapFrame *frame) {
    frame->this_is_uninitialized = false;
    if (!read_items(checker, cursor, frame, next_u2(cursor), checker->method.code.max_locals))
        return false;
    take_locals_from_scratch(checker, frame);
    return read_stack(checker, cursor, frame, next_u2(cursor));
}

/* `frame` starts with the locals of the one before it, and no stack. */
static bool read_entry(Checker *checker, Cursor *cursor, MapFrame *frame, unsigned form) {
    if (form < SAME_LOCALS_1_STACK_ITEM || form == SAME_EXTENDED)
        return true;
    if (has_one_stack_item(form))
        return read_stack(checker, cursor, frame, 1);
    if (form < SAME_LOCALS_1_STACK_ITEM_EXTENDED)
        return fail_format(checker, "reserved frame type");
    if (form < SAME_EXTENDED)
        return chop_locals(checker, frame, SAME_EXTENDED - form);
    if (form < FULL)
        return append_locals(checker, cursor, frame, form - SAME_EXTENDED);
    return read_full_frame(checker, cursor, frame);
}

MapFrame initial_frame(Checker *checker) {
    const MethodCheck *method = &checker->method;
    MapFrame frame = {0};
    scratch_clear(checker);
    if (!(method->info->access & JVM_ACC_STATIC)) {
        bool needs_super_call = method->info->name == SYMBOL("<init>") && checker->file->super_name;
        scratch_add(checker, &frame, needs_super_call ? VERIFY_UNINITIALIZED_THIS : checker->this_type);
    }
    for (unsigned i = 0; i < method->signature->parameter_count; i++)
        scratch_add(checker, &frame, method->signature->parameters[i]);
    take_locals_from_scratch(checker, &frame);
    return frame;
}

bool stack_map_read(Checker *checker, const MapFrame *initial) {
    MethodCheck *method = &checker->method;
    Cursor cursor = open_table(checker);
    if (!cursor.at)
        return true;
    unsigned count = next_u2(&cursor);
    method->frames = ARENA_NEW(&method->arena, MapFrame, count);
    const MapFrame *previous = initial;
    for (unsigned i = 0, offset = 0; i < count; i++, offset++) {
        MapFrame *frame = &method->frames[i];
        *frame = (MapFrame){.locals = previous->locals,
                            .local_count = previous->local_count,
                            .this_is_uninitialized = previous->this_is_uninitialized};
        EntryHead head = next_head(&cursor);
        if (!check_not_truncated(checker, &cursor) || !read_entry(checker, &cursor, frame, head.form))
            return false;
        offset += head.offset_delta;
        if (!starts_instruction(method, offset)) {
            explain(checker, "Invalid stackmap specification: no instruction starts at %u.", offset);
            return fail_unsound(checker, "StackMapTable error: bad offset");
        }
        method->places[offset].frame_number = (uint16_t)(i + 1);
        previous = frame;
    }
    return check_not_truncated(checker, &cursor) &&
           (cursor.at == cursor.end || fail_format(checker, "wrong attribute size"));
}

static void print_items(Cursor *cursor, unsigned count, FILE *out) {
    static const char *const names[] = {"Top",  "Integer",          "Float", "Double", "Long",
                                        "Null", "UninitializedThis"};
    for (unsigned i = 0; i < count && !cursor->is_truncated; i++) {
        Item item = next_item(cursor);
        fputs(i > 0 ? "," : "", out);
        if (cursor->is_truncated)
            fputs("...", out);
        else if (item.tag < COUNT_OF(names))
            fputs(names[item.tag], out);
        else if (item.tag <= JVM_ITEM_Uninitialized)
            fprintf(out, "%s[#%u]", item.tag == JVM_ITEM_Object ? "Object" : "Uninitialized", item.operand);
        else
            fprintf(out, "BAD:%u", item.tag);
    }
}

static void print_entry(Cursor *cursor, unsigned form, unsigned offset, FILE *out) {
    if (form < SAME_LOCALS_1_STACK_ITEM || form == SAME_EXTENDED) {
        fprintf(out, "same_frame%s(@%u", form == SAME_EXTENDED ? "_extended" : "", offset);
    } else if (has_one_stack_item(form)) {
        fprintf(out, "same_locals_1_stack_item_%s(@%u,", form < RESERVED ? "frame" : "extended", offset);
        print_items(cursor, 1, out);
    } else if (form < SAME_LOCALS_1_STACK_ITEM_EXTENDED) {
        fprintf(out, "reserved_frame(%u", form);
    } else if (form < SAME_EXTENDED) {
        fprintf(out, "chop_frame(@%u,%u", offset, SAME_EXTENDED - form);
    } else if (form < FULL) {
        fprintf(out, "append_frame(@%u,", offset);
        print_items(cursor, form - SAME_EXTENDED, out);
    } else {
        fprintf(out, "full_frame(@%u,{", offset);
        print_items(cursor, next_u2(cursor), out);
        fputs("},{", out);
        print_items(cursor, next_u2(cursor), out);
        fputs("}", out);
    }
}

void stack_map_print(const Checker *checker, FILE *out) {
    Cursor cursor = open_table(checker);
    if (!cursor.at)
        return;
    if (cursor.end - cursor.at > MAX_LISTED_BYTES)
        cursor.end = cursor.at + MAX_LISTED_BYTES;
    fputs("  Stackmap Table:\n", out);
    for (unsigned left = next_u2(&cursor), offset = 0; left > 0; left--, offset++) {
        EntryHead head = next_head(&cursor);
        if (cursor.is_truncated) {
            fputs("    ...\n", out);
            return;
        }
        fputs("    ", out);
        print_entry(&cursor, head.form, offset += head.offset_delta, out);
        fputs(")\n", out);
    }
}
