/* Copying another thread's stack while it is stopped, to turn into objects once it runs again. */
#include "classlib-glue/stack/stack_sample.h"

#include "classlib-glue/library.h"
#include "vm/code/frame.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/support/containers.h"

StackSample stack_sample_take(const Thread *target, size_t limit) {
    StackSample sample = {0};
    for (FrameWalk walk = frame_walk(target); arrlenu(sample.frames) < limit && frame_walk_next(&walk);) {
        arrput(sample.frames, trace_frame(walk.method, walk.bytecode_index));
        const Class *class = walk.method->holder;
        if (!class->is_permanent)
            arrput(sample.mirrors, handle_new(class->mirror));
    }
    return sample;
}

void stack_sample_drop_hidden(StackSample *sample) {
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(sample->frames); i++)
        if (!method_is_hidden(trace_frame_method(sample->frames[i])))
            sample->frames[kept++] = sample->frames[i];
    if (sample->frames)
        arrsetlen(sample->frames, kept);
}

void stack_sample_free(StackSample *sample) {
    for (size_t i = 0; i < arrlenu(sample->mirrors); i++)
        handle_free(sample->mirrors[i]);
    arrfree(sample->mirrors);
    arrfree(sample->frames);
}

Array *stack_sample_elements(Thread *thread, const StackSample *sample) {
    Class *element_class = library_class(thread, LIB_STACK_TRACE_ELEMENT);
    Array *elements =
        element_class ? array_new_of(thread, element_class, (int32_t)arrlen(sample->frames)) : NULL;
    if (!elements)
        return NULL;
    for (int32_t i = 0; i < elements->length; i++) {
        Object *element = instance_new(thread, element_class);
        if (!element || !trace_element_fill(thread, element, sample->frames[i]))
            return NULL;
        element_store(elements, i, element);
    }
    return elements;
}
