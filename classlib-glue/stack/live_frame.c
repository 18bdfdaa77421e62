/* A reference is shown as itself, and any other slot as a PrimitiveSlot of 64 bits. A long or double is in
 * the second of its two slots. A slot that the method will not read again is shown as zero. */
#include "classlib-glue/stack/live_frame.h"

#include "classlib-glue/library.h"
#include "vm/code/frame_values.h"
#include "vm/interp/call.h"
#include "vm/interp/translate/translate.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

/* LiveStackFrameInfo's modes. */
enum { MODE_INTERPRETED = 1, MODE_COMPILED = 2 };

typedef struct Slot {
    bool is_reference;
    Value value;
} Slot;

static void add_slots(Slot **slots, const FrameValues *values, StackEntry entry) {
    JavaType type = entry.is_constant ? entry.type : values->types[entry.number];
    Value value = entry.is_constant ? entry.constant : values->registers[entry.number];
    if (type_slots(type) == 2 || type_slots(entry.type) == 2)
        arrput(*slots, (Slot){0});
    if (type_slots(type) != 2)
        value.bits = type == TYPE_VOID ? 0 : (uint32_t)value.bits;
    arrput(*slots, ((Slot){type == TYPE_REFERENCE, value}));
}

static Object *slot_object(Thread *thread, Slot slot) {
    if (slot.is_reference)
        return value_object(slot.value);
    Value primitive = call_named(thread, library_class_if_loaded(LIB_LIVE_FRAME_INFO), "asPrimitive",
                                 "(J)Ljava/lang/LiveStackFrame$PrimitiveSlot;", &slot.value);
    return thread->exception ? NULL : value_object(primitive);
}

/* Frees `slots`. Does nothing else if an exception is pending. */
static void store_slots(Thread *thread, Object *info, uint32_t offset, Slot *slots) {
    int32_t count = (int32_t)arrlen(slots);
    Array *array = thread->exception ? NULL : array_new_of(thread, known_classes[KNOWN_OBJECT], count);
    for (int32_t i = 0; !thread->exception && i < count; i++)
        element_store(array, i, slot_object(thread, slots[i]));
    if (!thread->exception)
        field_store(info, offset, &array->object);
    arrfree(slots);
}

bool live_frame_fill(Thread *thread, Object *info, const FrameWalk *walk) {
    if (walk->frame->kind == FRAME_NATIVE)
        return true;
    FIELD_AT(int32_t, info, library_fields.live_frame_mode) = walk->scope ? MODE_COMPILED : MODE_INTERPRETED;
    FrameValues values = frame_values(walk);
    SlotMap map = translate_slot_map(walk->method, (uint32_t)walk->bytecode_index);
    Object **held = frame_monitors(walk);
    Slot *locals = NULL, *operands = NULL, *monitors = NULL;
    while (arrlen(locals) < arrlen(map.locals))
        add_slots(&locals, &values, map.locals[arrlen(locals)]);
    for (ptrdiff_t i = 0; i < arrlen(map.operands); i++)
        add_slots(&operands, &values, map.operands[i]);
    for (ptrdiff_t i = 0; i < arrlen(held); i++)
        arrput(monitors, ((Slot){true, object_value(held[i])}));
    arrfree(held);
    arrfree(map.locals);
    arrfree(map.operands);
    frame_values_free(&values);

    store_slots(thread, info, library_fields.live_frame_locals, locals);
    store_slots(thread, info, library_fields.live_frame_operands, operands);
    store_slots(thread, info, library_fields.live_frame_monitors, monitors);
    return !thread->exception;
}
