#include "vm/link/redefinition.h"

#include "vm/classfile/comparison.h"
#include "vm/classlib_hooks.h"
#include "vm/code/compiled_code.h"
#include "vm/code/stubs.h"
#include "vm/interp/interpreter.h"
#include "vm/link/class_init.h"
#include "vm/link/class_memory.h"
#include "vm/link/hierarchy.h"
#include "vm/link/redefinition_rules.h"
#include "vm/link/verification.h"
#include "vm/object/exception.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/safepoint.h"

_Atomic uint32_t class_generation;

Method *method_as_of(Method *method, uint32_t generation) {
    const Class *holder = method->holder;
    if (method < holder->methods || method >= holder->methods + holder->method_count)
        return method;
    ptrdiff_t index = method - holder->methods;
    for (const PastVersion *past = holder->past_versions; past && past->last_generation >= generation;
         past = past->earlier)
        if (past->methods[index].code)
            method = &past->methods[index];
    return method;
}

static void visit_methods(const Method *methods, uint32_t count,
                          void (*visit)(RegisterCode *code, void *context), void *context) {
    for (uint32_t i = 0; i < count; i++)
        if (methods[i].code)
            visit(methods[i].code, context);
}

void class_for_each_code(const Class *class, void (*visit)(RegisterCode *code, void *context),
                         void *context) {
    visit_methods(class->methods, class->method_count, visit, context);
    for (const PastVersion *past = class->past_versions; past; past = past->earlier)
        visit_methods(past->methods, class->method_count, visit, context);
}

static jvmtiError take_error(Thread *thread, jvmtiError otherwise) {
    static const struct {
        KnownClass exception;
        jvmtiError error;
    } meanings[] = {
        {EXC_UNSUPPORTED_CLASS_VERSION, JVMTI_ERROR_UNSUPPORTED_VERSION},
        {EXC_CLASS_FORMAT, JVMTI_ERROR_INVALID_CLASS_FORMAT},
        {EXC_CLASS_CIRCULARITY, JVMTI_ERROR_CIRCULAR_CLASS_DEFINITION},
        {EXC_OUT_OF_MEMORY, JVMTI_ERROR_OUT_OF_MEMORY},
    };
    for (size_t i = COUNT_OF(meanings); i-- > 0;)
        if (exception_is(thread, meanings[i].exception))
            otherwise = meanings[i].error;
    exception_take(thread);
    return otherwise;
}

/* Nothing can fail once the world has stopped. */
static bool make_room_for_past(Thread *thread, Redefinition *redefinition) {
    Class *class = redefinition->class;
    redefinition->past =
        class_alloc_low(thread, class, sizeof(PastVersion) + class->method_count * sizeof(Method));
    if (redefinition->past)
        redefinition->past->methods = (Method *)(redefinition->past + 1);
    return redefinition->past;
}

jvmtiError redefinition_prepare(Thread *thread, Redefinition *redefinition, Bytes bytes,
                                Transformation transformation) {
    Class *class = redefinition->class;
    ClassDefinition definition = {.loader = class->loader, .name = class->name, .bytes = bytes};
    ClassFile *file = redefinition->file = class_parse(thread, &definition, transformation);
    if (!file)
        return take_error(thread, JVMTI_ERROR_INVALID_CLASS_FORMAT);
    file->class = class;
    file->is_transformed = true;
    if (!class_link(thread, class))
        return take_error(thread, JVMTI_ERROR_INVALID_CLASS);
    jvmtiError error = redefinition_check(class->file, file);
    if (!error && (!class_verify(thread, file) || !make_room_for_past(thread, redefinition)))
        error = take_error(thread, JVMTI_ERROR_FAILS_VERIFICATION);
    return error;
}

void redefinition_abandon(Redefinition *redefinition) {
    class_file_free(redefinition->file);
}

static void make_obsolete(Method *method, Method *copy) {
    method_init(copy, method->holder, method->info);
    copy->code = method->code;
    copy->code->method = copy;
    method->code = NULL;
}

static void switch_file(Redefinition *redefinition) {
    Class *class = redefinition->class;
    ClassFile *file = redefinition->file;
    PastVersion *past = redefinition->past;
    for (uint32_t i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        if (method->code && !methods_do_the_same(method->info, &file->methods[i]))
            make_obsolete(method, &past->methods[i]);
        method->info = &file->methods[i];
    }
    for (uint32_t i = 0; i < class->field_count; i++)
        class->fields[i].info = &file->fields[i];
    past->file = redefinition->file = class->file;
    past->last_generation = class_generation;
    past->earlier = class->past_versions;
    class->past_versions = past;
    class->file = file;
    class_count_memory(class, class_file_memory_size(file));
}

/* What a frame in the method runs from now on. */
static Method *method_for_frames(Method *method) {
    return method_as_of(method, class_generation);
}

static void switch_frames(Thread *thread, void *unused) {
    for (Frame *frame = thread->top_frame; frame; frame = frame->caller)
        if (frame->kind == FRAME_INTERPRETED)
            frame->method = method_for_frames(frame->method);
}

typedef struct Batch {
    Thread *thread;
    Redefinition *redefinitions;
    size_t count;
} Batch;

/* A class's reflection data holds inherited members too. */
static void outdate_reflection(Class *class, void *context) {
    const Batch *batch = context;
    for (size_t i = 0; i < batch->count; i++)
        if (class->file && class_is_subtype(class, batch->redefinitions[i].class))
            FIELD_AT(int32_t, class->mirror, classlib_layout.mirror_redefinitions)++;
}

static void switch_all(void *context) {
    Batch *batch = context;
    for (size_t i = 0; i < batch->count; i++)
        code_invalidate_users(batch->redefinitions[i].class);
    code_sweep(batch->thread);
    for (size_t i = 0; i < batch->count; i++)
        switch_file(&batch->redefinitions[i]);
    code_replace_methods(method_for_frames);
    stacks_for_each(switch_frames, NULL);
    parked_stacks_for_each(switch_frames, NULL);
    class_generation++;
    interpreter_forget_links();
    classes_for_each(outdate_reflection, batch);
}

void classes_redefine(Thread *thread, Redefinition *redefinitions, size_t count) {
    hierarchy_lock(thread);
    safepoint_run(thread, switch_all, &(Batch){thread, redefinitions, count});
    hierarchy_unlock();
}
