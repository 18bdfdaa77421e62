/* Boxing, unboxing and widening, as reflection does them. */
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/object/exception.h"

static const struct {
    LibraryClass class;
    const uint32_t *value_offset;
} boxes[TYPE_COUNT] = {
    [TYPE_BOOLEAN] = {LIB_BOOLEAN, &library_fields.boolean_value},
    [TYPE_BYTE] = {LIB_BYTE, &library_fields.byte_value},
    [TYPE_CHAR] = {LIB_CHARACTER, &library_fields.character_value},
    [TYPE_SHORT] = {LIB_SHORT, &library_fields.short_value},
    [TYPE_INT] = {LIB_INTEGER, &library_fields.integer_value},
    [TYPE_LONG] = {LIB_LONG, &library_fields.long_value},
    [TYPE_FLOAT] = {LIB_FLOAT, &library_fields.float_value},
    [TYPE_DOUBLE] = {LIB_DOUBLE, &library_fields.double_value},
};

bool value_box(Thread *thread, JavaType type, Value value, Object **box) {
    if (type == TYPE_VOID || type == TYPE_REFERENCE) {
        *box = type == TYPE_VOID ? NULL : value_object(value);
        return true;
    }
    *box = library_instance_new(thread, boxes[type].class);
    if (!*box)
        return false;
    value_store((char *)*box + *boxes[type].value_offset, type, value);
    return true;
}

JavaType value_unbox(const Object *object, Value *value) {
    for (JavaType type = TYPE_BOOLEAN; object && type <= TYPE_DOUBLE; type++) {
        if (object_class(object) == library_class_if_loaded(boxes[type].class)) {
            *value = value_load((const char *)object + *boxes[type].value_offset, type);
            return type;
        }
    }
    *value = object_value(object);
    return TYPE_REFERENCE;
}

/* JavaType lists the numeric types in widening order, in which only char is out of line. */
static bool widens_to(JavaType from, JavaType to) {
    if (from < TYPE_BYTE || to > TYPE_DOUBLE || from >= to)
        return false;
    return to != TYPE_CHAR && !(from == TYPE_CHAR && to == TYPE_SHORT);
}

bool value_widen(Thread *thread, JavaType from, JavaType to, Value *value) {
    if (from == to)
        return true;
    if (!widens_to(from, to)) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "argument type mismatch");
        return false;
    }
    int64_t integer = from == TYPE_LONG ? value->j : value->i;
    switch (to) {
    case TYPE_LONG: value->j = integer; break;
    case TYPE_FLOAT: value->f = (float)integer; break;
    case TYPE_DOUBLE: value->d = from == TYPE_FLOAT ? (double)value->f : (double)integer; break;
    default: break; /* A Value holds short and int alike. */
    }
    return true;
}

bool value_unbox_as(Thread *thread, const Object *box, JavaType type, Value *value) {
    if (!box) {
        throw_plain(thread, EXC_ILLEGAL_ARGUMENT);
        return false;
    }
    return value_widen(thread, value_unbox(box, value), type, value);
}
