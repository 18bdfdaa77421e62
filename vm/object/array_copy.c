/* System.arraycopy. The messages, and the order of the checks, are those that programs see on HotSpot. */
#include "vm/link/class.h"
#include "vm/object/array.h"
#include "vm/object/elements_move.h"
#include "vm/object/exception.h"

#define COLD static __attribute__((cold, noinline))

static const char *element_kind(const Class *array_class) {
    return array_class->shape == SHAPE_REFERENCE_ARRAY ? "object array"
                                                       : array_class->element_class->name->text;
}

COLD bool throw_type_mismatch(Thread *thread, const char *source, const char *target) {
    throw_new(thread, EXC_ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]", source,
              target);
    return false;
}

COLD bool throw_not_an_array(Thread *thread, const char *role, const Class *class) {
    throw_new(thread, EXC_ARRAY_STORE, "arraycopy: %s type %s is not an array", role,
              class_external_name(class));
    return false;
}

static bool check_types(Thread *thread, const Class *source, const Class *target) {
    if (!class_is_array(source))
        return throw_not_an_array(thread, "source", source);
    if (!class_is_array(target))
        return throw_not_an_array(thread, "destination", target);
    if (source->element_type != target->element_type)
        return throw_type_mismatch(thread, element_kind(source), element_kind(target));
    return true;
}

COLD void throw_outside(Thread *thread, const char *what, int64_t index, const Array *array) {
    throw_new(thread, EXC_ARRAY_INDEX, "arraycopy: %s index %lld out of bounds for %s[%d]", what,
              (long long)index, element_kind(object_class(&array->object)), array->length);
}

static bool check_bounds(Thread *thread, const Array *source, int64_t source_index, const Array *target,
                         int64_t target_index, int32_t count) {
    if (source_index < 0)
        throw_outside(thread, "source", source_index, source);
    else if (target_index < 0)
        throw_outside(thread, "destination", target_index, target);
    else if (UNLIKELY(count < 0))
        throw_new(thread, EXC_ARRAY_INDEX, "arraycopy: length %d is negative", count);
    else if (source_index + count > source->length)
        throw_outside(thread, "last source", source_index + count, source);
    else if (target_index + count > target->length)
        throw_outside(thread, "last destination", target_index + count, target);
    else
        return true;
    return false;
}

COLD bool throw_bad_element(Thread *thread, const Class *source_element, const Class *target_element) {
    const char *source = class_external_name(source_element), *target = class_external_name(target_element);
    if (!class_is_subtype(target_element, source_element))
        return throw_type_mismatch(thread, source, target);
    throw_new(thread, EXC_ARRAY_STORE,
              "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the "
              "destination array, %s",
              source, target);
    return false;
}

/* The arrays differ in class, so they cannot overlap. The elements before a bad one stay copied. */
static __attribute__((noinline)) bool copy_checking_each(Thread *thread, const Class *source_element,
                                                         const Ref *from, const Class *target_element,
                                                         Ref *to, int32_t count) {
    const Class *last_accepted = target_element;
    for (int32_t i = 0; i < count; i++) {
        Object *element = ref_load(from + i);
        if (element && object_class(element) != last_accepted) {
            last_accepted = object_class(element);
            if (!class_is_subtype(last_accepted, target_element))
                return throw_bad_element(thread, source_element, target_element);
        }
        ref_store(to + i, element);
    }
    return true;
}

bool array_copy(Thread *thread, Object *source, int32_t source_index, Object *target, int32_t target_index,
                int32_t count) {
    if (UNLIKELY(!source || !target)) {
        throw_plain(thread, EXC_NULL_POINTER);
        return false;
    }
    const Class *source_class = object_class(source), *target_class = object_class(target);
    if (!check_types(thread, source_class, target_class) ||
        !check_bounds(thread, (Array *)source, source_index, (Array *)target, target_index, count))
        return false;

    unsigned shift = type_size_shift(source_class->element_type);
    const void *from = ((Array *)source)->data + ((size_t)source_index << shift);
    void *to = ((Array *)target)->data + ((size_t)target_index << shift);
    size_t bytes = (size_t)count << shift;
    if (source_class->shape == SHAPE_REFERENCE_ARRAY) {
        const Class *source_element = source_class->element_class,
                    *target_element = target_class->element_class;
        if (source_class != target_class && !class_is_subtype(source_element, target_element))
            return copy_checking_each(thread, source_element, from, target_element, to, count);
        card_mark_range(to, bytes);
    }
    elements_move(to, from, bytes);
    return true;
}
