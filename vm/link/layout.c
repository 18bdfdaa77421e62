/* Field layout. Room is taken eight bytes at a time and halved as often as a field needs; the unused halves
 * are gaps that later fields fill, a subclass's too. So fields are aligned, stay near their declared order,
 * and never waste more than seven bytes. Fields of one size get ascending offsets. */
#include "vm/link/layout.h"

#include "vm/classfile/descriptor.h"
#include "vm/classlib_hooks.h"
#include "vm/link/class_memory.h"
#include "vm/link/loader.h"

enum {
    WORD_SHIFT = 3,
    CONTENDED_PADDING = 128, /* Two cache lines, since they are fetched in pairs. */
};

/* The size of a java.lang.Class without statics; 0 until that class is laid out. */
static uint32_t statics_start;

static uint32_t space_take(FieldSpace *space, unsigned size_shift) {
    if (size_shift == WORD_SHIFT) {
        space->end += 1 << WORD_SHIFT;
        return space->end - (1 << WORD_SHIFT);
    }
    uint32_t offset = space->gaps[size_shift];
    if (offset) {
        space->gaps[size_shift] = 0;
        return offset;
    }
    offset = space_take(space, size_shift + 1);
    space->gaps[size_shift] = offset + (1u << size_shift);
    return offset;
}

/* Fields as they are placed, and the references among them. */
typedef struct Placement {
    FieldSpace space;
    uint32_t *refs;
    uint32_t ref_count;
} Placement;

static uint32_t place(Placement *placement, JavaType type) {
    uint32_t offset = space_take(&placement->space, type_size_shift(type));
    if (type == TYPE_REFERENCE)
        placement->refs[placement->ref_count++] = offset;
    return offset;
}

static uint32_t count_references(const Class *class, bool is_static) {
    uint32_t count = 0;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
        count += field->type == TYPE_REFERENCE && field_is_static(field) == is_static;
    return count;
}

static void place_declared(Placement *placement, Class *class, bool is_static) {
    for (Field *field = class->fields; field < class->fields + class->field_count; field++)
        if (field_is_static(field) == is_static)
            field->offset = place(placement, field->type);
}

static uint32_t *offsets_new(Class *class, size_t count) {
    return count ? class_alloc(class, count * sizeof(uint32_t)) : NULL;
}

void layout_statics(Class *class) {
    Placement placement = {.space.end = statics_start,
                           .refs = offsets_new(class, count_references(class, true))};
    place_declared(&placement, class, true);
    class->static_refs = (RefMap){placement.refs, placement.ref_count};
    class->mirror_size = (uint32_t)align_up(placement.space.end, GRANULE_SIZE);
}

static void layout_instance(Class *class) {
    HiddenField hidden[MAX_HIDDEN_FIELDS];
    size_t hidden_count =
        class->loader == &boot_loader ? classlib_hooks.hidden_fields(class->name, hidden) : 0;
    RefMap inherited = class->super ? class->super->instance_refs : (RefMap){0};
    Placement placement = {
        .space = class->super ? class->super->instance_space : (FieldSpace){.end = sizeof(Object)},
        .refs = offsets_new(class, inherited.count + count_references(class, false) + hidden_count),
    };
    for (uint32_t i = 0; i < inherited.count; i++)
        placement.refs[placement.ref_count++] = inherited.offsets[i];
    place_declared(&placement, class, false);
    for (size_t i = 0; i < hidden_count; i++)
        *hidden[i].offset = place(&placement, hidden[i].type);
    if (class->file->marks & MARK_CONTENDED)
        placement.space.end += CONTENDED_PADDING;
    class->instance_space = placement.space;
    class->instance_refs = (RefMap){placement.refs, placement.ref_count};
    class->instance_size = (uint32_t)align_up(placement.space.end, GRANULE_SIZE);
}

void layout_fields(Class *class) {
    const ClassFile *file = class->file;
    class->field_count = file->field_count;
    if (file->field_count)
        class->fields = class_alloc(class, file->field_count * sizeof(Field));
    for (uint32_t i = 0; i < file->field_count; i++) {
        const MemberInfo *info = &file->fields[i];
        class->fields[i] =
            (Field){.holder = class, .info = info, .type = type_of_letter(info->descriptor->text[0])};
    }
    layout_instance(class);
    if (!statics_start && class->name == SYMBOL("java/lang/Class"))
        statics_start = class->instance_space.end;
    if (statics_start)
        layout_statics(class);
}

static bool has_reference_shape(const Class *class) {
    return class->shape >= SHAPE_SOFT_REFERENCE && class->shape <= SHAPE_PHANTOM_REFERENCE;
}

static void leave_out_referent(RefMap *map) {
    uint32_t *offsets = (uint32_t *)map->offsets;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->count; i++)
        if (offsets[i] != classlib_layout.reference_referent)
            offsets[kept++] = offsets[i];
    map->count = kept;
}

void layout_finish(Class *class) {
    if (has_reference_shape(class))
        leave_out_referent(&class->instance_refs);
    class->cell_kind = class->is_permanent && class->instance_refs.count == 0 ? CELL_LEAF : CELL_SCANNED;
}
