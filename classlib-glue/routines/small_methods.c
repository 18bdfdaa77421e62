/* The small methods that programs call most. An interpreter spends more on their frames than on their work.
 */
#include "classlib-glue/library.h"
#include "classlib-glue/routines/routines.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/string.h"
#include "vm/thread/thread.h"

#define STRING "java/lang/String"
#define AN_OBJECT "Ljava/lang/Object;"

ROUTINE(ROUTINE_FOR_CLIENT, STRING, "length", "()I", length, Ref string) {
    return string_length(ref_decode(string));
}

ROUTINE(ROUTINE_FOR_CLIENT, STRING, "charAt", "(I)C", char_at, Ref string, int32_t index) {
    const Object *object = ref_decode(string);
    return (uint32_t)index < (uint32_t)string_length(object) ? string_char_at(object, index)
                                                             : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_FOR_CLIENT, STRING, "equals", "(" AN_OBJECT ")Z", equals, Ref string, Ref other) {
    const Object *object = ref_decode(other);
    return string == other || (object && object_class(object) == known_classes[KNOWN_STRING] &&
                               string_equals(ref_decode(string), object));
}

ROUTINE(ROUTINE_FOR_CLIENT, "java/util/Objects", "requireNonNull", "(" AN_OBJECT ")" AN_OBJECT,
        require_non_null, Ref object) {
    return object ? object : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_FOR_CLIENT, "java/util/Objects", "checkIndex", "(II)I", check_index, int32_t index,
        int32_t length) {
    return index >= 0 && index < length ? index : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_FOR_CLIENT, "java/lang/Math", "min", "(II)I", min, int32_t left, int32_t right) {
    return left < right ? left : right;
}

ROUTINE(ROUTINE_FOR_CLIENT, "java/lang/Math", "max", "(II)I", max, int32_t left, int32_t right) {
    return left > right ? left : right;
}

ROUTINE(ROUTINE_FOR_INTERPRETER, "java/lang/Object", "getClass", "()Ljava/lang/Class;", get_class,
        Ref object) {
    return ref_encode(object_class(ref_decode(object))->mirror);
}

ROUTINE(ROUTINE_FOR_INTERPRETER, "java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", current_thread,
        void) {
    return ref_encode(thread_current()->current);
}

/* The library's spin loops count on each round taking this long. */
ROUTINE(ROUTINE_WRITES, "java/lang/Thread", "onSpinWait", "()V", spin_once, void) {
    __builtin_ia32_pause();
    return 0;
}

/* A copy that fails part of the way is between two different arrays, so it can be repeated. */
ROUTINE(ROUTINE_FOR_INTERPRETER, "java/lang/System", "arraycopy", "(" AN_OBJECT "I" AN_OBJECT "II)V",
        copy_array, Ref source, int32_t source_index, Ref target, int32_t target_index, int32_t count) {
    return array_try_copy(ref_decode(source), source_index, ref_decode(target), target_index, count)
               ? 0
               : ROUTINE_DECLINES;
}
