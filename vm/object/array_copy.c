/* System.arraycopy. The messages, and the order of the checks, are those that programs see on HotSpot. */
#include "vm/link/class.h"
#include "vm/object/array.h"
#include "vm/object/elements_move.h"
#include "vm/object/exception.h"

/* The arrays differ in class, so they cannot overlap. The elements before a bad one stay copied. */
static __attribute__((noinline)) bool copy_checking_each(Ref *to, const Ref *from, size_t count,
                                                         const Class *target_element) {
    const Class *last_accepted = target_element;
    for (size_t i = 0; i < count; i++) {
        Object *element = ref_load(from + i);
        if (element && object_class(element) != last_accepted) {
            last_accepted = object_class(element);
            if (!class_is_subtype(last_accepted, target_element))
                return false;
        }
        ref_store_unmarked(to + i, ref_encode(element));
    }
    return true;
}

static __attribute__((noinline)) bool copy_references(Ref *to, const Ref *from, size_t count,
                                                      const Class *source_class, const Object *target) {
    const Class *target_class = object_class(target);
    if (object_is_pinned(target))
        card_mark_range(to, count * sizeof *to);
    if (source_class != target_class &&
        !class_is_subtype(source_class->element_class, target_class->element_class))
        return copy_checking_each(to, from, count, target_class->element_class);
    elements_move(to, from, count * sizeof *to);
    return true;
}

static bool ends_inside(const Array *array, int32_t index, int32_t count) {
    return (int64_t)index + count <= array->length;
}

bool array_try_copy(Object *source, int32_t source_index, Object *target, int32_t target_index,
                    int32_t count) {
    if (UNLIKELY(!source || !target || (source_index | target_index | count) < 0))
        return false;
    const Class *source_class = object_class(source), *target_class = object_class(target);
    bool holds_references = source_class->shape == SHAPE_REFERENCE_ARRAY;
    bool types_match = holds_references ? target_class->shape == SHAPE_REFERENCE_ARRAY
                                        : source_class == target_class && class_is_array(source_class);
    Array *from = (Array *)source, *to = (Array *)target;
    if (UNLIKELY(!types_match || !ends_inside(from, source_index, count) ||
                 !ends_inside(to, target_index, count)))
        return false;

    if (holds_references)
        return copy_references((Ref *)to->data + target_index, (Ref *)from->data + source_index,
                               (size_t)count, source_class, target);
    unsigned shift = type_size_shift(source_class->element_type);
    elements_move(to->data + ((size_t)target_index << shift), from->data + ((size_t)source_index << shift),
                  (size_t)count << shift);
    return true;
}

static const char *element_kind(const Class *array_class) {
    return array_class->shape == SHAPE_REFERENCE_ARRAY ? "object array"
                                                       : array_class->element_class->name->text;
}

static void throw_type_mismatch(Thread *thread, const char *source, const char *target) {
    throw_new(thread, EXC_ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]", source,
              target);
}

static void throw_not_an_array(Thread *thread, const char *role, const Class *class) {
    throw_new(thread, EXC_ARRAY_STORE, "arraycopy: %s type %s is not an array", role,
              class_external_name(class));
}

static void throw_outside(Thread *thread, const char *what, int64_t index, const Object *array) {
    throw_new(thread, EXC_ARRAY_INDEX, "arraycopy: %s index %lld out of bounds for %s[%d]", what,
              (long long)index, element_kind(object_class(array)), ((const Array *)array)->length);
}

static void throw_bad_element(Thread *thread, const Class *source_element, const Class *target_element) {
    const char *source = class_external_name(source_element), *target = class_external_name(target_element);
    if (!class_is_subtype(target_element, source_element))
        throw_type_mismatch(thread, source, target);
    else
        throw_new(thread, EXC_ARRAY_STORE,
                  "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of "
                  "the destination array, %s",
                  source, target);
}

static __attribute__((cold, noinline)) void throw_failure(Thread *thread, Object *source,
                                                          int32_t source_index, Object *target,
                                                          int32_t target_index, int32_t count) {
    if (!source || !target) {
        throw_plain(thread, EXC_NULL_POINTER);
        return;
    }
    const Class *source_class = object_class(source), *target_class = object_class(target);
    if (!class_is_array(source_class))
        throw_not_an_array(thread, "source", source_class);
    else if (!class_is_array(target_class))
        throw_not_an_array(thread, "destination", target_class);
    else if (source_class->element_type != target_class->element_type)
        throw_type_mismatch(thread, element_kind(source_class), element_kind(target_class));
    else if (source_index < 0)
        throw_outside(thread, "source", source_index, source);
    else if (target_index < 0)
        throw_outside(thread, "destination", target_index, target);
    else if (count < 0)
        throw_new(thread, EXC_ARRAY_INDEX, "arraycopy: length %d is negative", count);
    else if (!ends_inside((Array *)source, source_index, count))
        throw_outside(thread, "last source", (int64_t)source_index + count, source);
    else if (!ends_inside((Array *)target, target_index, count))
        throw_outside(thread, "last destination", (int64_t)target_index + count, target);
    else
        throw_bad_element(thread, source_class->element_class, target_class->element_class);
}

bool array_copy(Thread *thread, Object *source, int32_t source_index, Object *target, int32_t target_index,
                int32_t count) {
    if (LIKELY(array_try_copy(source, source_index, target, target_index, count)))
        return true;
    throw_failure(thread, source, source_index, target, target_index, count);
    return false;
}
